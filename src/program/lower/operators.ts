// JavaScript's operators, on values. Constants fold in f64, and all else is f32 unless it can be exact.
import type { Node, Operation } from "../../wasm/vector/graph";
import { adviceFor } from "../syntax/advice";
import { anyPower, remainder, wholePower } from "./maths";
import { refuse, type Scalar, type Values } from "./values";

type Fold = (a: number, b: number) => number | boolean;

const FOLDS: Readonly<Record<string, Fold>> = {
  "+": (a, b) => a + b,
  "-": (a, b) => a - b,
  "*": (a, b) => a * b,
  "/": (a, b) => a / b,
  "%": (a, b) => a % b,
  "<": (a, b) => a < b,
  "<=": (a, b) => a <= b,
  "==": (a, b) => a === b,
  "&": (a, b) => a & b,
  "|": (a, b) => a | b,
  "^": (a, b) => a ^ b,
  "<<": (a, b) => a << b,
  ">>": (a, b) => a >> b,
  ">>>": (a, b) => a >>> b,
};

/** For f32, and where there is one, for f64. */
const ARITHMETIC: Readonly<Record<string, readonly Operation[]>> = {
  "+": ["add", "addWide"],
  "-": ["subtract", "subtractWide"],
  "*": ["multiply"],
  "/": ["divide"],
};
const COMPARISONS: Readonly<Record<string, readonly Operation[]>> = {
  "<": ["less", "lessWide"],
  "<=": ["atMost", "atMostWide"],
  "==": ["equal", "equalWide"],
};
const BITWISE: Readonly<Record<string, Operation>> = { "&": "and", "|": "or", "^": "xor" };
const SHIFTS = { "<<": "shiftLeft", ">>": "shiftRight", ">>>": "shiftUnsigned" } as const;

function compareNumbers(values: Values, symbol: string, a: Scalar, b: Scalar): Node {
  const { graph } = values;
  const [narrow, wide] = COMPARISONS[symbol];
  if (a.constant !== undefined && b.constant !== undefined)
    return FOLDS[symbol](a.constant, b.constant) ? graph.all : graph.none;
  if (!values.isExact(a, b)) return graph.op(narrow, values.toFloat(a), values.toFloat(b));
  const { form } = values.isExact(a) ? a : b;
  const [left, right] = [values.asInts(a, form), values.asInts(b, form)];
  if (!left || !right) return graph.op(wide, values.toWide(a), values.toWide(b));
  const less = form === "i32" ? "lessInts" : "lessUnsigned";
  if (symbol === "==") return graph.op("equalInts", left, right);
  return symbol === "<" ? graph.op(less, left, right) : graph.op("not", graph.op(less, right, left));
}

function areEqual(values: Values, a: Scalar, b: Scalar, isStrict: boolean): Node {
  const { graph } = values;
  const { none } = graph;
  const [first = none, second = none] = [a.isBoolean, b.isBoolean];
  const areAlike = !isStrict || first === second ? graph.all : graph.select(first, second, graph.op("not", second));
  const areUndefined = graph.op("and", a.isUndefined ?? none, b.isUndefined ?? none);
  // It equals no number, which is worth knowing now: a lowered default parameter asks.
  const hasUndefined = a.isUndefined === graph.all || b.isUndefined === graph.all;
  return graph.op(
    "or",
    areUndefined,
    graph.op("and", areAlike, hasUndefined ? none : compareNumbers(values, "==", a, b)),
  );
}

function shift(values: Values, symbol: keyof typeof SHIFTS, bits: Node, count: Scalar): Node {
  const { graph } = values;
  if (count.constant !== undefined) return graph.shift(SHIFTS[symbol], bits, count.constant & 31);
  // WebAssembly shifts every lane alike, so each bit of the count is a step of its own.
  const counts = values.toBits(count);
  const has = (step: number): Node => graph.op("equalInts", graph.op("and", counts, step), step);
  return [1, 2, 4, 8, 16].reduce(
    (value, step) => graph.select(has(step), graph.shift(SHIFTS[symbol], value, step), value),
    bits,
  );
}

export const isBitwise = (symbol: string): boolean => symbol in BITWISE || symbol in SHIFTS;

export function applyBinary(values: Values, symbol: string, a: Scalar, b: Scalar): Scalar {
  const { graph } = values;
  if (symbol === ">" || symbol === ">=") return applyBinary(values, symbol.replace(">", "<"), b, a);
  if (symbol === "<" || symbol === "<=") return values.boolean(compareNumbers(values, symbol, a, b));
  if (/^[=!]==?$/.test(symbol)) {
    const equal = areEqual(values, a, b, symbol.length === 3);
    return values.boolean(symbol[0] === "!" ? graph.op("not", equal) : equal);
  }
  if (symbol === "**") return power(values, a, b);
  if (!(symbol in FOLDS)) refuse(adviceFor(symbol));
  const isBits = isBitwise(symbol) ? graph.all : undefined;
  if (a.constant !== undefined && b.constant !== undefined)
    return { ...values.number(FOLDS[symbol](a.constant, b.constant) as number), isBits };
  if (isBits) {
    const bits = values.toBits(a);
    const node =
      symbol in BITWISE ? graph.op(BITWISE[symbol], bits, values.toBits(b)) : shift(values, symbol as "<<", bits, b);
    return { form: symbol === ">>>" ? "u32" : "i32", node, isBits };
  }
  if (symbol === "%") return values.float(remainder(graph, values.toFloat(a), values.toFloat(b)));
  const [narrow, wide] = ARITHMETIC[symbol];
  if (wide && values.isExact(a, b)) return { form: "wide", node: graph.op(wide, values.toWide(a), values.toWide(b)) };
  return values.float(graph.op(narrow, values.toFloat(a), values.toFloat(b)));
}

export function applyUnary(values: Values, symbol: string, a: Scalar): Scalar {
  const { graph } = values;
  if (symbol === "!") return values.boolean(graph.op("not", values.toMask(a)));
  if (a.constant !== undefined) return values.number(symbol === "-" ? -a.constant : a.constant);
  if (symbol === "+" && a.form === "mask") return values.float(values.toFloat(a));
  if (symbol === "+") return { form: a.form, node: a.node, whole: a.whole, int: a.int, isBits: a.isBits };
  if (values.isExact(a)) return { form: "wide", node: graph.op("multiplyWide", values.toWide(a), -1) };
  return values.float(graph.op("negate", values.toFloat(a)));
}

const MOST_MULTIPLIED = 16;

export function power(values: Values, base: Scalar, exponent: Scalar): Scalar {
  const { graph } = values;
  const n = exponent.constant ?? NaN;
  if (base.constant !== undefined && Number.isInteger(n) && Math.abs(n) <= 1100) {
    // Engines differ in the last bit of `**`, and not of a product.
    let product = 1;
    for (let left = Math.abs(n); left > 0; left--) product *= base.constant;
    return values.number(n < 0 ? 1 / product : product);
  }
  const a = values.toFloat(base);
  if (n === 2) return values.float(graph.op("multiply", a, a));
  if (Number.isInteger(n) && Math.abs(n) <= MOST_MULTIPLIED) return values.float(wholePower(graph, a, n));
  return values.float(anyPower(graph, a, values.toFloat(exponent)));
}
