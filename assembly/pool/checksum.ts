// The checksum of a pool's logical state. It goes a block of slots at a time: the two halves of each value are multiplied
// by its slot's keys, which are 0 if the slot is free, and each column's sum is mixed into the hash.
import {
  addInts,
  bitsOf,
  dotHalves,
  either,
  invert,
  isZeroInt,
  LANES,
  Lanes,
  maskInts,
  noLanes,
  read,
  readU8,
  readU16,
  splat,
  subInts,
  sumOfInts,
  withOneNaN,
  wordOfQuads,
  write,
  zeroUnless,
  zeroWhere,
} from "lanes";
import { ACTIVE, FREE, FREEING, NIL, STATE_MASK, TYPE_F32, TYPE_F64 } from "../abi/constants";
import { INBOX, SCRATCH } from "../abi/memory";
import { splatInt } from "../simd/vectors";
import { Pool, REFS } from "./layout";

const BLOCK = 256;
const KEYS: usize = SCRATCH;
const LIVE_KEYS: usize = KEYS + 4 * BLOCK;

/** @inline */
export function mix(hash: u32, value: u32): u32 {
  return rotl<u32>((hash ^ value) * 0x9e3779b1, 15) + 0x7f4a7c15;
}

/** Each half is odd, so that no change to one half of one value can go unseen. */
function writeKeys(count: i32): void {
  for (let i = 0; i < count; i++) store<u32>(KEYS + (i << 2), mix(mix(i, 0), i) | 0x10001);
}

/** @inline */
function weighed(sum: Lanes, values: Lanes, i: i32): Lanes {
  return addInts(sum, dotHalves(values, read(LIVE_KEYS + (i << 2))));
}

/** Sets the block's keys, and hashes its generations, counts and order. Returns 0 if all of its slots are free. */
function hashRecords(pool: Pool, first: i32, count: i32): u32 {
  const zero = splat(0);
  let any = noLanes();
  let words = zero;
  let counts = zero;
  let links = zero;
  for (let i = 0; i < count; i += LANES) {
    const at = changetype<usize>(pool.slot(first + i));
    const word = wordOfQuads(at, 2);
    const state = maskInts(word, splatInt(STATE_MASK));
    const isGone = either(isZeroInt(subInts(state, splatInt(FREE))), isZeroInt(subInts(state, splatInt(FREEING))));
    const keys = zeroWhere(isGone, read(KEYS + (i << 2)));
    write(LIVE_KEYS + (i << 2), keys);
    any = either(any, invert(isGone));
    words = addInts(words, dotHalves(word, keys));
    counts = addInts(counts, dotHalves(maskInts(wordOfQuads(at, 3), splatInt(REFS)), keys));
    links = addInts(
      links,
      dotHalves(zeroUnless(isZeroInt(subInts(state, splatInt(ACTIVE))), wordOfQuads(at, 1)), keys),
    );
  }
  return bitsOf(any) ? mix(mix(mix(first, sumOfInts(words)), sumOfInts(counts)), sumOfInts(links)) | 1 : 0;
}

/** Engines and builds differ in the bits of a NaN, so every NaN counts alike. */
function sumFloats(at: usize, count: i32): u32 {
  let sum = splat(0);
  for (let i = 0; i < count; i += 4 * LANES) {
    sum = weighed(sum, withOneNaN(read(at + (i << 2))), i);
    sum = weighed(sum, withOneNaN(read(at + ((i + LANES) << 2))), i + LANES);
    sum = weighed(sum, withOneNaN(read(at + ((i + 2 * LANES) << 2))), i + 2 * LANES);
    sum = weighed(sum, withOneNaN(read(at + ((i + 3 * LANES) << 2))), i + 3 * LANES);
  }
  return sumOfInts(sum);
}

function sumInts(at: usize, count: i32, shift: i32): u32 {
  let sum = splat(0);
  if (shift === 0) for (let i = 0; i < count; i += LANES) sum = weighed(sum, readU8(at + i), i);
  else if (shift === 1) for (let i = 0; i < count; i += LANES) sum = weighed(sum, readU16(at + (i << 1)), i);
  else for (let i = 0; i < count; i += LANES) sum = weighed(sum, read(at + (i << 2)), i);
  return sumOfInts(sum);
}

function sumDoubles(at: usize, count: i32): u32 {
  let sum: u32 = 0;
  for (let i = 0; i < count; i++) {
    const bits = select<u64>(-1, load<u64>(at + (i << 3)), isNaN(load<f64>(at + (i << 3))));
    sum += mix(mix(0, u32(bits)), u32(bits >>> 32)) * load<u32>(LIVE_KEYS + (i << 2));
  }
  return sum;
}

/** The inbox has each column's address with its shift, and then its type, in one word: see `checksum` in the wrapper. */
export function hashSlots(pool: Pool, hash: u32, columns: i32): u32 {
  const slots = (pool.extent + 63) & ~63;
  writeKeys(min(slots, BLOCK));
  for (let first = 0; first < slots; first += BLOCK) {
    const count = min(slots - first, BLOCK);
    const records = hashRecords(pool, first, count);
    if (!records) continue;
    hash = mix(hash, records);
    for (let column = 0; column < columns; column++) {
      const entry = load<u32>(INBOX + (column << 2));
      const shift = i32(entry & 3);
      const type = i32(entry >> 2) & 15;
      const at = usize(entry & ~63) + (first << shift);
      if (type === TYPE_F32) hash = mix(hash, sumFloats(at, count));
      else hash = mix(hash, type === TYPE_F64 ? sumDoubles(at, count) : sumInts(at, count, shift));
    }
  }
  return hash;
}

/** `list` is NIL for an empty one. */
export function hashList(pool: Pool, hash: u32, list: i32, counted: bool): u32 {
  const size = list === NIL ? 0 : pool.list(list).size;
  hash = mix(hash, size * 2 + i32(counted));
  for (let i = 0, slot = size ? pool.list(list).first : NIL; i < size; i++, slot = pool.member(slot).next) {
    hash = mix(hash, slot);
  }
  return hash;
}
