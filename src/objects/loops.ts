// Listing an ObjectPool's active objects, oldest first.
import { RECORD_SHIFT } from "../../assembly/abi/constants";
import { POOL } from "../wasm/exports.generated";
import { Words } from "../wasm/words";
import type { Store } from "./store";

/** Returns how many it wrote. */
export function listInto<T extends object>(store: Store<T>, out: T[]): number {
  store.settle();
  const { core, objects } = store;
  core.wasm.refreshOrder(core.address);
  const { order } = core;
  const end = core.header[POOL.orderLength >> 2] | 0;
  let count = 0;
  for (let at = 0; at < end; at = (at + 1) | 0) {
    const slot = order[at];
    if (slot < 0) continue;
    out[count] = objects[slot];
    count = (count + 1) | 0;
  }
  return count;
}

const MOST_KEPT = 1 << 20;
const spareEntries: Words[] = [];

/** It may be dropped at any point, so it holds nothing of the pool's: it has its own copy of each slot and its word. */
export class ObjectIterator<T extends object> implements IterableIterator<T> {
  private entries: Words | undefined = spareEntries.pop() ?? new Words();
  private data: Int32Array;
  private at = 0;
  private end = 0;

  constructor(private readonly store: Store<T>) {
    const { core } = store;
    const entries = this.entries as Words;
    if (!store.isDisposed) {
      store.settle();
      core.arena.open(entries);
      entries.length = 0;
      core.wasm.emitOrdered(core.address, core.active);
      core.arena.close();
      this.end = entries.length;
    }
    this.data = entries.data;
  }

  next(): IteratorResult<T> {
    const { data, end, store } = this;
    let { at } = this;
    while (at < end && store.core.words[data[at] << RECORD_SHIFT] !== data[at + 1]) at += 2;
    const done = at >= end;
    if (done) this.finish();
    this.at = at + 2;
    // With one place that makes the result, an engine that inlines this need not make it at all.
    return { done, value: done ? undefined : store.objects[data[at]] } as IteratorResult<T>;
  }

  return(): IteratorResult<T> {
    this.finish();
    return { done: true, value: undefined };
  }

  private finish(): void {
    if (this.entries && this.data.length <= MOST_KEPT) spareEntries.push(this.entries);
    this.entries = undefined;
    this.end = 0;
  }

  [Symbol.iterator](): this {
    return this;
  }
}
