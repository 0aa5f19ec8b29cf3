// What a full pool does: refuse, or evict its oldest elements.
import { HOOKS_FIRST, NIL, REASON_EVICTED } from "../abi/constants";
import { HELD, Pool } from "./layout";
import { release } from "./release";
import { freeSlots } from "./slots";

/** Releases up to `count` of the oldest elements that nobody else references. Returns how many. */
function evict(pool: Pool, count: i32): i32 {
  let evicted = 0;
  for (let slot = pool.oldest; slot !== NIL && evicted < count; ) {
    const next = pool.slot(slot).next;
    if (!(pool.slot(slot).counts & HELD)) {
      release(pool, slot, REASON_EVICTED);
      pool.evictions++;
      evicted++;
    }
    slot = next;
  }
  return evicted;
}

/** Returns how many of `count` new elements there is room for, and counts the rest as refused. */
export function grant(pool: Pool, count: i32): i32 {
  const granted = min(count, freeSlots(pool));
  pool.refusals += f64(count - granted);
  return granted;
}

/**
 * `grant`, after applying `whenFull`. On HOOKS_FIRST the wrapper runs the victims' hooks and calls it again, `resumed`.
 * Hooks may retain a victim or refill the pool, so there can be several rounds, and the budget makes them end.
 */
export function makeRoom(pool: Pool, count: i32, resumed: bool): i32 {
  if (!resumed) pool.evictionBudget = pool.evicts ? pool.size : 0;
  const lacking = count - freeSlots(pool);
  if (lacking > 0 && pool.evictionBudget > 0) {
    const evicted = evict(pool, lacking);
    pool.evictionBudget -= evicted;
    if (evicted && pool.observed) return HOOKS_FIRST;
  }
  return grant(pool, count);
}
