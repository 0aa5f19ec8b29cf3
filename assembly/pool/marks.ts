// The elements that the last sweep picked out, in ascending order.
import { NIL } from "../abi/constants";
import { emitPair } from "../memory/outbox";
import { Pool, sweptSlots } from "./layout";

/** Some of the 64 slots from `first`. */
@unmanaged
export class Mark {
  slots: u64;
  first: i32;
}

export const MARK_BYTES: usize = 16;

/**
 * Notes `slots` at `at`, and returns where the next mark goes. An empty one is overwritten, which needs no branch.
 * @inline
 */
export function addMark(at: usize, first: i32, slots: u64): usize {
  changetype<Mark>(at).slots = slots;
  changetype<Mark>(at).first = first;
  return at + usize(slots !== 0) * MARK_BYTES;
}

/**
 * Notes some lanes of the group at the byte offset `at`, after `pool.marksEnd`. Calls must come in ascending order.
 * Even a call that is rarely made would have a hot loop spill its registers.
 * @inline
 */
export function markGroup(pool: Pool, at: usize, lanes: u32): void {
  const first = i32(at >> 2) & ~63;
  let mark = changetype<Mark>(pool.marksEnd - MARK_BYTES);
  const isNew = pool.marksEnd === pool.marks || mark.first !== first;
  const earlier = select<u64>(0, mark.slots, isNew);
  pool.marksEnd += usize(isNew) * MARK_BYTES;
  mark = changetype<Mark>(pool.marksEnd - MARK_BYTES);
  mark.first = first;
  mark.slots = earlier | (u64(lanes) << (at >> 2));
}

/** @inline */
export function endMarks(pool: Pool, at: usize): void {
  assert(at < pool.order);
  pool.nextMark = pool.marks;
  pool.marksEnd = at;
}

/**
 * Takes the next marked slot. NIL ends them.
 * @inline
 */
export function nextMark(pool: Pool): i32 {
  const at = pool.nextMark;
  if (at === pool.marksEnd) return NIL;
  const mark = changetype<Mark>(at);
  const slots = mark.slots;
  const rest = slots & (slots - 1);
  mark.slots = rest;
  pool.nextMark = at + usize(rest === 0) * MARK_BYTES;
  return mark.first + i32(ctz(slots));
}

export function markAll(pool: Pool, bitmap: usize): void {
  let at = pool.marks;
  for (let first = 0, end = sweptSlots(pool); first < end; first += 64) {
    at = addMark(at, first, load<u64>(bitmap + (first >> 3)));
  }
  endMarks(pool, at);
}

/** Leaves the marked slots that `test.keeps`. */
export function filterMarks<T extends SlotTest>(pool: Pool, test: T): void {
  let to = pool.marks;
  for (let at = pool.marks; at < pool.marksEnd; at += MARK_BYTES) {
    const first = changetype<Mark>(at).first;
    let kept = changetype<Mark>(at).slots;
    for (let left = kept; left; left &= left - 1) {
      if (!test.keeps(pool, first + i32(ctz(left)))) kept ^= u64(1) << ctz(left);
    }
    to = addMark(to, first, kept);
  }
  endMarks(pool, to);
}

export function countMarked(pool: Pool): i32 {
  let count = 0;
  for (let at = pool.nextMark; at < pool.marksEnd; at += MARK_BYTES) count += i32(popcnt(changetype<Mark>(at).slots));
  return count;
}

/** Emits each one's slot and word. */
export function emitMarked(pool: Pool): void {
  for (let slot = nextMark(pool); slot !== NIL; slot = nextMark(pool)) emitPair(slot, pool.slot(slot).word);
}
