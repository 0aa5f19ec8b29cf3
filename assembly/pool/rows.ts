// A row holds one value for each column, widest first. Acquiring copies a row into the slot's columns.
import { Pool } from "./layout";

export function columnAddress(pool: Pool, shift: i32, ordinal: i32): usize {
  return pool.group(shift).start + pool.group(shift).stride * ordinal;
}

export function rowOffset(pool: Pool, shift: i32, ordinal: i32): usize {
  return pool.group(shift).rowOffset + (ordinal << shift);
}

export function rowBytes(pool: Pool): usize {
  return pool.rowBytes;
}

export function defaultRow(pool: Pool): usize {
  return pool.defaultRow;
}

/** @inline */
function fillGroup<T>(pool: Pool, slot: i32, row: usize): void {
  const group = pool.group(i32(alignof<T>()));
  let count = group.count;
  if (count === 0) return;
  const stride = group.stride;
  let from = row + group.rowOffset;
  let to = group.start + slot * sizeof<T>();
  do {
    store<T>(to, load<T>(from));
    from += sizeof<T>();
    to += stride;
  } while (--count);
}

/** @inline */
export function fillRow(pool: Pool, slot: i32, row: usize): void {
  fillGroup<u64>(pool, slot, row);
  fillGroup<u32>(pool, slot, row);
  fillGroup<u16>(pool, slot, row);
  fillGroup<u8>(pool, slot, row);
}

/** Copies only the values that are flagged in a second row, which follows the first. */
export function mergeRow(pool: Pool, slot: i32, row: usize): void {
  for (let shift = 0; shift < 4; shift++) {
    for (let ordinal = 0; ordinal < pool.group(shift).count; ordinal++) {
      const from = row + rowOffset(pool, shift, ordinal);
      if (!load<u8>(from + pool.rowBytes)) continue;
      const to = columnAddress(pool, shift, ordinal) + (slot << shift);
      for (let byte = 0; byte < 1 << shift; byte++) store<u8>(to + byte, load<u8>(from + byte));
    }
  }
}
