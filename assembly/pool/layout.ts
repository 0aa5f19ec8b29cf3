// One pool in linear memory. Each part starts on a cache line.
//
//   pool ──► ┌───────────────────────────┐
//            │ Pool: addresses, totals   │
//            │ slot -1                   │  the used list's sentinel: next is the oldest, prev the newest
//            │ slots     16 B each       │  next │ prev │ word │ counts
//            │ active     1 bit each     │  what the kernels sweep
//            │ selection  2 bits each    │  the same, narrowed by a filter; and again, for a call with two
//            │ marks      2 bits each    │  what the last sweep picked out
//            │ order    4.5 B each       │  the used list, cached as an array
//            │ positions  4 B each       │  where each slot is in that
//            │ members   16 B each       │  next │ prev │ list │ stamp
//            │ lists      8 B each       │  first │ size, for each created list that has members
//            │ default row               │  a value for each column
//            │ 8-, 4-, 2-, 1-byte columns│
//            │ extension                 │  belongs to whoever builds on the pool
//            └───────────────────────────┘
import { NIL, STATE_MASK } from "../abi/constants";
import { INBOX } from "../abi/memory";

// A slot's `counts`: the references that users took, and flags.
export const REFS: u32 = 0xffffff;
export const LISTED: u32 = 1 << 24;
/** Its list is a counted one. */
export const COUNTED: u32 = 1 << 25;
/** The wrapper holds an EVENT_UNREFERENCED for it. */
export const FREE_QUEUED: u32 = 1 << 26;
/** It was referenced and let go again since, so newer events must run before it is freed. */
export const FREE_POSTPONED: u32 = 1 << 27;
/** It has an entry in `order`. */
export const ORDERED: u32 = 1 << 28;
/** The search for a victim has gone past it. */
export const PASSED_OVER: u32 = 1 << 29;
/** A hook is still to hear of it, so it is not evicted. */
export const AWAITS_HOOK: u32 = 1 << 30;
/** Somebody other than the used list references it. */
export const HELD: u32 = REFS | COUNTED;

/** Room for the header, its four column groups and the sentinel, which `initPool` asserts. */
const SLOTS_OFFSET: usize = 256;

@unmanaged
export class Slot {
  /** In the used list while active, in the free list while free. */
  next: i32;
  prev: i32;
  word: u32;
  counts: u32;

  @inline get state(): i32 {
    return this.word & STATE_MASK;
  }

  @inline setState(state: i32): void {
    this.word = (this.word & ~STATE_MASK) | state;
  }
}

/** A created list is a ring, so its header needs no `last`. */
@unmanaged
export class Member {
  next: i32;
  prev: i32;
  list: i32;
  /** Changes whenever the slot leaves a list, which tells a loop to pass over it. */
  stamp: u32;
}

@unmanaged
export class ListHeader {
  /** The first member, or the next spare header. */
  first: i32;
  size: i32;
}

/** The columns whose values have the same width. */
@unmanaged
export class ColumnGroup {
  start: usize;
  stride: usize;
  count: i32;
  rowOffset: usize;
}

@unmanaged
export class Pool {
  capacity: i32;
  active: usize;
  selection: usize;
  marks: usize;
  nextMark: usize;
  marksEnd: usize;
  order: usize;
  positions: usize;
  members: usize;
  lists: usize;
  defaultRow: usize;
  rowBytes: usize;
  extension: usize;

  // Settings and counters, which a snapshot leaves alone.
  /** Whether the wrapper wants events, and so decides when a slot is freed. */
  observed: i32;
  /** The part of `order` that the wrapper's outermost loop has yet to visit. */
  loopCursor: i32;
  loopEnd: i32;
  /** It wraps round. An ObjectPool tells by it whether elements were made that it has not seen. */
  acquisitions: i32;
  refusals: f64;
  evictions: f64;

  // State.
  /** A multiple of four, so adding it to a word leaves the state alone. */
  salt: u32;
  size: i32;
  retained: i32;
  freeHead: i32;
  /** Slots from here up are free, and on no list. */
  extent: i32;
  /** The largest earlier extent. Slots beyond both have never been used. */
  formerExtent: i32;
  orderLength: i32;
  spareList: i32;
  listExtent: i32;
  /** No element up to this one can be evicted, for as long as its word is this. A word of 0 says nothing. */
  lastPassed: i32;
  lastPassedWord: u32;

  /** Follows anything that may have let an element be evicted. */
  @inline reconsider(slot: i32): void {
    if ((this.slot(slot).counts & (PASSED_OVER | HELD)) !== PASSED_OVER) return;
    this.slot(slot).counts &= ~PASSED_OVER;
    this.lastPassedWord = 0;
  }

  /** The columns whose values take `1 << shift` bytes. */
  @inline group(shift: i32): ColumnGroup {
    return changetype<ColumnGroup>(changetype<usize>(this) + offsetof<Pool>() + (shift << 4));
  }

  @inline slot(slot: i32): Slot {
    return changetype<Slot>(changetype<usize>(this) + (slot << 4) + SLOTS_OFFSET);
  }

  @inline member(slot: i32): Member {
    return changetype<Member>(this.members + (slot << 4));
  }

  @inline list(list: i32): ListHeader {
    return changetype<ListHeader>(this.lists + (list << 3));
  }

  @inline get oldest(): i32 {
    return this.slot(NIL).next;
  }

  @inline get newest(): i32 {
    return this.slot(NIL).prev;
  }
}

export function wholeLines(bytes: u64): u64 {
  return (bytes + 63) & ~63;
}

/** @inline */
export function bitmapBytes(slots: i32): i32 {
  return ((slots + 63) >> 6) << 3;
}

/**
 * The most entries that `order` has for this many elements.
 * @inline
 */
export function orderRoom(size: i32): i32 {
  return size + (size >> 3);
}

/** Lays out an empty pool in zeroed memory, given how many columns it has of each width. Returns its bytes. */
export function initPool(pool: Pool, capacity: i32, of1: i32, of2: i32, of4: i32, of8: i32): f64 {
  assert(changetype<usize>(pool.group(4)) <= changetype<usize>(pool.slot(NIL)));
  const base = changetype<usize>(pool);
  // Kernels read whole blocks, so every array has room for a whole bitmap word of slots.
  const slots = u64(bitmapBytes(capacity)) << 3;
  pool.capacity = capacity;
  pool.group(0).count = of1;
  pool.group(1).count = of2;
  pool.group(2).count = of4;
  pool.group(3).count = of8;
  pool.rowBytes = (of1 + of2 * 2 + of4 * 4 + of8 * 8 + 7) & ~7;

  // Each bitmap follows a line of zeros, and `positions` one for tombstones to be written to.
  pool.active = base + SLOTS_OFFSET + usize(slots * 16) + 64;
  pool.selection = pool.active + usize(wholeLines(slots >> 3)) + 64;
  pool.marks = pool.selection + 2 * usize(wholeLines(slots >> 3));
  // One mark to spare, since a sweep writes each before it knows whether to keep it.
  pool.order = pool.marks + usize(wholeLines((slots >> 2) + 16));
  pool.positions = pool.order + usize(wholeLines(u64(orderRoom(i32(slots))) * 4)) + 64;
  pool.members = pool.positions + usize(slots * 4);
  pool.lists = pool.members + usize(slots * 16);
  // One header more than slots: a member's new list is opened before its old one closes.
  pool.defaultRow = pool.lists + usize(slots * 8) + 64;

  let end = u64(pool.defaultRow) + wholeLines(pool.rowBytes);
  let rowOffset: usize = 0;
  for (let shift = 3; shift >= 0; shift--) {
    const group = pool.group(shift);
    group.start = usize(end);
    // An odd number of cache lines, or a power-of-two capacity would put every column in the same cache set.
    group.stride = usize(slots << shift) | 64;
    group.rowOffset = rowOffset;
    end += u64(group.stride) * group.count;
    rowOffset += group.count << shift;
  }
  pool.extension = usize(end);

  pool.freeHead = NIL;
  pool.spareList = NIL;
  pool.slot(NIL).next = NIL;
  pool.slot(NIL).prev = NIL;
  // A line to spare, since a narrow value may be read as 64 bits.
  return f64(end - base + 64);
}

/** What `initPool` would take, as an f64 because it may be more than a memory can hold. */
export function poolBytes(capacity: i32, of1: i32, of2: i32, of4: i32, of8: i32): f64 {
  return initPool(changetype<Pool>(INBOX), capacity, of1, of2, of4, of8);
}

/** How many slots have ever been used. */
export function touchedSlots(pool: Pool): i32 {
  return max(pool.extent, pool.formerExtent);
}

/**
 * How many slots a sweep has to look at.
 * @inline
 */
export function sweptSlots(pool: Pool): i32 {
  return pool.size + pool.retained ? pool.extent : 0;
}

export function slotAddress(pool: Pool, slot: i32): usize {
  return changetype<usize>(pool.slot(slot));
}
