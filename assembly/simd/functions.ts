// A program's functions. They use only exact operations, so they give the same bits everywhere.
import {
  add,
  atMost,
  below,
  both,
  choose,
  copySign,
  div,
  equal,
  flipIfOdd,
  greater,
  Lanes,
  lesser,
  magnitude,
  mul,
  powerOfTwo,
  splat,
  sub,
  zeroUnless,
} from "lanes";
import { arctangent, RIGHT_ANGLES } from "./trig";
import { ROUNDER, term } from "./vectors";

const ROUNDERS = memory.data<f32>([ROUNDER]);
/** 1/π, a half, π in a part of 8 bits and the rest, and the limits of what remains. */
const TURNS = memory.data<f32>([0.31830988618379, 0.5, 3.140625, 9.67653589793e-4, -1.5718, 1.5718]);
/** A minimax fit up to π/2, within 6e-7. */
const SINE = memory.data<f32>([0.9999965991, -0.1666482153, 0.0083062584, -0.0001836185]);

/** sin(angle - halfTurns · π), with its sign changed if `rounded` is odd. */
function reducedSine(angle: Lanes, halfTurns: Lanes, rounded: Lanes): Lanes {
  const rest = sub(sub(angle, mul(halfTurns, term(TURNS, 2))), mul(halfTurns, term(TURNS, 3)));
  // Only an angle too large to have a meaningful sine is beyond the limits.
  const x = lesser(greater(rest, term(TURNS, 4)), term(TURNS, 5));
  const squared = mul(x, x);
  const tail = add(term(SINE, 2), mul(squared, term(SINE, 3)));
  return flipIfOdd(mul(x, add(term(SINE, 0), mul(squared, add(term(SINE, 1), mul(squared, tail))))), rounded);
}

export function sine(angle: Lanes): Lanes {
  const rounded = add(mul(angle, term(TURNS, 0)), term(ROUNDERS, 0));
  return reducedSine(angle, sub(rounded, term(ROUNDERS, 0)), rounded);
}

export function cosine(angle: Lanes): Lanes {
  const rounded = add(add(mul(angle, term(TURNS, 0)), term(TURNS, 1)), term(ROUNDERS, 0));
  return reducedSine(angle, sub(sub(rounded, term(ROUNDERS, 0)), term(TURNS, 1)), rounded);
}

/** Unlike `headingOf`, it follows Math.atan2 at zeros, infinities and NaN. */
export function angleOf(y: Lanes, x: Lanes): Lanes {
  const one = splat(1);
  const width = magnitude(x);
  const height = magnitude(y);
  const ratio = div(lesser(width, height), greater(width, height));
  let angle = arctangent(choose(equal(width, height), zeroUnless(below(splat(0), width), one), ratio));
  angle = choose(below(width, height), sub(term(RIGHT_ANGLES, 1), angle), angle);
  angle = choose(below(copySign(one, x), splat(0)), sub(term(RIGHT_ANGLES, 2), angle), angle);
  return choose(both(atMost(x, x), atMost(y, y)), copySign(angle, y), add(x, y));
}

/** The limits beyond which it is 0 or infinite, 1/ln 2, ln 2 in a part of 9 bits and the rest, and a half. */
const DOUBLINGS = memory.data<f32>([-105, 89, f32(Math.LOG2E), 0.693359375, -2.12194440055e-4, 0.5]);
/** A minimax fit up to ±0.35, within 2e-7. */
const EXPONENTIAL = memory.data<f32>([1, 0.9999996733, 0.4999885095, 0.1666761114, 0.0419202932, 0.0082969442]);

export function exponential(power: Lanes): Lanes {
  const x = lesser(greater(power, term(DOUBLINGS, 0)), term(DOUBLINGS, 1));
  const rounder = term(ROUNDERS, 0);
  const doublings = sub(add(mul(x, term(DOUBLINGS, 2)), rounder), rounder);
  const rest = sub(sub(x, mul(doublings, term(DOUBLINGS, 3))), mul(doublings, term(DOUBLINGS, 4)));
  let sum = add(term(EXPONENTIAL, 4), mul(rest, term(EXPONENTIAL, 5)));
  sum = add(term(EXPONENTIAL, 2), mul(rest, add(term(EXPONENTIAL, 3), mul(rest, sum))));
  sum = add(term(EXPONENTIAL, 0), mul(rest, add(term(EXPONENTIAL, 1), mul(rest, sum))));
  // In two halves, since the whole may be beyond an exponent's range.
  const half = add(mul(doublings, term(DOUBLINGS, 5)), rounder);
  return mul(mul(sum, powerOfTwo(half)), powerOfTwo(add(sub(doublings, sub(half, rounder)), rounder)));
}
