// The checksum of a pool's logical state. Each function folds one part into a running hash.
import { NIL, STATE_BITS, TYPE_F32, TYPE_F64 } from "../abi/constants";
import { Pool, REFS } from "./layout";
import { exists, refreshOrder } from "./order";

/** @inline */
export function mix(hash: u32, value: u32): u32 {
  return rotl<u32>((hash ^ value) * 0x9e3779b1, 15) + 0x7f4a7c15;
}

/** A bit for each of the 64 slots from `first` that is active or retained. */
function existing(pool: Pool, first: i32): u64 {
  let word = load<u64>(pool.active + (first >> 3));
  for (let bit = 0; pool.retained && bit < 64; bit++) word |= u64(exists(pool, first + bit)) << bit;
  return word;
}

export function hashSlots(pool: Pool): u32 {
  refreshOrder(pool);
  let hash = mix(0, pool.size);
  for (let i = 0; i < pool.orderLength; i++) {
    const slot = load<i32>(pool.order + (i << 2));
    hash = select<u32>(hash, mix(hash, slot), slot === NIL);
  }
  for (let slot = 0; slot < pool.extent; slot++) {
    if (!exists(pool, slot)) continue;
    hash = mix(mix(mix(hash, slot), pool.slot(slot).word >>> STATE_BITS), pool.slot(slot).counts & REFS);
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

/** Engines and builds differ in the bits of a NaN, so every NaN hashes alike. */
export function hashColumn(pool: Pool, hash: u32, column: usize, type: i32, shift: i32): u32 {
  const valueMask = u64(-1) >>> (64 - (8 << shift));
  for (let first = 0; first < pool.extent; first += 64) {
    let word = existing(pool, first);
    // The commonest column has a loop of its own, in which only the hash's chain of multiplications takes time.
    for (; word && type === TYPE_F32; word &= word - 1) {
      const bits = load<u32>(column + ((first + i32(ctz(word))) << 2));
      hash = mix(hash, select<u32>(-1, bits, bits << 1 > 0xff000000));
    }
    for (; word; word &= word - 1) {
      const at = column + ((first + i32(ctz(word))) << shift);
      const bits = type === TYPE_F64 && isNaN(load<f64>(at)) ? valueMask : load<u64>(at) & valueMask;
      hash = mix(hash, u32(bits));
      if (shift === 3) hash = mix(hash, u32(bits >>> 32));
    }
  }
  return hash;
}
