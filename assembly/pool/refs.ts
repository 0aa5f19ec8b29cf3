// Reference counts, and freeing a slot when the last reference goes.
import { ACTIVE, EVENT_UNREFERENCED, FREEING, MAX_REFS, RETAINED } from "../abi/constants";
import { emitEvent, expectEvents } from "../memory/outbox";
import { COUNTED, FREE_POSTPONED, FREE_QUEUED, HELD, PASSED_OVER, Pool, REFS } from "./layout";
import { linkFree } from "./slots";

export function refCount(pool: Pool, slot: i32): i32 {
  const counts = pool.slot(slot).counts;
  return (counts & REFS) + i32((counts & COUNTED) !== 0) + i32(pool.slot(slot).state === ACTIVE);
}

/** Returns false at the limit. */
export function addRef(pool: Pool, slot: i32): bool {
  const counts = pool.slot(slot).counts;
  if ((counts & REFS) === MAX_REFS) return false;
  pool.slot(slot).counts = counts + 1;
  return true;
}

/** Returns false unless users hold more than the `reserved` references, which are not the caller's to drop. */
export function dropRef(pool: Pool, slot: i32, reserved: u32): bool {
  const counts = pool.slot(slot).counts;
  if ((counts & REFS) <= reserved) return false;
  if (pool.slot(slot).state === RETAINED) dropRetained(pool, slot);
  else pool.slot(slot).counts = counts - 1;
  if (counts & PASSED_OVER) pool.reconsider(slot);
  return true;
}

function dropRetained(pool: Pool, slot: i32): void {
  expectEvents();
  pool.slot(slot).counts--;
  freeIfUnreferenced(pool, slot);
}

/**
 * In an observed pool the slot only joins the wrapper's queue, behind every hook that must still read it.
 * @inline
 */
export function freeIfUnreferenced(pool: Pool, slot: i32): void {
  const record = pool.slot(slot);
  if (record.state !== RETAINED || record.counts & HELD) return;
  if (!pool.observed) {
    finishFree(pool, slot);
  } else if (record.counts & FREE_QUEUED) {
    record.counts |= FREE_POSTPONED;
  } else {
    record.counts |= FREE_QUEUED;
    emitEvent(EVENT_UNREFERENCED, slot, 0);
  }
}

/** A queued slot's turn has come. Returns false if a hook has referenced it meanwhile. */
export function beginFree(pool: Pool, slot: i32): bool {
  expectEvents();
  const record = pool.slot(slot);
  const counts = record.counts;
  record.counts = counts & ~(FREE_QUEUED | FREE_POSTPONED);
  if (counts & (HELD | FREE_POSTPONED)) {
    freeIfUnreferenced(pool, slot);
    return false;
  }
  record.setState(FREEING);
  return true;
}

/** @inline */
export function finishFree(pool: Pool, slot: i32): void {
  pool.retained--;
  linkFree(pool, slot);
}
