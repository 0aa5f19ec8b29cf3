// The functions of f32 that are more than one operation. Both back ends run these same steps, and so give the same bits.
import { unfold } from "../../wasm/vector/arctangent";
import type { Graph, Node } from "../../wasm/vector/graph";

/** Adding this leaves a number's nearest whole in the low bits, for any number within 2²². */
const ROUNDER = 12582912;
const SIGN = 1 << 31;

/** The terms run from the highest power down. */
function polynomial(graph: Graph, x: Node, [highest, ...terms]: readonly number[]): Node {
  const [add, multiply] = x.isWide ? (["addWide", "multiplyWide"] as const) : (["add", "multiply"] as const);
  return terms.reduce<Node | number>((sum, term) => graph.op(add, term, graph.op(multiply, x, sum)), highest) as Node;
}

const within = (graph: Graph, x: Node, low: number, high: number): Node =>
  graph.op("lesser", graph.op("greater", x, low), high);

function copySign(graph: Graph, size: Node | number, sign: Node): Node {
  return graph.op("or", graph.op("abs", size), graph.op("and", sign, SIGN));
}

/** x - count · (high + low), where `high` has so few bits that its product is exact. */
function reduce(graph: Graph, x: Node, count: Node, high: number, low: number): Node {
  return graph.op(
    "subtract",
    graph.op("subtract", x, graph.op("multiply", count, high)),
    graph.op("multiply", count, low),
  );
}

/** sin(angle), or with `isCosine` cos(angle). The polynomial is a minimax fit up to π/2, and its error is all rounding. */
export function sine(graph: Graph, angle: Node, isCosine = false): Node {
  const turns = graph.op("multiply", angle, 0.31830988618379);
  const rounded = graph.op("add", isCosine ? graph.op("add", turns, 0.5) : turns, ROUNDER);
  const whole = graph.op("subtract", rounded, ROUNDER);
  const x = reduce(graph, angle, isCosine ? graph.op("subtract", whole, 0.5) : whole, 3.140625, 9.67653589793e-4);
  const fit = polynomial(
    graph,
    graph.op("multiply", x, x),
    [0.00000260003521, -0.000198066064, 0.00833301717, -0.166666571, 1],
  );
  // At π/2 it is a bit over 1, so this makes cos(0) exact. It also bounds an angle too large to have a meaningful sine.
  return graph.op("xor", within(graph, graph.op("multiply", x, fit), -1, 1), graph.shift("shiftLeft", rounded, 31));
}

/** A minimax fit from 0 to 1, within 5e-8. */
function arctangent(graph: Graph, x: Node): Node {
  const terms = [-0.00435539349, 0.0230400939, -0.0577735331, 0.0979423076, -0.139765808, 0.199627038, -0.33331659, 1];
  return graph.op("multiply", x, polynomial(graph, graph.op("multiply", x, x), terms));
}

/** It follows Math.atan2 at zeros, infinities and NaN. */
export function angleOf(graph: Graph, y: Node, x: Node): Node {
  const [width, height] = [x, y].map((side) => graph.op("abs", side));
  const ratio = graph.op("divide", graph.op("lesser", width, height), graph.op("greater", width, height));
  const tangent = graph.select(graph.op("equal", width, height), graph.select(graph.op("less", 0, width), 1, 0), ratio);
  const angle = unfold(
    graph,
    arctangent(graph, tangent),
    graph.op("less", width, height),
    graph.shift("shiftRight", x, 31),
  );
  const areNumbers = graph.op("and", graph.op("equal", x, x), graph.op("equal", y, y));
  return graph.select(areNumbers, copySign(graph, angle, y), NaN);
}

/** The other side of a right triangle whose longest is 1. */
export function otherSide(graph: Graph, side: Node): Node {
  return graph.op("sqrt", graph.op("multiply", graph.op("subtract", 1, side), graph.op("add", 1, side)));
}

/** 2 to a whole power, as two factors, since the whole may be beyond an exponent's range. */
function powersOfTwo(graph: Graph, doublings: Node): Node[] {
  const half = graph.op("add", graph.op("multiply", doublings, 0.5), ROUNDER);
  const rest = graph.op("add", graph.op("subtract", doublings, graph.op("subtract", half, ROUNDER)), ROUNDER);
  return [half, rest].map((rounded) => graph.shift("shiftLeft", graph.op("addInts", rounded, 127), 23));
}

/** The polynomial is a minimax fit up to ±0.35, within 2e-7. */
export function exponential(graph: Graph, power: Node): Node {
  const x = within(graph, power, -105, 89);
  const doublings = graph.op("subtract", graph.op("add", graph.op("multiply", x, Math.LOG2E), ROUNDER), ROUNDER);
  const rest = reduce(graph, x, doublings, 0.693359375, -2.12194440055e-4);
  const fit = polynomial(graph, rest, [0.0082969442, 0.0419202932, 0.1666761114, 0.4999885095, 0.9999996733, 1]);
  return powersOfTwo(graph, doublings).reduce((product, factor) => graph.op("multiply", product, factor), fit);
}

/** In f64, within 1e-11, for a number that is not negative. */
function logarithmOfTwo(graph: Graph, x: Node): Node {
  const isTiny = graph.op("less", x, 2 ** -100);
  const bits = graph.op(
    "subtractInts",
    graph.select(isTiny, graph.op("multiply", x, 2 ** 64), x),
    graph.float(Math.SQRT1_2),
  );
  const exponent = graph.op("subtractInts", graph.shift("shiftRight", bits, 23), graph.op("and", isTiny, 64));
  const mantissa = graph.op(
    "floatToWide",
    graph.op("addInts", graph.op("and", bits, 0x7fffff), graph.float(Math.SQRT1_2)),
  );
  // The series of the inverse hyperbolic tangent.
  const ratio = graph.op("divideWide", graph.op("subtractWide", mantissa, 1), graph.op("addWide", mantissa, 1));
  const terms = [13, 11, 9, 7, 5, 3, 1].map((odd) => (2 * Math.LOG2E) / odd);
  const fraction = graph.op("multiplyWide", ratio, polynomial(graph, graph.op("multiplyWide", ratio, ratio), terms));
  const isUsual = graph.op("and", graph.op("less", 0, x), graph.op("less", x, Infinity));
  const unusual = graph.op("floatToWide", graph.select(graph.op("equal", x, 0), -Infinity, x));
  return graph.select(isUsual, graph.op("addWide", graph.op("intToWide", exponent), fraction), unusual);
}

export function logarithm(graph: Graph, x: Node): Node {
  const result = graph.op("wideToFloat", graph.op("multiplyWide", logarithmOfTwo(graph, x), Math.LN2));
  return graph.select(graph.op("less", x, 0), NaN, result);
}

/** It works in f64, so a power that f32 can hold, such as 10 ** 3, is exact. */
export function anyPower(graph: Graph, base: Node, exponent: Node): Node {
  const size = graph.op("abs", base);
  const exact = graph.op("multiplyWide", logarithmOfTwo(graph, size), graph.op("floatToWide", exponent));
  const rough = graph.op("wideToFloat", exact);
  const doublings = graph.op("subtract", graph.op("add", within(graph, rough, -200, 200), ROUNDER), ROUNDER);
  const isInRange = graph.op("less", graph.op("abs", rough), 200);
  const rest = graph.select(isInRange, graph.op("subtractWide", exact, graph.op("floatToWide", doublings)), 0);
  const terms = [1];
  for (let n = 1; n <= 9; n++) terms.unshift((terms[0] * Math.LN2) / n);
  const scale = (product: Node, factor: Node): Node =>
    graph.op("multiplyWide", product, graph.op("floatToWide", factor));
  const result = graph.op("wideToFloat", powersOfTwo(graph, doublings).reduce(scale, polynomial(graph, rest, terms)));

  const isWhole = (x: Node): Node => graph.op("equal", graph.op("trunc", x), x);
  const isOdd = graph.op("and", isWhole(exponent), graph.op("not", isWhole(graph.op("multiply", exponent, 0.5))));
  const signed = graph.op("or", result, graph.op("and", isOdd, graph.op("and", base, SIGN)));
  const isNegative = graph.op("and", graph.op("less", base, 0), graph.op("less", size, Infinity));
  const hasNone = graph.op(
    "or",
    graph.op("not", graph.op("equal", rough, rough)),
    graph.op("and", isNegative, graph.op("not", isWhole(exponent))),
  );
  return graph.select(graph.op("equal", exponent, 0), 1, graph.select(hasNone, NaN, signed));
}

/** This and `hypotenuse` work in f64, so that they are rounded once and don't overflow on the way. */
export function wholePower(graph: Graph, base: Node, exponent: number): Node {
  const factor = graph.op("floatToWide", base);
  let product = graph.wide(1);
  for (let left = Math.abs(exponent); left > 0; left--) product = graph.op("multiplyWide", product, factor);
  return graph.op("wideToFloat", exponent < 0 ? graph.op("divideWide", 1, product) : product);
}

export function hypotenuse(graph: Graph, a: Node, b: Node): Node {
  const squares = [a, b]
    .map((side) => graph.op("floatToWide", side))
    .map((side) => graph.op("multiplyWide", side, side));
  const length = graph.op("wideToFloat", graph.op("sqrtWide", graph.op("addWide", ...squares)));
  // An infinite side beats a NaN.
  const isEndless = graph.op("or", ...[a, b].map((side) => graph.op("equal", graph.op("abs", side), Infinity)));
  return graph.select(isEndless, Infinity, length);
}

/** It is exact. In f64, one step is if its quotient has at most 28 bits, so a larger one is taken off 28 bits at a time. */
export function remainder(graph: Graph, a: Node, b: Node): Node {
  const [dividend, divisor] = [a, b].map((each) => graph.op("floatToWide", each));
  const step = (rest: Node, unit: Node): Node =>
    graph.op(
      "subtractWide",
      rest,
      graph.op("multiplyWide", graph.op("truncWide", graph.op("divideWide", rest, unit)), unit),
    );
  const size = graph.op("abs", a);
  const limit = graph.op("abs", b);
  const isHuge = graph.op("less", graph.op("multiply", limit, 2 ** 28), size);
  const reduced = graph.region(isHuge, () =>
    [9, 8, 7, 6, 5, 4, 3, 2, 1].reduce(
      (rest, stage) => step(rest, graph.op("multiplyWide", divisor, Number(1n << BigInt(28 * stage)))),
      dividend,
    ),
  );
  const rest = graph.op("wideToFloat", step(graph.select(isHuge, reduced, dividend), divisor));
  return graph.select(graph.op("less", size, limit), a, copySign(graph, rest, a));
}

export function round(graph: Graph, x: Node): Node {
  const up = graph.op("ceil", x);
  return graph.op("subtract", up, graph.select(graph.op("less", x, graph.op("subtract", up, 0.5)), 1, 0));
}

export function sign(graph: Graph, x: Node): Node {
  return graph.select(graph.op("less", 0, graph.op("abs", x)), copySign(graph, 1, x), x);
}

export const xorShift = (graph: Graph, bits: Node, n: number): Node =>
  graph.op("xor", bits, graph.shift("shiftUnsigned", bits, n));

/** The top 24 bits, as a share of 1. */
export function shareOf(graph: Graph, bits: Node): Node {
  return graph.op("multiply", graph.op("intToFloat", graph.shift("shiftUnsigned", bits, 8)), 1 / 16777216);
}

/** A hash in [0, 1), by the finaliser of MurmurHash3. Every NaN hashes as 0 does, as does -0. */
export function noise(graph: Graph, x: Node): Node {
  const bits = graph.op("addInts", graph.op("and", x, graph.op("less", 0, graph.op("abs", x))), 0x9e3779b9);
  const once = graph.op("multiplyInts", xorShift(graph, bits, 16), 0x85ebca6b);
  return shareOf(graph, xorShift(graph, graph.op("multiplyInts", xorShift(graph, once, 13), 0xc2b2ae35), 16));
}
