// Taking elements off the used list.
import { EVENT_RELEASED, FREEING, NIL, REASON_CLEARED, REASON_EVICTED, RETAINED } from "../abi";
import { emitEvent } from "../outbox";
import { COUNTED, HELD, LISTED, Pool, REFS } from "./layout";
import { leaveList } from "./lists";
import { freeIfUnreferenced } from "./refs";
import { linkFree, unlinkUsed } from "./slots";

/** The slot must be active. */
export function release(pool: Pool, slot: i32, reason: i32): void {
  unlinkUsed(pool, slot);
  // A pool with lists is always observed.
  if (pool.observed | (pool.slot(slot).counts & REFS)) retain(pool, slot, reason);
  else linkFree(pool, slot);
}

/** A short cut for a release that only `onFree` is waiting for. Does nothing, and returns false, if it is not one. */
export function releaseToFree(pool: Pool, slot: i32): bool {
  if (pool.slot(slot).counts & (REFS | LISTED)) return false;
  unlinkUsed(pool, slot);
  pool.slot(slot).setState(FREEING);
  pool.retained++;
  return true;
}

function retain(pool: Pool, slot: i32, reason: i32): void {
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

/** Releases up to `count` of the oldest elements that nobody else references. Returns how many. */
export function evict(pool: Pool, count: i32): i32 {
  let evicted = 0;
  for (let slot = pool.oldest; slot !== NIL && evicted < count; ) {
    const next = pool.slot(slot).next;
    if (!(pool.slot(slot).counts & HELD)) {
      release(pool, slot, REASON_EVICTED);
      evicted++;
    }
    slot = next;
  }
  return evicted;
}
