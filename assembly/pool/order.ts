// The used list as an array. Walking links costs a cache miss each; an array lets the misses overlap.
//
//   order   │ 7 │ ✝ │ 2 │ 9 │ ✝ │ 4 │      a release leaves a tombstone, NIL, which `positions` finds
//
// Newcomers are added only when it is read, so a pool that is never read in order pays nothing for it.
import { ACTIVE, NIL, RETAINED } from "../abi/constants";
import { BOX_WORDS } from "../abi/memory";
import { emit, emitPair, giveBack, reserve } from "../memory/outbox";
import { openScratch, pushBytes } from "../memory/scratch";
import { keyOf, minorAt, sortKeys } from "../memory/sort";
import { hasBit } from "./bitmap";
import { ORDERED, orderRoom, Pool } from "./layout";

/**
 * Closes up the entries from `start` to `end`, to `to`. Returns their new end.
 * @inline
 */
function closeUp(pool: Pool, start: i32, end: i32, to: i32): i32 {
  const order = pool.order;
  const positions = pool.positions;
  for (let from = start; from < end; from++) {
    const slot = load<i32>(order + (from << 2));
    store<i32>(order + (to << 2), slot);
    store<i32>(positions + (slot << 2), to);
    to += i32(slot !== NIL);
  }
  return to;
}

/** Afterwards `pool.order` holds the active slots, oldest first, and at most one tombstone for every eight. */
export function refreshOrder(pool: Pool): void {
  let newcomers = 0;
  let lastKnown = pool.newest;
  for (; lastKnown !== NIL && !(pool.slot(lastKnown).counts & ORDERED); newcomers++)
    lastKnown = pool.slot(lastKnown).prev;

  let length = pool.orderLength;
  if (length + newcomers > orderRoom(pool.size)) {
    // A loop that is reading it in place keeps its place. The last loop's may lie beyond a rewound order.
    const formerCursor = min(pool.loopCursor, length);
    const formerEnd = min(pool.loopEnd, length);
    const cursor = closeUp(pool, 0, formerCursor, 0);
    const end = closeUp(pool, formerCursor, formerEnd, cursor);
    length = closeUp(pool, formerEnd, length, end);
    pool.loopCursor = cursor;
    pool.loopEnd = end;
  }
  for (let slot = pool.slot(lastKnown).next; slot !== NIL; slot = pool.slot(slot).next) {
    pool.slot(slot).counts |= ORDERED;
    store<i32>(pool.positions + (slot << 2), length);
    store<i32>(pool.order + (length++ << 2), slot);
  }
  pool.orderLength = length;
}

/** The wrapper's outermost loop then reads `order` in place, from `loopCursor` to `loopEnd`. */
export function beginLoop(pool: Pool): void {
  refreshOrder(pool);
  pool.loopCursor = 0;
  pool.loopEnd = pool.orderLength;
}

/**
 * Writes the slots of some entries that are in `bitmap`, and returns their end. A tombstone's bit is 0.
 * @inline
 */
export function listOrdered(pool: Pool, bitmap: usize, first: i32, count: i32, to: usize): usize {
  for (let from = pool.order + (first << 2), end = from + (count << 2); from < end; from += 4) {
    const slot = load<i32>(from);
    store<i32>(to, slot);
    to += hasBit(bitmap, slot) << 2;
  }
  return to;
}

/** Emits the slot and word of each element in `bitmap`, oldest first. */
export function emitOrdered(pool: Pool, bitmap: usize): void {
  refreshOrder(pool);
  for (let first = 0; first < pool.orderLength; first += BOX_WORDS / 2) {
    const count = min(pool.orderLength - first, BOX_WORDS / 2);
    const start = reserve(count * 2);
    const found = i32(listOrdered(pool, bitmap, first, count, start) - start) >> 2;
    for (let i = found - 1; i >= 0; i--) {
      const slot = load<i32>(start + (i << 2));
      store<i32>(start + (i << 3), slot);
      store<u32>(start + (i << 3), pool.slot(slot).word, 4);
    }
    giveBack((count - found) * 2);
  }
}

/** How many keys, and their sort, fit in the scratch. */
const MOST_SORTED: i32 = 8192;

/** The same for a list's active members, at the cost of their number. Does nothing, and returns false, if they are many. */
export function emitFewOrdered(pool: Pool, list: i32): bool {
  const size = pool.list(list).size;
  if (size > min(pool.size >> 4, MOST_SORTED)) return false;
  refreshOrder(pool);
  openScratch();
  const keys = pushBytes(size << 3);
  let count = 0;
  for (let left = size, slot = pool.list(list).first; left; left--, slot = pool.member(slot).next) {
    if (hasBit(pool.active, slot))
      store<u64>(keys + (count++ << 3), keyOf(load<u32>(pool.positions + (slot << 2)), slot));
  }
  sortKeys(keys, count);
  for (let i = 0; i < count; i++) emitPair(minorAt(keys, i), pool.slot(minorAt(keys, i)).word);
  return true;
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
