/** @inline */
export function hasBit(bitmap: usize, slot: i32): i32 {
  return (load<u32>(bitmap + ((slot >>> 5) << 2)) >>> slot) & 1;
}

/** @inline */
export function flipBit(bitmap: usize, slot: i32): void {
  const at = bitmap + ((slot >>> 5) << 2);
  store<u32>(at, load<u32>(at) ^ (1 << slot));
}
