import { ACTIVE, FREE, MAX_CAPACITY, NIL, SOUND } from "../assembly/abi";
import { checkFunction, checkInteger } from "./checks";
import { acquireMany, releaseMany } from "./core/batch";
import type { Core } from "./core/core";
import type { ColumnSpec } from "./core/schema";
import { handlesOf, takeEmitted, visitEmitted } from "./core/visit";
import { fail } from "./errors";
import type { Columns, Fields, NoFields } from "./fields";
import { type Handle, NONE } from "./handle";
import { type List, type ListOptions, ListRegistry } from "./list";
import { createCore, type PoolOptions } from "./options";
import { Ref } from "./ref";
import { checksum } from "./snapshot/checksum";
import { restore } from "./snapshot/restore";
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

/** A fixed array of elements with typed columns, safe handles and reference counts. */
export class Pool<const F extends Fields = NoFields> {
  /** @internal */
  readonly core: Core;
  private readonly registry: ListRegistry;
  private views: Columns<F> | undefined = undefined;

  constructor(options: PoolOptions<F>);
  /** @internal */
  constructor(options: PoolOptions<Fields>, standardColumns: readonly ColumnSpec[]);
  constructor(options: PoolOptions<Fields>, standardColumns?: readonly ColumnSpec[]) {
    this.core = createCore(options, standardColumns);
    this.registry = new ListRegistry(this.core);
    this.core.afterMove.push(() => {
      this.views = undefined;
    });
  }

  /** One typed array for each field, addressed by index. Only `grow()` replaces them. */
  get columns(): Columns<F> {
    return this.views ?? this.createViews();
  }

  private createViews(): Columns<F> {
    const core = this.core;
    const views = [...core.schema.byName].map(([name, column]) => [
      name,
      new column.array(core.arena.buffer, core.addressOf(column), core.capacity),
    ]);
    core.pinned = true;
    this.views = Object.freeze(Object.fromEntries(views)) as Columns<F>;
    return this.views;
  }

  /** How many elements are active. */
  get size(): number {
    return this.core.size;
  }

  /** How many elements can exist at once. */
  get capacity(): number {
    return this.core.capacity;
  }

  /** Takes a clean element. Returns its handle, or `NONE` if the pool is full. */
  acquire(): Handle {
    const core = this.core;
    const slot = core.wasm.acquire(core.address);
    if (slot !== NIL) return core.handleOf(slot);
    return core.makeRoom(1) ? this.acquire() : NONE;
  }

  /** Acquires up to `count` elements and writes their handles to `out`. Returns how many. */
  acquireMany(count: number, out?: Float64Array): number {
    return acquireMany(this.core, count, out);
  }

  /** Takes an element out of play. Its slot is freed once nothing references it. Returns false if it was not active. */
  release(handle: Handle): boolean {
    return this.core.release(this.core.match(handle));
  }

  /** Releases the element at an index. Returns false if that slot is not active. */
  releaseAt(index: number): boolean {
    this.core.checkIndex(index);
    return this.core.release(index);
  }

  /** Releases each handle that is active. Returns how many were. */
  releaseMany(handles: Float64Array | readonly Handle[]): number {
    return releaseMany(this.core, handles);
  }

  /** Releases every active element, oldest first. */
  clear(): void {
    const core = this.core;
    core.wasm.clear(core.address);
    core.settle();
    core.wasm.restartIfUnused(core.address);
  }

  /** Whether the element is in play: acquired and not yet released. */
  isActive(handle: Handle): boolean {
    const slot = this.core.match(handle);
    return slot !== NIL && this.core.stateOf(slot) === ACTIVE;
  }

  /** Whether the element is active or retained. */
  exists(handle: Handle): boolean {
    return this.core.find(handle) !== NIL;
  }

  /** The element's index into the columns, or -1 once it is gone. */
  indexOf(handle: Handle): number {
    return this.core.find(handle);
  }

  /** The handle of the element at an index, or `NONE` if that slot is free. */
  handleAt(index: number): Handle {
    const core = this.core;
    core.checkIndex(index);
    return core.stateOf(index) === FREE ? NONE : core.handleOf(index);
  }

  /** Visits each active element, oldest first. The callback may do anything; what it acquires is not visited. */
  forEach(visit: (index: number) => void): void {
    checkFunction("visit", visit);
    this.core.wasm.emitActive(this.core.address);
    visitEmitted(this.core, visit);
  }

  /** The active elements' handles, oldest first. It allocates, so prefer `forEach` in a frame. */
  handles(): IterableIterator<Handle> {
    this.core.wasm.emitActive(this.core.address);
    return handlesOf(this.core, takeEmitted(this.core));
  }

  /** Adds a reference, which keeps the element readable after it is released. */
  addRef(handle: Handle): void {
    const core = this.core;
    const slot = core.findOrThrow(handle);
    core.addRef(slot);
    core.leakLog?.note(slot, this.addRef);
  }

  /** Drops a reference that `addRef` added. A released element is freed with its last one. */
  dropRef(handle: Handle): void {
    this.core.dropRef(this.core.findOrThrow(handle));
  }

  /** The element's references, the used list's and a counted list's included. 0 once it is gone. */
  refCount(handle: Handle): number {
    const core = this.core;
    const slot = core.find(handle);
    return slot === NIL ? 0 : core.wasm.refCount(core.address, slot);
  }

  /** Adds a reference, as an object that drops it on `dispose()` or at the end of a `using` block. */
  ref(handle: Handle): Ref {
    return new Ref(this.core, this.core.findOrThrow(handle), this.ref);
  }

  /** The leak report: every element that is released but still referenced, by ascending index. */
  retained(): RetainedElement[] {
    const core = this.core;
    core.wasm.emitRetained(core.address);
    return Array.from(takeEmitted(core), (index) => ({
      handle: core.handleOf(index),
      index,
      refCount: core.wasm.refCount(core.address, index),
      ...(core.leakLog && { takenAt: core.leakLog.traces(index) }),
    }));
  }

  /** Makes an empty list of this pool's elements. The pool keeps it until its `dispose()`. */
  createList(options: ListOptions = {}): List {
    return this.registry.create(options);
  }

  /** The lists that are not disposed of, oldest first. */
  lists(): List[] {
    return [...this.registry.live.values()];
  }

  /** Raises the capacity. Handles and indices stay; `columns` and each `packer.data` are replaced. */
  grow(capacity: number): void {
    checkInteger("capacity", capacity, this.core.capacity, MAX_CAPACITY);
    if (capacity > this.core.capacity) this.core.moveTo(capacity);
  }

  /** The pool's totals. */
  stats(): PoolStats {
    const { wasm, address, capacity, size, refusals, evictions, bytes } = this.core;
    const free = wasm.freeSlots(address);
    return { capacity, active: size, retained: capacity - size - free, free, refusals, evictions, bytes };
  }

  /** Checks every link and count, and throws on the first that is broken. */
  validate(): void {
    const broken = this.core.wasm.validate(this.core.address);
    if (broken !== SOUND) {
      fail("CORRUPT", `Broken invariant: ${INVARIANTS[broken]}. Check for writes outside a column.`);
    }
  }

  /** The pool's state as bytes. They are written into `into` if they fit, so keep what is returned. */
  snapshot(into?: Uint8Array): Uint8Array {
    return snapshot(this.core, this.registry, into);
  }

  /** Rewinds the pool to a snapshot, running no hook. Discard the handles that were made after it. */
  restore(bytes: Uint8Array): void {
    restore(this.core, this.registry, bytes);
  }

  /** A 32-bit hash of the logical state, the same on every engine. */
  checksum(): number {
    return checksum(this.core, this.lists());
  }
}
