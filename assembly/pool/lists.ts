// Created lists. A list has a header only while it has members, so a pool can have any number of lists.
import { EVENT_LEFT, EVENT_LEFT_LAST, NIL } from "../abi/constants";
import { emitEvent, emitPair, expectEvents } from "../memory/outbox";
import { COUNTED, LISTED, Pool } from "./layout";
import { freeIfUnreferenced } from "./refs";

/**
 * A header for a list that is about to get its first member.
 * @inline
 */
function openList(pool: Pool): i32 {
  let list = pool.spareList;
  if (list === NIL) list = pool.listExtent++;
  else pool.spareList = pool.list(list).first;
  pool.list(list).size = 0;
  return list;
}

/** @inline */
export function listOf(pool: Pool, slot: i32): i32 {
  return pool.slot(slot).counts & LISTED ? pool.member(slot).list : NIL;
}

export function listSize(pool: Pool, list: i32): i32 {
  return pool.list(list).size;
}

/** The member after `slot`, or the one before. NIL stands before the first and after the last. */
export function listNeighbour(pool: Pool, list: i32, slot: i32, forward: bool): i32 {
  const first = pool.list(list).first;
  const last = pool.member(first).prev;
  if (slot === NIL) return forward ? first : last;
  if (slot === (forward ? last : first)) return NIL;
  return forward ? pool.member(slot).next : pool.member(slot).prev;
}

/** @inline */
function unlink(pool: Pool, slot: i32): void {
  const member = pool.member(slot);
  const header = pool.list(member.list);
  pool.member(member.prev).next = member.next;
  pool.member(member.next).prev = member.prev;
  if (header.first === slot) header.first = member.next;
  header.size--;
  member.stamp++;
  pool.slot(slot).counts &= ~(LISTED | COUNTED);
  pool.reconsider(slot);
}

/** @inline */
export function leaveList(pool: Pool, slot: i32): void {
  const list = pool.member(slot).list;
  unlink(pool, slot);
  const emptied = pool.list(list).size === 0;
  if (emptied) {
    pool.list(list).first = pool.spareList;
    pool.spareList = list;
  }
  emitEvent(emptied ? EVENT_LEFT_LAST : EVENT_LEFT, slot, list);
}

/** Puts `slot` after `anchor`, or last if that is NIL, taking it from wherever it was. Returns the list, which is new if it was NIL. */
export function listInsert(pool: Pool, list: i32, counted: bool, slot: i32, anchor: i32): i32 {
  const former = listOf(pool, slot);
  if (former !== NIL) expectEvents();
  if (list === NIL) list = openList(pool);
  if (former === list) unlink(pool, slot);
  else if (former !== NIL) leaveList(pool, slot);

  const header = pool.list(list);
  const member = pool.member(slot);
  if (header.size++ === 0) {
    header.first = slot;
    member.next = slot;
    member.prev = slot;
  } else {
    member.prev = anchor === NIL ? pool.member(header.first).prev : anchor;
    member.next = pool.member(member.prev).next;
    pool.member(member.prev).next = slot;
    pool.member(member.next).prev = slot;
  }
  member.list = list;
  pool.slot(slot).counts |= counted ? LISTED | COUNTED : LISTED;
  return list;
}

export function listRemove(pool: Pool, slot: i32): void {
  expectEvents();
  leaveList(pool, slot);
  freeIfUnreferenced(pool, slot);
}

export function listClear(pool: Pool, list: i32): void {
  while (pool.list(list).size) listRemove(pool, pool.list(list).first);
}

/** Emits each member's slot and stamp. */
export function emitMembers(pool: Pool, list: i32): void {
  let slot = pool.list(list).first;
  for (let left = pool.list(list).size; left; left--) {
    emitPair(slot, pool.member(slot).stamp);
    slot = pool.member(slot).next;
  }
}
