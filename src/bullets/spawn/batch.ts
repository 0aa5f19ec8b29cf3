// What the calls that spawn many bullets share: their `set`, `out` and `list`.

import { NIL } from "../../../assembly/abi/constants";
import { readRecord } from "../../common/checks";
import type { Core } from "../../pool/core/core";
import { emitted } from "../../pool/core/results";
import { type Column, writeToRow } from "../../pool/core/schema";
import { checkOpen, insert } from "../../pool/lists/members";
import type { ListState } from "../../pool/lists/table";
import { kernelsOf } from "../../wasm/load";
import type { BulletState } from "../state";
import { AIMED, settableColumn, storedValue } from "./values";

const spares: Batch[] = [];

/** A pattern's `set`. A getter or a hook may make a call of its own meanwhile, so each call takes one for itself. */
export class Batch {
  private readonly columns: Column[] = [];
  private readonly values: number[] = [0.5];
  private length = 0;

  static take(): Batch {
    return spares.pop() ?? new Batch();
  }

  read({ core, standard }: BulletState, given: object | undefined): void {
    this.length = 0;
    if (given === undefined) return;
    const set = readRecord("set", given);
    for (const name in set) {
      const value = set[name];
      if (value === undefined) continue;
      const column = settableColumn(standard, core.schema, name, AIMED);
      this.values[this.length] = storedValue(column, standard.rules.get(name), value);
      this.columns[this.length++] = column;
    }
  }

  /** Makes room, which is the last user code to run, and fills the pattern row. Returns how many there is room for. */
  prepare({ core, kinds }: BulletState, count: number, kind: number, list: ListState | undefined): number {
    if (list) checkOpen(list);
    const granted = core.makeRoom(count);
    kinds.load(kind);
    const row = kernelsOf(core.arena).preparePattern(core.address, kind);
    for (let i = 0; i < this.length; i++) writeToRow(core.arena.view, row, this.columns[i], this.values[i]);
    return granted;
  }

  giveBack(): void {
    spares.push(this);
  }
}

/** Hands out the bullets whose slots were emitted, to `out` from `first`. If a hook has disposed of the list, they fly unlisted. */
export function handOut(
  core: Core,
  out: Float64Array | undefined,
  first: number,
  list: ListState | undefined,
  caller: (options: never) => number,
): void {
  const slots = emitted(core);
  const { floor } = core;
  const count = core.results.length - floor;
  if (out) for (let i = 0; i < count; i++) out[first + i] = core.handleOf(slots[floor + i]);
  if (list && !list.disposed) for (let i = 0; i < count; i++) insert(core, list, slots[floor + i], NIL, caller);
  core.events.catchUp();
}
