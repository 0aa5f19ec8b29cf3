// Acquiring and releasing an inbox of handles in one call, with the lists' ends kept in registers.
import { ACTIVE, NIL, REASON_RELEASED, STATE_BITS } from "../abi/constants";
import { INBOX } from "../abi/memory";
import { flipBit } from "./bitmap";
import { couldBeHandle, handleBits, saltedWordOfHandle, slotOfHandle } from "./handles";
import { Pool, REFS } from "./layout";
import { retain } from "./release";
import { unorder } from "./slots";

/** @inline */
function clearGroup<T>(pool: Pool, end: usize): void {
  const group = pool.group(i32(alignof<T>()));
  for (let ordinal = 0; ordinal < group.count; ordinal++) {
    const column = group.start + group.stride * ordinal;
    const value = load<T>(pool.defaultRow + group.rowOffset + ordinal * sizeof<T>());
    for (let at: usize = INBOX; at < end; at += 8) store<T>(column + slotOfHandle(load<u64>(at)) * sizeof<T>(), value);
  }
}

/**
 * Makes free slots active, but leaves their columns alone. It fills from `start` to `end` with each one's slot if
 * `step`, a constant, is 4, and else with its handle.
 * @inline
 */
export function takeSlots(pool: Pool, start: usize, end: usize, step: usize): void {
  const active = pool.active;
  const salt = pool.salt;
  let free = pool.freeHead;
  let newest = pool.newest;
  for (let at = start; at < end; at += step) {
    let slot = free;
    if (slot === NIL) slot = pool.extent++;
    else free = pool.slot(slot).next;
    const record = pool.slot(slot);
    const word = record.word + ((1 << STATE_BITS) | ACTIVE);
    record.word = word;
    record.counts = 0;
    record.prev = newest;
    pool.slot(newest).next = slot;
    newest = slot;
    flipBit(active, slot);
    if (step === 4) store<i32>(at, slot);
    else store<u64>(at, handleBits(slot, word + salt));
  }
  pool.slot(newest).next = NIL;
  pool.slot(NIL).prev = newest;
  pool.freeHead = free;
  pool.size += i32((end - start) / step);
  pool.acquisitions += i32((end - start) / step);
}

/** The pool must have room. Leaves the handles in the inbox. */
export function acquireMany(pool: Pool, count: i32): void {
  const end = usize(INBOX + (count << 3));
  takeSlots(pool, INBOX, end, 8);
  clearGroup<u64>(pool, end);
  clearGroup<u32>(pool, end);
  clearGroup<u16>(pool, end);
  clearGroup<u8>(pool, end);
}

/** Releases those of the inbox's handles that are active, and returns how many. If any is no handle at all, it returns -1. */
export function releaseMany(pool: Pool, count: i32): i32 {
  const end = usize(INBOX + (count << 3));
  for (let at: usize = INBOX; at < end; at += 8) {
    if (!couldBeHandle(load<u64>(at)) && load<f64>(at) !== 0) return -1;
  }

  const before = pool.size;
  const active = pool.active;
  const salt = pool.salt;
  const extent = pool.extent;
  const observed = pool.observed;
  let free = pool.freeHead;
  let freed = 0;
  for (let at: usize = INBOX; at < end; at += 8) {
    const bits = load<u64>(at);
    const slot = slotOfHandle(bits);
    if (slot >= extent || !couldBeHandle(bits)) continue;
    const record = pool.slot(slot);
    const word = record.word;
    if (word + salt !== saltedWordOfHandle(bits, ACTIVE)) continue;
    if (observed | (record.counts & REFS)) {
      // A call can overflow the stack, so the pool must be whole before it.
      pool.freeHead = free;
      pool.size -= freed;
      freed = 0;
      retain(pool, slot, REASON_RELEASED);
      continue;
    }
    const next = record.next;
    const prev = record.prev;
    pool.slot(prev).next = next;
    pool.slot(next).prev = prev;
    flipBit(active, slot);
    unorder(pool, slot);
    record.word = word - ACTIVE;
    record.next = free;
    free = slot;
    freed++;
  }
  pool.freeHead = free;
  pool.size -= freed;
  return before - pool.size;
}
