// Checks every invariant. It follows no link before checking its range, so it is safe on any bytes.
import {
  ACTIVE,
  BROKEN_BITMAP,
  BROKEN_COUNTS,
  BROKEN_CREATED_LIST,
  BROKEN_FREE_LIST,
  BROKEN_ORDER,
  BROKEN_TOTALS,
  BROKEN_USED_LIST,
  FREE,
  NIL,
  RETAINED,
  SOUND,
} from "../abi/constants";
import { hasBit } from "./bitmap";
import { COUNTED, FREE_QUEUED, HELD, LISTED, ORDERED, orderRoom, Pool } from "./layout";
import { listOf } from "./lists";

function isIn(pool: Pool, slot: i32, state: i32): bool {
  return u32(slot) < u32(pool.extent) && pool.slot(slot).state === state;
}

function usedListHolds(pool: Pool): bool {
  let slot = NIL;
  for (let i = 0; i < pool.size; i++) {
    const next = pool.slot(slot).next;
    if (!isIn(pool, next, ACTIVE) || pool.slot(next).prev !== slot) return false;
    slot = next;
  }
  return pool.slot(slot).next === NIL && pool.newest === slot;
}

function freeListHolds(pool: Pool): bool {
  let slot = pool.freeHead;
  for (let i = pool.size + pool.retained; i < pool.extent; i++) {
    if (!isIn(pool, slot, FREE)) return false;
    slot = pool.slot(slot).next;
  }
  return slot === NIL;
}

/** Its entries, tombstones aside, must be the front of the used list. */
function orderHolds(pool: Pool): bool {
  let expected = pool.oldest;
  for (let i = 0; i < pool.orderLength; i++) {
    const slot = load<i32>(pool.order + (i << 2));
    if (slot === NIL) continue;
    if (slot !== expected || !(pool.slot(slot).counts & ORDERED) || load<i32>(pool.positions + (slot << 2)) !== i)
      return false;
    expected = pool.slot(slot).next;
  }
  return expected === NIL || !(pool.slot(expected).counts & ORDERED);
}

function createdListsHold(pool: Pool, listed: i32): bool {
  let members = 0;
  let spare = 0;
  for (let list = 0; list < pool.listExtent; list++) {
    const first = pool.list(list).first;
    const size = pool.list(list).size;
    if (size === 0) spare++;
    else if (u32(first) >= u32(pool.extent)) return false;
    let slot = first;
    for (let i = 1; i <= size; i++) {
      const next = pool.member(slot).next;
      if (u32(next) >= u32(pool.extent) || listOf(pool, next) !== list || pool.member(next).prev !== slot) return false;
      if ((next === first) !== (i === size) || (pool.slot(next).counts ^ pool.slot(slot).counts) & COUNTED)
        return false;
      slot = next;
    }
    members += size;
  }
  let list = pool.spareList;
  for (; spare; spare--) {
    if (u32(list) >= u32(pool.listExtent) || pool.list(list).size) return false;
    list = pool.list(list).first;
  }
  return list === NIL && members === listed;
}

export function validate(pool: Pool): i32 {
  const capacity = u32(pool.capacity);
  if (
    u32(pool.extent) > capacity ||
    u32(pool.orderLength) > u32(orderRoom(capacity)) ||
    u32(pool.listExtent) > capacity + 1
  ) {
    return BROKEN_TOTALS;
  }
  let active = 0;
  let retained = 0;
  let listed = 0;
  for (let slot = 0; slot < pool.extent; slot++) {
    const state = pool.slot(slot).state;
    const counts = pool.slot(slot).counts;
    if (hasBit(pool.active, slot) !== i32(state === ACTIVE)) return BROKEN_BITMAP;
    if (counts & LISTED) listed++;
    if (state === ACTIVE) {
      active++;
      continue;
    }
    if (state !== FREE) retained++;
    const inPlainList = (counts & (LISTED | COUNTED)) === LISTED;
    if (inPlainList || (state === RETAINED) !== ((counts & (HELD | FREE_QUEUED)) !== 0)) return BROKEN_COUNTS;
  }
  if (active !== pool.size || retained !== pool.retained) return BROKEN_TOTALS;
  if (!usedListHolds(pool)) return BROKEN_USED_LIST;
  if (!freeListHolds(pool)) return BROKEN_FREE_LIST;
  if (!createdListsHold(pool, listed)) return BROKEN_CREATED_LIST;
  return orderHolds(pool) ? SOUND : BROKEN_ORDER;
}
