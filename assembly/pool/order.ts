// The used list as an array. Walking links costs a cache miss each; an array lets the misses overlap.
// It is brought up to date when it is read, so acquire and release pay nothing for it.
import { ACTIVE, NIL, RETAINED } from "../abi/constants";
import { BOX_WORDS } from "../abi/memory";
import { emit, reserve } from "../memory/outbox";
import { flipBit, hasBit } from "./bitmap";
import { ORDERED, Pool } from "./layout";

/**
 * Closes up the entries whose slots are active, and returns their new end.
 * @inline
 */
function keepActive(active: usize, from: usize, end: usize): usize {
  let to = from;
  for (; from < end; from += 4) {
    const slot = load<i32>(from);
    store<i32>(to, slot);
    to += hasBit(active, slot) << 2;
  }
  return to;
}

/** Afterwards `pool.order` holds the active slots, oldest first. */
export function refreshOrder(pool: Pool): void {
  const active = pool.active;
  const order = pool.order;

  // Newcomers are the used list's tail. Hiding them lets the filter drop older entries for their slots.
  let newcomers = 0;
  let lastKnown = pool.newest;
  while (lastKnown !== NIL && !(pool.slot(lastKnown).counts & ORDERED)) {
    flipBit(active, lastKnown);
    lastKnown = pool.slot(lastKnown).prev;
    newcomers++;
  }

  let to = order + (pool.orderLength << 2);
  if (pool.orderLength + newcomers !== pool.size) to = keepActive(active, order, to);

  for (let slot = pool.slot(lastKnown).next; slot !== NIL; slot = pool.slot(slot).next) {
    flipBit(active, slot);
    pool.slot(slot).counts |= ORDERED;
    store<i32>(to, slot);
    to += 4;
  }
  pool.orderLength = pool.size;
}

/** Emits each active element's slot and word, oldest first. */
export function emitActive(pool: Pool): void {
  refreshOrder(pool);
  let from = pool.order;
  for (let left = pool.size; left > 0; left -= BOX_WORDS / 2) {
    const count = min(left, BOX_WORDS / 2);
    let to = reserve(count * 2);
    for (const end = to + (count << 3); to < end; to += 8) {
      const slot = load<i32>(from);
      store<i32>(to, slot);
      store<u32>(to, pool.slot(slot).word, 4);
      from += 4;
    }
  }
}

/** @inline */
export function exists(pool: Pool, slot: i32): bool {
  return pool.slot(slot).state === ACTIVE || pool.slot(slot).state === RETAINED;
}

/** Emits each retained slot, by ascending index. */
export function emitRetained(pool: Pool): void {
  if (pool.retained === 0) return;
  for (let slot = 0; slot < pool.extent; slot++) {
    if (pool.slot(slot).state === RETAINED) emit(slot);
  }
}
