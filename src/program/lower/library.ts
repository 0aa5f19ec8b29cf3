// `Math`, and the tools that are plain functions of numbers.
import type { Graph, Node } from "../../wasm/vector/graph";
import { describeUnknown } from "../syntax/advice";
import { angleOf, exponential, hypotenuse, logarithm, noise, otherSide, round, sign, sine } from "./maths";
import { power } from "./operators";
import { refuse, type StaticObject, type Value, type Values } from "./values";

interface Row {
  /** How many arguments it takes. One of 2 that `chains` takes more, in pairs. */
  readonly arity: number;
  readonly chains?: boolean;
  /** Only where every engine gives the same f64. */
  readonly fold?: (...numbers: number[]) => number;
  lower(graph: Graph, ...inputs: Node[]): Node;
}

function functionOf(values: Values, name: string, { arity, chains, fold, lower }: Row): StaticObject {
  const { graph } = values;
  return callable(name, chains ? [arity, Infinity] : [arity, arity], (given) => {
    const scalars = given.map((each) => values.scalar(each));
    const constants = scalars.flatMap(({ constant }) => constant ?? []);
    if (fold && constants.length === scalars.length)
      return values.number(chains ? constants.reduce((a, b) => fold(a, b)) : fold(...constants));
    const inputs = scalars.map((each) => values.toFloat(each));
    return values.float(chains ? inputs.reduce((a, b) => lower(graph, a, b)) : lower(graph, ...inputs));
  });
}

export function callable(
  name: string,
  [least, most]: readonly number[],
  call: (values: readonly Value[]) => Value,
): StaticObject {
  return {
    misuse: `${name} is a function. Call it, as in ${name}(${least ? "x" : ""}).`,
    call(values) {
      if (values.length >= least && values.length <= most) return call(values);
      const count = least === most ? least : most === Infinity ? `${least} or more` : `at most ${most}`;
      refuse(`${name} takes ${count} argument${most === 1 ? "" : "s"}, but has ${values.length}.`);
    },
  };
}

/** An object whose members are found by name. */
export function namespace(what: string, misuse: string, members: ReadonlyMap<string, Value>): StaticObject {
  return { misuse, get: (name) => members.get(name) ?? refuse(describeUnknown(what, name, [...members.keys()])) };
}

function membersOf(values: Values, rows: Readonly<Record<string, Row>>): [string, Value][] {
  return Object.entries(rows).map(([name, row]) => [name, functionOf(values, name, row)]);
}

export function mathMembers(values: Values, random: StaticObject): Map<string, Value> {
  const direct = (op: "abs" | "floor" | "ceil" | "trunc" | "sqrt"): Row => ({
    arity: 1,
    fold: Math[op],
    lower: (graph, x) => graph.op(op, x),
  });
  const paired = (op: "min" | "max"): Row => ({
    arity: 2,
    chains: true,
    fold: Math[op],
    lower: (graph, a, b) => graph.op(op, a, b),
  });
  const functions = membersOf(values, {
    abs: direct("abs"),
    floor: direct("floor"),
    ceil: direct("ceil"),
    trunc: direct("trunc"),
    sqrt: direct("sqrt"),
    min: paired("min"),
    max: paired("max"),
    round: { arity: 1, fold: Math.round, lower: round },
    sign: { arity: 1, fold: Math.sign, lower: sign },
    hypot: { arity: 2, chains: true, lower: hypotenuse },
    exp: { arity: 1, lower: exponential },
    log: { arity: 1, lower: logarithm },
    sin: { arity: 1, lower: (graph, x) => sine(graph, x) },
    cos: { arity: 1, lower: (graph, x) => sine(graph, x, true) },
    tan: { arity: 1, lower: (graph, x) => graph.op("divide", sine(graph, x), sine(graph, x, true)) },
    asin: { arity: 1, lower: (graph, x) => angleOf(graph, x, otherSide(graph, x)) },
    acos: { arity: 1, lower: (graph, x) => angleOf(graph, otherSide(graph, x), x) },
    atan: { arity: 1, lower: (graph, x) => angleOf(graph, x, graph.float(1)) },
    atan2: { arity: 2, lower: angleOf },
  });
  const constants = ["PI", "E", "LN2", "LN10", "LOG2E", "LOG10E", "SQRT2", "SQRT1_2"] as const;
  return new Map([
    ...functions,
    ["pow", callable("pow", [2, 2], ([a, b]) => power(values, values.scalar(a), values.scalar(b)))],
    ["random", random],
    ...constants.map((name): [string, Value] => [name, values.number(Math[name])]),
  ]);
}

export function plainTools(values: Values): [string, Value][] {
  return membersOf(values, {
    noise: { arity: 1, lower: noise },
    clamp: { arity: 3, lower: (graph, x, low, high) => graph.op("min", graph.op("max", x, low), high) },
    mix: {
      arity: 3,
      lower: (graph, a, b, share) => graph.op("add", a, graph.op("multiply", graph.op("subtract", b, a), share)),
    },
  });
}

export const mathOf = (members: ReadonlyMap<string, Value>): StaticObject =>
  namespace("member of Math called", "This is Math. Use one of its functions.", members);
