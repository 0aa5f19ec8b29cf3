import {
  ACTIVE,
  FREE,
  FREEING,
  MAX_CAPACITY,
  NIL,
  REASON_RELEASED,
  RECORD_SHIFT,
  STATE_BITS,
  STATE_MASK,
} from "../../../assembly/abi/constants";
import { checkInteger } from "../../common/checks";
import { fail } from "../../common/errors";
import { checkHandle, type Handle, makeHandle } from "../../common/handle";
import { hide } from "../../common/opaque";
import type { Arena } from "../../wasm/arena";
import { MEMBER, POOL, SLOT, type Wasm } from "../../wasm/exports.generated";
import { Words } from "../../wasm/words";
import { ListTable } from "../lists/table";
import { Events } from "./events";
import type { ColumnGuard, Extension } from "./extension";
import type { LeakLog } from "./leak-log";
import {
  columnParts,
  copyParts,
  type ExtensionSize,
  headerWord,
  layOut,
  type Place,
  roundedSlots,
  setHeaderWord,
  slotParts,
} from "./place";
import type { Schema } from "./schema";

/** The key under which pools, lists and refs hide their pool's `Core`. */
export const CORE: unique symbol = /* @__PURE__ */ Symbol("pool");

export interface Growth {
  commit(): void;
  undo(): void;
}

/** What `occupy` sets. */
const OF_PLACE = [
  "arena",
  "wasm",
  "address",
  "capacity",
  "bytes",
  "words",
  "stamps",
  "order",
  "header",
  "active",
  "selection",
  "views",
  "pinned",
] as const;

// Engines inline only so much, so the hot calls keep their messages out here.
function refuseDead(handle: Handle): never {
  fail("DEAD_HANDLE", `Handle ${handle} is dead, or another pool's. Check exists(handle) first.`);
}

function refuseCount(handle: Handle, tooMany: boolean): never {
  if (tooMany) fail("REF_OVERFLOW", `Handle ${handle} has too many references. Use dropRef.`);
  fail("REF_UNDERFLOW", `Handle ${handle} has no addRef to drop. Use release.`);
}

/**
 * One pool as the wrapper sees it: where it is, and the slot-level calls that the public classes share.
 * User code can move it by growing it, so its place must be read again after any callback or `runHooks`.
 */
export class Core implements Place {
  readonly hidden: () => Core = hide(this);
  arena: Arena;
  wasm: Wasm;
  address = 0;
  capacity = 0;
  bytes = 0;
  /** Each slot's word, and its stamp as a list member, at `slot << RECORD_SHIFT`. */
  words: Int32Array;
  stamps: Int32Array;
  /** The used list as an array, and the pool's header, for the loop that reads them in place. */
  order: Int32Array;
  header: Int32Array;
  /** The addresses of the bitmap of active slots, and of the one that filters build. */
  active = 0;
  selection = 0;

  /** Whether the module reports events. It starts to with the first hook or list. */
  observed = false;
  readonly events: Events = new Events(this);
  readonly lists = new ListTable();
  readonly extensions: Extension[] = [];
  evicts = false;
  /** Whether it grows when it is full, so that its capacity is no part of its shape. */
  growsItself = false;
  columnGuard: ColumnGuard | undefined = undefined;
  id: string | number | undefined = undefined;
  seed = 0;
  /** What makes its random numbers its own, while it has no id and has been given no seed. Otherwise it is 0. */
  luck = 0;
  /** How many times it has gone back in time. */
  rewinds = 0;

  /** What the module has emitted for this pool. Words below `floor` belong to the `loops` that are running user code. */
  readonly results = new Words();
  floor = 0;
  loops = 0;
  /** Whether one of those is reading `order` in place. */
  isInOrder = false;
  spare: Arena | undefined = undefined;

  leakLog: LeakLog | undefined = undefined;
  /** How many of each slot's references are `Ref`s, and how many there are in all. */
  refsBySlot: Int32Array | undefined = undefined;
  refs = 0;

  /** The `columns` that were made for this place. */
  views: Readonly<Record<string, ArrayBufferView>> | undefined = undefined;
  /** Whether a user may hold a view of this place, so that only `grow` may leave it. */
  pinned = false;

  constructor(
    readonly schema: Schema,
    capacity: number,
    public salt: number,
    private readonly extensionSize?: ExtensionSize,
  ) {
    const place = layOut(schema, capacity, extensionSize, 0);
    this.arena = place.arena;
    this.wasm = place.wasm;
    this.words = place.arena.ints;
    this.stamps = place.arena.ints;
    this.order = place.arena.ints;
    this.header = place.arena.ints;
    this.occupy(place);
    this.setSalt(salt);
  }

  /** Copies the pool to a new place. Nothing changes unless all of it succeeds. */
  moveTo(capacity: number, beside?: number): void {
    this.tryMoving(capacity, beside).commit();
  }

  /** The same, but the old place stays whole until `commit`. */
  tryMoving(
    capacity: number,
    beside = this.extensions.reduce((sum, each) => sum + (each.roomBeside?.(capacity) ?? 0), 0),
  ): Growth {
    this.events.catchUp();
    const to = layOut(this.schema, capacity, this.extensionSize, beside);
    for (const extension of this.extensions) extension.beforeMove?.(to);
    copyParts(this, to, this.touchedSlots, slotParts(this.observed, true));
    copyParts(this, to, this.touchedSlots, columnParts(this.schema));
    const former = Object.fromEntries(OF_PLACE.map((name) => [name, this[name]]));
    const abandoned = Object.values(this.views ?? {});
    const settle = (): void => {
      for (const extension of this.extensions) extension.afterMove?.();
    };
    this.occupy(to);
    settle();
    return {
      commit() {
        // Whoever kept a column then sees the mistake at once.
        for (const view of abandoned) if (view instanceof Float32Array || view instanceof Float64Array) view.fill(NaN);
      },
      undo: () => {
        Object.assign(this, former);
        settle();
      },
    };
  }

  private occupy(place: Place): void {
    const { arena, wasm, address } = place;
    const words = arena.ints.subarray((wasm.slotAddress(address, 0) + SLOT.word) >> 2);
    const stamps = arena.ints.subarray((headerWord(place, POOL.members) + MEMBER.stamp) >> 2);
    const order = arena.ints.subarray(headerWord(place, POOL.order) >> 2);
    const header = arena.ints.subarray(address >> 2);
    const selection = headerWord(place, POOL.selection);
    this.active = headerWord(place, POOL.active);
    this.selection = selection;
    this.words = words;
    this.stamps = stamps;
    // This sends a loop that is running to the new place.
    if (this.address) this.header[POOL.loopEnd >> 2] = NIL;
    this.order = order;
    this.header = header;
    this.arena = arena;
    this.wasm = wasm;
    this.address = address;
    this.capacity = place.capacity;
    this.bytes = place.bytes;
    this.views = undefined;
    this.pinned = false;
  }

  setSalt(salt: number): void {
    setHeaderWord(this, POOL.salt, salt << STATE_BITS);
    this.salt = salt;
  }

  observe(): void {
    setHeaderWord(this, POOL.observed, 1);
    this.observed = true;
  }

  /** How many slots have ever been used. */
  get touchedSlots(): number {
    return this.wasm.touchedSlots(this.address);
  }

  /** Slots from here up are free, and no kernel may look at their bits. */
  get extent(): number {
    return this.header[POOL.extent >> 2];
  }

  get copiedSlots(): number {
    // A kernel may read the first slot in place of one that is not there.
    return roundedSlots(this.extent || 1, this.capacity);
  }

  /** The address of its slot records. */
  get records(): number {
    return this.words.byteOffset - SLOT.word;
  }

  get size(): number {
    return this.header[POOL.size >> 2];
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
    return slot === NIL ? refuseDead(handle) : slot;
  }

  isActive(slot: number): boolean {
    return this.stateOf(slot) === ACTIVE;
  }

  exists(slot: number): boolean {
    const state = this.stateOf(slot);
    return state !== FREE && state !== FREEING;
  }

  checkIndex(index: number): void {
    checkInteger("index", index, 0, this.capacity - 1, "INDEX_OUT_OF_RANGE");
  }

  /** The module, for a call that can release an element or take one off a list. `runHooks` follows it. */
  withEvents(): Wasm {
    if (this.observed) this.events.listen();
    return this.wasm;
  }

  /** Runs the hooks that the latest call into the module asked for. */
  runHooks(): void {
    if (this.observed) this.events.runHooks();
  }

  /** In a pool that grows by itself, makes sure of `count` free slots. */
  growFor(count: number): void {
    const needed = this.growsItself ? this.capacity - this.wasm.freeSlots(this.address) + count : 0;
    if (needed > this.capacity && this.capacity < MAX_CAPACITY)
      this.moveTo(Math.min(Math.max(needed, 2 * this.capacity), MAX_CAPACITY));
  }

  /** Applies `whenFull` for `count` new elements, and returns how many there is room for. It evicts no more than are lacking. */
  makeRoom(count: number): number {
    this.runHooks();
    this.growFor(count);
    const lacking = this.evicts ? count - this.wasm.freeSlots(this.address) : 0;
    if (lacking > 0 && this.observed) this.events.evict(lacking);
    else if (lacking > 0) this.wasm.evict(this.address, lacking);
    return this.wasm.grant(this.address, count);
  }

  release(slot: number, reason: number = REASON_RELEASED): boolean {
    if (slot === NIL || this.stateOf(slot) !== ACTIVE) return false;
    if (this.observed) this.events.release(slot, reason);
    else this.wasm.release(this.address, slot, reason);
    return true;
  }

  /** Releases what the last sweep marked. Returns how many. */
  releaseMarked(reason: number): number {
    const released = this.withEvents().releaseMarked(this.address, reason);
    this.runHooks();
    return released;
  }

  addRef(slot: number): void {
    if (!this.wasm.addRef(this.address, slot)) refuseCount(this.handleOf(slot), true);
  }

  /** Drops a reference of `addRef`'s. It may not take a `Ref`'s. */
  dropRef(slot: number): void {
    const isPlain = !this.observed && this.refs === 0 && !this.leakLog;
    if (!(isPlain && this.wasm.dropRef(this.address, slot, 0))) this.dropAndReport(slot);
  }

  private dropAndReport(slot: number): void {
    const reserved = this.refsBySlot?.[slot] ?? 0;
    if (!this.withEvents().dropRef(this.address, slot, reserved)) refuseCount(this.handleOf(slot), false);
    this.leakLog?.forget(slot);
    this.runHooks();
  }
}
