import { NIL } from "../../assembly/abi/constants";
import { checkChoice, checkName, checkNonNegative, readRecord } from "../common/checks";
import { allocate, fail, reject } from "../common/errors";
import type { Fields, Values } from "../common/fields";
import type { Core, KindTable } from "../core/core";
import { headerWord, type Place } from "../core/place";
import { type Column, writeToRow } from "../core/schema";
import { checkKind, type Kind } from "../pool/filter";
import { BULLETS, KIND_RECORD, POOL } from "../wasm/exports.generated";
import type { Edge, StandardColumns } from "./columns";
import { bulletsWord, setBulletsWord } from "./extension";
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
const FIRST_ROOM = 4;

interface Definition extends KindChange {
  /** By column. */
  readonly values: ReadonlyMap<string, number>;
  /** Those of its columns that spawning sets too. */
  readonly aimed: readonly string[];
}

function refuseClash(name: string, value: number | undefined): never {
  fail(
    "INVALID_ARGUMENT",
    `The kind gives ${name} the value ${value}, but this call sets ${name} itself. Leave it out of a kind that you spawn.`,
  );
}

/** Checks kinds, and writes them to the module's table. It keeps a copy, from which a larger table is filled. */
export class Kinds implements KindTable {
  readonly names = new Map<string, number>();
  claims = 0;
  /** Whether any kind names a column that spawning sets. */
  namesLaunches = false;
  private readonly definitions: Definition[] = [];
  /** When each named kind was given its name, as a count of `claims`. One whose naming was undone has no entry. */
  private readonly claimedAt = new Map<number, number>();
  private latestClaim = 0;
  private readonly rowBytes: number;
  private readonly recordBytes: number;
  private records: Uint8Array;

  constructor(
    private readonly core: Core,
    private readonly standard: StandardColumns,
  ) {
    this.rowBytes = headerWord(core, POOL.rowBytes);
    this.recordBytes = core.wasm.kindBytes(this.rowBytes);
    this.records = new Uint8Array(FIRST_ROOM * this.recordBytes);
  }

  add(values: object, name: string | undefined): Kind {
    checkName(name, (name) => this.isClaimed(this.names.get(name) ?? NIL), "INVALID_ARGUMENT");
    if (name === undefined) return this.define(values);
    const kind = this.define(values, this.names.get(name));
    this.names.set(name, kind);
    this.latestClaim = ++this.claims;
    this.claimedAt.set(kind, this.claims);
    return kind;
  }

  isClaimed(kind: number): boolean {
    return this.claimedAt.has(kind);
  }

  undoClaims(claims: number, kept?: ReadonlySet<string>): void {
    if (!kept && this.latestClaim <= claims) return;
    for (const [name, kind] of this.names)
      if ((this.claimedAt.get(kind) ?? 0) > claims || kept?.has(name) === false) this.claimedAt.delete(kind);
    this.latestClaim = Math.min(this.latestClaim, claims);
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
    const { aimed, values } = this.definitions[kind];
    if (aimed.length > 0) refuseClash(aimed[0], values.get(aimed[0]));
  }

  change(slot: number, kind: number): void {
    const { core } = this;
    const { speed, aim, values } = this.definitions[kind];
    if (speed && !aim && !this.standard.rules.has("headingX")) {
      const vx = values.get("vx") ?? core.arena.floats[(bulletsWord(core, BULLETS.vx) >> 2) + slot];
      const vy = values.get("vy") ?? core.arena.floats[(bulletsWord(core, BULLETS.vy) >> 2) + slot];
      if (vx === 0 && vy === 0)
        this.standard.demand("timer", "Giving a speed to a bullet at rest, which has no heading,");
    }
    core.wasm.changeKind(core.address, slot, kind);
  }

  /** Defines the next kind, or else `redefined` again. */
  define(values: object, redefined?: number): Kind {
    const { core, standard } = this;
    const entries = Object.entries(readRecord("values", values, "INVALID_ARGUMENT"));
    const kind = redefined ?? core.kindCount;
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
    this.store(kind, this.buildRecord(given, change));
    const byName = new Map(Array.from(given, ([{ name }, value]) => [name, value]));
    const aimed = AIMED.filter((name) => byName.has(name) && standard.rules.has(name));
    this.definitions[kind] = { ...change, values: byName, aimed };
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
      checkKind(this.core, becomes);
    } else if (rules.has("timer") && timer < Infinity) {
      reject("becomes", becomes, "given with timer");
    }
  }

  private buildRecord(given: ReadonlyMap<Column, number>, { becomes, speed, aim }: KindChange): Uint8Array {
    const record = new Uint8Array(this.recordBytes);
    const view = new DataView(record.buffer);
    view.setFloat64(KIND_RECORD.speed, speed ?? NaN, true);
    view.setInt32(KIND_RECORD.becomes, becomes ?? NIL, true);
    record[KIND_RECORD.aim] = aim ? 1 : 0;
    record[KIND_RECORD.setsVelocity] = +[...given.keys()].some(({ name }) => name === "vx" || name === "vy");
    for (const column of this.core.schema.columns) {
      writeToRow(view, KIND_RECORD.BYTES, column, given.get(column) ?? column.initial);
      const applies = given.has(column) || this.standard.rules.get(column.name)?.reset;
      record[KIND_RECORD.BYTES + this.rowBytes + column.rowOffset] = applies ? 1 : 0;
    }
    return record;
  }

  private store(kind: number, record: Uint8Array): void {
    const core = this.core;
    const at = kind * this.recordBytes;
    const isFull = at === this.records.length;
    if (isFull) {
      const larger = allocate(Uint8Array, 2 * at);
      larger.set(this.records);
      this.records = larger;
    }
    this.records.set(record, at);
    if (isFull || kind === 0) this.placeTable(core);
    if (kind < bulletsWord(core, BULLETS.kindRoom))
      core.arena.bytes.set(record, bulletsWord(core, BULLETS.kindTable) + at);
    setBulletsWord(core, BULLETS.kinds, Math.max(core.kindCount, kind + 1));
    core.kindCount = Math.max(core.kindCount, kind + 1);
  }

  /** Gives a pool the whole table. If its memory has no room, it keeps the table that it has, and asks for the rest. */
  placeTable(pool: Place): void {
    const { arena } = pool;
    const table = arena.take(this.records.length);
    this.core.besideInAll = this.records.length;
    setBulletsWord(pool, BULLETS.kinds, this.core.kindCount);
    if (table) {
      arena.bytes.set(this.records, table);
      setBulletsWord(pool, BULLETS.kindTable, table);
      setBulletsWord(pool, BULLETS.kindRoom, this.records.length / this.recordBytes);
    } else {
      arena.absentKinds.set(pool.address, this.records);
    }
  }
}
