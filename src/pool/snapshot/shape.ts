// A snapshot's columns, and fitting them to a pool's.
import { TYPE_F32, TYPE_F64 } from "../../../assembly/abi/constants";
import { fail } from "../../common/errors";
import { type Arena, copyBytes } from "../../wasm/arena";
import type { Core } from "../core/core";
import type { Opened } from "../core/extension";
import { addressOf } from "../core/place";
import { type Column, type ColumnSpec, isFieldType, Schema } from "../core/schema";
import { columnBytes, damaged } from "./format";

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

export function readSchema(likely: Schema | undefined, description: string): Schema {
  if (description === likely?.description) return likely;
  const specs = parse(description);
  if (!(arePairs(specs, (name) => typeof name === "string") && specs.every(([, type]) => isFieldType(type))))
    damaged("has wrong columns");
  return new Schema(specs as ColumnSpec[]);
}

export const readNotes = (text: string): Record<string, unknown> => Object(parse(text));

/** The names of some numbered things, from a snapshot's notes. */
export function readNames(pairs: unknown = []): Map<number, string> {
  if (!(arePairs(pairs, Number.isInteger) && new Set(pairs.map(([, name]) => name)).size === pairs.length))
    damaged("has wrong names");
  return new Map(pairs);
}

/** It gives only the differences, since a schema can be long. */
export function checkShape(
  core: Core,
  capacity: number,
  { schema: saved, version, adapt, notes }: Pick<Opened, "schema" | "version" | "adapt" | "notes">,
): void {
  const differences =
    adapt || core.growsItself || capacity === core.capacity
      ? []
      : [`it has a capacity of ${capacity}, not ${core.capacity}`];
  for (const name of saved === core.schema ? [] : new Set([...saved.byName.keys(), ...core.schema.byName.keys()])) {
    const [theirs, ours] = [saved, core.schema].map((schema) => schema.byName.get(name)?.type);
    if (theirs === ours || (!theirs && version < (core.schema.byName.get(name)?.since ?? 0))) continue;
    if (
      (theirs ?? ours) === "f32" &&
      !(theirs && ours) &&
      core.extensions.some((each) => each.movesColumn?.(name, notes))
    )
      continue;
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
  reader({ name, setter, shift }: Column): (slot: number) => number {
    const address = this.addresses.get(name) as number;
    const getter = `g${setter.slice(1)}` as "getFloat64";
    return (slot) => this.arena.view[getter](address + (slot << shift), true);
  }

  u16Column(name: string): Uint16Array {
    if (this.schema.byName.get(name)?.type !== "u16") damaged(`has no ${name} column`);
    return new Uint16Array(this.arena.buffer, this.addresses.get(name), this.extent);
  }

  bitsOf(name: string): Int32Array {
    if (this.schema.byName.get(name)?.type !== "f32") damaged(`has no ${name} column`);
    return new Int32Array(this.arena.buffer, this.addresses.get(name), this.extent);
  }

  copyTo(core: Core): void {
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
      if (!saved) continue;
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
