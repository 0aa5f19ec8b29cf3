// The list of groups that a routine runs over, and the signals that it leaves. abi/instructions.ts has an entry's bits.
import { SLOT_BITS } from "../abi/constants";
import { reserve } from "../memory/outbox";

/** How many entries a list must have room for beyond its limit. */
const SPARE: i32 = 4;

/**
 * Lists the groups that have a bit in `bitmap`, or all if that is 0, among the slots from `first` to `end`. Returns how many.
 * Entries with no bit follow them, so that a routine can take several in each turn.
 */
export function listGroups(bitmap: usize, first: i32, end: i32, list: usize): i32 {
  let to = list;
  for (; first < end; first += 64) {
    let word = bitmap ? load<u64>(bitmap + (first >> 3)) : u64(-1);
    let entry = first << 2;
    if (ASC_FEATURE_SIMD && word === u64(-1)) {
      const entries = i32x4.add(i32x4.splat(entry), i32x4(15, 31, 47, 63));
      v128.store(to, entries);
      v128.store(to, i32x4.add(entries, i32x4.splat(64)), 16);
      v128.store(to, i32x4.add(entries, i32x4.splat(128)), 32);
      v128.store(to, i32x4.add(entries, i32x4.splat(192)), 48);
      to += 64;
      continue;
    }
    for (; word; word >>>= 16, entry += 64) {
      const bits = i32(word);
      to = addGroup(
        addGroup(addGroup(addGroup(to, entry, bits), entry + 16, bits >> 4), entry + 32, bits >> 8),
        entry + 48,
        bits >> 12,
      );
    }
  }
  const last = to > list ? load<i32>(to - 4) & ~15 : 0;
  for (let i = 0; i < SPARE; i++) store<i32>(to + (i << 2), last);
  return i32(to - list) >> 2;
}

/** @inline */
function addGroup(to: usize, entry: i32, bits: i32): usize {
  store<i32>(to, entry | (bits & 15));
  return to + (i32((bits & 15) !== 0) << 2);
}

/**
 * Emits an entry for each signal of each slot, by slot and then by signal: the signal with the slot, room for the slot's
 * word, and `values` numbers in f64. The output has `stride` bytes for each signal, and then 32 times that for each value.
 */
export function emitSignals(list: usize, count: i32, output: usize, stride: i32, signals: i32, values: i32): void {
  const payloads = output + stride * signals;
  for (let first = 0; first < count; first += 8) {
    let any: u64 = 0;
    for (let signal = 0; signal < signals; signal++) any |= load<u64>(output + stride * signal + first);
    if (count - first < 8) any &= (u64(1) << ((count - first) << 3)) - 1;
    for (; any; any &= any - 1) {
      const group = first + (i32(ctz(any)) >> 3);
      const lane = i32(ctz(any)) & 7;
      const slot = ((load<i32>(list + (group << 2)) >> 4) << 2) + lane;
      for (let signal = 0; signal < signals; signal++) {
        if (!((load<u8>(output + stride * signal + group) >> u8(lane)) & 1)) continue;
        const entry = reserve(2 + 2 * values);
        store<i32>(entry, (signal << SLOT_BITS) | slot);
        for (let i = 0; i < values; i++)
          store<u64>(
            entry + (i << 3),
            load<u64>(payloads + ((stride * (signal * values + i) + group) << 5) + (lane << 3)),
            8,
          );
      }
    }
  }
}
