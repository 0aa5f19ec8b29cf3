// Filters. Reading one can run a user's getter, so that is a step of its own, before the call touches the module.
import { fail, show } from "../common/errors";
import { giveBackNumbers, takeNumbers } from "../common/numbers";
import type { Core } from "../core/core";

/** Everything, one kind, or several, which end at a -1. */
export type CheckedFilter = undefined | number | Float64Array;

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

export function readFilter(core: Core, filter: unknown): CheckedFilter {
  if (filter === undefined) return undefined;
  if (Array.isArray(filter)) return readKinds(core, filter);
  checkKind(core, filter);
  return filter;
}

/** The address of the bitmap of the active elements that pass. It lasts until the next filter. */
export function select(core: Core, filter: CheckedFilter): number {
  if (filter === undefined) return core.active;
  const { wasm, address } = core;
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
