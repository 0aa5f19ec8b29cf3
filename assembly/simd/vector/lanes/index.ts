// Four bullets at a time. The scalar build has the same names for one; asconfig.json says which is "lanes".
// Only operations that IEEE 754 defines exactly are offered, so both builds give the same bits on every engine.

export type Lanes = v128;
export type Mask = v128;
export const LANES: i32 = 4;

export function splat(value: f32): Lanes {
  return f32x4.splat(value);
}
/** Engines keep this load where it is, but would rebuild a `splat` on every turn of a loop. */
export function splatAt(at: usize): Lanes {
  return v128.load32_splat(at);
}
export function read(at: usize): Lanes {
  return v128.load(at);
}
export function write(at: usize, value: Lanes): void {
  v128.store(at, value);
}
export function add(a: Lanes, b: Lanes): Lanes {
  return f32x4.add(a, b);
}
export function sub(a: Lanes, b: Lanes): Lanes {
  return f32x4.sub(a, b);
}
export function mul(a: Lanes, b: Lanes): Lanes {
  return f32x4.mul(a, b);
}
export function div(a: Lanes, b: Lanes): Lanes {
  return f32x4.div(a, b);
}
export function root(a: Lanes): Lanes {
  return f32x4.sqrt(a);
}
export function magnitude(a: Lanes): Lanes {
  return f32x4.abs(a);
}
export function negate(a: Lanes): Lanes {
  return f32x4.neg(a);
}
/** `b < a ? b : a`: one instruction, unlike a min that orders NaN. */
export function lesser(a: Lanes, b: Lanes): Lanes {
  return f32x4.pmin(a, b);
}
/** `a < b ? b : a` */
export function greater(a: Lanes, b: Lanes): Lanes {
  return f32x4.pmax(a, b);
}
export function below(a: Lanes, b: Lanes): Mask {
  return f32x4.lt(a, b);
}
export function atMost(a: Lanes, b: Lanes): Mask {
  return f32x4.le(a, b);
}
export function equal(a: Lanes, b: Lanes): Mask {
  return f32x4.eq(a, b);
}
export function both(a: Mask, b: Mask): Mask {
  return v128.and(a, b);
}
export function either(a: Mask, b: Mask): Mask {
  return v128.or(a, b);
}
export function choose(mask: Mask, ifSet: Lanes, ifClear: Lanes): Lanes {
  return v128.bitselect(ifSet, ifClear, mask);
}
export function zeroWhere(mask: Mask, value: Lanes): Lanes {
  return v128.andnot(value, mask);
}

export function zeroUnless(mask: Mask, value: Lanes): Lanes {
  return v128.and(value, mask);
}
export function invert(mask: Mask): Mask {
  return v128.not(mask);
}
export function noLanes(): Mask {
  return i32x4.splat(0);
}

/** One bit for each lane. */
export function bitsOf(mask: Mask): u32 {
  return i32x4.bitmask(mask);
}
export function bitsOfFour(a: Mask, b: Mask, c: Mask, d: Mask): u32 {
  return i8x16.bitmask(i8x16.narrow_i16x8_s(i16x8.narrow_i32x4_s(a, b), i16x8.narrow_i32x4_s(c, d)));
}
// biome-ignore format: a row for each four masks
const MASKS = memory.data<i32>([
  0,0, 0, 0,  -1,0, 0, 0,  0,-1, 0, 0,  -1,-1, 0, 0,
  0,0,-1, 0,  -1,0,-1, 0,  0,-1,-1, 0,  -1,-1,-1, 0,
  0,0, 0,-1,  -1,0, 0,-1,  0,-1, 0,-1,  -1,-1, 0,-1,
  0,0,-1,-1,  -1,0,-1,-1,  0,-1,-1,-1,  -1,-1,-1,-1,
], 16);

/** The mask of the lowest `LANES` bits. */
export function maskOf(bits: u32): Mask {
  return v128.load((bits & 15) << 4, MASKS);
}
/** The same for bits that may all be clear. */
export function maskOfBits(bits: u32): Mask {
  return maskOf(bits);
}
/** Keeps one bit, the lowest, for each group of lanes that has any. */
export function groupsIn(word: u64): u64 {
  const pairs = word | (word >>> 1);
  return (pairs | (pairs >>> 2)) & (u64(-1) / 15);
}

/**
 * One bit for each of the sixteen u16 at `at` that equals `value`.
 * @inline
 */
export function matchSixteen(at: usize, value: i32): u32 {
  const wanted = i16x8.splat(i16(value));
  return i8x16.bitmask(i8x16.narrow_i16x8_s(i16x8.eq(v128.load(at), wanted), i16x8.eq(v128.load(at, 16), wanted)));
}

/** Reads a column at the `LANES` slots listed at `slots`. */
export function gather(column: usize, slots: usize): Lanes {
  let lanes = v128.load32_zero(column + (load<i32>(slots) << 2));
  lanes = v128.load32_lane(column + (load<i32>(slots, 4) << 2), lanes, 1);
  lanes = v128.load32_lane(column + (load<i32>(slots, 8) << 2), lanes, 2);
  return v128.load32_lane(column + (load<i32>(slots, 12) << 2), lanes, 3);
}
/** There are two groups of addresses at `at`. Gives each lane the two bytes at its first, and the two at its second. */
export function gatherBytePairs(at: usize): Lanes {
  let lanes = v128.load32_zero(load<usize>(at));
  lanes = v128.load16_lane(load<usize>(at, 4), lanes, 2);
  lanes = v128.load16_lane(load<usize>(at, 8), lanes, 4);
  lanes = v128.load16_lane(load<usize>(at, 12), lanes, 6);
  lanes = v128.load16_lane(load<usize>(at, 16), lanes, 1);
  lanes = v128.load16_lane(load<usize>(at, 20), lanes, 3);
  lanes = v128.load16_lane(load<usize>(at, 24), lanes, 5);
  return v128.load16_lane(load<usize>(at, 28), lanes, 7);
}
/** Writes the first `count` lanes, at least one, `stride` bytes apart. */
export function scatter(to: usize, stride: usize, lanes: Lanes, count: i32): void {
  v128.store32_lane(to, lanes, 0);
  if (count > 1) v128.store32_lane(to + stride, lanes, 1);
  if (count > 2) v128.store32_lane(to + stride * 2, lanes, 2);
  if (count > 3) v128.store32_lane(to + stride * 3, lanes, 3);
}

// biome-ignore format: a row for each four lists
const SET_LANES = memory.data<i32>([
  0,0,0,0,  0,0,0,0,  1,0,0,0,  0,1,0,0,
  2,0,0,0,  0,2,0,0,  1,2,0,0,  0,1,2,0,
  3,0,0,0,  0,3,0,0,  1,3,0,0,  0,1,3,0,
  2,3,0,0,  0,2,3,0,  1,2,3,0,  0,1,2,3,
], 16);

/**
 * Writes the slot of each lane whose bit is set, counting from `first`, and returns their end. It writes a whole group.
 * @inline
 */
export function listLanes(bits: u32, first: i32, to: usize): usize {
  v128.store(to, i32x4.add(v128.load((bits & 15) << 4, SET_LANES), i32x4.splat(first)));
  return to + (popcnt(bits & 15) << 2);
}

/** @inline */
export function copyQuad(from: usize, to: usize): void {
  v128.store(to, v128.load(from));
}

/** These read a group of integers by value. */
export function readU16(at: usize): Lanes {
  return f32x4.convert_i32x4_s(v128.load16x4_u(at));
}
export function readU8(at: usize): Lanes {
  return f32x4.convert_i32x4_s(i32x4.extend_low_i16x8_u(v128.load8x8_u(at)));
}

/** A mask in a form that `write` takes. */
export function asLanes(mask: Mask): Lanes {
  return mask;
}
/** These take the lanes' bits as integers. */
export function addInts(a: Lanes, b: Lanes): Lanes {
  return i32x4.add(a, b);
}
export function subInts(a: Lanes, b: Lanes): Lanes {
  return i32x4.sub(a, b);
}
export function mulInts(a: Lanes, b: Lanes): Lanes {
  return i32x4.mul(a, b);
}
export function maskInts(a: Lanes, b: Lanes): Lanes {
  return v128.and(a, b);
}
export function isZeroInt(a: Lanes): Mask {
  return i32x4.eq(a, i32x4.splat(0));
}
/** Each lane plus those before it, plus the last lane of `earlier`. */
export function runningTotals(ints: Lanes, earlier: Lanes): Lanes {
  const pairs = i32x4.add(ints, i64x2.shl(ints, 32));
  const carried = i64x2.shuffle(i32x4.splat(0), i32x4.shuffle(pairs, pairs, 1, 1, 1, 1), 0, 2);
  return i32x4.add(i32x4.add(pairs, carried), i32x4.shuffle(earlier, earlier, 3, 3, 3, 3));
}
export function firstLane(a: Lanes): f32 {
  return f32x4.extract_lane(a, 0);
}
/** The least lane, in every lane. */
export function leastLane(a: Lanes): Lanes {
  const pairs = lesser(a, f32x4.shuffle(a, a, 1, 0, 3, 2));
  return lesser(pairs, f32x4.shuffle(pairs, pairs, 2, 3, 0, 1));
}
/**
 * One f64 held between two others, with NaN as `low`. Engines branch for a scalar `min` or `select`, but not for this.
 * @inline
 */
export function clamp(value: f64, low: f64, high: f64): f64 {
  return f64x2.extract_lane(f64x2.pmin(f64x2.pmax(f64x2.splat(low), f64x2.splat(value)), f64x2.splat(high)), 0);
}

/** `rounded` has a whole number in its low bits. */
export function flipIfOdd(value: Lanes, rounded: Lanes): Lanes {
  return v128.xor(value, i32x4.shl(rounded, 31));
}

/** A hash in [0, 1), by the finaliser of MurmurHash3. Every NaN hashes as 0 does, as does -0. */
export function scramble(value: Lanes): Lanes {
  let bits = i32x4.add(v128.and(value, below(splat(0), magnitude(value))), i32x4.splat(0x9e3779b9));
  bits = i32x4.mul(v128.xor(bits, i32x4.shr_u(bits, 16)), i32x4.splat(0x85ebca6b));
  bits = i32x4.mul(v128.xor(bits, i32x4.shr_u(bits, 13)), i32x4.splat(0xc2b2ae35));
  return mul(
    f32x4.convert_i32x4_s(i32x4.shr_u(v128.xor(bits, i32x4.shr_u(bits, 16)), 8)),
    splat(f32(1.0 / 16777216.0)),
  );
}

/** In each lane, the products of the low halves and of the high halves, added. */
export function dotHalves(a: Lanes, b: Lanes): Lanes {
  return i32x4.dot_i16x8_s(a, b);
}
export function sumOfInts(a: Lanes): u32 {
  return i32x4.extract_lane(a, 0) + i32x4.extract_lane(a, 1) + i32x4.extract_lane(a, 2) + i32x4.extract_lane(a, 3);
}
/** Every NaN becomes all ones. */
export function withOneNaN(a: Lanes): Lanes {
  return v128.or(a, f32x4.ne(a, a));
}
/**
 * One word of each of a group of 16-byte records.
 * @inline
 */
export function wordOfQuads(at: usize, word: i32): Lanes {
  const a = v128.load(at);
  const b = v128.load(at, 16);
  const c = v128.load(at, 32);
  const d = v128.load(at, 48);
  const front = word < 2 ? i32x4.shuffle(a, b, 0, 4, 1, 5) : i32x4.shuffle(a, b, 2, 6, 3, 7);
  const back = word < 2 ? i32x4.shuffle(c, d, 0, 4, 1, 5) : i32x4.shuffle(c, d, 2, 6, 3, 7);
  return word & 1 ? i64x2.shuffle(front, back, 1, 3) : i64x2.shuffle(front, back, 0, 2);
}
