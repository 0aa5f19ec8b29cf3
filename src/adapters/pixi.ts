import { FreeStack, positionOf } from "./free-stack";

/** What a `Pool` holds. It calls these methods where an item has them. */
export interface PoolItem {
  /** Called by `get`, with its data. */
  init?(data?: never): void;
  /** Called by `return`. */
  reset?(): void;
  /** Called by `clear`, on the free items. */
  destroy?(): void;
}

/** The class of a `Pool`'s items. */
export type PoolItemConstructor<T> = new () => T;

type InitData<T> = T extends { init?(data: infer Data): void } ? Data : unknown;

// Symbols, so that a subclass may have any names of its own.
const FREE = /* @__PURE__ */ Symbol("free");
const MADE = /* @__PURE__ */ Symbol("made");

/** A pool that behaves as PixiJS 8's, except that returning an item twice is harmless. */
export class Pool<T extends object, Data = InitData<T>> {
  /** The class of the items, under the name that PixiJS reads. */
  readonly _classType: PoolItemConstructor<T>;
  /** @internal */
  declare readonly [FREE]: FreeStack<T & PoolItem>;
  /** @internal */
  declare [MADE]: number;

  constructor(ClassType: PoolItemConstructor<T>, initialSize?: number) {
    this._classType = ClassType;
    this[FREE] = new FreeStack();
    this[MADE] = 0;
    if (initialSize) this.prepopulate(initialSize);
  }

  /** How many items the pool has made since it was last cleared. */
  get totalSize(): number {
    return this[MADE];
  }

  /** How many items are ready for `get`. */
  get totalFree(): number {
    return this[FREE].size;
  }

  /** `totalSize` less `totalFree`. */
  get totalUsed(): number {
    return this[MADE] - this[FREE].size;
  }

  /** Makes `total` more free items. */
  prepopulate(total: number): void {
    for (let left = total; left > 0; left--) this[FREE].put(new this._classType());
    this[MADE] += total;
  }

  /** Takes the item that was returned last, or a new one, and calls its `init(data)`. */
  get(data?: Data): T {
    const isNew = this[FREE].size === 0;
    const item: T & PoolItem = isNew ? new this._classType() : this[FREE].takeNewest();
    if (isNew) this[MADE]++;
    item.init?.(data as never);
    return item;
  }

  /** Calls the item's `reset()` and takes it back. One that is already free here is ignored. */
  return(item: T): void {
    if (this[FREE].holds(item, positionOf(item))) return;
    (item as PoolItem).reset?.();
    // `reset` may have stripped the tag.
    this[FREE].put(item, positionOf(item));
  }

  /** Calls `destroy()` on the free items and forgets them all. */
  clear(): void {
    // As in PixiJS, the oldest free item decides whether any is destroyed.
    const [oldest] = this[FREE];
    if (oldest?.destroy) for (const item of this[FREE]) item.destroy?.();
    this[FREE].clear();
    this[MADE] = 0;
  }
}

const POOLS = /* @__PURE__ */ Symbol("pools");

/** A `Pool` for each class, as PixiJS 8's `PoolGroupClass` has. */
export class PoolGroupClass {
  /** @internal */
  declare readonly [POOLS]: Map<unknown, Pool<object>>;

  constructor() {
    this[POOLS] = new Map();
  }

  /** Makes `total` more free items of a class. */
  prepopulate<T extends object>(Class: PoolItemConstructor<T>, total: number): void {
    this.getPool(Class).prepopulate(total);
  }

  /** Takes an item from its class's pool. */
  get<T extends object>(Class: PoolItemConstructor<T>, data?: unknown): T {
    return this.getPool(Class).get(data as InitData<T>);
  }

  /** Gives an item back to its constructor's pool. */
  return(item: object): void {
    this.getPool(item.constructor as PoolItemConstructor<object>).return(item);
  }

  /** The pool of a class, which is made when it is first asked for. */
  getPool<T extends object>(Class: PoolItemConstructor<T>): Pool<T> {
    let pool = this[POOLS].get(Class);
    if (!pool) {
      pool = new Pool<object>(Class);
      this[POOLS].set(Class, pool);
    }
    return pool as unknown as Pool<T>;
  }

  /** Each pool's totals, by the name of its class. A second class of one name has its `ID` added. */
  stats(): Record<string, { free: number; used: number; size: number }> {
    const totals: ReturnType<PoolGroupClass["stats"]> = {};
    for (const { _classType: Class, totalFree: free, totalUsed: used, totalSize: size } of this[POOLS].values()) {
      totals[Class.name + (totals[Class.name] ? Reflect.get(Class, "ID") : "")] = { free, used, size };
    }
    return totals;
  }

  /** Clears every pool, and forgets them. */
  clear(): void {
    for (const pool of this[POOLS].values()) pool.clear();
    this[POOLS].clear();
  }
}

/** One group for the whole program. PixiJS's own objects go on using PixiJS's. */
export const BigPool: PoolGroupClass = /* @__PURE__ */ new PoolGroupClass();
