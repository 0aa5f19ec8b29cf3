// Operators and functions, as instructions.
import * as op from "../../assembly/abi/instructions";
import type { Emitter, Value } from "./emitter";

export function asNumber(emitter: Emitter, value: Value): Value {
  return value.isMask ? emitter.compute(op.OP_SELECT, [value, emitter.constant(1), emitter.constant(0)]) : value;
}

/** 0 and NaN are false. */
export function asMask(emitter: Emitter, value: Value): Value {
  return value.isMask
    ? value
    : emitter.compute(op.OP_LESS, [emitter.constant(0), emitter.compute(op.OP_ABS, [value])], true);
}

function not(emitter: Emitter, mask: Value): Value {
  const zero = emitter.constant(0);
  return emitter.compute(op.OP_AND_NOT, [emitter.compute(op.OP_EQUAL, [zero, zero], true), mask], true);
}

const ARITHMETIC: Readonly<Record<string, number>> = {
  "+": op.OP_ADD,
  "-": op.OP_SUBTRACT,
  "*": op.OP_MULTIPLY,
  "/": op.OP_DIVIDE,
  "%": op.OP_REMAINDER,
};

export function applyOperator(emitter: Emitter, symbol: string, operands: readonly Value[]): Value {
  if (symbol === "!") return not(emitter, asMask(emitter, operands[0]));
  if (symbol === "&&" || symbol === "||") {
    return emitter.compute(
      symbol === "&&" ? op.OP_AND : op.OP_OR,
      operands.map((each) => asMask(emitter, each)),
      true,
    );
  }
  if (symbol === "?")
    return emitter.compute(
      op.OP_SELECT,
      operands.map((each, i) => (i ? asNumber : asMask)(emitter, each)),
    );
  const [a, b] = operands.map((each) => asNumber(emitter, each));
  if (!b) return symbol === "-" ? emitter.compute(op.OP_NEGATE, [a]) : a;
  if (symbol === "**")
    return b.constant === 2 ? emitter.compute(op.OP_MULTIPLY, [a, a]) : emitter.compute(op.OP_POWER, [a, b]);
  if (symbol in ARITHMETIC) return emitter.compute(ARITHMETIC[symbol], [a, b]);
  if (symbol[0] === "<" || symbol[0] === ">") {
    return emitter.compute(symbol[1] ? op.OP_AT_MOST : op.OP_LESS, symbol[0] === "<" ? [a, b] : [b, a], true);
  }
  const equal = emitter.compute(op.OP_EQUAL, [a, b], true);
  return symbol[0] === "!" ? not(emitter, equal) : equal;
}

interface BuiltIn {
  /** 0 stands for two or more. */
  readonly arity: number;
  readonly isInMath: boolean;
  apply(emitter: Emitter, operands: readonly Value[]): Value;
}

export function functions(): ReadonlyMap<string, BuiltIn> {
  const direct = (code: number, arity = 1, isInMath = true): BuiltIn => ({
    arity,
    isInMath,
    apply: (emitter, operands) => emitter.compute(code, operands),
  });
  const chained = (code: number): BuiltIn => ({
    arity: 0,
    isInMath: true,
    apply: (emitter, operands) => operands.reduce((a, b) => emitter.compute(code, [a, b])),
  });
  const ours = (apply: BuiltIn["apply"]): BuiltIn => ({ arity: 3, isInMath: false, apply });
  return new Map(
    Object.entries({
      sin: direct(op.OP_SIN),
      cos: direct(op.OP_COS),
      atan2: direct(op.OP_ATAN2, 2),
      exp: direct(op.OP_EXP),
      sqrt: direct(op.OP_SQRT),
      abs: direct(op.OP_ABS),
      floor: direct(op.OP_FLOOR),
      ceil: direct(op.OP_CEIL),
      trunc: direct(op.OP_TRUNC),
      sign: direct(op.OP_SIGN),
      hypot: chained(op.OP_HYPOT),
      min: chained(op.OP_MIN),
      max: chained(op.OP_MAX),
      noise: direct(op.OP_NOISE, 1, false),
      clamp: ours((emitter, [value, low, high]) =>
        emitter.compute(op.OP_MIN, [emitter.compute(op.OP_MAX, [value, low]), high]),
      ),
      mix: ours((emitter, [a, b, share]) =>
        emitter.compute(op.OP_ADD, [
          a,
          emitter.compute(op.OP_MULTIPLY, [emitter.compute(op.OP_SUBTRACT, [b, a]), share]),
        ]),
      ),
    }),
  );
}
