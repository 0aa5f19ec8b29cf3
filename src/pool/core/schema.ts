import {
  TYPE_F32,
  TYPE_F64,
  TYPE_I8,
  TYPE_I16,
  TYPE_I32,
  TYPE_U8,
  TYPE_U16,
  TYPE_U32,
} from "../../../assembly/abi/constants";
import { checkChoice, checkInteger, OPTION, readRecord } from "../../common/checks";
import type { Fields, FieldType } from "../../common/fields";

const MAX_FIELDS = 1024;

interface ArrayType {
  new (buffer: ArrayBuffer, byteOffset: number, length: number): ArrayBufferView;
  readonly BYTES_PER_ELEMENT: number;
  readonly name: string;
}

const STORAGE: Record<FieldType, readonly [ArrayType, number]> = {
  f32: [Float32Array, TYPE_F32],
  f64: [Float64Array, TYPE_F64],
  i32: [Int32Array, TYPE_I32],
  u32: [Uint32Array, TYPE_U32],
  i16: [Int16Array, TYPE_I16],
  u16: [Uint16Array, TYPE_U16],
  i8: [Int8Array, TYPE_I8],
  u8: [Uint8Array, TYPE_U8],
  handle: [Float64Array, TYPE_F64],
};

export interface Column {
  readonly name: string;
  readonly type: FieldType;
  readonly array: ArrayType;
  /** One of the TYPE_ numbers. */
  readonly code: number;
  /** A value takes `1 << shift` bytes. */
  readonly shift: number;
  /** Its position among the columns of that width. */
  readonly ordinal: number;
  /** Where it is in a row of values. The pool sets it once it is laid out. */
  rowOffset: number;
  readonly initial: number;
  /** A snapshot of an earlier format than this may lack it. */
  readonly since: number;
  /** The DataView method that writes one. They all take the same arguments. */
  readonly setter: "setFloat64";
}

export const isFieldType = (type: string): boolean => Object.keys(STORAGE).includes(type);

export type ColumnSpec = readonly [name: string, type: FieldType, initial?: number, since?: number];

export function specsOf(fields: Fields = {}): ColumnSpec[] {
  const specs = Object.entries(readRecord("fields", fields) as Fields);
  checkInteger("The number of fields", specs.length, 0, MAX_FIELDS, OPTION);
  for (const [name, type] of specs) checkChoice(`fields.${name}`, type, Object.keys(STORAGE));
  return specs;
}

/** A pool's columns, apart from where they are. */
export class Schema {
  readonly byName = new Map<string, Column>();
  /** Sorted by name, so that snapshots and checksums don't depend on the order of declaration. */
  readonly columns: readonly Column[];
  /** As a snapshot gives it. */
  readonly description: string;
  readonly countsByWidth: [number, number, number, number] = [0, 0, 0, 0];

  constructor(specs: readonly ColumnSpec[]) {
    for (const [name, type, initial = 0, since = 0] of specs) {
      const [array, code] = STORAGE[type];
      const shift = 31 - Math.clz32(array.BYTES_PER_ELEMENT);
      const setter = `set${array.name.slice(0, -5)}` as Column["setter"];
      this.byName.set(name, {
        name,
        type,
        array,
        code,
        shift,
        ordinal: this.countsByWidth[shift]++,
        rowOffset: 0,
        initial,
        since,
        setter,
      });
    }
    this.columns = [...this.byName.values()].sort((a, b) => (a.name < b.name ? -1 : 1));
    this.description = JSON.stringify(this.columns.map(({ name, type }) => [name, type]));
  }
}

export function writeToRow(view: DataView, row: number, column: Column, value: number): void {
  view[column.setter](row + column.rowOffset, value, true);
}
