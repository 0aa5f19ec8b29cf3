import { EVENT_KIND_CHANGED, KIND_ROWS, PATTERN_ROW } from "../../assembly/abi";
import { checkChoice, checkNonNegative, checkRecord } from "../checks";
import type { Core } from "../core/core";
import type { Column } from "../core/schema";
import { fail, reject, show } from "../errors";
import type { Fields, Values } from "../fields";
import type { Edge, StandardColumns } from "./columns";
import { storedValue } from "./values";

declare const kindBrand: unique symbol;

/** A set of starting values, from `defineKind`. It is the number in the `kind` column. */
export type Kind = number & { readonly [kindBrand]: true };

/** Limits a call to the bullets of one kind, or of several. 0 stands for those with no kind. */
export type KindFilter = Kind | 0 | readonly (Kind | 0)[];

/** A value for any of a pool's columns but `kind`. `edge` can be given by name. */
export type BulletValues<F extends Fields> = {
  readonly [Name in keyof F as Exclude<Name, "kind">]?:
    | Values<F>[Name]
    | (Name extends "edge" ? keyof typeof Edge : never);
};

/** What a kind can say beyond column values. */
export interface KindChange {
  /** The kind that a bullet turns into when its `timer` runs out. */
  readonly becomes?: Kind;
  /** The speed that a bullet takes when it turns into this kind. */
  readonly speed?: number;
  /** Whether a bullet that turns into this kind heads for the point given to `setTarget`. */
  readonly aim?: boolean;
}

interface Definition {
  /** A row of values, then a row that flags those which a change of kind applies. */
  readonly rows: Uint8Array;
  readonly becomes: number | undefined;
  /** NaN keeps the bullet's own. */
  readonly speed: number;
  readonly aim: boolean;
}

const MAX_KINDS = 65535;
const NOT_LOADED = -1;
/** A change of kind takes these wholly from the new kind, so that no motion is inherited by accident. */
const MOTION = ["ax", "ay", "turn", "drag", "accel", "minSpeed", "maxSpeed", "edge", "timer", "kind"];

/** A pool's kinds. There may be any number, so the module holds only the rows of those in recent use. */
export class Kinds {
  targetX = 0;
  targetY = 0;
  private readonly definitions: Definition[] = [];
  private readonly loaded = new Int32Array(KIND_ROWS).fill(NOT_LOADED);

  constructor(
    private readonly core: Core,
    private readonly standard: StandardColumns,
  ) {
    this.define({});
    core.afterMove.push(() => this.loaded.fill(NOT_LOADED));
  }

  define(values: object, kind = this.definitions.length): Kind {
    const { core, standard } = this;
    if (kind > MAX_KINDS) fail("OUT_OF_MEMORY", `A pool has at most ${MAX_KINDS} kinds. Define each once.`);
    checkRecord("values", values, "INVALID_ARGUMENT");
    // Your own field keeps its name even if a KindChange has it too.
    const change: Record<string, unknown> = {};
    const given = new Map<Column, number>();
    for (const [name, value] of Object.entries(values)) {
      if (value === undefined) continue;
      if (["becomes", "speed", "aim"].includes(name) && !core.schema.byName.has(name)) change[name] = value;
      else given.set(standard.find(core, name), this.valueFor(name, value));
    }
    const { becomes, speed, aim = false } = change as KindChange;
    const { timer, minSpeed = 0, maxSpeed = Infinity } = values as Record<string, number>;
    if (speed !== undefined) checkNonNegative("speed", speed);
    checkChoice("aim", aim, [true, false], "INVALID_ARGUMENT");
    if (standard.names.has("minSpeed") && minSpeed > maxSpeed)
      reject("minSpeed", minSpeed, `at most maxSpeed (${maxSpeed})`);
    if (becomes !== undefined) {
      standard.require("timer", "becomes");
      this.check(becomes);
    } else if (standard.names.has("timer") && timer < Infinity) {
      reject("becomes", becomes, "given with timer");
    }

    given.set(standard.find(core, "kind"), kind);
    this.definitions[kind] = { rows: this.buildRows(given), becomes, speed: speed ?? NaN, aim };
    this.loaded[kind & (KIND_ROWS - 1)] = NOT_LOADED;
    return kind as Kind;
  }

  private buildRows(given: ReadonlyMap<Column, number>): Uint8Array {
    const { core, standard } = this;
    const rowBytes = core.wasm.rowBytes(core.address);
    const rows = new Uint8Array(2 * rowBytes);
    const view = new DataView(rows.buffer);
    for (const column of core.schema.columns) {
      core.writeRow(view, 0, column, given.get(column) ?? column.initial);
      const applies = given.has(column) || (standard.names.has(column.name) && MOTION.includes(column.name));
      rows[rowBytes + core.wasm.rowOffset(core.address, column.shift, column.ordinal)] = +applies;
    }
    return rows;
  }

  private valueFor(name: string, value: unknown): number {
    return storedValue(this.standard.find(this.core, name), this.standard.names.has(name), value);
  }

  check(kind: unknown): void {
    if (typeof kind !== "number" || !this.definitions[kind]) {
      fail("UNKNOWN_KIND", `${show(kind)} is not a kind. Pass what defineKind() returned.`);
    }
  }

  /** The module's row for a kind, which is checked and loaded if it is not there. */
  rowOf(kind: number): number {
    if (typeof kind !== "number" || kind < 0 || this.loaded[kind & (KIND_ROWS - 1)] !== kind) {
      this.check(kind);
      this.load(kind, kind & (KIND_ROWS - 1));
      this.loaded[kind & (KIND_ROWS - 1)] = kind;
    }
    return kind & (KIND_ROWS - 1);
  }

  /** The same for a kind with some values replaced. It lasts until the next such call. */
  rowWith(kind: number, values: object | undefined): number {
    if (values === undefined) return this.rowOf(kind);
    this.check(kind);
    checkRecord("set", values);
    const core = this.core;
    const row = this.load(kind, PATTERN_ROW);
    for (const name in values) {
      const value = (values as Record<string, unknown>)[name];
      if (value !== undefined)
        core.writeRow(core.arena.view, row, this.standard.find(core, name), this.valueFor(name, value));
    }
    return PATTERN_ROW;
  }

  private load(kind: number, row: number): number {
    const core = this.core;
    const address = core.wasm.kindRow(core.address, row);
    core.arena.bytes.set(this.definitions[kind].rows, address);
    return address;
  }

  change(slot: number, kind: number): void {
    const row = this.rowOf(kind);
    const { speed, aim } = this.definitions[kind];
    this.core.wasm.changeKind(this.core.address, slot, row, speed, aim ? this.targetX : NaN, this.targetY);
  }

  /** Counts the timers down and changes the bullets that are due. Their hooks are left queued. */
  runTimers(dt: number, selected: 0 | 1): void {
    const core = this.core;
    core.wasm.runTimers(core.address, dt, selected);
    const due = core.arena.collect();
    for (let at = due.floor; at < due.length; at += 2) {
      const slot = due.data[at];
      const former = due.data[at + 1];
      const becomes = this.definitions[former]?.becomes;
      if (becomes === undefined) continue;
      this.change(slot, becomes);
      if (core.events.onKindChange) core.events.add(EVENT_KIND_CHANGED, slot, former);
    }
    due.drop(due.floor);
  }

  /** Makes the module's selection from a filter, and returns whether there was one. */
  select(filter: KindFilter | undefined): 0 | 1 {
    if (filter === undefined) return 0;
    const { wasm, address } = this.core;
    wasm.selectNone(address);
    for (const kind of Array.isArray(filter) ? filter : [filter]) {
      this.check(kind);
      wasm.selectKind(address, kind);
    }
    return 1;
  }
}
