// An ObjectPool's objects: which slot has which, making them, and handing each out clean.
import { MAX_CAPACITY, NIL, STATE_BITS } from "../../assembly/abi/constants";
import { checkSameCopy, fail, reject } from "../common/errors";
import type { Core } from "../pool/core/core";
import type { Extension } from "../pool/core/extension";
import { POOL, SLOT } from "../wasm/exports.generated";
import { type Binding, bindingOf } from "./binding";
import { OwnFields, pooled, privateFieldOf } from "./own-fields";
import { isObject, SlotTags } from "./slot-tags";

/** As `create` or `reset` left it. */
const CLEAN = -1;
/** Used in a life that a rollback has undone, so no `reset` ended it. */
const STALE = -2;

export interface Lifecycle<T> {
  readonly create: () => T;
  readonly reset?: (object: T) => void;
  readonly destroy?: (object: T) => void;
  /** A `ClassPool` readies each object itself: by its `init`, or else by constructing it, and then `create` makes a blank. */
  readonly readiedBy?: "init" | "constructor";
}

export class Store<T extends object> implements Extension {
  readonly tags = new SlotTags<T>();
  private readonly objects = this.tags.objects;
  private readonly bindings: (Binding | undefined)[] = [];
  /** What to put back for each new life, in a pool with no `reset`. */
  private readonly ownFields: (OwnFields | undefined)[] = [];
  /** Fields' values that several objects have been made with, and that so belong to none. */
  private readonly shared = new WeakSet<object>();
  /** The generation that each slot's object was last handed out for, or CLEAN or STALE. */
  private readonly lives: number[] = [];
  /** The generation in which `list` last met each slot. */
  private readonly listed: number[] = [];
  /** The slots whose objects go when they are freed. */
  private readonly discarded = new Set<number>();
  /** Refused, or discarded in a life that a rollback has undone, which runs no user code. They are destroyed with the pool. */
  private readonly orphans: T[] = [];
  private readonly extensions: Extension[] = [];
  isDisposed = false;
  /** Made ahead of need, or for a slot that a nested acquire then filled. */
  private readonly spares: T[] = [];
  /** Whether there is any way to clean an object. */
  private readonly tracksLives: boolean;

  private readonly create: Lifecycle<T>["create"];
  private readonly reset: Lifecycle<T>["reset"];
  private readonly destroy: Lifecycle<T>["destroy"];
  private readonly readiedBy: Lifecycle<T>["readiedBy"];

  constructor(
    readonly core: Core,
    { create, reset, destroy, readiedBy }: Lifecycle<T>,
    grows: boolean,
  ) {
    core.growsItself = grows;
    this.create = create;
    this.reset = reset;
    this.destroy = destroy;
    this.readiedBy = readiedBy;
    this.tracksLives = !!reset || !!core.kindSelector;
    if (reset) core.observe();
    core.events.afterFree = (slot) => {
      const object = this.objects[slot];
      if (this.isDiscarded(slot)) {
        this.letGo(slot);
      } else if (object && reset) {
        this.lives[slot] = CLEAN;
        this.runReset(reset, object, this.bindings[slot]);
      }
    };
    this.join(this);
  }

  /** Makes an extension the pool's until this is disposed of. */
  join(extension: Extension): void {
    this.extensions.push(extension);
    this.core.extensions.push(extension);
  }

  private runReset(reset: (object: T) => void, object: T, binding: Binding | undefined): void {
    binding?.beginReset();
    try {
      reset(object);
    } finally {
      if (binding) binding.isRecording = false;
    }
  }

  afterMove(): void {
    this.bindings.forEach((binding, slot) => void binding?.attach(this.core, slot));
  }

  read(): () => void {
    return () => this.rewind();
  }

  rewind(): void {
    const { core, lives } = this;
    this.listed.fill(NIL);
    for (const slot of this.discarded) {
      if (core.exists(slot)) continue;
      this.bindings[slot]?.detach();
      this.orphans.push(this.forget(slot));
    }
    for (let slot = 0; slot < lives.length; slot++) {
      if (lives[slot] >= 0 && !(core.exists(slot) && core.wordOf(slot) >>> STATE_BITS === lives[slot]))
        lives[slot] = STALE;
    }
  }

  private isReady(slot: number): boolean {
    return slot !== NIL && this.objects[slot] !== undefined && !(this.tracksLives && this.lives[slot] === STALE);
  }

  /** The slot that `take` will give, which has an object, or NIL if the pool is full. */
  nextSlot(): number {
    const { core } = this;
    const slot = core.header[POOL.freeHead >> 2];
    return this.isReady(slot) ? slot : this.prepareNext();
  }

  /** It follows `nextSlot`, with no user code between them. */
  take(): T {
    const { core } = this;
    const slot = core.wasm.acquire(core.address);
    const object = this.objects[slot] as T;
    if (!this.tracksLives) return object;
    this.bindings[slot]?.applyPresets();
    this.lives[slot] = core.wordOf(slot) >>> STATE_BITS;
    this.ownFields[slot]?.restore(object as Record<string, unknown>);
    return object;
  }

  /** Writes the active objects in order, and returns how many. It gives up, with NIL, where `objectAt` would run user code. */
  list(out: T[]): number {
    const { core, objects } = this;
    core.wasm.refreshOrder(core.address);
    const { order } = core;
    const end = core.header[POOL.orderLength >> 2] | 0;
    if (!this.areNewcomersReady(end)) return NIL;
    let count = 0;
    for (let at = 0; at < end; at = (at + 1) | 0) {
      const slot = order[at];
      if (slot < 0) continue;
      out[count] = objects[slot] as T;
      count = (count + 1) | 0;
    }
    return count;
  }

  /** Whatever is older than an element that has been listed before was ready then. */
  private areNewcomersReady(end: number): boolean {
    const { core, objects, lives, listed } = this;
    const { order } = core;
    let first = end;
    for (; first > 0; first--) {
      const slot = order[first - 1];
      if (slot < 0) continue;
      if (slot >= lives.length || objects[slot] === undefined) return false;
      const life = core.wordOf(slot) >>> STATE_BITS;
      if (listed[slot] === life) break;
      if (this.tracksLives && lives[slot] !== life) return false;
    }
    for (; first < end; first++) if (order[first] >= 0) listed[order[first]] = core.wordOf(order[first]) >>> STATE_BITS;
    return true;
  }

  isDiscarded(slot: number): boolean {
    return this.discarded.size > 0 && this.discarded.has(slot);
  }

  /** The objects that these slots have or would get, or else how many more spares that takes. */
  foresee(slots: readonly number[]): T[] | number {
    let left = this.spares.length;
    const objects = slots.map((slot) => this.objects[slot] ?? this.spares[--left]);
    return left < 0 ? -left : objects;
  }

  addSpares(count: number): void {
    for (let left = count; left > 0; left--) this.spares.push(this.make());
  }

  /** Makes `object` that of the slot's present life, as it is. */
  revive(slot: number, object: T, isDiscarded: boolean): void {
    if (this.objects[slot] !== object) {
      const displaced = this.put(slot, object);
      if (displaced && this.destroy && !this.readiedBy) this.orphans.push(displaced);
      for (const kept of [this.spares, this.orphans]) {
        const at = kept.lastIndexOf(object);
        if (at >= 0) kept.splice(at, 1);
      }
    }
    this.lives[slot] = this.core.wordOf(slot) >>> STATE_BITS;
    if (isDiscarded) this.discarded.add(slot);
    else if (this.discarded.size > 0) this.discarded.delete(slot);
  }

  /** Gives a slot an object. Returns the one that it had. */
  put(slot: number, object: T): T | undefined {
    while (this.lives.length <= slot) {
      this.bindings.push(undefined);
      this.ownFields.push(undefined);
      this.lives.push(CLEAN);
      this.listed.push(NIL);
    }
    this.bindings[slot]?.detach();
    const former = this.objects[slot] && this.forget(slot);
    const binding = bindingOf(object);
    if (binding) {
      this.bindings[slot] = binding;
      if (!this.reset && !this.readiedBy) this.ownFields[slot] = OwnFields.of(object);
      binding.attach(this.core, slot);
    }
    this.tags.set(slot, object);
    pooled.add(object);
    return former;
  }

  /** An element that was spawned straight into the pool gets its object here, when it is first asked for. */
  objectAt(slot: number): T {
    const object = this.objects[slot] ?? this.fill(slot);
    const isNew = this.tracksLives && this.lives[slot] !== this.core.wordOf(slot) >>> STATE_BITS;
    return isNew ? this.beginLife(slot, object) : object;
  }

  private beginLife(slot: number, object: T): T {
    if (this.readiedBy === "constructor" && this.core.exists(slot)) this.put(slot, this.make());
    if (this.lives[slot] === STALE) this.resetStale(slot, object);
    // An element that is being freed has had its `reset`, or is about to.
    if (this.core.exists(slot) || !this.reset) this.lives[slot] = this.core.wordOf(slot) >>> STATE_BITS;
    this.ownFields[slot]?.restore(object as Record<string, unknown>);
    return this.objects[slot] ?? object;
  }

  /** The slot's columns are the restored element's, so what `reset` writes to its accessors goes elsewhere. */
  private resetStale(slot: number, object: T): void {
    const { reset } = this;
    const binding = this.bindings[slot];
    this.lives[slot] = CLEAN;
    if (!reset) return;
    binding?.detach();
    try {
      this.runReset(reset, object, binding);
    } finally {
      binding?.attach(this.core, slot);
    }
  }

  /** Makes sure that there is a next slot and that it has an object. No slot is held while `create` runs. */
  private prepareNext(): number {
    const core = this.core;
    for (;;) {
      this.checkOpen();
      const slot = core.wasm.nextFree(core.address);
      if (this.isReady(slot)) return slot;
      const object = slot === NIL ? undefined : this.objects[slot];
      if (object) this.resetStale(slot, object);
      else if (slot !== NIL) this.fill(slot);
      else if (core.growsItself && core.capacity < MAX_CAPACITY) core.moveTo(Math.min(2 * core.capacity, MAX_CAPACITY));
      else if (!core.makeRoom(1)) return NIL;
    }
  }

  private fill(slot: number): T {
    this.checkOpen();
    const object = this.spares.pop() ?? this.make();
    const rival = this.objects[slot];
    if (rival) {
      this.spares.push(object);
      return rival;
    }
    this.put(slot, object);
    return object;
  }

  checkOpen(): void {
    if (this.isDisposed) fail("DISPOSED", "This ObjectPool is disposed. Make another.");
  }

  prewarm(count: number): void {
    const { core } = this;
    this.checkOpen();
    const needed = Math.min(core.capacity - core.wasm.freeSlots(core.address) + count, MAX_CAPACITY);
    if (core.growsItself && needed > core.capacity)
      core.moveTo(Math.max(needed, Math.min(2 * core.capacity, MAX_CAPACITY)));
    // The next acquires take the free list, and then the slots from the extent up.
    let missing = 0;
    let listed = core.header[POOL.freeHead >> 2];
    let fresh = core.extent;
    for (let left = Math.min(count, core.wasm.freeSlots(core.address)); left > 0; left--) {
      if (!this.objects[listed === NIL ? fresh++ : listed]) missing++;
      if (listed !== NIL) listed = core.arena.ints[(core.records + listed * SLOT.BYTES + SLOT.next) >> 2];
    }
    this.addSpares(missing - this.spares.length);
  }

  discard(slot: number): boolean {
    if (slot === NIL || !this.core.exists(slot) || this.discarded.has(slot)) return false;
    this.discarded.add(slot);
    this.core.observe();
    this.core.release(slot);
    return true;
  }

  /** Its accessors still read its slot while `destroy` runs. */
  private letGo(slot: number): void {
    const { destroy } = this;
    const binding = this.bindings[slot];
    const object = this.forget(slot);
    try {
      destroy?.(object);
    } finally {
      binding?.detach();
    }
  }

  private forget(slot: number): T {
    const object = this.objects[slot] as T;
    this.tags.delete(slot);
    this.discarded.delete(slot);
    this.bindings[slot] = undefined;
    this.ownFields[slot] = undefined;
    this.lives[slot] = CLEAN;
    pooled.delete(object);
    return object;
  }

  /** Does it all whatever throws, and then throws the first error. */
  dispose(releaseAll: () => void): void {
    const { core, destroy } = this;
    const errors: unknown[] = [];
    const attempt = (action: () => void): void => {
      try {
        action();
      } catch (error) {
        errors.push(error);
      }
    };
    this.isDisposed = true;
    attempt(releaseAll);
    core.events.afterFree = undefined;
    for (const each of this.extensions) core.extensions.splice(core.extensions.indexOf(each), 1);
    for (let slot = 0; slot < this.objects.length; slot++) if (this.objects[slot]) attempt(() => this.letGo(slot));
    for (const object of [...this.spares.splice(0), ...this.orphans.splice(0)]) attempt(() => destroy?.(object));
    if (errors.length) throw errors[0];
  }

  private make(): T {
    const object = this.callCreate();
    if (!bindingOf(object) || this.reset || this.readiedBy) return object;
    const leaky = privateFieldOf(object) ?? this.ownContainerOf(object);
    if (leaky === undefined) return object;
    this.orphans.push(object);
    fail(
      "INVALID_OBJECT",
      `What ${String(leaky)} holds would pass from one life to the next. Give the pool a reset that clears it.`,
    );
  }

  /** Only a second object can tell whether a field's array is this object's own, or is shared. */
  private ownContainerOf(object: T): string | symbol | undefined {
    const contentOf = (key: string | symbol): object => Reflect.get(object, key) as object;
    const keys = new OwnFields(object).containers.filter(
      (key) => !this.shared.has(contentOf(key)) && !pooled.has(contentOf(key)),
    );
    if (keys.length === 0) return undefined;
    const twin = this.callCreate();
    const own = keys.find((key) => Reflect.get(twin, key) !== contentOf(key));
    (own === undefined ? this.spares : this.orphans).push(twin);
    if (own === undefined) for (const key of keys) this.shared.add(contentOf(key));
    return own;
  }

  private callCreate(): T {
    const { create, destroy } = this;
    const object = create();
    if (!isObject(object)) reject("create()", object, "an object", "INVALID_OBJECT");
    checkSameCopy("What create returned", object, "INVALID_OBJECT");
    if (pooled.has(object)) fail("INVALID_OBJECT", "create returned a pooled object. Return a new one.");
    if (this.isDisposed) {
      destroy?.(object);
      this.checkOpen();
    }
    bindingOf(object)?.adopt(this.core);
    pooled.add(object);
    return object;
  }
}
