import { Shelf } from "./shelf";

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

/** A pool that behaves as PixiJS 8's, except that returning an item twice is harmless. */
export class Pool<T extends object, Data = InitData<T>> {
  /** The class of the items, under the name that PixiJS reads. */
  readonly _classType: PoolItemConstructor<T>;
  private readonly free = new Shelf<T & PoolItem>();
  private made = 0;

  constructor(ClassType: PoolItemConstructor<T>, initialSize?: number) {
    this._classType = ClassType;
    if (initialSize) this.prepopulate(initialSize);
  }

  /** How many items the pool has made since it was last cleared. */
  get totalSize(): number {
    return this.made;
  }

  /** How many items are ready for `get`. */
  get totalFree(): number {
    return this.free.size;
  }

  /** `totalSize` less `totalFree`. */
  get totalUsed(): number {
    return this.made - this.free.size;
  }

  /** Makes `total` more free items. */
  prepopulate(total: number): void {
    for (let left = total; left > 0; left--) this.free.put(new this._classType());
    this.made += total;
  }

  /** Takes the item that was returned last, or a new one, and calls its `init(data)`. */
  get(data?: Data): T {
    const isNew = this.free.size === 0;
    const item: T & PoolItem = isNew ? new this._classType() : this.free.take("newest");
    if (isNew) this.made++;
    item.init?.(data as never);
    return item;
  }

  /** Calls the item's `reset()` and takes it back. One that is already free here is ignored. */
  return(item: T): void {
    if (this.free.holds(item)) return;
    (item as PoolItem).reset?.();
    this.free.put(item);
  }

  /** Calls `destroy()` on the free items and forgets them all. */
  clear(): void {
    // As in PixiJS, the oldest free item decides whether any is destroyed.
    const [oldest] = this.free;
    if (oldest?.destroy) for (const item of this.free) item.destroy?.();
    while (this.free.size > 0) this.free.take("newest");
    this.made = 0;
  }
}
