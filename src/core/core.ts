import {
  ACTIVE,
  FREE,
  FREEING,
  MAX_CAPACITY,
  NIL,
  REASON_RELEASED,
  RECORD_SHIFT,
  REGIONS,
  STATE_BITS,
  STATE_MASK,
  TRIAL_HEADER,
} from "../../assembly/abi";
import { checkInteger } from "../checks";
import { fail } from "../errors";
import { checkHandle, type Handle, makeHandle } from "../handle";
import { type Arena, copyBytes, type Region } from "../wasm/arena";
import type { Wasm } from "../wasm/exports";
import { place, sharedArena } from "../wasm/load";
import { Events } from "./events";
import type { LeakLog } from "./leak-log";
import type { Column, Schema } from "./schema";

/** The last two regions are the created lists'. */
const REGIONS_WITHOUT_LISTS = REGIONS - 2;

/** Copies what the first `slots` slots hold, columns aside, from one pool to another. */
export function copyStructure(from: Region, to: Region, slots: number, withLists: boolean): void {
  const wasm = to.arena.wasm;
  for (let region = 0; region < (withLists ? REGIONS : REGIONS_WITHOUT_LISTS); region++) {
    const source = from.arena.wasm.regionAddress(from.address, region);
    copyBytes(from.arena, source, to.arena, wasm.regionAddress(to.address, region), wasm.regionBytes(region, slots));
  }
}

/**
 * One pool as the wrapper sees it: where it is, and the slot-level calls that the public classes share.
 * User code can move it by growing it, so its place must be read again after any callback or `settle`.
 */
export class Core implements Region {
  arena!: Arena;
  wasm!: Wasm;
  address = 0;
  capacity = 0;
  bytes = 0;
  /** Each slot's word, and its stamp as a list member, at `slot << RECORD_SHIFT`. */
  words!: Int32Array;
  stamps!: Int32Array;
  /** Indices into `arena.ints`. */
  sizeAt = 0;
  freeHeadAt = 0;

  /** Whether the module reports events. It starts to with the first hook or list. */
  observed = false;
  readonly events = new Events(this);
  /** How many loops are running user code. */
  loops = 0;
  evicts = false;
  refusals = 0;
  evictions = 0;
  leakLog: LeakLog | undefined = undefined;
  /** How many of each slot's references are `Ref`s, and how many there are in all. */
  refsBySlot: Int32Array | undefined = undefined;
  refs = 0;

  /** Whether a user may hold a view of this place, so that only `grow` may leave it. */
  pinned = false;
  /** What to leave room for beside the pool: the packers that write in place. */
  spareBytesPerSlot = 0;
  readonly afterMove: (() => void)[] = [];

  constructor(
    readonly schema: Schema,
    capacity: number,
    public salt: number,
    private readonly extended = false,
  ) {
    this.moveTo(capacity);
  }

  /** Takes a new place, and copies the old one's contents if there is one. */
  moveTo(capacity: number, spare = this.spareBytesPerSlot * capacity): void {
    const { countsByWidth, columns } = this.schema;
    const sizer = sharedArena().wasm;
    let bytes = sizer.poolBytes(capacity, ...countsByWidth);
    if (this.extended) bytes += sizer.extensionBytes(capacity, sizer.rowBytes(TRIAL_HEADER));
    const to = place(bytes, spare);
    const { arena, address } = to;
    const wasm = arena.wasm;
    wasm.initPool(address, capacity, ...countsByWidth);

    if (this.address) {
      const slots = this.wasm.touchedSlots(this.address);
      copyStructure(this, to, slots, this.observed);
      for (const column of columns) {
        const target = wasm.columnAddress(address, column.shift, column.ordinal);
        copyBytes(this.arena, this.addressOf(column), arena, target, slots << column.shift);
      }
    }

    this.arena = arena;
    this.wasm = wasm;
    this.address = address;
    this.capacity = capacity;
    this.bytes = bytes;
    this.words = arena.ints.subarray((address + wasm.WORD_OFFSET.value) >> 2);
    this.stamps = arena.ints.subarray(wasm.stampsAddress(address) >> 2);
    this.sizeAt = (address + wasm.SIZE_OFFSET.value) >> 2;
    this.freeHeadAt = (address + wasm.FREE_HEAD_OFFSET.value) >> 2;
    this.pinned = false;
    this.setSalt(this.salt);
    if (this.observed) this.observe();
    for (const column of columns) this.writeRow(arena.view, wasm.defaultRow(address), column, column.initial);
    for (const listener of this.afterMove) listener();
  }

  setSalt(salt: number): void {
    this.salt = salt;
    this.wasm.setSalt(this.address, salt << STATE_BITS);
  }

  observe(): void {
    this.observed = true;
    this.wasm.observe(this.address);
  }

  addressOf(column: Column): number {
    return this.wasm.columnAddress(this.address, column.shift, column.ordinal);
  }

  writeRow(view: DataView, row: number, column: Column, value: number): void {
    view[column.setter](row + this.wasm.rowOffset(this.address, column.shift, column.ordinal), value, true);
  }

  get size(): number {
    return this.arena.ints[this.sizeAt];
  }

  /** Its generation and state. It changes whenever the element leaves play. */
  wordOf(slot: number): number {
    return this.words[slot << RECORD_SHIFT];
  }

  stateOf(slot: number): number {
    return this.wordOf(slot) & STATE_MASK;
  }

  /** The handle of a slot's latest element. */
  handleOf(slot: number): Handle {
    return makeHandle(slot, (this.wordOf(slot) >>> STATE_BITS) + this.salt);
  }

  /** The slot whose latest element has this handle, whatever its state, or NIL. */
  match(handle: Handle): number {
    if (typeof handle === "number") {
      const slot = handle & (MAX_CAPACITY - 1);
      if (slot < this.capacity && this.handleOf(slot) === handle) return slot;
    }
    checkHandle(handle);
    return NIL;
  }

  /** The slot of an element that exists, or NIL. */
  find(handle: Handle): number {
    const slot = this.match(handle);
    return slot !== NIL && this.exists(slot) ? slot : NIL;
  }

  findOrThrow(handle: Handle): number {
    const slot = this.find(handle);
    if (slot === NIL) fail("DEAD_HANDLE", `Handle ${handle} is dead, or another pool's. Check exists(handle) first.`);
    return slot;
  }

  exists(slot: number): boolean {
    const state = this.stateOf(slot);
    return state !== FREE && state !== FREEING;
  }

  checkIndex(index: number): void {
    checkInteger("index", index, 0, this.capacity - 1, "INDEX_OUT_OF_RANGE");
  }

  /** Runs the hooks that the latest call into the module asked for. */
  settle(): void {
    if (this.observed) this.events.settle();
  }

  /** Applies `whenFull` for `count` new elements, and returns how many there is room for. */
  makeRoom(count: number): number {
    let free = this.wasm.freeSlots(this.address);
    // Hooks may retain a victim or refill the pool, so evicting can take several rounds, and must end.
    let budget = this.evicts && !this.events.running ? this.size : 0;
    while (free < count && budget > 0) {
      const evicted = this.wasm.evict(this.address, count - free);
      budget = evicted && budget - evicted;
      this.evictions += evicted;
      this.settle();
      free = this.wasm.freeSlots(this.address);
    }
    if (free >= count) return count;
    this.refusals += count - free;
    return free;
  }

  release(slot: number, reason: number = REASON_RELEASED): boolean {
    if (slot === NIL || this.stateOf(slot) !== ACTIVE) return false;
    if (this.observed) this.events.release(slot, reason);
    else this.wasm.release(this.address, slot, reason);
    return true;
  }

  addRef(slot: number): void {
    if (!this.wasm.addRef(this.address, slot)) {
      fail("REF_OVERFLOW", `Handle ${this.handleOf(slot)} has too many references. Use dropRef.`);
    }
  }

  /** `holder` is the `Ref` that lets go, if one does. No other caller may take a `Ref`'s reference. */
  dropRef(slot: number, holder?: object): void {
    const byRefs = this.refsBySlot;
    if (!this.wasm.dropRef(this.address, slot, byRefs && slot < byRefs.length ? byRefs[slot] : 0)) {
      fail("REF_UNDERFLOW", `Handle ${this.handleOf(slot)} has no addRef to drop. Use release.`);
    }
    this.leakLog?.forget(slot, holder);
    this.settle();
  }
}
