// Taking elements off the used list.
import { ACTIVE, EVENT_RELEASED, FREEING, NIL, REASON_CLEARED, RETAINED } from "../abi/constants";
import { emitEvent, expectEvents } from "../memory/outbox";
import { COUNTED, LISTED, Pool, REFS } from "./layout";
import { leaveList } from "./lists";
import { nextMark } from "./marks";
import { freeIfUnreferenced } from "./refs";
import { linkFree, unlinkUsed } from "./slots";

/**
 * The slot must be active.
 * @inline
 */
export function release(pool: Pool, slot: i32, reason: i32): void {
  assert(pool.slot(slot).state === ACTIVE);
  // A pool with lists is always observed.
  if (pool.observed | (pool.slot(slot).counts & REFS)) {
    retain(pool, slot, reason);
  } else {
    unlinkUsed(pool, slot);
    linkFree(pool, slot);
  }
}

/** A short cut for a release that only `onFree` is waiting for. Does nothing, and returns false, if it is not one. */
export function releaseToFree(pool: Pool, slot: i32): bool {
  if (pool.slot(slot).counts & (REFS | LISTED)) return false;
  unlinkUsed(pool, slot);
  pool.slot(slot).setState(FREEING);
  pool.retained++;
  return true;
}

/** Releases an element that a reference or a hook still needs. */
export function retain(pool: Pool, slot: i32, reason: i32): void {
  expectEvents();
  unlinkUsed(pool, slot);
  pool.slot(slot).setState(RETAINED);
  pool.retained++;
  if (!pool.observed) return;
  emitEvent(EVENT_RELEASED, slot, reason);
  if ((pool.slot(slot).counts & (LISTED | COUNTED)) === LISTED) leaveList(pool, slot);
  freeIfUnreferenced(pool, slot);
}

export function clear(pool: Pool): void {
  while (pool.oldest !== NIL) release(pool, pool.oldest, REASON_CLEARED);
}

/** Releases what the last sweep marked. Returns how many. */
export function releaseMarked(pool: Pool, reason: i32): i32 {
  const before = pool.size;
  for (let slot = nextMark(pool); slot !== NIL; slot = nextMark(pool)) release(pool, slot, reason);
  return before - pool.size;
}
