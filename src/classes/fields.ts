// The fields of a class that live in columns.
import { TYPE_F32 } from "../../assembly/abi/constants";
import { OPTION } from "../common/checks";
import { fail, reject, show } from "../common/errors";
import type { Binding, Bound } from "../objects/binding";
import type { ColumnShape } from "../program/lower/routine";

/** The bits of `undefined` in a column. It is a signalling NaN, which no arithmetic gives. */
export const UNSET = 0x7f800001;

const LEAST_REFUSED = 2 ** 30;

/** Such a number is usually a time or an id, which must not be rounded. */
export function isTooFine(value: number): boolean {
  const size = Math.abs(value);
  return size >= LEAST_REFUSED && size < 2 ** 53 && Math.fround(value) !== value;
}

export class Field implements ColumnShape {
  readonly type = "f32";
  readonly code = TYPE_F32;
  readonly shift = 2;
  /** Unknown until compiled code assigns it, or an object has it. */
  isBoolean: boolean | undefined = undefined;
  /** The fields that compiled code copies to or from it, and itself. They have one type. */
  private sameType: Field[] = [this];

  /** `name` is its column's. */
  constructor(
    readonly path: string,
    readonly name: string,
    readonly ordinal: number,
    readonly isListed: boolean,
  ) {}

  /** Returns whether it can have that type. */
  learn(isBoolean: boolean | undefined): boolean {
    if (this.isBoolean === undefined) for (const field of this.sameType) field.isBoolean = isBoolean;
    return isBoolean === undefined || this.isBoolean === isBoolean;
  }

  join(other: Field): boolean {
    if (!this.learn(other.isBoolean) || !other.learn(this.isBoolean)) return false;
    if (this.sameType === other.sameType) return true;
    const sameType = [...this.sameType, ...other.sameType];
    for (const field of sameType) field.sameType = sameType;
    return true;
  }

  check(value: unknown): void {
    const isPlain = typeof value === "number" || typeof value === "boolean";
    if (value !== undefined && !(isPlain && !isTooFine(+value) && this.learn(typeof value === "boolean")))
      this.refuse(value);
  }

  private refuse(value: unknown): never {
    const type = this.isBoolean === undefined ? "a number or a boolean" : this.isBoolean ? "a boolean" : "a number";
    const problem = typeof value === "number" && isTooFine(value) ? "a number that f32 can hold" : type;
    const remedy = this.isListed ? "Take it out of columns" : "Take the method that uses it out of methods";
    fail(
      "INVALID_OBJECT",
      `The field ${this.path} lives in a column, so it must be ${problem}, but is ${show(value)}. ${remedy}.`,
    );
  }

  private bitsIn({ layout }: Binding): number {
    return layout.names.length + this.ordinal;
  }

  read(binding: Binding): number | boolean | undefined {
    const { views, row } = binding;
    if (views[this.bitsIn(binding)][row] === UNSET) return undefined;
    return this.isBoolean ? views[this.ordinal][row] !== 0 : views[this.ordinal][row];
  }

  write(binding: Binding, value: unknown): void {
    this.check(value);
    const { views, row } = binding;
    if (value === undefined) views[this.bitsIn(binding)][row] = UNSET;
    else views[this.ordinal][row] = +(value as number);
    if (binding.isRecording) this.preset(binding);
  }

  /** Has the next life start with the present value. */
  preset(binding: Binding): void {
    binding.preset(this.bitsIn(binding), binding.views[this.bitsIn(binding)][binding.row]);
  }

  /** For an object that has a `$binding`. One that `isComplete` has no field unset, and so its numbers get a faster getter. */
  accessors(isComplete: boolean): PropertyDescriptor {
    const { ordinal } = this;
    const field = this;
    function get(this: Bound): unknown {
      return field.read(this.$binding);
    }
    function set(this: Bound, value: unknown): void {
      if (value === undefined && isComplete) field.refuse(value);
      field.write(this.$binding, value);
    }
    function setNumber(this: Bound, value: unknown): void {
      const binding = this.$binding;
      const isUsual = typeof value === "number" && value < LEAST_REFUSED && value > -LEAST_REFUSED;
      if (isUsual && !binding.isRecording) binding.views[ordinal][binding.row] = value;
      else set.call(this, value);
    }
    const isNumber = this.isBoolean === false;
    return {
      enumerable: true,
      get: isNumber && isComplete ? numberGetter(ordinal) : get,
      set: isNumber ? setNumber : set,
    };
  }
}

function numberGetter(ordinal: number) {
  return function (this: Bound): number {
    const binding = this.$binding;
    return binding.views[ordinal][binding.row];
  };
}

export class FieldTable {
  readonly byPath = new Map<string, Field>();
  readonly all: Field[] = [];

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
      const isTaken = this.all.some(
        (other) => `${other.path}.`.startsWith(`${path}.`) || path.startsWith(`${other.path}.`),
      );
      if (isTaken) fail(OPTION, `columns names ${show(path)} twice. A field has one column.`);
      this.add(path, name, true);
    }
  }

  private add(path: string, name: string, isListed: boolean): Field {
    const field = new Field(path, name, this.all.length, isListed);
    this.byPath.set(path, field);
    this.all.push(field);
    return field;
  }

  /** Whether `columns` lists something inside it. */
  isInner(path: string): boolean {
    return this.all.some((field) => field.isListed && field.path.startsWith(`${path}.`));
  }

  /** A field whose name is another's column, or one that the pool fills or that is not f32, gets a column like `this.kind`. */
  own(key: string): Field {
    const known = this.byPath.get(key);
    if (known) return known;
    const type = this.types.get(key);
    const isTaken = (type && (type !== "f32" || /^prev[XY]$/.test(key))) || this.all.some(({ name }) => name === key);
    return this.add(key, isTaken ? `this.${key}` : key, false);
  }
}
