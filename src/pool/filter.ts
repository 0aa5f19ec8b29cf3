// Filters. Reading one can run a user's getter, so that is a step of its own, before the call touches the module.
import { reject } from "../common/errors";
import { giveBackNumbers, takeNumbers } from "../common/numbers";
import { isFromAnotherCopy } from "../common/opaque";
import type { Core } from "./core/core";
import { List, readList } from "./lists/list";
import { headerOf } from "./lists/members";
import { ListState } from "./lists/table";

declare const kindBrand: unique symbol;

/** A set of starting values, from `defineKind`. It is the number in the `kind` column. */
export type Kind = number & { readonly [kindBrand]: true };

/** Limits a call to the bullets of one kind, or of several. 0 stands for those with no kind. */
export type KindFilter = Kind | 0 | readonly (Kind | 0)[];

/** Limits a call to some kinds, or to the active members of one of the pool's lists. A plain `Pool` has only lists. */
export type Filter = KindFilter | List;

/** Everything, a list, one kind, or several, which end at a -1. */
export type CheckedFilter = undefined | ListState | number | Float64Array;

function readKinds(selector: KindSelector, filter: unknown): number | Float64Array {
  if (!Array.isArray(filter)) {
    selector.check(filter);
    return filter;
  }
  const count = filter.length;
  const kinds = takeNumbers(count + 1);
  for (let i = 0; i < count; i++) {
    const kind = filter[i];
    selector.check(kind);
    kinds[i] = kind;
  }
  kinds[count] = -1;
  return kinds;
}

/** The filters that are not lists. */
export interface KindSelector {
  check(kind: unknown): asserts kind is number;
  /** Adds to the pool's selection. */
  select(kind: number): void;
}

/** Only a `BulletPool` has one. */
export const kindSelectors = /* @__PURE__ */ new WeakMap<Core, KindSelector>();

export function isListLike(filter: unknown): boolean {
  return typeof filter === "object" && (filter instanceof List || isFromAnotherCopy(filter));
}

export function readFilter(core: Core, filter: unknown): CheckedFilter {
  if (filter === undefined) return undefined;
  if (isListLike(filter)) return readList(core, filter);
  const selector = kindSelectors.get(core);
  if (!selector) reject("filter", filter, "one of this pool's lists, since only a BulletPool has kinds");
  return readKinds(selector, filter);
}

/** The address of the bitmap of the active elements that pass. It lasts until the next filter, and uses this one up. */
export function select(core: Core, filter: CheckedFilter): number {
  if (filter === undefined) return core.active;
  const { wasm, address } = core;
  if (filter instanceof ListState) return wasm.selectList(address, headerOf(core, filter), false);
  const selector = kindSelectors.get(core) as KindSelector;
  wasm.selectNone(address);
  if (typeof filter === "number") {
    selector.select(filter);
  } else {
    for (let i = 0; filter[i] >= 0; i++) selector.select(filter[i]);
    giveBackNumbers(filter);
  }
  return core.selection;
}

/** The same, in a bitmap that the pool's next filter leaves alone. */
export function selectAndKeep(core: Core, filter: CheckedFilter): number {
  const bitmap = select(core, filter);
  return bitmap === core.active ? bitmap : core.wasm.keepSelection(core.address);
}

/** Both steps, for a call with one filter. The pool may have moved by the time that it returns. */
export function bitmapOf(core: Core, filter: unknown): number {
  return filter === undefined ? core.active : select(core, readFilter(core, filter));
}
