// Putting staged records in their order. Each is read once, which costs one cache miss where a gather costs one a column.
// It runs in the packer's memory, which may not be the pool's.
import { copyQuad } from "lanes";
import { NIL } from "../abi/constants";
import { INBOX } from "../abi/memory";
import { openScratch, pushBytes } from "../memory/scratch";
import { hasBit } from "../pool/bitmap";

const GROUPS: i32 = 256;

/**
 * Writes up to three floats too many.
 * @inline
 */
function copyRoughly(from: usize, to: usize, stride: usize): void {
  copyQuad(from, to);
  for (let at: usize = 16; at < stride; at += 16) copyQuad(from + at, to + at);
}

/** @inline */
function copyExactly(from: usize, to: usize, stride: usize): void {
  if (stride >= 16) {
    for (let at: usize = 0; at + 16 < stride; at += 16) copyQuad(from + at, to + at);
    copyQuad(from + stride - 16, to + stride - 16);
  } else {
    if (stride > 4) store<u64>(to, load<u64>(from));
    store<u32>(to + stride - 4, load<u32>(from + stride - 4));
  }
}

/** `staged` has a record for each slot, and room for one before. A `bitmap` of 0 takes every entry of `order` but its tombstones. */
export function arrange(staged: usize, attributes: i32, order: usize, length: i32, bitmap: usize, out: usize): i32 {
  const stride = usize(attributes << 2);
  const end = order + (length << 2);
  let to = out;
  if (!bitmap && attributes <= 4) {
    for (; order < end; order += 4) {
      const slot = load<i32>(order);
      copyQuad(staged + stride * slot, to);
      to += stride & ~usize(slot >> 31);
    }
  }
  for (; order < end; order += 4) {
    const slot = load<i32>(order);
    copyRoughly(staged + stride * slot, to, stride);
    to += stride * (bitmap ? hasBit(bitmap, slot) : i32(slot !== NIL));
  }
  return i32((to - out) / stride);
}

/**
 * The group is an extra float at the end of each staged record.
 * @inline
 */
function cursorOf(cursors: usize, record: usize, stride: usize): usize {
  // A small whole number plus 2^23 has that number as its lowest bits.
  return cursors + ((reinterpret<u32>(load<f32>(record + stride) + 8388608) & (GROUPS - 1)) << 2);
}

/**
 * Sorts `count` staged records by group, and leaves each group's start in the inbox. They are taken in `order` and under
 * `bitmap`, or as they lie if `order` is 0.
 */
export function arrangeGroups(
  staged: usize,
  count: i32,
  attributes: i32,
  order: usize,
  length: i32,
  bitmap: usize,
  out: usize,
): i32 {
  openScratch();
  const stride = usize(attributes << 2);
  const step = stride + 4;
  // Two tallies, so that neighbours of one group don't each wait for the other's count.
  const cursors = pushBytes(GROUPS << 3);
  memory.fill(cursors, 0, GROUPS << 3);
  for (let i = 0; i < count; i++) {
    const tally = cursorOf(cursors + (i & 1) * (GROUPS << 2), staged + step * i, stride);
    store<i32>(tally, load<i32>(tally) + (order ? hasBit(bitmap, i) : 1));
  }
  let total = 0;
  for (let at: usize = 0; at < usize(GROUPS << 2); at += 4) {
    const size = load<i32>(cursors + at) + load<i32>(cursors + at, GROUPS << 2);
    store<i32>(at, total, INBOX);
    store<usize>(cursors + at, out + stride * total);
    total += size;
  }
  store<i32>(INBOX + (GROUPS << 2), total);

  const waste = pushBytes(stride);
  for (let i = 0, end = order ? length : count; i < end; i++) {
    const slot = order ? load<i32>(order + (i << 2)) : i;
    const isTaken = order ? hasBit(bitmap, slot) : 1;
    const record = staged + step * slot;
    const cursor = cursorOf(cursors, record, stride);
    const to = load<usize>(cursor);
    store<usize>(cursor, to + stride * isTaken);
    copyExactly(record, select<usize>(to, waste, isTaken), stride);
  }
  return total;
}
