import type { HandleArray } from "./handle";

/** The typed array that each type of field is stored in. */
interface ColumnArrays {
  f32: Float32Array;
  f64: Float64Array;
  i32: Int32Array;
  u32: Uint32Array;
  i16: Int16Array;
  u16: Uint16Array;
  i8: Int8Array;
  u8: Uint8Array;
  handle: HandleArray;
}

/** What a column can hold. */
export type FieldType = keyof ColumnArrays;

/** A pool's columns, by name and type. */
export type Fields = Readonly<Record<string, FieldType>>;

export type NoFields = Record<never, never>;

/** One typed array for each field, addressed by index. */
export type Columns<F extends Fields> = { readonly [Name in keyof F]: ColumnArrays[F[Name]] };

/** One value for any of the fields. */
export type Values<F extends Fields> = { readonly [Name in keyof F]?: ColumnArrays[F[Name]][number] };

/** The name of a column. A string that is not a literal passes, and is checked when it is used. */
export type ColumnName<Names extends string, Given extends string> = string extends Given
  ? Given
  : Given extends Names
    ? Given
    : Names;
