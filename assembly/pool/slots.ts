// The free list and the used list.
import { ACTIVE, FREE, NIL, STATE_BITS } from "../abi/constants";
import { flipBit } from "./bitmap";
import { ORDERED, Pool, touchedSlots } from "./layout";
import { fillRow } from "./rows";

/** @inline */
export function linkUsed(pool: Pool, slot: i32): void {
  const newest = pool.newest;
  pool.slot(slot).next = NIL;
  pool.slot(slot).prev = newest;
  pool.slot(newest).next = slot;
  pool.slot(NIL).prev = slot;
  flipBit(pool.active, slot);
  pool.size++;
}

/**
 * Leaves a tombstone in `order`, if the slot is there.
 * @inline
 */
export function unorder(pool: Pool, slot: i32): void {
  if (pool.slot(slot).counts & ORDERED) store<i32>(pool.order + (load<i32>(pool.positions + (slot << 2)) << 2), NIL);
}

/** @inline */
export function unlinkUsed(pool: Pool, slot: i32): void {
  const next = pool.slot(slot).next;
  const prev = pool.slot(slot).prev;
  pool.slot(prev).next = next;
  pool.slot(next).prev = prev;
  flipBit(pool.active, slot);
  unorder(pool, slot);
  pool.size--;
}

/**
 * The newest free slot is reused first, which keeps the columns dense.
 * @inline
 */
export function linkFree(pool: Pool, slot: i32): void {
  pool.slot(slot).setState(FREE);
  pool.slot(slot).next = pool.freeHead;
  pool.freeHead = slot;
}

/** The slot that the next acquire takes, or NIL. */
export function nextFree(pool: Pool): i32 {
  if (pool.freeHead !== NIL) return pool.freeHead;
  return pool.extent < pool.capacity ? pool.extent : NIL;
}

/**
 * Makes a free slot active, with the values of `row`. Returns it, or NIL.
 * @inline
 */
export function acquireRow(pool: Pool, row: usize): i32 {
  let slot = pool.freeHead;
  if (slot !== NIL) {
    pool.freeHead = pool.slot(slot).next;
  } else {
    slot = pool.extent;
    if (slot === pool.capacity) return NIL;
    pool.extent = slot + 1;
  }
  pool.slot(slot).word += (1 << STATE_BITS) | ACTIVE;
  pool.slot(slot).counts = 0;
  linkUsed(pool, slot);
  pool.acquisitions++;
  if (pool.rowBytes) fillRow(pool, slot, row);
  return slot;
}

export function acquire(pool: Pool): i32 {
  return acquireRow(pool, pool.defaultRow);
}

export function freeSlots(pool: Pool): i32 {
  return pool.capacity - pool.size - pool.retained;
}

/** Lets a wholly free pool fill from slot 0 again, instead of in the scattered order of its free list. */
export function restartIfUnused(pool: Pool): void {
  if (pool.size + pool.retained) return;
  pool.formerExtent = touchedSlots(pool);
  pool.extent = 0;
  pool.freeHead = NIL;
  pool.orderLength = 0;
  pool.loopCursor = 0;
  pool.loopEnd = 0;
}
