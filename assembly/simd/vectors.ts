import { add, choose, equal, greater, Lanes, Mask, matchSixteen, mul, read, splat, splatAt, write } from "lanes";

export function dot(ax: Lanes, ay: Lanes, bx: Lanes, by: Lanes): Lanes {
  return add(mul(ax, bx), mul(ay, by));
}

export function lengthSquared(x: Lanes, y: Lanes): Lanes {
  return add(mul(x, x), mul(y, y));
}

/** `previous` of abi/bullets, for a group. */
export function previousOr(prev: Lanes, current: Lanes): Lanes {
  return choose(equal(prev, prev), prev, current);
}

/** `radiusAt` of abi/bullets, for a group. */
export function notNegative(radius: Lanes): Lanes {
  return greater(radius, splat(0));
}

/** One of a table of f32 constants, in every lane. */
export function term(table: usize, index: i32): Lanes {
  return splatAt(table + (index << 2));
}

export function writeWhere(live: Mask, at: usize, value: Lanes): void {
  write(at, choose(live, value, read(at)));
}

/** `masked` is a constant wherever this is inlined. */
export function writeIf(masked: bool, live: Mask, at: usize, value: Lanes): void {
  write(at, masked ? choose(live, value, read(at)) : value);
}

/**
 * One bit for each of the 64 u16 at `at` that equals `value`.
 * @inline
 */
export function matchWord(at: usize, value: i32): u64 {
  const low = matchSixteen(at, value) | (matchSixteen(at + 32, value) << 16);
  return (u64(matchSixteen(at + 64, value) | (matchSixteen(at + 96, value) << 16)) << 32) | low;
}

/** Adding this leaves a number's nearest whole in the low bits, for any number within 2²². */
export const ROUNDER: f32 = 12582912;

export function splatInt(value: i32): Lanes {
  return splat(reinterpret<f32>(value));
}
