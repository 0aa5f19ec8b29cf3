// Filters. Reading one can run a user's getter, so that is a step of its own, before the call touches the module.
import { fail, reject, show } from "../common/errors";
import { giveBackNumbers, takeNumbers } from "../common/numbers";
import { isFromAnotherCopy } from "../common/opaque";
import type { Core } from "../core/core";
import { ListState } from "../core/lists";
import { List, readList } from "../list/list";
import { headerOf } from "../list/members";

declare const kindBrand: unique symbol;

/** A set of starting values, from `defineKind`. It is the number in the `kind` column. */
export type Kind = number & { readonly [kindBrand]: true };

/** Limits a call to the bullets of one kind, or of several. 0 stands for those with no kind. */
export type KindFilter = Kind | 0 | readonly (Kind | 0)[];

/** Limits a call to some kinds, or to the active members of one of the pool's lists. A plain `Pool` has only lists. */
export type Filter = KindFilter | List;

/** Everything, a list, one kind, or several, which end at a -1. */
export type CheckedFilter = undefined | ListState | number | Float64Array;

export function checkKind(core: Core, kind: unknown): asserts kind is number {
  if (!(typeof kind === "number" && kind >>> 0 === kind && kind < core.kindCount)) {
    fail("UNKNOWN_KIND", `${show(kind)} is not a kind. Pass what defineKind() returned.`);
  }
}

function readKinds(core: Core, filter: readonly unknown[]): Float64Array {
  const count = filter.length;
  const kinds = takeNumbers(count + 1);
  for (let i = 0; i < count; i++) {
    const kind = filter[i];
    checkKind(core, kind);
    kinds[i] = kind;
  }
  kinds[count] = -1;
  return kinds;
}

export function isListLike(filter: unknown): boolean {
  return typeof filter === "object" && (filter instanceof List || isFromAnotherCopy(filter));
}

export function readFilter(core: Core, filter: unknown): CheckedFilter {
  if (filter === undefined) return undefined;
  if (isListLike(filter)) return readList(core, filter);
  if (core.kindCount === 0) reject("filter", filter, "one of this pool's lists, since only a BulletPool has kinds");
  if (Array.isArray(filter)) return readKinds(core, filter);
  checkKind(core, filter);
  return filter;
}

/** The address of the bitmap of the active elements that pass. It lasts until the next filter. */
export function select(core: Core, filter: CheckedFilter): number {
  if (filter === undefined) return core.active;
  const { wasm, address } = core;
  if (filter instanceof ListState) return wasm.selectList(address, headerOf(core, filter), false);
  wasm.selectNone(address);
  if (typeof filter === "number") {
    wasm.selectKind(address, filter);
  } else {
    for (let i = 0; filter[i] >= 0; i++) wasm.selectKind(address, filter[i]);
  }
  return core.selection;
}

export function finishFilter(filter: CheckedFilter): void {
  if (filter instanceof Float64Array) giveBackNumbers(filter);
}

/** All three steps, for a call with one filter. The pool may have moved by the time that it returns. */
export function bitmapOf(core: Core, filter: unknown): number {
  if (filter === undefined) return core.active;
  const checked = readFilter(core, filter);
  const bitmap = select(core, checked);
  finishFilter(checked);
  return bitmap;
}
