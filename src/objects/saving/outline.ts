// Which of an object's keys are saved: its own enumerable ones, but for getters. Objects that are alike share one outline.
import { mixText } from "../../common/hash";
import { isOwn } from "../own-fields";
import type { Sort } from "./kinds";

export type Key = string | symbol;
export type Fields = Record<Key, unknown>;

/** The setters of the accessors that stand for an ordinary field, such as an inner object that is in columns. */
export const fieldSetters = /* @__PURE__ */ new WeakSet<object>();

function isSaved(object: object, key: Key): boolean {
  const { enumerable = false, get, set } = Object.getOwnPropertyDescriptor(object, key) ?? {};
  return enumerable && (get || set ? fieldSetters.has(set as object) : true);
}

export function areSame(a: ArrayLike<unknown>, b: ArrayLike<unknown>): boolean {
  for (let i = 0; i < a.length; i++) if (!Object.is(a[i], b[i])) return false;
  return a.length === b.length;
}

export class Outline {
  readonly hash: number;

  /** `listed` is what `for in` gives, of which `isKept` picks the first of `keys`. Symbols follow those. */
  constructor(
    readonly keys: readonly Key[],
    private readonly listed: readonly string[] | undefined = undefined,
    private readonly isKept: readonly boolean[] = [],
  ) {
    this.hash = keys.reduce((hash: number, key) => mixText(hash, String(key)), keys.length);
  }

  static of(object: object, sort: Sort, likely: Outline | undefined): Outline {
    const listed: string[] | undefined = sort.kind === "Array" || sort.hasBytes ? undefined : [];
    if (listed) for (const key in object) listed.push(key);
    const isKept = listed?.map((key) => isSaved(object, key)) ?? [];
    const names = listed?.filter((_, i) => isKept[i]) ?? (sort.hasBytes ? [] : namesBeyondItems(object as unknown[]));
    const keys = [...names, ...Object.getOwnPropertySymbols(object).filter((key) => isSaved(object, key))];
    const isLikely =
      likely && !likely.listed === !listed && areSame(likely.keys, keys) && areSame(likely.listed ?? [], listed ?? []);
    return isLikely ? likely : new Outline(keys, listed, isKept);
  }

  /** Reads the saved fields into `values`, if the object has just these keys. Returns how many are objects, or else -1. */
  read(object: Fields, values: unknown[]): number {
    const { keys, listed, isKept } = this;
    let at = 0;
    let count = 0;
    let objects = 0;
    if (listed === undefined) return -1;
    for (const key in object) {
      if (at === listed.length || listed[at] !== key) return -1;
      if (isKept[at++] !== true) continue;
      const value = object[key];
      if (typeof value === "object" || typeof value === "function") objects++;
      values[count++] = value;
    }
    for (; count < keys.length && isOwn(object, keys[count]); count++, objects++) values[count] = object[keys[count]];
    return at === listed.length && count === keys.length ? objects : -1;
  }

  /** Whether the object has just these keys and values. It may say no when it has. */
  matches(object: Fields, values: readonly unknown[]): boolean {
    const { keys, listed, isKept } = this;
    let at = 0;
    let count = 0;
    if (listed === undefined) return false;
    for (const key in object) {
      if (at === listed.length || listed[at] !== key) return false;
      if (isKept[at++] === true && !Object.is(values[count++], object[key])) return false;
    }
    return at === listed.length && count === keys.length;
  }

  /** Gives the object these values, if it has just these keys. Returns whether it has. */
  write(object: Fields, values: readonly unknown[]): boolean {
    const { keys, listed, isKept } = this;
    let at = 0;
    let count = 0;
    if (listed === undefined) return false;
    for (const key in object) {
      if (at === listed.length || listed[at] !== key) return false;
      if (isKept[at++] === true && !Object.is(values[count++], object[key])) object[key] = values[count - 1];
    }
    return at === listed.length && count === keys.length;
  }
}

export const NO_KEYS = /* @__PURE__ */ new Outline([]);

function namesBeyondItems(array: unknown[]): string[] {
  const names = Object.keys(array);
  let first = names.length;
  while (first > 0 && !(`${+names[first - 1] >>> 0}` === names[first - 1] && +names[first - 1] < array.length)) first--;
  return names.slice(first).filter((name) => isSaved(array, name));
}
