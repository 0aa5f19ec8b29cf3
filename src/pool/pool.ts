import { ACTIVE, FREE, MAX_CAPACITY, NIL, REASON_CLEARED, SOUND } from "../../assembly/abi/constants";
import { checkFunction, checkInteger, readOptions, refuseArgument } from "../common/checks";
import { fail } from "../common/errors";
import type { Columns, Fields, NoFields } from "../common/fields";
import { type Handle, NONE } from "../common/handle";
import { attachState, Opaque } from "../common/opaque";
import { POOL } from "../wasm/exports.generated";
import { acquireMany, releaseMany } from "./batch";
import { CORE, Core } from "./core/core";
import { emitting, handlesOf, takeEmitted, visitActive } from "./core/results";
import { viewsOf } from "./core/views";
import { bitmapOf, type Filter } from "./filter";
import { createList, type List, type ListOptions, publicListOf } from "./lists/list";
import { emitFiltered, visitFiltered, writeIndices } from "./loops";
import { createCore, POOL_OPTIONS, type PoolOptions } from "./options";
import { Ref } from "./ref";
import { adaptsBy, type RestoreOptions, toBytes } from "./snapshot/restore";
import { type Checkpoint, timelineOf } from "./snapshot/timeline";
import { snapshot } from "./snapshot/write";

/** A pool's totals, from `stats()`. */
export interface PoolStats {
  /** How many slots there are. */
  capacity: number;
  /** Elements on the used list. */
  active: number;
  /** Elements that are released but still referenced. If this only rises, a reference was forgotten. */
  retained: number;
  /** Slots that can be acquired. */
  free: number;
  /** Elements that were asked for and not given, because the pool was full. */
  refusals: number;
  /** Elements that were released to make room. */
  evictions: number;
  /** The linear memory that the pool takes, packers and snapshots aside. */
  bytes: number;
}

/** One row of the leak report, from `retained()`. */
export interface RetainedElement {
  /** The element's handle. */
  handle: Handle;
  /** Its index into the columns. */
  index: number;
  /** How many references keep it. */
  refCount: number;
  /** With `debug: true`, a stack trace for each of them. */
  takenAt?: string[];
}

/** In the order of the BROKEN_ numbers. */
const INVARIANTS = ["", "totals", "used list", "free list", "bitmap", "counts", "created lists", "order"];

/** A `Pool` or a `BulletPool`, whatever its fields. */
export type AnyPool = Pick<Pool<Fields>, "acquire" | "validate">;

/** A fixed array of elements with typed columns, safe handles and reference counts. */
export class Pool<const F extends Fields = NoFields> extends Opaque {
  /** @internal */
  declare readonly [CORE]: () => Core;

  constructor(options: PoolOptions<F>);
  /** @internal */
  constructor(core: Core);
  constructor(options: PoolOptions<F> | Core) {
    super();
    attachState(
      this,
      CORE,
      (options instanceof Core ? options : createCore(readOptions(options, POOL_OPTIONS))).hidden,
    );
  }

  /** One typed array for each field, addressed by index. Only `grow()` replaces them. */
  get columns(): Columns<F> {
    const core = this[CORE]();
    return (core.columnGuard?.wrap(viewsOf(core)) ?? viewsOf(core)) as Columns<F>;
  }

  /** How many elements are active. */
  get size(): number {
    return this[CORE]().size;
  }

  /** How many elements can exist at once. */
  get capacity(): number {
    return this[CORE]().capacity;
  }

  /** What `random()` in a program draws from, from 0 to 2³² - 1. It goes up by 1 with each run that uses it, and is saved with the pool. */
  get seed(): number {
    return this[CORE]().seed;
  }

  set seed(seed: number) {
    checkInteger("seed", seed, 0, 2 ** 32 - 1);
    Object.assign(this[CORE](), { seed, luck: 0 });
  }

  /** Takes a clean element. Returns its handle, or `NONE` if the pool is full. */
  acquire(): Handle;
  acquire(values?: unknown): Handle {
    if (values !== undefined) refuseArgument("acquire", "Write the element's columns afterwards.");
    const core = this[CORE]();
    const slot = core.wasm.acquire(core.address);
    if (slot !== NIL) return core.handleOf(slot);
    return core.makeRoom(1) ? core.handleOf(core.wasm.acquire(core.address)) : NONE;
  }

  /** Acquires up to `count` elements and writes their handles to `out`. Returns how many. */
  acquireMany(count: number, out?: Float64Array): number {
    return acquireMany(this[CORE](), count, out);
  }

  /** Takes an element out of play. Its slot is freed once nothing references it. Returns false if it was not active. */
  release(handle: Handle): boolean {
    const core = this[CORE]();
    return core.release(core.match(handle));
  }

  /** Releases the element at an index. Returns false if that slot is not active. */
  releaseAt(index: number): boolean {
    const core = this[CORE]();
    core.checkIndex(index);
    return core.release(index);
  }

  /** Releases each handle that is active. Returns how many were. */
  releaseMany(handles: Float64Array | readonly Handle[]): number;
  releaseMany(handles: Float64Array | readonly Handle[], count?: unknown): number {
    if (count !== undefined) refuseArgument("releaseMany", "Pass handles.subarray(0, count).");
    return releaseMany(this[CORE](), handles);
  }

  /** Releases every active element, oldest first, or those that pass a filter, by ascending index. */
  clear(filter?: Filter): void {
    const core = this[CORE]();
    if (filter !== undefined) {
      const bitmap = bitmapOf(core, filter);
      core.wasm.markAll(core.address, bitmap);
      core.releaseMarked(REASON_CLEARED);
      return;
    }
    core.withEvents().clear(core.address);
    core.runHooks();
    core.wasm.restartIfUnused(core.address);
  }

  /** Whether the element is in play: acquired and not yet released. */
  isActive(handle: Handle): boolean {
    const core = this[CORE]();
    const slot = core.match(handle);
    return slot !== NIL && core.stateOf(slot) === ACTIVE;
  }

  /** Whether the element is active or retained. */
  exists(handle: Handle): boolean {
    return this[CORE]().find(handle) !== NIL;
  }

  /** The element's index into the columns, or -1 once it is gone. */
  indexOf(handle: Handle): number {
    return this[CORE]().find(handle);
  }

  /** The handle of the element at an index, or `NONE` if that slot is free. */
  handleAt(index: number): Handle {
    const core = this[CORE]();
    core.checkIndex(index);
    return core.stateOf(index) === FREE ? NONE : core.handleOf(index);
  }

  /** Visits each active element, or those that pass a filter, oldest first. The callback may do anything; what it acquires is not visited. */
  forEach(visit: (index: number) => void, filter?: Filter): void {
    checkFunction("visit", visit);
    const core = this[CORE]();
    if (filter === undefined) visitActive(core, visit);
    else visitFiltered(core, visit, filter);
  }

  /** Writes the active elements' indices, or those that pass a filter, to `out`, ascending. Returns how many. This is the fast way to write your own loop. */
  indices(out: Int32Array | Uint32Array, filter?: Filter): number {
    return writeIndices(this[CORE](), out, filter);
  }

  /** The handles of the active elements, or of those that pass a filter, oldest first. It allocates, so prefer `forEach` in a frame. */
  handles(filter?: Filter): IterableIterator<Handle> {
    const core = this[CORE]();
    emitFiltered(core, filter);
    return handlesOf(core, takeEmitted(core));
  }

  /** Adds a reference, which keeps the element readable after it is released. */
  addRef(handle: Handle): void {
    const core = this[CORE]();
    const slot = core.findOrThrow(handle);
    core.addRef(slot);
    core.leakLog?.note(slot, Pool.prototype.addRef);
  }

  /** Drops a reference that `addRef` added. A released element is freed with its last one. */
  dropRef(handle: Handle): void {
    const core = this[CORE]();
    core.dropRef(core.findOrThrow(handle));
  }

  /** The element's references, the used list's and a counted list's included. 0 once it is gone. */
  refCount(handle: Handle): number {
    const core = this[CORE]();
    const slot = core.find(handle);
    return slot === NIL ? 0 : core.wasm.refCount(core.address, slot);
  }

  /** Adds a reference, as an object that drops it on `dispose()` or at the end of a `using` block. */
  ref(handle: Handle): Ref {
    const core = this[CORE]();
    return new Ref(core, core.findOrThrow(handle), Pool.prototype.ref);
  }

  /** The leak report: every element that is released but still referenced, by ascending index. */
  retained(): RetainedElement[] {
    const core = this[CORE]();
    emitting(core).emitRetained(core.address);
    return Array.from(takeEmitted(core), (index) => ({
      handle: core.handleOf(index),
      index,
      refCount: core.wasm.refCount(core.address, index),
      ...(core.leakLog && { takenAt: core.leakLog.traces(index) }),
    }));
  }

  /** Makes an empty list of this pool's elements, which the pool keeps until its `dispose()`. A `name` that `restore` brought back, or that a rewind undid, gives that list. */
  createList(options: ListOptions = {}): List {
    return createList(this[CORE](), options);
  }

  /** The lists that are not disposed of, oldest first. */
  lists(): List[] {
    const core = this[CORE]();
    return Array.from([...core.lists.live.values(), ...core.lists.waiting], (list) => publicListOf(core, list));
  }

  /** Raises the capacity. Handles and indices stay; `columns` and each `packer.data` are replaced. */
  grow(capacity: number): void {
    const core = this[CORE]();
    checkInteger("capacity", capacity, core.capacity, MAX_CAPACITY);
    if (capacity > core.capacity) core.moveTo(capacity);
  }

  /** The pool's totals. */
  stats(): PoolStats {
    const { wasm, address, arena, capacity, size, bytes } = this[CORE]();
    const refusals = arena.doubles[(address + POOL.refusals) >> 3];
    const evictions = arena.doubles[(address + POOL.evictions) >> 3];
    const free = wasm.freeSlots(address);
    return { capacity, active: size, retained: capacity - size - free, free, refusals, evictions, bytes };
  }

  /** Checks every link and count, and throws on the first that is broken. */
  validate(): void {
    const { wasm, address } = this[CORE]();
    const broken = wasm.validate(address);
    if (broken !== SOUND) {
      fail("CORRUPT", `Broken invariant: ${INVARIANTS[broken]}. Check for writes outside a column.`);
    }
  }

  /** The pool's state as bytes. They are written into `into` if they fit, so keep what is returned. */
  snapshot(into?: Uint8Array): Uint8Array {
    const timeline = timelineOf(this[CORE]());
    timeline.checkIdle();
    return snapshot(this[CORE](), into, timeline.objectsOf()?.write());
  }

  /** Rewinds the pool to a snapshot, running no hook. Discard the handles that were made after it. */
  restore(bytes: Uint8Array | ArrayBufferLike, options: RestoreOptions = {}): void {
    timelineOf(this[CORE]()).restore(new Map([["", toBytes(bytes)]]), adaptsBy(options));
  }

  /** What `snapshot` means, at the speed of a copy, for this pool's `rewind` alone. Passing an old one back reuses it. */
  checkpoint(into?: Checkpoint): Checkpoint {
    return timelineOf(this[CORE]()).checkpoint(into);
  }

  /** Goes back to a checkpoint, as `restore` does to a snapshot. A capacity that has grown since stays. */
  rewind(checkpoint: Checkpoint): void {
    timelineOf(this[CORE]()).rewind(checkpoint);
  }

  /** A 32-bit hash of the logical state, the same on every engine. */
  checksum(): number {
    return timelineOf(this[CORE]()).checksum();
  }
}
