import { FreeStack, positionOf } from "./free-stack";

/** A pool with the methods of deePool 3. They can be called detached from it. */
export interface DeePool<T> {
  /** Takes a free object. An empty pool first doubles, or grows to 5. */
  use(): T;
  /** Gives an object back. One that is already free here is ignored. */
  recycle(object: T): void;
  /** Makes `count` more objects, by default as many as there are. Returns the new size. */
  grow(count?: number): number;
  /** How many objects the pool has, in use or free. */
  size(): number;
}

/** Makes a pool that behaves as deePool 3's, except that recycling an object twice is harmless. */
export function create<T = Record<string, unknown>>(factory: () => T = () => ({}) as T): DeePool<T> {
  // Recycled objects are reused newest first, and only then the unused ones, oldest first.
  const recycled = new FreeStack<T>();
  const unused = new FreeStack<T>();
  let total = 0;
  /** Uses less recycles. deePool lets this reach -1 before a stranger makes the pool larger. */
  let lent = 0;
  let hasGrown = false;

  function grow(count: number = total): number {
    if (count > 0) {
      hasGrown = true;
      for (let left = Number(count); left > 0; left--) {
        unused.put(factory());
        total++;
      }
    }
    return total;
  }

  function use(): T {
    if (!hasGrown || lent === total) grow(total || 5);
    lent++;
    return recycled.size > 0 ? recycled.takeNewest() : unused.takeOldest();
  }

  function recycle(object: T): void {
    const position = positionOf(object);
    if (recycled.holds(object, position) || unused.holds(object, position)) return;
    if (hasGrown && lent >= 0) {
      recycled.put(object, position);
      lent--;
    } else {
      unused.put(object);
      total++;
    }
  }

  return { use, recycle, grow, size: () => total };
}

/** The same `create`, for `import deePool from`. */
export default { create };
