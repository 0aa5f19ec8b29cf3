// What becomes of the bullets that a query has marked.

import { REASON_CLEARED } from "../../../assembly/abi/constants";
import { checkFunction, checkNonNegative, checkPoint } from "../../common/checks";
import type { Core } from "../../pool/core/core";
import { emitted, emitting, visitEmitted } from "../../pool/core/results";
import { bitmapOf } from "../../pool/filter";
import { kernelsOf } from "../../wasm/load";
import { planWork } from "../../wasm/workspace";
import { CIRCLE, checkColumns } from "../columns";

export type Visit = (index: number) => void;

export function ignore(): void {}

export function checkVisitor(visit: unknown): void {
  if (visit !== undefined) checkFunction("visit", visit);
}

export function checkCircle(x: number, y: number, radius: number, visit: unknown): void {
  checkPoint(x, y);
  checkNonNegative("radius", radius);
  checkVisitor(visit);
}

export function findCircle(core: Core, x: number, y: number, radius: number, visit: unknown, filter: unknown): void {
  checkCircle(x, y, radius, visit);
  checkColumns(core, CIRCLE);
  const bitmap = bitmapOf(core, filter);
  kernelsOf(core.arena).findCircle(core.address, bitmap, x, y, radius);
}

export function visitMarked(core: Core, visit: Visit | undefined): number {
  if (!visit) return core.wasm.countMarked(core.address);
  emitting(core).emitMarked(core.address);
  return visitEmitted(core, visit);
}

export function visitAndRelease(core: Core, visit: Visit): number {
  return visitMarked(core, (slot) => {
    const word = core.wordOf(slot);
    visit(slot);
    if (core.wordOf(slot) === word) core.release(slot, REASON_CLEARED);
  });
}

/** Visits emitted keys of a slot under a time, earliest first. Sorting needs room that the pool's memory may lack. */
export function visitInTimeOrder(core: Core, visit: Visit): number {
  const data = emitted(core);
  const { floor } = core;
  const words = core.results.length - floor;
  if (words === 0) return 0;
  const work = planWork(core);
  const room = work.room(kernelsOf(core.arena).sortingBytes(words / 2));
  const arena = work.open();
  const { ints } = arena;
  const keys = work.addressOf(room) >> 2;
  work.close();
  for (let i = 0; i < words; i++) ints[keys + i] = data[floor + i];
  kernelsOf(arena).sortInWorkspace(keys << 2, words / 2);
  for (let i = 0; i < words; i += 2) {
    data[floor + i] = ints[keys + i];
    data[floor + i + 1] = core.wordOf(ints[keys + i]);
  }
  return visitEmitted(core, visit);
}
