// The slot and member sections of a snapshot, and its integrity check. docs/snapshots.md has the format.
import { ACTIVE, FREE, MAX_REFS, NIL, RETAINED, STATE_BITS } from "../abi/constants";
import { BOX_WORDS } from "../abi/memory";
import { emit, giveBack, reserve } from "../memory/outbox";
import { COUNTED, HELD, LISTED, ORDERED, Pool, REFS, Slot, touchedSlots } from "./layout";
import { listInsert } from "./lists";
import { emitRetained, listOrdered, refreshOrder } from "./order";
import { linkFree } from "./slots";

function emitField(pool: Pool, slots: i32, field: usize, shift: u32, mask: u32): void {
  let from = changetype<usize>(pool.slot(0)) + field;
  for (let first = 0; first < slots; first += BOX_WORDS) {
    const count = min(slots - first, BOX_WORDS);
    for (let to = reserve(count), end = to + (count << 2); to < end; to += 4, from += offsetof<Slot>()) {
      store<u32>(to, (load<u32>(from) >>> shift) & mask);
    }
  }
}

export function emitSlotSections(pool: Pool): void {
  refreshOrder(pool);
  emitField(pool, touchedSlots(pool), offsetof<Slot>("word"), STATE_BITS, u32.MAX_VALUE);
  emitField(pool, pool.extent, offsetof<Slot>("counts"), 0, REFS);
  for (let first = 0; first < pool.orderLength; first += BOX_WORDS) {
    const count = min(pool.orderLength - first, BOX_WORDS);
    const start = reserve(count);
    giveBack(count - (i32(listOrdered(pool, pool.active, first, count, start) - start) >> 2));
  }
  emitRetained(pool);
  for (let slot = pool.freeHead; slot !== NIL; slot = pool.slot(slot).next) emit(slot);
}

export function emitList(pool: Pool, list: i32): void {
  let slot = pool.list(list).first;
  for (let left = pool.list(list).size; left; left--, slot = pool.member(slot).next) emit(slot);
}

/**
 * Builds an empty pool's slots from untrusted words, and returns whether they describe a sound pool so far.
 * The caller has checked that `size + retained <= extent <= touched <= capacity`.
 */
export function loadSlots(pool: Pool, from: usize, touched: i32, extent: i32, size: i32, retained: i32): bool {
  const refs = from + (touched << 2);
  const sequence = refs + (extent << 2);
  pool.extent = extent;
  pool.formerExtent = touched;
  pool.retained = retained;
  pool.orderLength = size;
  memory.copy(pool.order, sequence, size << 2);

  for (let slot = 0; slot < touched; slot++) {
    const generation = load<u32>(from + (slot << 2));
    if (generation >>> (32 - STATE_BITS)) return false;
    pool.slot(slot).word = generation << STATE_BITS;
  }

  const firstFree = size + retained;
  const positions = pool.positions;
  let previous = NIL;
  for (let i = 0; i < extent; i++) {
    // Free slots are pushed in reverse, so that the first one listed is the next to be used.
    const slot = load<i32>(sequence + ((i < firstFree ? i : extent - 1 - i + firstFree) << 2));
    // ORDERED doubles as "seen", and means nothing on a slot that is not active.
    if (u32(slot) >= u32(extent) || pool.slot(slot).counts) return false;
    const count = load<u32>(refs + (slot << 2));
    if (count > u32(i < firstFree ? MAX_REFS : 0)) return false;
    pool.slot(slot).counts = count | ORDERED;
    if (i < size) {
      pool.slot(slot).word |= ACTIVE;
      pool.slot(slot).prev = previous;
      pool.slot(previous).next = slot;
      store<i32>(positions + (slot << 2), i);
      previous = slot;
    } else if (i < firstFree) {
      pool.slot(slot).word |= RETAINED;
    } else {
      linkFree(pool, slot);
    }
  }
  pool.slot(previous).next = NIL;
  pool.slot(NIL).prev = previous;
  pool.size = size;
  for (let first = 0; first < extent; first += 64) {
    let word: u64 = 0;
    for (let bit = 63; bit >= 0; bit--)
      word = (word << 1) | u64(first + bit < extent && pool.slot(first + bit).state === ACTIVE);
    store<u64>(pool.active + (first >> 3), word);
  }
  return true;
}

/** Builds a list from at least one untrusted slot. Returns it, or NIL if one of them can't be its member. */
export function loadList(pool: Pool, from: usize, size: i32, counted: bool): i32 {
  let list = NIL;
  for (let i = 0; i < size; i++) {
    const slot = load<i32>(from + (i << 2));
    if (u32(slot) >= u32(pool.extent) || pool.slot(slot).counts & (LISTED | COUNTED)) return NIL;
    if (pool.slot(slot).state === FREE || (pool.slot(slot).state === RETAINED && !counted)) return NIL;
    list = listInsert(pool, list, counted, slot, NIL);
  }
  return list;
}

/** The one invariant that loading can't check until every list is in. */
export function retainedAreHeld(pool: Pool): bool {
  for (let slot = 0; pool.retained && slot < pool.extent; slot++) {
    if (pool.slot(slot).state === RETAINED && !(pool.slot(slot).counts & HELD)) return false;
  }
  return true;
}

/**
 * Each step can be undone, so a change within any one 8-byte word always changes the result.
 * @inline
 */
function absorb(lane: u64, word: u64): u64 {
  return rotl<u64>((lane ^ word) * ((u64(0x9e3779b9) << 32) | 0x7f4a7c15), 29);
}

/** Stores at `to` the 64-bit check of `bytes` bytes, a multiple of 32. */
export function digest(from: usize, bytes: usize, to: usize): void {
  let a: u64 = 1;
  let b: u64 = 2;
  let c: u64 = 3;
  let d: u64 = 4;
  for (const end = from + bytes; from < end; from += 32) {
    a = absorb(a, load<u64>(from));
    b = absorb(b, load<u64>(from, 8));
    c = absorb(c, load<u64>(from, 16));
    d = absorb(d, load<u64>(from, 24));
  }
  store<u64>(to, absorb(absorb(absorb(absorb(0, a), b), c), d));
}
