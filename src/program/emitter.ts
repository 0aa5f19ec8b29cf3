// Collects instructions on values that have no place yet, and then gives each value its operand number.
import {
  INSTRUCTION_WORDS,
  MAX_INSTRUCTIONS,
  MAX_SCALARS,
  MAX_VECTORS,
  OP_ADD,
  OP_ADD_WHERE,
  OP_DIVIDE,
  OP_FLAG,
  OP_MULTIPLY,
  OP_MULTIPLY_ADD,
  OP_NEGATE,
  OP_SELECT,
  OP_SKIP,
  OP_SUBTRACT,
  OP_SUBTRACT_WHERE,
} from "../../assembly/abi/instructions";

/** An input is a uniform or a constant, and a scalar is worked out from those. A linked array is another pool's. */
type Home = "input" | "scalar" | "register" | "column" | "linked";
const HOMES: readonly Home[] = ["input", "scalar", "register", "column", "linked"];

export interface Value {
  readonly home: Home;
  readonly isMask?: boolean;
  readonly constant?: number;
  /** Whether only the expression that made it uses it. */
  isTemporary?: boolean;
}

interface Instruction {
  readonly op: number;
  /** A number is a flag, or where a skip goes. */
  target: Value | number;
  readonly operands: readonly Value[];
}

export interface Code {
  readonly words: Uint16Array;
  readonly prelude: number;
  /** The values of each home, in the order of their numbers. Registers are shared, so there is only their count. */
  readonly values: Readonly<Record<Home, readonly Value[]>>;
  readonly registers: number;
}

/** The module works out the other operations on constants, so that they have its bits. */
function fold(op: number, [a, b]: readonly number[]): number | undefined {
  if (op === OP_ADD) return a + b;
  if (op === OP_SUBTRACT) return a - b;
  if (op === OP_MULTIPLY) return a * b;
  if (op === OP_DIVIDE) return a / b;
  return op === OP_NEGATE ? -a : undefined;
}

const isUniform = ({ home }: Value): boolean => home === "input" || home === "scalar";

export class Emitter {
  /** The mask of the elements that the program is running for. */
  readonly live: Value = { home: "register", isMask: true };
  private readonly prelude: Instruction[] = [];
  private readonly body: Instruction[] = [];
  private readonly constants = new Map<number | string, Value>();

  /** `tooLarge` throws. */
  constructor(private readonly tooLarge: (limit: string) => never) {}

  constant(value: number): Value {
    const constant = Math.fround(value);
    const key = Object.is(constant, -0) ? "-0" : constant;
    if (!this.constants.has(key)) this.constants.set(key, { home: "input", constant });
    return this.constants.get(key) as Value;
  }

  /** An operation with no effect. It goes in the prelude if it is the same for every element. */
  compute(op: number, operands: readonly Value[], isMask = false): Value {
    const constants = operands.flatMap(({ constant }) => constant ?? []);
    const folded = constants.length === operands.length ? fold(op, constants) : undefined;
    if (folded !== undefined) return this.constant(folded);
    if (op <= OP_SELECT && operands.every(isUniform)) {
      const target: Value = { home: "scalar", isMask };
      this.add(this.prelude, { op, target, operands });
      return target;
    }
    for (let i = 0; op === OP_ADD && i < 2; i++) {
      const factors = this.undo(operands[i], OP_MULTIPLY);
      if (factors) return this.compute(OP_MULTIPLY_ADD, [...factors, operands[1 - i]]);
    }
    return this.toRegister(op, operands, isMask);
  }

  /** Takes back the last instruction if it is `op`, made `value` for one use, and `accepts`. Returns its operands. */
  private undo(value: Value, op: number, accepts = (_: readonly Value[]) => true): readonly Value[] | undefined {
    const last = this.body[this.body.length - 1];
    if (!(value.isTemporary && last?.target === value && last.op === op && accepts(last.operands))) return undefined;
    this.body.pop();
    return last.operands;
  }

  /** Writes a register or an f32 column where `mask` is set. `x += a * b` and its like are one instruction. */
  store(target: Value, mask: Value, value: Value): void {
    const one = this.constant(1);
    const fused = this.undo(value, OP_MULTIPLY_ADD, ([, , addend]) => addend === target);
    const sum = fused ?? this.undo(value, OP_ADD, ([first]) => first === target);
    const difference = sum ? undefined : this.undo(value, OP_SUBTRACT, ([first]) => first === target);
    if (sum) this.write(OP_ADD_WHERE, target, [mask, ...(fused ? fused.slice(0, 2) : [sum[1], one])]);
    else if (difference)
      this.write(OP_SUBTRACT_WHERE, target, [mask, ...(this.undo(difference[1], OP_MULTIPLY) ?? [difference[1], one])]);
    else this.write(OP_SELECT, target, [mask, value, target]);
  }

  toRegister(op: number, operands: readonly Value[], isMask = false): Value {
    const target: Value = { home: "register", isMask, isTemporary: true };
    this.write(op, target, operands);
    return target;
  }

  write(op: number, target: Value | number, operands: readonly Value[]): void {
    this.add(this.body, { op, target, operands });
  }

  private add(list: Instruction[], instruction: Instruction): void {
    if (this.prelude.length + this.body.length >= MAX_INSTRUCTIONS) this.tooLarge(`${MAX_INSTRUCTIONS} operations`);
    list.push(instruction);
  }

  /** What `emit` adds is skipped for a block in which no lane of `mask` is set. */
  skippable(mask: Value, emit: () => void): void {
    const position = this.body.length;
    this.write(OP_SKIP, 0, [mask]);
    emit();
    this.body[position].target = this.body.length;
  }

  /** A register is free again after its last use. There are no loops, so that is its last mention. */
  private allocateRegisters(): Map<Value, number> {
    const mentions = ({ target, operands }: Instruction): Value[] =>
      [...operands, target].filter(
        (each): each is Value => typeof each === "object" && each.home === "register" && each !== this.live,
      );
    const lastUse = new Map(
      this.body.flatMap((instruction) => mentions(instruction).map((value) => [value, instruction] as const)),
    );
    const numbers = new Map([[this.live, 0]]);
    const free: number[] = [];
    let count = 1;
    for (const instruction of this.body) {
      // Operands come first, so the target can take the place of one.
      for (const value of new Set(mentions(instruction))) {
        if (!numbers.has(value)) numbers.set(value, free.pop() ?? count++);
        if (lastUse.get(value) === instruction) free.push(numbers.get(value) as number);
      }
    }
    return numbers;
  }

  /** `uniforms` are the first inputs, whether or not they are used. */
  finish(uniforms: readonly Value[]): Code {
    const instructions = [...this.prelude, ...this.body];
    const mentioned = instructions.flatMap(({ target, operands }) =>
      typeof target === "object" ? [target, ...operands] : operands,
    );
    const all = [...new Set([...uniforms, ...mentioned])];
    const values = Object.fromEntries(
      HOMES.map((home) => [home, all.filter((value) => value.home === home)]),
    ) as Record<Home, Value[]>;
    const registerOf = this.allocateRegisters();
    const registers = Math.max(...registerOf.values()) + 1;
    const scalars = [...values.input, ...values.scalar];
    if (scalars.length > MAX_SCALARS) this.tooLarge(`${MAX_SCALARS} constants, uniforms and results of those`);
    // A handle column takes the room of two.
    if (registers + 2 * values.column.length + values.linked.length > MAX_VECTORS)
      this.tooLarge(`${MAX_VECTORS} values at once, a column counting as two`);

    const numbers = new Map(scalars.map((value, i) => [value, i]));
    for (const [value, register] of registerOf) numbers.set(value, scalars.length + register);
    for (const [i, value] of [...values.column, ...values.linked].entries())
      numbers.set(value, scalars.length + registers + i);
    const words = new Uint16Array(instructions.length * INSTRUCTION_WORDS);
    for (const [i, { op, target, operands }] of instructions.entries()) {
      const first =
        typeof target === "object" ? numbers.get(target) : op === OP_FLAG ? target : target + this.prelude.length;
      words.set([op, first, ...operands.map((value) => numbers.get(value))] as number[], i * INSTRUCTION_WORDS);
    }
    return { words, prelude: this.prelude.length, values, registers };
  }
}
