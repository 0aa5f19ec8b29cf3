import { NIL } from "../../../assembly/abi/constants";
import { checkChoice, checkNonNegative, readRecord } from "../../common/checks";
import { fail, reject, show } from "../../common/errors";
import type { Fields, Values } from "../../common/fields";
import type { Core } from "../../pool/core/core";
import type { Extension } from "../../pool/core/extension";
import { headerWord } from "../../pool/core/place";
import { type Column, writeToRow } from "../../pool/core/schema";
import type { Kind, KindSelector } from "../../pool/filter";
import { BULLETS, KIND_RECORD, POOL } from "../../wasm/exports.generated";
import { kernelsOf } from "../../wasm/load";
import type { Edge, StandardColumns } from "../columns";
import { bulletsWord } from "../record";
import { AIMED, LAUNCHED, storedValue } from "./values";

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

const MAX_KINDS = 65535;

interface Definition extends KindChange {
  /** By column. */
  readonly values: ReadonlyMap<string, number>;
  /** Those of its columns that spawning sets too. */
  readonly aimed: readonly string[];
  /** A `KindRecord` and its rows. */
  readonly record: Uint8Array;
}

function refuseClash(name: string, value: number | undefined): never {
  fail(
    "INVALID_ARGUMENT",
    `The kind gives ${name} the value ${value}, but this call sets ${name} itself. Leave it out of a kind that you spawn.`,
  );
}

/**
 * A pool's kinds. A memory can't grow, so they are kept here, and the pool has a fixed number of places for their
 * records. `load` puts a kind in its place before a call that needs it. Most games have no more kinds than places.
 */
export class Kinds implements KindSelector, Extension {
  /** Whether any kind names a column that spawning sets. */
  namesLaunches = false;
  private readonly definitions: Definition[] = [];
  private readonly mask: number;
  /** The kind in each place. An empty place has the number of one that belongs elsewhere. */
  private readonly loaded: Int32Array;

  constructor(
    private readonly core: Core,
    private readonly standard: StandardColumns,
  ) {
    this.mask = bulletsWord(core, BULLETS.kindMask);
    this.loaded = Int32Array.from({ length: this.mask + 1 }, (_, place) => place + 1);
    this.define({});
  }

  get count(): number {
    return this.definitions.length;
  }

  check(kind: unknown): asserts kind is number {
    if (!(typeof kind === "number" && kind >>> 0 === kind && kind < this.definitions.length))
      fail("UNKNOWN_KIND", `${show(kind)} is not a kind. Pass what defineKind() returned.`);
  }

  select(kind: number): void {
    kernelsOf(this.core.arena).selectKind(this.core.address, kind);
  }

  /** It checks the kind, too. */
  load(kind: number): void {
    if (typeof kind !== "number" || this.loaded[kind & this.mask] !== kind) this.put(kind);
  }

  /** Loads the first of some kinds. Returns how many of them, from there, are then in place. */
  loadRun(kinds: Uint16Array, first: number, count: number): number {
    const { loaded, mask } = this;
    if (this.count <= loaded.length) return count;
    this.load(kinds[first]);
    let run = 1;
    while (run < count && loaded[kinds[first + run] & mask] === kinds[first + run]) run++;
    return run;
  }

  private put(kind: number): void {
    this.check(kind);
    const { record } = this.definitions[kind];
    this.core.arena.bytes.set(record, bulletsWord(this.core, BULLETS.kinds) + record.length * (kind & this.mask));
    this.loaded[kind & this.mask] = kind;
  }

  afterMove(): void {
    for (const [place, kind] of this.loaded.entries()) if ((kind & this.mask) === place) this.put(kind);
  }

  /** What a bullet turns into when its timer runs out, or NIL. Users can write any number to the column. */
  successorOf(kind: number): number {
    return this.definitions[kind]?.becomes ?? NIL;
  }

  valueFor(kind: number, column: Column): number {
    return this.definitions[kind]?.values.get(column.name) ?? column.initial;
  }

  /** A kind's position or velocity is for a change of kind. At a spawn it must agree with the call's. */
  checkLaunch(kind: number, x: number, y: number, vx: number, vy: number): void {
    const { aimed, values } = this.definitions[kind];
    for (const name of aimed) {
      const given = [x, y, vx, vy, x, y][LAUNCHED.indexOf(name)];
      const own = values.get(name) as number;
      if (given !== undefined && Math.fround(given) !== Math.fround(own)) refuseClash(name, own);
    }
  }

  checkPattern(kind: number): void {
    this.check(kind);
    const { aimed, values } = this.definitions[kind];
    if (aimed.length > 0) refuseClash(aimed[0], values.get(aimed[0]));
  }

  /** The kind must be loaded. */
  change(slot: number, kind: number): void {
    const { core } = this;
    const { speed, aim, values } = this.definitions[kind];
    if (speed && !aim && !this.standard.rules.has("headingX")) {
      const vx = values.get("vx") ?? core.arena.floats[(bulletsWord(core, BULLETS.vx) >> 2) + slot];
      const vy = values.get("vy") ?? core.arena.floats[(bulletsWord(core, BULLETS.vy) >> 2) + slot];
      if (vx === 0 && vy === 0)
        this.standard.demand("timer", "Giving a speed to a bullet at rest, which has no heading,");
    }
    kernelsOf(core.arena).changeKind(core.address, slot, kind);
  }

  /** Defines the next kind, or else `redefined` again. */
  define(values: object, redefined?: number): Kind {
    const { core, standard } = this;
    const entries = Object.entries(readRecord("values", values, "INVALID_ARGUMENT"));
    const kind = redefined ?? this.count;
    if (kind > MAX_KINDS) fail("OUT_OF_MEMORY", `A pool has at most ${MAX_KINDS} kinds. Define each once.`);

    const change: Record<string, unknown> = {};
    const given = new Map<Column, number>();
    for (const [name, value] of entries) {
      if (value === undefined) continue;
      // Your own field keeps its name even if a KindChange has it too.
      if (["becomes", "speed", "aim"].includes(name) && !core.schema.byName.has(name)) {
        change[name] = value;
      } else {
        const column = standard.find(core.schema, name);
        given.set(column, storedValue(column, standard.rules.get(name), value));
      }
    }
    this.checkTogether(change, Object.fromEntries(entries) as Record<string, number>);
    given.set(standard.find(core.schema, "kind"), kind);
    const byName = new Map(Array.from(given, ([{ name }, value]) => [name, value]));
    const aimed = AIMED.filter((name) => byName.has(name) && standard.rules.has(name));
    this.definitions[kind] = { ...change, values: byName, aimed, record: this.buildRecord(given, change) };
    this.put(kind);
    this.namesLaunches ||= aimed.length > 0;
    return kind as Kind;
  }

  private checkTogether({ becomes, speed, aim = false }: KindChange, values: Record<string, number>): void {
    const { rules } = this.standard;
    const { timer, minSpeed = 0, maxSpeed = Infinity } = values;
    if (speed !== undefined) checkNonNegative("speed", speed);
    checkChoice("aim", aim, [true, false], "INVALID_ARGUMENT");
    if (rules.has("minSpeed") && minSpeed > maxSpeed) reject("minSpeed", minSpeed, `at most maxSpeed (${maxSpeed})`);
    if (becomes !== undefined) {
      this.standard.demand("timer", "becomes");
      this.check(becomes);
    } else if (rules.has("timer") && timer < Infinity) {
      reject("becomes", becomes, "given with timer");
    }
  }

  private buildRecord(given: ReadonlyMap<Column, number>, { speed, aim }: KindChange): Uint8Array {
    const record = new Uint8Array(bulletsWord(this.core, BULLETS.kindBytes));
    const flags = KIND_RECORD.BYTES + headerWord(this.core, POOL.rowBytes);
    const view = new DataView(record.buffer);
    view.setFloat64(KIND_RECORD.speed, speed ?? NaN, true);
    record[KIND_RECORD.aim] = aim ? 1 : 0;
    record[KIND_RECORD.setsVelocity] = +[...given.keys()].some(({ name }) => name === "vx" || name === "vy");
    for (const column of this.core.schema.columns) {
      writeToRow(view, KIND_RECORD.BYTES, column, given.get(column) ?? column.initial);
      const applies = given.has(column) || this.standard.rules.get(column.name)?.reset;
      record[flags + column.rowOffset] = applies ? 1 : 0;
    }
    return record;
  }
}
