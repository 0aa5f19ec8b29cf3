// How compiled code reads and assigns a field: one type for each, `undefined` as a pattern of bits, and no bits lost.
import { OP_INPUT } from "../../assembly/abi/instructions";
import { applyBinary, isBitwise } from "../program/lower/operators";
import type { Routine } from "../program/lower/routine";
import { refuse, type Scalar } from "../program/lower/values";
import type { Node } from "../wasm/vector/graph";
import { Argument } from "./argument";
import { type Field, isTooFine, UNSET } from "./fields";

/** These never give the bits of `UNSET`, whatever they take. */
const ARITHMETIC: readonly unknown[] = ["add", "subtract", "multiply", "divide", "intToFloat", "wideToFloat", OP_INPUT];
const COMPARISONS = /^(equal|less(?!er)|atMost)/;

/** The nodes that `inputsOf` leads to from one, itself included. It is a loop, since a long method makes a deep graph. */
function reachedFrom(start: Node, inputsOf: (node: Node) => readonly Node[], known?: Set<Node>): Node[] {
  const nodes = new Set([start]);
  for (const node of nodes) if (!known?.has(node)) for (const input of inputsOf(node)) nodes.add(input);
  return [...nodes];
}

export class FieldAccess {
  /** The input that says whether each field is a boolean. */
  readonly flags = new Map<Field, Node>();
  readonly byFlag = new Map<Node, Argument | Field>();
  private readonly byValue = new Map<Node, Field>();
  /** Nodes whose value is known to come from no field. */
  private readonly cleared = new Set<Node>();

  constructor(private readonly routine: Routine) {}

  read(field: Field): Scalar {
    const { graph } = this.routine;
    const value = this.routine.read(field);
    const isBoolean = this.flags.get(field) ?? graph.input();
    this.flags.set(field, isBoolean);
    this.byFlag.set(isBoolean, field);
    if (value.node.bits === undefined) this.byValue.set(value.node, field);
    this.cleared.delete(value.node);
    const isUndefined = graph.op("equalInts", value.node, UNSET);
    this.byFlag.set(isUndefined, field);
    return { ...value, isBoolean, isUndefined };
  }

  write(field: Field, value: Scalar): void {
    const { graph, values } = this.routine;
    const { constant, isBits = graph.none, isUndefined = graph.none } = value;
    const losesBits =
      constant === undefined ? isBits !== graph.none : value.whole && (isBits !== graph.none || isTooFine(constant));
    if (losesBits)
      refuse(
        `This may need more than the 24 bits that ${field.path} would have in a column. Use a field for each part.`,
      );
    this.checkDefined(field, isUndefined);
    this.checkType(field, value.isBoolean ?? graph.none);
    const number = values.toFloat(value);
    const quiet = ARITHMETIC.includes(number.op)
      ? number
      : graph.select(graph.op("equalInts", number, UNSET), NaN, number);
    this.routine.write(field, values.float(graph.select(isUndefined, graph.int(UNSET), quiet)));
  }

  /** The flags that a choice between flags may give. One that depends on a comparison has none. */
  private choicesOf({ op, inputs: [a, b, mask] }: Node): Node[] {
    const { none, all } = this.routine.graph;
    if (op === "select") return [a, b === mask ? none : b];
    return op === "and" ? [none, b] : op === "or" ? [all, b] : [];
  }

  private leavesOf(flag: Node): Node[] {
    return reachedFrom(flag, (node) => this.choicesOf(node)).filter((node) => this.choicesOf(node).length === 0);
  }

  /** Only a field that is unset can make another so. Then an object whose fields are all set stays that way. */
  private checkDefined(field: Field, isUndefined: Node): void {
    for (const flag of this.leavesOf(isUndefined)) {
      const source = this.byFlag.get(flag);
      if (source instanceof Argument) source.isRequired = true;
      else if (!source && flag !== this.routine.graph.none)
        refuse(`This may make ${field.path} undefined, which a column can't be given. Give it a number.`);
    }
  }

  private checkType(field: Field, isBoolean: Node): void {
    const { none, all } = this.routine.graph;
    for (const flag of this.leavesOf(isBoolean)) {
      const source = this.byFlag.get(flag);
      if (source instanceof Argument) source.fields.includes(field) || source.fields.push(field);
      else if (!(source ? field.join(source) : (flag === none || flag === all) && field.learn(flag === all)))
        refuse(`${field.path} would be a number at some times and a boolean at others. Keep it to one, with + or !!.`);
    }
  }

  operate(symbol: string, a: Scalar, b: Scalar): Scalar {
    const result = applyBinary(this.routine.values, symbol, a, b);
    if (!isBitwise(symbol)) return result;
    // Dropping a fraction leaves a number that f32 can hold.
    if (b.constant === 0 && symbol !== ">>>") return { ...result, isBits: undefined };
    for (const { node } of symbol in { "&": 0, "|": 0, "^": 0 } ? [a, b] : [a]) this.checkNotOfField(node);
    const isSmall = symbol === "&" && [a, b].some(({ constant = -1 }) => constant >= 0 && constant < 2 ** 24);
    return isSmall ? { ...result, isBits: undefined } : result;
  }

  private checkNotOfField(start: Node): void {
    const nodes = reachedFrom(start, ({ op, inputs }) => (COMPARISONS.test(`${op}`) ? [] : inputs), this.cleared);
    for (const node of nodes) {
      const field = this.byValue.get(node);
      if (field)
        refuse(
          `A bit operator needs 32 bits, and ${field.path} would have 24 in a column. Use booleans, or % and Math.floor.`,
        );
    }
    for (const node of nodes) this.cleared.add(node);
  }
}
