import { MAX_CAPACITY, NIL } from "../../assembly/abi";
import { Pool, PoolError } from "../index";
import { findTag, isObject, type Tag, tagOf } from "../objects/tag";

/**
 * The objects that lie free in an adapter, in the order of the module's used list. Objects that are in use are not
 * held at all, as in the originals: they may be kept for ever, or handed to another pool.
 */
export class Shelf<T> {
  private readonly core = new Pool({ capacity: 64 }).core;
  private readonly items: (T | undefined)[] = [];
  private readonly tags: (Tag | undefined)[] = [];

  get size(): number {
    return this.core.size;
  }

  holds(item: T): boolean {
    return findTag(item)?.shelf === this;
  }

  put(item: T): void {
    const core = this.core;
    let slot = core.wasm.acquire(core.address);
    if (slot === NIL) {
      if (core.capacity === MAX_CAPACITY)
        throw new PoolError("OUT_OF_MEMORY", `A pool holds at most ${MAX_CAPACITY} free objects. Use several.`);
      core.moveTo(2 * core.capacity);
      slot = core.wasm.acquire(core.address);
    }
    const tag = isObject(item) ? tagOf(item) : undefined;
    if (tag) tag.shelf = this;
    this.items[slot] = item;
    this.tags[slot] = tag;
  }

  /** The shelf must not be empty. */
  take(which: "oldest" | "newest"): T {
    const core = this.core;
    const slot = core.wasm.usedNeighbour(core.address, NIL, which === "oldest" ? 1 : 0);
    const item = this.items[slot] as T;
    const tag = this.tags[slot];
    if (tag?.shelf === this) tag.shelf = undefined;
    this.items[slot] = undefined;
    this.tags[slot] = undefined;
    core.release(slot);
    return item;
  }

  /** Oldest first, and on into whatever is put there meanwhile. */
  *[Symbol.iterator](): Generator<T, void> {
    const core = this.core;
    let slot = core.wasm.usedNeighbour(core.address, NIL, 1);
    while (slot !== NIL) {
      yield this.items[slot] as T;
      slot = core.exists(slot) ? core.wasm.usedNeighbour(core.address, slot, 1) : NIL;
    }
  }
}
