// Trigonometry from +, ×, ÷ and √ alone. Engines disagree on Math.sin, but never on those.
import {
  add,
  asLanes,
  below,
  choose,
  div,
  flipIfOdd,
  greater,
  Lanes,
  lesser,
  magnitude,
  mul,
  splat,
  splatAt,
  sub,
} from "lanes";
import { term } from "./vectors";

const TAU: f64 = 2.0 * Math.PI;
const QUARTER: f64 = Math.PI / 2.0;
// π/2 in two parts. The first has 33 bits, so its product with a count of quarter turns is exact.
const QUARTER_HIGH: f64 = 1.5707963267341256;
const QUARTER_LOW: f64 = 6.077100506506192e-11;

/** sin(angle + quarters · π/2) */
function shiftedSin(angle: f64, quarters: i32): f64 {
  if (!isFinite(angle)) return NaN;
  while (abs(angle) > 1.0e9) angle -= trunc(angle / TAU / 2.0) * TAU;
  const whole = nearest(angle / QUARTER);
  const rest = angle - whole * QUARTER_HIGH - whole * QUARTER_LOW;
  const quadrant = i32(whole) + quarters;
  // Taylor's series from its last term back: the even powers give the cosine, the odd ones the sine.
  let sum = 1.0;
  for (let power = quadrant & 1 ? 16 : 17; power > 1; power -= 2) {
    sum = 1.0 - sum * ((rest * rest) / f64(power * (power - 1)));
  }
  if (!(quadrant & 1)) sum *= rest;
  return quadrant & 2 ? 0.0 - sum : sum;
}

export function sin(angle: f64): f64 {
  return shiftedSin(angle, 0);
}

export function cos(angle: f64): f64 {
  return shiftedSin(angle, 1);
}

export function atan2(y: f64, x: f64): f64 {
  const small = min(abs(x), abs(y));
  const large = max(abs(x), abs(y));
  let tangent = small === large ? f64(large > 0) : small / large;
  // Halving the angle twice makes the series short.
  for (let i = 0; i < 2; i++) tangent /= 1.0 + sqrt(1.0 + tangent * tangent);
  let sum = 0.0;
  for (let power = 23; power > 0; power -= 2) sum = 1.0 / f64(power) - sum * tangent * tangent;
  let angle = 4.0 * tangent * sum;
  if (abs(y) > abs(x)) angle = QUARTER - angle;
  if (copysign(1.0, x) < 0) angle = Math.PI - angle;
  return copysign(angle, y);
}

/** Up to here, the two short series below are within 1e-7. */
export const SMALL_ANGLE: f32 = 0.5;

const SINE = memory.data<f32>([f32(1.0 / 6.0), f32(1.0 / 120.0), f32(1.0 / 5040.0)]);
const COSINE = memory.data<f32>([1, 0.5, f32(1.0 / 24.0), f32(1.0 / 720.0)]);

export function smallSin(angle: Lanes): Lanes {
  const squared = mul(angle, angle);
  const tail = sub(term(SINE, 1), mul(squared, term(SINE, 2)));
  return add(angle, mul(mul(angle, squared), sub(mul(squared, tail), term(SINE, 0))));
}

export function smallCos(angle: Lanes): Lanes {
  const squared = mul(angle, angle);
  const tail = sub(term(COSINE, 2), mul(squared, term(COSINE, 3)));
  return add(term(COSINE, 0), mul(squared, sub(mul(squared, tail), term(COSINE, 1))));
}

const ARCTANGENT = memory.data<f32>([0.999866, 0.3302995, 0.180141, 0.085133, 0.0208351]);
const TINY = memory.data<f32>([f32.MIN_NORMAL_VALUE]);
const RIGHT_ANGLES = memory.data<f32>([0, f32(QUARTER), f32(Math.PI)]);

/** From 0 to 1, within 2e-5 radians: formula 4.4.47 of Abramowitz and Stegun. */
function arctangent(tangent: Lanes): Lanes {
  const squared = mul(tangent, tangent);
  let angle = sub(mul(squared, term(ARCTANGENT, 4)), term(ARCTANGENT, 3));
  angle = add(mul(squared, angle), term(ARCTANGENT, 2));
  angle = sub(mul(squared, angle), term(ARCTANGENT, 1));
  return mul(tangent, add(mul(squared, angle), term(ARCTANGENT, 0)));
}

/** atan2 for drawing. */
export function headingOf(x: Lanes, y: Lanes): Lanes {
  const zero = splat(0);
  const width = magnitude(x);
  const height = magnitude(y);
  const tangent = div(lesser(width, height), greater(greater(width, height), splatAt(TINY)));
  let angle = arctangent(tangent);
  angle = choose(below(width, height), sub(term(RIGHT_ANGLES, 1), angle), angle);
  angle = choose(below(x, zero), sub(term(RIGHT_ANGLES, 2), angle), angle);
  return flipIfOdd(angle, asLanes(below(y, zero)));
}
