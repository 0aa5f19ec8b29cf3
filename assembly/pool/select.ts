// Narrows a call to some of the elements, by building the bitmap that it sweeps.
import { NIL } from "../abi/constants";
import { poison } from "../memory/scratch";
import { flipBit, hasBit } from "./bitmap";
import { bitmapBytes, Pool } from "./layout";
import { MARK_BYTES, Mark } from "./marks";

/** A selection has bits only up to the extent, in whole words. */
export function selectNone(pool: Pool): usize {
  poison(pool.selection, bitmapBytes(pool.capacity));
  memory.fill(pool.selection, 0, bitmapBytes(pool.extent));
  return pool.selection;
}

/** `list` is NIL for an empty one. */
export function selectList(pool: Pool, list: i32, withRetained: bool): usize {
  const selection = selectNone(pool);
  if (list === NIL) return selection;
  let slot = pool.list(list).first;
  for (let left = pool.list(list).size; left; left--) {
    if (withRetained || hasBit(pool.active, slot)) flipBit(selection, slot);
    slot = pool.member(slot).next;
  }
  return selection;
}

/** Selects what the last sweep marked. */
export function selectMarked(pool: Pool): usize {
  const selection = selectNone(pool);
  for (let at = pool.marks; at < pool.marksEnd; at += MARK_BYTES) {
    store<u64>(selection + (changetype<Mark>(at).first >> 3), changetype<Mark>(at).slots);
  }
  return selection;
}

/** Moves a selection out of the way of the next one. */
export function keepSelection(pool: Pool): usize {
  const kept = (pool.selection + pool.marks) >> 1;
  poison(kept, bitmapBytes(pool.capacity));
  memory.copy(kept, pool.selection, bitmapBytes(pool.extent));
  return kept;
}
