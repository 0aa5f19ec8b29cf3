import { NIL } from "../../assembly/abi/constants";
import { checkChoice, checkName, checkNonNegative, checkRecord } from "../common/checks";
import { allocate, fail, reject } from "../common/errors";
import type { Fields, Values } from "../common/fields";
import type { Core } from "../core/core";
import { headerWord, type Place } from "../core/place";
import { type Column, writeToRow } from "../core/schema";
import { checkKind, type Kind } from "../pool/filter";
import { BULLETS, KIND_RECORD, POOL } from "../wasm/exports.generated";
import type { Edge, StandardColumns } from "./columns";
import { bulletsWord, setBulletsWord } from "./extension";
import { storedValue } from "./values";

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

/** Checks kinds, and writes them to the module's table. It keeps a copy, from which a larger table is filled. */
export class Kinds {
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
    const { kindNames } = this.core;
    // `array.map(defineKind)` passes an index, which has always been ignored.
    if (typeof name === "number") return this.define(values);
    checkName(name, (name) => kindNames.has(name), "INVALID_ARGUMENT");
    const kind = this.define(values);
    if (name !== undefined) kindNames.set(name, kind);
    return kind;
  }

  /** Defines the next kind, or else `redefined` again. */
  define(values: object, redefined?: number): Kind {
    const { core, standard } = this;
    checkRecord("values", values, "INVALID_ARGUMENT");
    const entries = Object.entries(values);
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
    this.checkTogether(change, Object.fromEntries(entries));
    given.set(standard.find(core.schema, "kind"), kind);
    this.store(kind, this.buildRecord(given, change));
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
    view.setInt32(KIND_RECORD.aim, aim ? 1 : 0, true);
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
