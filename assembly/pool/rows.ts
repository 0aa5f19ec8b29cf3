// A row holds one value for each column, widest first. Acquiring copies a row into the slot's columns.
import { Pool } from "./layout";

export function columnAddress(pool: Pool, shift: i32, ordinal: i32): usize {
  return pool.group(shift).start + pool.group(shift).stride * ordinal;
}

export function rowOffset(pool: Pool, shift: i32, ordinal: i32): usize {
  return pool.group(shift).rowOffset + (ordinal << shift);
}

/** @inline */
function fillGroup<T>(pool: Pool, slot: i32, row: usize): void {
  const group = pool.group(i32(alignof<T>()));
  let count = group.count;
  if (count === 0) return;
  const stride = group.stride;
  let from = row + group.rowOffset;
  let to = group.start + slot * sizeof<T>();
  // Bullets have at least eight such columns.
  for (; sizeof<T>() === 4 && count >= 4; count -= 4) {
    store<u32>(to, load<u32>(from));
    store<u32>(to + stride, load<u32>(from, 4));
    store<u32>(to + stride * 2, load<u32>(from, 8));
    store<u32>(to + stride * 3, load<u32>(from, 12));
    from += 16;
    to += stride * 4;
  }
  for (; count; count--) {
    store<T>(to, load<T>(from));
    from += sizeof<T>();
    to += stride;
  }
}

/** @inline */
export function fillRow(pool: Pool, slot: i32, row: usize): void {
  fillGroup<u64>(pool, slot, row);
  fillGroup<u32>(pool, slot, row);
  fillGroup<u16>(pool, slot, row);
  fillGroup<u8>(pool, slot, row);
}

function mergeGroup<T>(pool: Pool, slot: i32, row: usize, flags: usize): void {
  const group = pool.group(i32(alignof<T>()));
  for (let ordinal = 0; ordinal < group.count; ordinal++) {
    const offset = group.rowOffset + ordinal * sizeof<T>();
    if (load<u8>(flags + offset))
      store<T>(group.start + group.stride * ordinal + slot * sizeof<T>(), load<T>(row + offset));
  }
}

/** Copies only the values whose first byte is set in a second row, of flags. */
export function mergeRow(pool: Pool, slot: i32, row: usize, flags: usize): void {
  mergeGroup<u64>(pool, slot, row, flags);
  mergeGroup<u32>(pool, slot, row, flags);
  mergeGroup<u16>(pool, slot, row, flags);
  mergeGroup<u8>(pool, slot, row, flags);
}
