// The fields of a class that live in columns.
import { TYPE_F32 } from "../../assembly/abi/constants";
import { OPTION } from "../common/checks";
import { fail, type PoolErrorCode, reject, show } from "../common/errors";
import type { Extras, Opened } from "../pool/core/extension";
import type { ColumnShape } from "../program/lower/routine";

/** A whole number that f32 would round is usually a time or an id, which must not be. */
export function checkSize(name: string, value: number, code: PoolErrorCode): void {
  const size = Math.abs(value);
  if (size > 2 ** 24 && size < 2 ** 53 && Math.fround(value) !== value)
    fail(
      code,
      `${name} is ${value}, which f32 can't hold. For a time such as Date.now(), pass dt and count it up instead.`,
    );
}

export class Field implements ColumnShape {
  readonly type = "f32";
  readonly code = TYPE_F32;
  readonly shift = 2;
  /** Unknown until compiled code assigns it, or an object has it. */
  isBoolean: boolean | undefined = undefined;
  isRead = false;
  /** The fields that compiled code copies to or from it, and itself. They have one type. */
  private kin: Field[] = [this];

  /** `name` is its column's. */
  constructor(
    readonly path: string,
    readonly name: string,
    readonly ordinal: number,
  ) {}

  /** Returns whether it can have that type. */
  learn(isBoolean: boolean | undefined): boolean {
    if (this.isBoolean === undefined) for (const field of this.kin) field.isBoolean = isBoolean;
    return isBoolean === undefined || this.isBoolean === isBoolean;
  }

  join(other: Field): boolean {
    if (!this.learn(other.isBoolean) || !other.learn(this.isBoolean)) return false;
    const kin = [...new Set([...this.kin, ...other.kin])];
    for (const field of kin) field.kin = kin;
    return true;
  }

  /** What its column holds for a value. */
  admit(value: unknown): number {
    const isUsual = typeof value === "number" && this.isBoolean === false && value <= 16777216 && value >= -16777216;
    return isUsual ? value : this.check(value);
  }

  private check(value: unknown): number {
    if ((typeof value !== "number" && typeof value !== "boolean") || !this.learn(typeof value === "boolean")) {
      const type = this.isBoolean === undefined ? "a number or a boolean" : this.isBoolean ? "a boolean" : "a number";
      fail(
        "INVALID_OBJECT",
        `The field ${this.path} lives in a column, so it must always be ${type}, but is ${show(value)}.`,
      );
    }
    if (this.isRead) checkSize(`The field ${this.path}`, +value, "INVALID_OBJECT");
    return +value;
  }
}

export class FieldTable {
  readonly byPath = new Map<string, Field>();

  /** `types` are those of the columns that the pool has anyway. */
  constructor(
    columns: Readonly<Record<string, unknown>>,
    private readonly types: ReadonlyMap<string, string>,
  ) {
    for (const [name, path] of Object.entries(columns)) {
      if (typeof path !== "string" || !/^[^.#]+(\.[^.#]+)*$/.test(path))
        reject(`columns.${name}`, path, 'the name of a field, such as "size" or "pos.x"', OPTION);
      if ((types.get(name) ?? "f32") !== "f32")
        fail(OPTION, `columns.${name} is a ${types.get(name)} column, and a field needs f32.`);
      const isTaken = [...this.byPath.keys()].some(
        (other) => `${other}.`.startsWith(`${path}.`) || path.startsWith(`${other}.`),
      );
      if (isTaken) fail(OPTION, `columns names ${show(path)} twice. A field has one column.`);
      this.add(path, name);
    }
  }

  private add(path: string, name: string): Field {
    const field = new Field(path, name, this.byPath.size);
    this.byPath.set(path, field);
    return field;
  }

  get all(): Field[] {
    return [...this.byPath.values()];
  }

  /** Whether `columns` lists something inside it. */
  isInner(path: string): boolean {
    return this.all.some((field) => field.path.startsWith(`${path}.`));
  }

  /** A field whose name is another's column, or that of one which is not f32, such as `kind`, gets the column `this.kind`. */
  own(key: string): Field {
    const isTaken = (this.types.get(key) ?? "f32") !== "f32" || this.all.some(({ name }) => name === key);
    return this.byPath.get(key) ?? this.add(key, isTaken ? `this.${key}` : key);
  }

  // As an extension, it tells a pool that has had no object yet which fields are booleans.

  write({ notes }: Extras): void {
    notes.booleans = this.all.flatMap(({ name, isBoolean }) => (isBoolean ? [name] : []));
  }

  read({ notes: { booleans }, living, schema }: Opened): () => void {
    return () => {
      if (!Array.isArray(booleans) || living.length === 0) return;
      for (const field of this.all) if (schema.byName.has(field.name)) field.learn(booleans.includes(field.name));
    };
  }
}
