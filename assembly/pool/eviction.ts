// What a full pool does: refuse, or evict its oldest elements.
import { NIL, REASON_EVICTED } from "../abi/constants";
import { AWAITS_HOOK, HELD, PASSED_OVER, Pool } from "./layout";
import { release } from "./release";
import { freeSlots } from "./slots";

/** Releases up to `count` of the oldest elements that nobody else references. */
export function evict(pool: Pool, count: i32): void {
  const resumes = pool.lastPassedWord !== 0 && pool.slot(pool.lastPassed).word === pool.lastPassedWord;
  for (let slot = pool.slot(resumes ? pool.lastPassed : NIL).next; slot !== NIL && count > 0; ) {
    const record = pool.slot(slot);
    const next = record.next;
    if (record.counts & (HELD | AWAITS_HOOK)) {
      record.counts |= PASSED_OVER;
      pool.lastPassed = slot;
      pool.lastPassedWord = record.word;
    } else {
      release(pool, slot, REASON_EVICTED);
      pool.evictions++;
      count--;
    }
    slot = next;
  }
}

export function setAwaitsHook(pool: Pool, slot: i32, awaits: bool): void {
  const record = pool.slot(slot);
  record.counts = awaits ? record.counts | AWAITS_HOOK : record.counts & ~AWAITS_HOOK;
  if (!awaits) pool.reconsider(slot);
}

/** Returns how many of `count` new elements there is room for, and counts the rest as refused. */
export function grant(pool: Pool, count: i32): i32 {
  const granted = min(count, freeSlots(pool));
  pool.refusals += f64(count - granted);
  return granted;
}
