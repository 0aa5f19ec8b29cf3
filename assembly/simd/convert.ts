// A value of a column of any type.
import { TYPE_F32, TYPE_F64, TYPE_U16, TYPE_U32 } from "../abi/constants";

/**
 * A value takes `1 << shift` bytes.
 * @inline
 */
export function shiftOf(type: i32): i32 {
  return type === TYPE_F64 ? 3 : type <= TYPE_U32 ? 2 : type <= TYPE_U16 ? 1 : 0;
}

/**
 * One value, for any type but f32: the column is read as 64 bits, and two shifts keep the value's own.
 * @inline
 */
export function valueAt(type: i32, shift: i32, column: usize, slot: i32): f32 {
  const spare = i64(64 - (8 << shift));
  const bits = load<i64>(column + (slot << shift)) << spare;
  // The unsigned types have the odd numbers.
  return type === TYPE_F64 ? f32(reinterpret<f64>(bits)) : f32(type & 1 ? bits >>> spare : bits >> spare);
}

export function exactValueAt(type: i32, column: usize, slot: i32): f64 {
  const shift = shiftOf(type);
  if (type === TYPE_F32) return load<f32>(column + (slot << 2));
  if (type === TYPE_F64) return load<f64>(column + (slot << 3));
  const spare = i64(64 - (8 << shift));
  const bits = load<i64>(column + (slot << shift)) << spare;
  return f64(type & 1 ? bits >>> spare : bits >> spare);
}
