/** @inline */
export function hasBit(bitmap: usize, slot: i32): i32 {
  return (load<u32>(bitmap + ((slot >>> 5) << 2)) >>> slot) & 1;
}

/** @inline */
export function flipBit(bitmap: usize, slot: i32): void {
  const at = bitmap + ((slot >>> 5) << 2);
  store<u32>(at, load<u32>(at) ^ (1 << slot));
}

/** Writes the numbers of the set bits among the first `slots`, ascending. Returns how many. */
export function listBits(bitmap: usize, slots: i32, out: usize): i32 {
  let to = out;
  for (let first = 0; first < slots; first += 64) {
    for (let word = load<u64>(bitmap + (first >> 3)); word; word &= word - 1, to += 4) {
      store<i32>(to, first + i32(ctz(word)));
    }
  }
  return i32(to - out) >> 2;
}
