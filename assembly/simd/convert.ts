// Whole runs of a column of any type, as f32.
import { LANES, readI8, readI16, readI32, readU8, readU16, readU32, write } from "lanes";
import { TYPE_F32, TYPE_F64, TYPE_I8, TYPE_I16, TYPE_I32, TYPE_U16, TYPE_U32 } from "../abi/constants";

/**
 * A value takes `1 << shift` bytes.
 * @inline
 */
export function shiftOf(type: i32): i32 {
  return type === TYPE_F64 ? 3 : type <= TYPE_U32 ? 2 : type <= TYPE_U16 ? 1 : 0;
}

/** Converts `count` values, rounded up to whole groups, from the slot `first`. The type is not f32. */
export function widen(type: i32, column: usize, first: i32, count: i32, to: usize): void {
  const step = usize(LANES << shiftOf(type));
  const end = to + (count << 2);
  let from = column + (first << shiftOf(type));
  if (type === TYPE_F64) for (; to < end; to += 4, from += 8) store<f32>(to, f32(load<f64>(from)));
  else if (type === TYPE_I32) for (; to < end; to += LANES * 4, from += step) write(to, readI32(from));
  else if (type === TYPE_U32) for (; to < end; to += LANES * 4, from += step) write(to, readU32(from));
  else if (type === TYPE_I16) for (; to < end; to += LANES * 4, from += step) write(to, readI16(from));
  else if (type === TYPE_U16) for (; to < end; to += LANES * 4, from += step) write(to, readU16(from));
  else if (type === TYPE_I8) for (; to < end; to += LANES * 4, from += step) write(to, readI8(from));
  else for (; to < end; to += LANES * 4, from += step) write(to, readU8(from));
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
