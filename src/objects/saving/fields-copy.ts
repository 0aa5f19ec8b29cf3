import { isOwn } from "../own-fields";
import type { State, Walk } from "./walk";

/** Some objects' own fields, for a checkpoint. It is one array: each object, where its entries end, and its keys and values. */
export class FieldsCopy {
  private readonly items: unknown[] = [];
  private length = 0;

  clear(): void {
    this.length = 0;
  }

  /** Lets go of what an earlier use left beyond this one. */
  trim(): void {
    if (this.items.length > this.length) this.items.fill(undefined, this.length);
  }

  add(object: State, walk: Walk, name?: PropertyKey): void {
    const { items } = this;
    const symbols = walk.enter(object, name);
    const { skipped } = walk;
    const start = this.length;
    let at = start;
    let hasObjects = symbols.length > 0;
    items[at++] = object;
    items[at++] = 0;
    items[at++] = skipped;
    for (const key in object) {
      if (!isOwn(object, key) || skipped?.has(key)) continue;
      const value = object[key];
      items[at++] = key;
      items[at++] = value;
      if (typeof value === "object" && value !== null) hasObjects = true;
    }
    for (let i = 0; i < symbols.length; i++) {
      if (!isOwn(object, symbols[i])) continue;
      items[at++] = symbols[i];
      items[at++] = object[symbols[i]];
    }
    items[start + 1] = at;
    this.length = at;
    for (let i = start + 3; hasObjects && i < at; i += 2) {
      const key = items[i] as PropertyKey;
      const value = items[i + 1];
      if (walk.descendsTo(value, key)) this.add(value, walk, key);
    }
    walk.leave();
  }

  putBack(): void {
    const { items } = this;
    for (let start = 0; start < this.length; start = items[start + 1] as number) {
      const object = items[start] as State;
      const end = items[start + 1] as number;
      const skipped = items[start + 2] as ReadonlySet<string> | undefined;
      let at = start + 3;
      for (const key in object) {
        if (!isOwn(object, key) || skipped?.has(key)) continue;
        if (at < end && items[at] === key) {
          if (!Object.is(object[key], items[at + 1])) object[key] = items[at + 1];
          at += 2;
        } else if (!this.hasKey(at, end, key)) {
          Reflect.deleteProperty(object, key);
        }
      }
      for (; at < end; at += 2) setField(object, items[at] as PropertyKey, items[at + 1]);
    }
  }

  private hasKey(start: number, end: number, key: string): boolean {
    for (let at = start; at < end; at += 2) if (this.items[at] === key) return true;
    return false;
  }
}

/** Makes it an own field, so that even `__proto__` stays a key. */
export function setField(object: object, key: PropertyKey, value: unknown): void {
  if (isOwn(object, key)) Reflect.set(object, key, value);
  else Reflect.defineProperty(object, key, { value, writable: true, enumerable: true, configurable: true });
}
