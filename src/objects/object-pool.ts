import { FREE, NIL } from "../../assembly/abi/constants";
import { checkChoice, checkCount, checkFunction, OPTION, readOptions, refuseArgument } from "../common/checks";
import { fail, reject, show } from "../common/errors";
import type { Fields } from "../common/fields";
import { type Handle, NONE } from "../common/handle";
import { attachState, hide, Opaque } from "../common/opaque";
import { CORE } from "../pool/core/core";
import { visitActive, visitorOf } from "../pool/core/results";
import type { Filter } from "../pool/filter";
import { visitFiltered } from "../pool/loops";
import { type AnyPool, Pool } from "../pool/pool";
import { objectSavings } from "../pool/snapshot/timeline";
import { LeakCheck } from "./leaks";
import { listInto, ObjectIterator } from "./loops";
import { Rules, SAVING_OPTIONS, type SavingOptions } from "./saving/rules";
import { Saver } from "./saving/saver";
import { type Member, Store } from "./store";

/** How to make an `ObjectPool`. */
export interface ObjectPoolOptions<T extends object> extends SavingOptions<T> {
  /** Makes an object. It is called when a slot first needs one, or by `prewarm`. */
  readonly create: () => T;
  /** Runs when an object's slot is freed. What it assigns to a `PooledBullet`'s columns is there at the next `acquire`. Without it, a `PooledBullet`'s own fields go back to what its constructor set. */
  readonly reset?: (object: T) => void;
  /** Runs once for each object that the pool lets go of, after `discard` or in `dispose`. It waits while a checkpoint can bring the object back. */
  readonly destroy?: (object: T) => void;
  /** How many objects there is room for at first. The default is 64. */
  readonly capacity?: number;
  /** What acquiring from a full pool does: `"grow"` (the default), `"refuse"` or `"evict"`. */
  readonly whenFull?: "grow" | "refuse" | "evict";
  /** Its name in a `World`. As with a `Pool`, the same id gives the same handles. */
  readonly id?: string | number;
  /** A `Pool` or `BulletPool` to give objects to. Its capacity and `whenFull` then apply. */
  readonly pool?: AnyPool;
}

function poolFor<T extends object>({ pool, capacity, whenFull, id }: ObjectPoolOptions<T>): Pool<Fields> {
  if (pool === undefined) {
    if (whenFull !== undefined) checkChoice("whenFull", whenFull, ["grow", "refuse", "evict"]);
    return new Pool({
      id,
      capacity: capacity === undefined ? 64 : capacity,
      whenFull: whenFull === "evict" ? whenFull : "refuse",
    });
  }
  if (!(pool instanceof Pool)) reject("pool", pool, "a Pool or a BulletPool", OPTION);
  if (capacity !== undefined || whenFull !== undefined || id !== undefined)
    fail(OPTION, "With pool, give capacity, whenFull and id to that pool.");
  if (objectSavings.has(pool[CORE]())) fail(OPTION, "This pool has an ObjectPool. Dispose of that first.");
  return pool;
}

export const STORE: unique symbol = /* @__PURE__ */ Symbol("objects");

/** What a `ClassPool` makes for itself. */
export class Assembled<T extends object> {
  constructor(
    readonly pool: Pool<Fields>,
    readonly store: Store<T>,
    rules: Rules,
  ) {
    objectSavings.set(store.core, Saver.of(store as unknown as Store<object>, rules));
  }
}

function assemble<T extends object>(options: ObjectPoolOptions<T>): Assembled<T> {
  const checked = readOptions(options, {
    ...{ create: "", reset: "function", destroy: "function" },
    ...SAVING_OPTIONS,
    ...{ capacity: "", whenFull: "", id: "", pool: "" },
  });
  const { create, reset, destroy, whenFull = "grow" } = checked;
  checkFunction("create", create, OPTION);
  const rules = new Rules(checked);
  const pool = poolFor(checked);
  if (!checked.pool) pool[CORE]().growsItself = whenFull === "grow";
  const leaks = reset ? undefined : new LeakCheck<T>();
  const inspect = (object: T, store: Store<T>) => {
    rules.origins.note(object);
    return leaks?.inspect(object, store);
  };
  return new Assembled(pool, new Store(pool[CORE](), { create: () => create(), inspect, reset, destroy }), rules);
}

const POOL = /* @__PURE__ */ Symbol("pool");

function handleOf<T extends object>(store: Store<T>, object: T): Handle {
  const { core } = store;
  const slot = store.slotOf(object);
  return slot === NIL || core.stateOf(slot) === FREE ? NONE : core.handleOf(slot);
}

function liveHandleOf<T extends object>(store: Store<T>, object: T): Handle {
  return (
    handleOf(store, object) || fail("DEAD_HANDLE", `${show(object)} is free, or not from this pool. Acquire it first.`)
  );
}

/** JavaScript objects whose slots, order and counts live in a pool. Unlike a handle, an object can't tell that it was reused. */
export class ObjectPool<T extends object, Arguments extends unknown[] = []> extends Opaque {
  /** @internal */
  declare readonly [STORE]: () => Store<T>;
  /** @internal */
  declare readonly [POOL]: () => Pool<Fields>;

  constructor(options: ObjectPoolOptions<T>);
  /** @internal */
  constructor(assembled: Assembled<T>);
  constructor(options: ObjectPoolOptions<T> | Assembled<T>) {
    super();
    const { pool, store } = options instanceof Assembled ? options : assemble(options);
    attachState(this, POOL, hide(pool));
    attachState(this, STORE, hide(store));
  }

  /** How many objects are active. */
  get size(): number {
    const { core, isDisposed } = this[STORE]();
    return isDisposed ? 0 : core.size;
  }

  /** How many objects there is room for now. */
  get capacity(): number {
    return this[STORE]().core.capacity;
  }

  /** Takes an object, or returns `undefined` if the pool is full. */
  acquire(...values: Arguments): T | undefined;
  acquire(...values: unknown[]): T | undefined {
    if (values.length > 0 && values[0] !== undefined) refuseArgument("acquire", "Set up the object that it returns.");
    const store = this[STORE]();
    const slot = store.acquire(false);
    if (slot === NIL) return undefined;
    const { object, binding } = store.members[slot] as Member<T>;
    binding?.applyPresets();
    return object;
  }

  /** Takes an object out of play. Returns false for a stranger, or an object that is not active. */
  release(object: T): boolean {
    const store = this[STORE]();
    return store.core.release(store.slotOf(object));
  }

  /** Releases every active object, or those that pass a filter of its `pool`'s. */
  clear(filter?: Filter): void {
    if (!this[STORE]().isDisposed) this[POOL]().clear(filter);
  }

  /** Makes objects now, so that the next `count` acquires need make none. A pool that grows makes room for them. */
  prewarm(count: number): void {
    checkCount(count);
    this[STORE]().prewarm(count);
  }

  /** Releases an object for good: once nothing references it, it is destroyed, and its slot gets a new one. Returns false for a stranger or a free object. */
  discard(object: T): boolean {
    const store = this[STORE]();
    return store.discard(store.slotOf(object));
  }

  /** Releases and destroys every object. Its `pool` can then take another `ObjectPool`. A second call does nothing. */
  dispose(): void {
    const store = this[STORE]();
    if (store.isDisposed) return;
    store.dispose(() => this[POOL]().clear());
  }

  /** Visits each active object, or those that pass a filter of its `pool`'s, oldest first. The callback may do anything; what it acquires is not visited. */
  forEach(visit: (object: T) => void, filter?: Filter): void {
    checkFunction("visit", visit);
    const store = this[STORE]();
    if (store.isDisposed) return;
    store.settle();
    if (filter === undefined) visitActive(store.core, visit, store.objects);
    else visitFiltered(store.core, visitorOf(store.objects, visit), filter);
  }

  /** The active objects, as `forEach` visits them. */
  [Symbol.iterator](): IterableIterator<T> {
    return new ObjectIterator(this[STORE]());
  }

  /** Fills an array with the active objects, oldest first, and returns it. A loop over that is faster than `forEach`. */
  toArray(out: T[] = []): T[] {
    if (!Array.isArray(out)) reject("out", out, "an array");
    const store = this[STORE]();
    const count = store.isDisposed ? 0 : listInto(store, out);
    if (out.length !== count) out.length = count;
    return out;
  }

  /** Adds a reference, which keeps the object from being reset and reused after it is released. */
  addRef(object: T): void {
    this[POOL]().addRef(liveHandleOf(this[STORE](), object));
  }

  /** Drops a reference that `addRef` added. */
  dropRef(object: T): void {
    this[POOL]().dropRef(liveHandleOf(this[STORE](), object));
  }

  /** The object's references, the used list's included. 0 for a stranger or a free object. */
  refCount(object: T): number {
    return this[POOL]().refCount(handleOf(this[STORE](), object));
  }

  /** The handle of the object's present life, or `NONE` for a stranger or a free object. */
  handleOf(object: T): Handle {
    return handleOf(this[STORE](), object);
  }

  /** The object of a handle, or `undefined` once that life is over. */
  get(handle: Handle): T | undefined {
    const store = this[STORE]();
    const slot = store.core.find(handle);
    return slot === NIL ? undefined : store.objectAt(slot);
  }

  /** The object at an index, as a query gives one, or `undefined` if that slot is free. */
  at(index: number): T | undefined {
    const store = this[STORE]();
    store.core.checkIndex(index);
    return store.core.stateOf(index) === FREE ? undefined : store.objectAt(index);
  }
}
