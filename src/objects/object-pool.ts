import { FREE, MAX_CAPACITY, NIL, STATE_BITS } from "../../assembly/abi";
import type { StandardColumns } from "../bullets/columns";
import { checkChoice, checkFunction, checkOptions, OPTION } from "../checks";
import type { Core } from "../core/core";
import { fail, reject, show } from "../errors";
import type { Fields } from "../fields";
import { type Handle, NONE } from "../handle";
import { Pool } from "../pool";
import { type Binding, type BulletViews, bulletViews } from "./binding";
import { BINDING, PooledBullet } from "./pooled-bullet";
import { findTag, isObject, tagOf } from "./tag";

/** How to make an `ObjectPool`. */
export interface ObjectPoolOptions<T extends object> {
  /** Makes an object. It is called at most once for each slot, when that is first needed. */
  readonly create: () => T;
  /** Runs when an object's slot is freed. Without it, a `PooledBullet`'s own fields go back to what its constructor set. */
  readonly reset?: (object: T) => void;
  /** How many objects there is room for at first. The default is 64. */
  readonly capacity?: number;
  /** What acquiring from a full pool does: `"grow"` (the default), `"refuse"` or `"evict"`. */
  readonly whenFull?: "grow" | "refuse" | "evict";
  /** A `Pool` or `BulletPool` to give objects to. Its capacity and `whenFull` then apply. */
  readonly pool?: Pick<Pool<Fields>, "acquire" | "validate">;
}

const poolsWithObjects = /* @__PURE__ */ new WeakSet<object>();

function poolFor<T extends object>({ pool, capacity, whenFull }: ObjectPoolOptions<T>): Pool<Fields> {
  if (pool === undefined) {
    if (whenFull !== undefined) checkChoice("whenFull", whenFull, ["grow", "refuse", "evict"]);
    return new Pool({
      capacity: capacity === undefined ? 64 : capacity,
      whenFull: whenFull === "evict" ? whenFull : "refuse",
    });
  }
  if (!(pool instanceof Pool)) reject("pool", pool, "a Pool or a BulletPool", OPTION);
  if (capacity !== undefined || whenFull !== undefined)
    fail(OPTION, "With pool, give capacity and whenFull to that pool.");
  if (poolsWithObjects.has(pool)) fail(OPTION, "This pool has an ObjectPool. Use another pool.");
  poolsWithObjects.add(pool);
  return pool;
}

/** JavaScript objects whose slots, order and counts live in a pool. Unlike a handle, an object can't tell that it was reused. */
export class ObjectPool<T extends object> {
  private readonly pool: Pool<Fields>;
  private readonly core: Core;
  private readonly create: () => T;
  private readonly hasReset: boolean;
  private readonly grows: boolean;
  private readonly objects: (T | undefined)[] = [];
  private readonly bindings: (Binding | undefined)[] = [];
  /** Made for a slot that a nested acquire then filled. */
  private readonly spares: T[] = [];
  private views: BulletViews | undefined = undefined;

  constructor(options: ObjectPoolOptions<T>) {
    checkOptions(options, { create: "", reset: "function", capacity: "", whenFull: "", pool: "" });
    const { create, reset, whenFull = "grow" } = options;
    checkFunction("create", create, OPTION);
    this.create = create;
    this.hasReset = !!reset;
    this.grows = !options.pool && whenFull === "grow";
    this.pool = poolFor(options);
    const core = this.pool.core;
    this.core = core;
    if (reset) {
      core.observe();
      core.events.resetObject = (slot) => {
        const object = this.objects[slot];
        if (object) reset(object);
      };
    }
    const { standard } = this.pool as { standard?: StandardColumns };
    if (standard) {
      const attachAll = (): void => {
        const views = bulletViews(core, standard);
        this.views = views;
        this.bindings.forEach((binding, slot) => void binding?.attach(views, slot));
      };
      attachAll();
      core.afterMove.push(attachAll);
    }
  }

  /** How many objects are active. */
  get size(): number {
    return this.core.size;
  }

  /** How many objects there is room for now. */
  get capacity(): number {
    return this.core.capacity;
  }

  /** Takes an object, or returns `undefined` if the pool is full. */
  acquire(): T | undefined {
    const core = this.core;
    const next = core.arena.ints[core.freeHeadAt];
    if ((next === NIL || this.objects[next] === undefined) && !this.prepareNext()) return undefined;
    const slot = core.wasm.acquire(core.address);
    if (this.views === undefined) return this.objects[slot];
    this.bindings[slot]?.applyInitial();
    return this.objectAt(slot);
  }

  /** Takes an object out of play. Returns false for a stranger, or an object that is not active. */
  release(object: T): boolean {
    return this.core.release(this.slotOf(object));
  }

  /** Releases every active object. */
  clear(): void {
    this.pool.clear();
  }

  /** Visits each active object, oldest first. The callback may do anything; what it acquires is not visited. */
  forEach(visit: (object: T) => void): void {
    checkFunction("visit", visit);
    this.pool.forEach((slot) => {
      visit(this.objectAt(slot));
    });
  }

  /** Adds a reference, which keeps the object from being reset and reused after it is released. */
  addRef(object: T): void {
    this.pool.addRef(this.liveHandleOf(object));
  }

  /** Drops a reference that `addRef` added. */
  dropRef(object: T): void {
    this.pool.dropRef(this.liveHandleOf(object));
  }

  /** The object's references, the used list's included. 0 for a stranger or a free object. */
  refCount(object: T): number {
    return this.pool.refCount(this.handleOf(object));
  }

  /** The handle of the object's present life, or `NONE` for a stranger or a free object. */
  handleOf(object: T): Handle {
    const slot = this.slotOf(object);
    return slot === NIL ? NONE : this.pool.handleAt(slot);
  }

  /** The object of a handle, or `undefined` once that life is over. */
  get(handle: Handle): T | undefined {
    const slot = this.core.find(handle);
    return slot === NIL ? undefined : this.objectAt(slot);
  }

  /** The object at an index, as a query gives one, or `undefined` if that slot is free. */
  at(index: number): T | undefined {
    this.core.checkIndex(index);
    return this.core.stateOf(index) === FREE ? undefined : this.objectAt(index);
  }

  private slotOf(object: unknown): number {
    const tag = findTag(object);
    return tag !== undefined && tag.owner === this ? tag.slot : NIL;
  }

  private liveHandleOf(object: T): Handle {
    return (
      this.handleOf(object) || fail("DEAD_HANDLE", `${show(object)} is free, or not from this pool. Acquire it first.`)
    );
  }

  /** An element that was spawned straight into the pool gets its object here, when it is first asked for. */
  private objectAt(slot: number): T {
    const object = this.objects[slot] ?? this.furnish(slot);
    this.bindings[slot]?.freshen(object as Record<string, unknown>, this.core.wordOf(slot) >>> STATE_BITS);
    return object;
  }

  /** Makes sure that there is a next slot and that it has an object. No slot is held while `create` runs. */
  private prepareNext(): boolean {
    const core = this.core;
    for (;;) {
      const slot = core.wasm.nextFree(core.address);
      if (slot !== NIL && this.objects[slot]) return true;
      if (slot !== NIL) this.furnish(slot);
      else if (this.grows && core.capacity < MAX_CAPACITY) core.moveTo(Math.min(2 * core.capacity, MAX_CAPACITY));
      else if (!core.makeRoom(1)) return false;
    }
  }

  private furnish(slot: number): T {
    const { objects, bindings } = this;
    const object = this.spares.pop() ?? this.make();
    const rival = objects[slot];
    if (rival) {
      this.spares.push(object);
      return rival;
    }
    // Filled in order, so that the engine keeps them as plain arrays.
    while (objects.length <= slot) {
      objects.push(undefined);
      bindings.push(undefined);
    }
    objects[slot] = object;
    tagOf(object).slot = slot;
    if (object instanceof PooledBullet) {
      bindings[slot] = object[BINDING];
      object[BINDING].attach(this.views as BulletViews, slot);
    }
    return object;
  }

  private make(): T {
    const create = this.create;
    const object = create();
    if (!isObject(object)) reject("create()", object, "an object", "INVALID_OBJECT");
    const tag = tagOf(object);
    if (tag.owner) fail("INVALID_OBJECT", "create returned a pooled object. Return a new one.");
    if (object instanceof PooledBullet) {
      if (!this.views) fail("INVALID_OBJECT", "A PooledBullet needs the option pool: a BulletPool.");
      object[BINDING].adopt(object, !this.hasReset);
    }
    tag.owner = this;
    return object;
  }
}
