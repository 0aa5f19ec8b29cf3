// One bullet at a time, for engines without SIMD. The SIMD file says what each name does.

export type Lanes = f32;
export type Mask = u32;
export const LANES: i32 = 1;

export function splat(value: f32): Lanes {
  return value;
}
export function splatAt(at: usize): Lanes {
  return load<f32>(at);
}
export function read(at: usize): Lanes {
  return load<f32>(at);
}
export function write(at: usize, value: Lanes): void {
  store<f32>(at, value);
}
export function add(a: Lanes, b: Lanes): Lanes {
  return a + b;
}
export function sub(a: Lanes, b: Lanes): Lanes {
  return a - b;
}
export function mul(a: Lanes, b: Lanes): Lanes {
  return a * b;
}
export function div(a: Lanes, b: Lanes): Lanes {
  return a / b;
}
export function root(a: Lanes): Lanes {
  return sqrt<f32>(a);
}
export function magnitude(a: Lanes): Lanes {
  return abs<f32>(a);
}
export function negate(a: Lanes): Lanes {
  return -a;
}
export function lesser(a: Lanes, b: Lanes): Lanes {
  return select<f32>(b, a, b < a);
}
export function greater(a: Lanes, b: Lanes): Lanes {
  return select<f32>(b, a, a < b);
}
export function below(a: Lanes, b: Lanes): Mask {
  return u32(a < b);
}
export function atMost(a: Lanes, b: Lanes): Mask {
  return u32(a <= b);
}
export function equal(a: Lanes, b: Lanes): Mask {
  return u32(a === b);
}
export function both(a: Mask, b: Mask): Mask {
  return a & b;
}
export function either(a: Mask, b: Mask): Mask {
  return a | b;
}
export function choose(mask: Mask, ifSet: Lanes, ifClear: Lanes): Lanes {
  return select<f32>(ifSet, ifClear, mask !== 0);
}
export function zeroWhere(mask: Mask, value: Lanes): Lanes {
  return select<f32>(0, value, mask !== 0);
}
export function zeroUnless(mask: Mask, value: Lanes): Lanes {
  return select<f32>(value, 0, mask !== 0);
}
export function invert(mask: Mask): Mask {
  return mask ^ 1;
}
export function noLanes(): Mask {
  return 0;
}

export function bitsOf(mask: Mask): u32 {
  return mask;
}
export function bitsOfFour(a: Mask, b: Mask, c: Mask, d: Mask): u32 {
  return a | (b << 1) | (c << 2) | (d << 3);
}
/** A sweep only ever stops at a lane that is in use. */
export function maskOf(_bits: u32): Mask {
  return 1;
}
export function maskOfBits(bits: u32): Mask {
  return bits & 1;
}
export function groupsIn(word: u64): u64 {
  return word;
}

export function matchSixteen(at: usize, value: i32): u32 {
  let bits: u32 = 0;
  for (let i = 0; i < 16; i++) bits |= u32(i32(load<u16>(at + (i << 1))) === value) << i;
  return bits;
}

export function gather(column: usize, slots: usize): Lanes {
  return load<f32>(column + (load<i32>(slots) << 2));
}
export function gatherBytePairs(at: usize): Lanes {
  return reinterpret<f32>(u32(load<u16>(load<usize>(at))) | (u32(load<u16>(load<usize>(at, 4))) << 16));
}
export function scatter(to: usize, _stride: usize, lanes: Lanes, _count: i32): void {
  store<f32>(to, lanes);
}

/** @inline */
export function listLanes(bits: u32, first: i32, to: usize): usize {
  store<i32>(to, first);
  return to + ((bits & 1) << 2);
}

/** @inline */
export function copyQuad(from: usize, to: usize): void {
  store<u64>(to, load<u64>(from));
  store<u64>(to, load<u64>(from, 8), 8);
}

export function readU16(at: usize): Lanes {
  return f32(load<u16>(at));
}
export function readU8(at: usize): Lanes {
  return f32(load<u8>(at));
}

export function asLanes(mask: Mask): Lanes {
  return reinterpret<f32>(mask);
}
export function addInts(a: Lanes, b: Lanes): Lanes {
  return reinterpret<f32>(reinterpret<i32>(a) + reinterpret<i32>(b));
}
export function subInts(a: Lanes, b: Lanes): Lanes {
  return reinterpret<f32>(reinterpret<i32>(a) - reinterpret<i32>(b));
}
export function mulInts(a: Lanes, b: Lanes): Lanes {
  return reinterpret<f32>(reinterpret<i32>(a) * reinterpret<i32>(b));
}
export function maskInts(a: Lanes, b: Lanes): Lanes {
  return reinterpret<f32>(reinterpret<i32>(a) & reinterpret<i32>(b));
}
export function isZeroInt(a: Lanes): Mask {
  return u32(reinterpret<i32>(a) === 0);
}
export function runningTotals(ints: Lanes, earlier: Lanes): Lanes {
  return addInts(ints, earlier);
}
export function firstLane(a: Lanes): f32 {
  return a;
}
export function leastLane(a: Lanes): Lanes {
  return a;
}
/** @inline */
export function clamp(value: f64, low: f64, high: f64): f64 {
  const raised = select<f64>(value, low, low < value);
  return select<f64>(high, raised, high < raised);
}

export function flipIfOdd(value: Lanes, rounded: Lanes): Lanes {
  return reinterpret<f32>(reinterpret<u32>(value) ^ (reinterpret<u32>(rounded) << 31));
}

export function scramble(value: Lanes): Lanes {
  let bits = (abs(value) > 0 ? reinterpret<u32>(value) : 0) + 0x9e3779b9;
  bits = (bits ^ (bits >>> 16)) * 0x85ebca6b;
  bits = (bits ^ (bits >>> 13)) * 0xc2b2ae35;
  return f32((bits ^ (bits >>> 16)) >>> 8) * f32(1.0 / 16777216.0);
}

export function dotHalves(a: Lanes, b: Lanes): Lanes {
  const first = reinterpret<i32>(a);
  const second = reinterpret<i32>(b);
  return reinterpret<f32>(i32(i16(first)) * i32(i16(second)) + (first >> 16) * (second >> 16));
}
export function sumOfInts(a: Lanes): u32 {
  return reinterpret<u32>(a);
}
export function withOneNaN(a: Lanes): Lanes {
  return reinterpret<f32>(select<i32>(-1, reinterpret<i32>(a), isNaN(a)));
}
export function wordOfQuads(at: usize, word: i32): Lanes {
  return load<f32>(at + (word << 2));
}
