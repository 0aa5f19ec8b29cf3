/** Where an object last lay on a stack. It is still there if the stack agrees, so taking it off needs no write. */
const POSITION = /* @__PURE__ */ Symbol("wasm-bullet-pool");
type Tagged = { [POSITION]?: number };

/** Every object that has had the tag, which tells a new object from one that has lost it. */
const everTagged = /* @__PURE__ */ new WeakSet<object>();

const isObject = (value: unknown): value is object =>
  (typeof value === "object" && value !== null) || typeof value === "function";

const UNTAGGED = -1;

export function positionOf(item: unknown): number {
  try {
    return (item as Tagged)[POSITION] ?? UNTAGGED;
  } catch {
    return UNTAGGED;
  }
}

function moveTag(item: Tagged, position: number): boolean {
  try {
    item[POSITION] = position;
    return true;
  } catch {
    return false;
  }
}

/**
 * The objects that lie free in an adapter, in the order of arrival. Objects that are in use are not held at all, as in
 * the originals: they may be kept for ever, or handed to another pool.
 */
export class FreeStack<T> {
  private readonly items: (T | undefined)[] = [];
  private start = 0;
  private end = 0;
  /** Objects that can't keep a tag, being frozen, stripped of their keys or behind a strict proxy: whether each is here. */
  private awkward: WeakMap<object, boolean> | undefined = undefined;

  /** Keeps Vue and its like from wrapping it. */
  get [Symbol.toStringTag](): string {
    return "FreeStack";
  }

  get size(): number {
    return this.end - this.start;
  }

  /** `position` is `positionOf(item)`, which the caller reads once for all of its calls. */
  holds(item: T, position: number): boolean {
    if (position < 0 || this.awkward !== undefined) return this.holdsUnusual(item, position);
    return position < this.end && this.items[position] === item;
  }

  private holdsUnusual(item: T, position: number): boolean {
    if (!isObject(item)) return false;
    const known = this.awkward?.get(item);
    if (known !== undefined) return known;
    return position < 0 ? everTagged.has(item) && this.search(item) : this.items[position] === item;
  }

  private search(item: T & object): boolean {
    const isHere = this.items.includes(item, this.start);
    this.awkward ??= new WeakMap();
    this.awkward.set(item, isHere);
    return isHere;
  }

  put(item: T, position = UNTAGGED): void {
    if (position < 0 || this.awkward !== undefined || !moveTag(item as Tagged, this.end)) this.markUnusual(item);
    this.items[this.end++] = item;
  }

  private markUnusual(item: T): void {
    if (!isObject(item) || this.tag(item)) return;
    this.awkward ??= new WeakMap();
    this.awkward.set(item, true);
  }

  private tag(item: Tagged): boolean {
    if (this.awkward?.has(item)) return false;
    try {
      if (item[POSITION] === undefined) {
        Object.defineProperty(item, POSITION, { value: 0, writable: true, configurable: true });
        everTagged.add(item);
      }
      item[POSITION] = this.end;
      return true;
    } catch {
      return false;
    }
  }

  /** The stack must not be empty. */
  takeNewest(): T {
    return this.takeAt(--this.end);
  }

  takeOldest(): T {
    const item = this.takeAt(this.start++);
    if (this.start === this.end) {
      this.start = 0;
      this.end = 0;
    }
    return item;
  }

  private takeAt(position: number): T {
    const item = this.items[position] as T;
    this.items[position] = undefined;
    if (this.awkward?.has(item as object)) this.awkward.set(item as object, false);
    return item;
  }

  clear(): void {
    this.items.length = 0;
    this.start = 0;
    this.end = 0;
    this.awkward = undefined;
  }

  /** Oldest first, and on into whatever is put there meanwhile. */
  *[Symbol.iterator](): Generator<T, void> {
    for (let position = this.start; position < this.end; position++) yield this.items[position] as T;
  }
}
