// A snapshot's columns and kinds, and fitting them to a pool's.
import { TYPE_F32, TYPE_F64 } from "../../assembly/abi/constants";
import { fail, show } from "../common/errors";
import type { Core } from "../core/core";
import { addressOf } from "../core/place";
import { type Column, type ColumnSpec, isFieldType, Schema } from "../core/schema";
import { type Arena, copyBytes } from "../wasm/arena";
import { columnBytes, damaged, type Names } from "./format";
import { matchUnnamed } from "./unnamed";

function parse(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    damaged("has a description that is not JSON");
  }
}

/** A list of `[key, text]`, in which no key comes twice. */
function arePairs(value: unknown, isKey: (key: unknown) => boolean): value is [never, string][] {
  return (
    Array.isArray(value) &&
    value.every((pair) => Array.isArray(pair) && pair.length === 2 && isKey(pair[0]) && typeof pair[1] === "string") &&
    new Map(value).size === value.length
  );
}

export function readSchema(core: Core, description: string): Schema {
  if (description === core.schema.description) return core.schema;
  const specs = parse(description);
  if (!(arePairs(specs, (name) => typeof name === "string") && specs.every(([, type]) => isFieldType(type))))
    damaged("has wrong columns");
  return new Schema(specs as ColumnSpec[]);
}

export function readNames(text: string): Names {
  const names = Object(parse(text)) as Names;
  for (const pairs of [names.kinds, names.lists]) {
    if (!(arePairs(pairs, Number.isInteger) && new Set(pairs.map(([, name]) => name)).size === pairs.length))
      damaged("has wrong names");
  }
  return names;
}

/** It gives only the differences, since a schema can be long. */
export function checkShape(core: Core, capacity: number, saved: Schema, version: number, adapt: boolean): void {
  // Before version 3, only "accel" brought a heading.
  const added = version < 3 && core.kinds && saved.byName.has("timer") ? ["headingX", "headingY"] : [];
  const differences =
    adapt || capacity === core.capacity ? [] : [`it has a capacity of ${capacity}, not ${core.capacity}`];
  for (const name of saved === core.schema ? [] : new Set([...saved.byName.keys(), ...core.schema.byName.keys()])) {
    const [theirs, ours] = [saved, core.schema].map((schema) => schema.byName.get(name)?.type);
    if (theirs === ours || (!theirs && added.includes(name))) continue;
    if (adapt && !(theirs && ours && (theirs === "handle" || ours === "handle"))) continue;
    differences.push(
      theirs && ours ? `its ${name} is ${theirs}, not ${ours}` : `it ${theirs ? "has" : "lacks"} the column ${name}`,
    );
  }
  if (differences.length === 0) return;
  const advice = adapt ? "Give a column that changes to or from handle a new name." : "Pass { adapt: true } to fit it.";
  fail("SNAPSHOT_MISMATCH", `The snapshot is of another shape of pool: ${differences.join("; ")}. ${advice}`);
}

/** The columns of a snapshot that lies in a workspace. */
export class SavedColumns {
  private readonly addresses = new Map<string, number>();

  constructor(
    private readonly schema: Schema,
    private readonly arena: Arena,
    address: number,
    private readonly extent: number,
  ) {
    for (const { name, shift } of schema.columns) {
      this.addresses.set(name, address);
      address += columnBytes(extent, shift);
    }
  }

  /** Eight-byte values are aligned only to four there, so this reads through a DataView. */
  private reader({ name, setter, shift }: Column): (slot: number) => number {
    const address = this.addresses.get(name) as number;
    const getter = `g${setter.slice(1)}` as "getFloat64";
    return (slot) => this.arena.view[getter](address + (slot << shift), true);
  }

  /** Gives each named kind the number that the pool has for that name. `living` is the slots that are not free. */
  renumberKinds(core: Core, kinds: Names["kinds"], living: Uint32Array): void {
    const ours = core.kinds?.names;
    if (!ours || kinds.every(([kind, name]) => ours.get(name) === kind)) return;
    if (this.schema.byName.get("kind")?.type !== "u16") damaged("names kinds, but has no kind column");
    const names = new Map(kinds);
    const ourNames = new Map(Array.from(ours, ([name, kind]) => [kind, name]));
    const column = new Uint16Array(this.arena.buffer, this.addresses.get("kind"), this.extent);
    const greatest = living.reduce((most, slot) => Math.max(most, column[slot]), 0);
    const rollOf = (length: number, named: Map<number, string>) =>
      Array.from({ length }, (_, key) => ({ key, name: named.get(key) }));
    const later = kinds.flatMap(([key, name]) => (key > greatest ? [{ key, name }] : []));
    const numberOf = matchUnnamed([...rollOf(greatest + 1, names), ...later], rollOf(core.kindCount, ourNames));
    for (const slot of living) {
      const name = names.get(column[slot]);
      column[slot] =
        (name === undefined ? numberOf(column[slot]) : ours.get(name)) ??
        fail(
          "SNAPSHOT_MISMATCH",
          `The snapshot has a bullet of ${name === undefined ? "a kind with no name that the pool lacks" : `the kind ${show(name)}`}. Define it before you restore.`,
        );
    }
  }

  copyTo(core: Core): void {
    const kind = core.kinds && this.schema.byName.get("kind");
    const kindAt = kind && this.reader(kind);
    const { extent } = this;
    for (const column of core.schema.columns) {
      const saved = this.schema.byName.get(column.name);
      const to = addressOf(core, column);
      if (saved?.type === column.type) {
        copyBytes(this.arena, this.addresses.get(column.name) as number, core.arena, to, extent << column.shift);
        continue;
      }
      const values = new column.array(core.arena.buffer, to, extent) as Float64Array;
      values.fill(column.initial);
      if (!saved) {
        for (let slot = 0; core.kinds && kindAt && slot < extent; slot++)
          values[slot] = core.kinds.valueFor(kindAt(slot), column);
        continue;
      }
      const read = this.reader(saved);
      const [least, most] = rangeOf(column);
      // An integer array truncates, and takes NaN as 0.
      for (let slot = 0; slot < extent; slot++) values[slot] = Math.min(Math.max(read(slot), least), most);
    }
  }
}

function rangeOf({ code, type, shift }: Column): [number, number] {
  if (code === TYPE_F32 || code === TYPE_F64) return [-Infinity, Infinity];
  const values = 2 ** (8 << shift);
  return type[0] === "u" ? [0, values - 1] : [-values / 2, values / 2 - 1];
}
