// Putting staged records in their order. Each is read once, which costs one cache miss where a gather costs one a column.
// It runs in the packer's memory, which may not be the pool's.
import { copyQuad } from "lanes";
import { NIL } from "../abi/constants";
import { INBOX } from "../abi/memory";
import { openScratch, pushBytes } from "../memory/scratch";
import { hasBit } from "../pool/bitmap";
import { matchWord } from "../simd/vectors";

const GROUPS: i32 = 256;

/**
 * Writes up to three floats too many.
 * @inline
 */
function copyRoughly(from: usize, to: usize, stride: usize): void {
  copyQuad(from, to);
  if (stride <= 16) return;
  copyQuad(from + 16, to + 16);
  for (let at: usize = 32; at < stride; at += 16) copyQuad(from + at, to + at);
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
 * A small whole number plus 2^23 has that number as its lowest bits.
 * @inline
 */
function groupAt(at: usize): i32 {
  return reinterpret<i32>(load<f32>(at) + 8388608) & (GROUPS - 1);
}

/** @inline */
function noteKey(at: usize, used: usize, key: i32): void {
  store<u16>(at, key);
  store<u8>(used + key, 1);
}

function copyGroup(staged: usize, stride: usize, order: usize, length: i32, keys: usize, group: i32, to: usize): usize {
  const step = stride + 4;
  for (let first = 0; first < length; first += 64) {
    let members = matchWord(keys + (first << 1), group);
    if (order) {
      const entries = order + (first << 2);
      for (; members; members &= members - 1, to += stride)
        copyRoughly(staged + step * load<i32>(entries + (i32(ctz(members)) << 2)), to, stride);
    } else {
      const records = staged + step * first;
      for (; members; members &= members - 1, to += stride) copyRoughly(records + step * i32(ctz(members)), to, stride);
    }
  }
  return to;
}

/**
 * Sorts staged records by group, which is an extra float at the end of each, and leaves each group's start in the inbox.
 * They are taken in `order` and under `bitmap`, or as they lie if `order` is 0. `keys` has two bytes for each, and 128 more.
 *
 * It takes a pass over the keys for each group in use. For the few layers of a game that beats a counting sort, in which
 * each record waits for the cursor that the last one stored.
 */
export function arrangeGroups(
  staged: usize,
  attributes: i32,
  order: usize,
  length: i32,
  bitmap: usize,
  keys: usize,
  out: usize,
): i32 {
  openScratch();
  const stride = usize(attributes << 2);
  const step = stride + 4;
  const used = pushBytes(GROUPS + 1);
  memory.fill(used, 0, GROUPS);
  const end = keys + (length << 1);
  if (order) {
    for (let key = keys, entry = order; key < end; key += 2, entry += 4) {
      const slot = load<i32>(entry);
      noteKey(key, used, select<i32>(groupAt(staged + step * slot + stride), GROUPS, hasBit(bitmap, slot)));
    }
  } else {
    for (let key = keys, at = staged + stride; key < end; key += 2, at += step) noteKey(key, used, groupAt(at));
  }
  memory.fill(keys + (length << 1), 0xff, 128);

  let to = out;
  let count = 0;
  for (let group = 0; group < GROUPS; group++) {
    store<i32>(group << 2, count, INBOX);
    if (!load<u8>(used + group)) continue;
    to = copyGroup(staged, stride, order, length, keys, group, to);
    count = i32((to - out) / stride);
  }
  store<i32>(GROUPS << 2, count, INBOX);
  return count;
}
