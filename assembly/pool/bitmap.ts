import { LANES, listLanes } from "lanes";

/**
 * A pool's bitmaps follow a word of zeros, so NIL has no bit.
 * @inline
 */
export function hasBit(bitmap: usize, slot: i32): i32 {
  return (load<u32>(bitmap + ((slot >> 5) << 2)) >>> slot) & 1;
}

/** @inline */
export function flipBit(bitmap: usize, slot: i32): void {
  const at = bitmap + ((slot >>> 5) << 2);
  store<u32>(at, load<u32>(at) ^ (1 << slot));
}

/** Writes the numbers of the set bits from `first`, a multiple of 64, to `end`, ascending, and up to a group more. Returns how many. */
export function listBits(bitmap: usize, first: i32, end: i32, out: usize): i32 {
  let to = out;
  for (; first < end; first += 64) {
    let word = load<u64>(bitmap + (first >> 3));
    if (LANES > 1 && popcnt(word) > 16) {
      for (let slot = first; slot < first + 64; slot += LANES, word >>>= LANES) to = listLanes(u32(word), slot, to);
    }
    for (; word; word &= word - 1, to += 4) store<i32>(to, first + i32(ctz(word)));
  }
  return i32(to - out) >> 2;
}

export function countBits(bitmap: usize, slots: i32): i32 {
  let count = 0;
  for (let first = 0; first < slots; first += 64) count += i32(popcnt(load<u64>(bitmap + (first >> 3))));
  return count;
}
