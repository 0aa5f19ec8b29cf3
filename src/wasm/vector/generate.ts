// The compiling back end: a schedule as one loop of SIMD, whose values stay in registers.
//
//   run(frame, list, count, output)      `count` is above 0. It returns the end of the records that it wrote, if any.
//
// One group is a single chain of dependent operations, so each turn takes several, step by step.
import { TYPE_F64, TYPE_I8, TYPE_I16, TYPE_U8, TYPE_U16, TYPE_U32 } from "../../../assembly/abi/constants";
import {
  OP_ENTRY,
  OP_GATHER,
  OP_INPUT,
  OP_LANE_BITS,
  OP_LOAD,
  OP_PAYLOAD,
  OP_SIGNAL,
  OP_STORE,
} from "../../../assembly/abi/instructions";
import { OPERATIONS } from "../../../assembly/abi/operations";
import { Code, encodeModule, NO_RESULT, Opcode, Simd } from "./encode";
import type { Node, Operation } from "./graph";
import { isSkip, type Schedule, type Skip } from "./schedule";

// Its parameters, and then its other i32 locals: the place in the list, a group's entry, and each group's offset.
const [FRAME, LIST, COUNT, OUTPUT, AT, ENTRY, OFFSETS] = [0, 1, 2, 3, 4, 5, 6];

const LOADS: Readonly<Record<number, number>> = {
  [TYPE_I16]: Simd.loadI16,
  [TYPE_U16]: Simd.loadU16,
  [TYPE_I8]: Simd.loadI8,
  [TYPE_U8]: Simd.loadU8,
};

const shiftOf = (type: number): number => (type === TYPE_F64 ? 3 : type <= TYPE_U32 ? 2 : type <= TYPE_U16 ? 1 : 0);

class Generator {
  private readonly code = new Code();
  /** The local that holds each address of the frame. */
  private readonly addresses = new Map<number, number>();
  /** The first vector local, which stays 0. The registers follow it. */
  private readonly zero: number;

  constructor(
    private readonly schedule: Schedule,
    private readonly groups: number,
  ) {
    for (const step of [...schedule.prelude, ...schedule.body]) {
      const hasArray = step.op === OP_LOAD || step.op === OP_STORE || step.op === OP_GATHER;
      if (hasArray && !this.addresses.has(step.n)) this.addresses.set(step.n, OFFSETS + groups + this.addresses.size);
    }
    this.zero = OFFSETS + groups + this.addresses.size;
  }

  /** A wide value has a second half, in the next local. The prelude's values serve every group. */
  private local(node: Node, group: number): number {
    const register = this.schedule.registerOf[node.id];
    return this.zero + 1 + 2 * (register * this.groups + (register < this.schedule.prelude.length ? 0 : group));
  }

  generate(): Uint8Array<ArrayBuffer> {
    const { code, groups, schedule } = this;
    for (const [word, local] of this.addresses)
      code
        .get(FRAME)
        .put(Opcode.load, 2, 4 * word)
        .set(local);
    for (const node of schedule.prelude) this.node(node, 0);
    code.put(Opcode.loop, NO_RESULT);
    for (let group = 0; group < groups; group++)
      this.entry(group)
        .with(Opcode.and, -16)
        .set(OFFSETS + group);
    this.steps(0, schedule.body.length);
    code
      .get(LIST)
      .with(Opcode.add, 4 * groups)
      .set(LIST);
    code.get(AT).with(Opcode.add, groups).put(Opcode.tee, AT).get(COUNT).put(Opcode.less).put(Opcode.branchIf, 0);
    code.put(Opcode.end).get(OUTPUT).put(Opcode.end);
    return encodeModule(this.zero - AT, 1 + 2 * groups * schedule.registers, code);
  }

  private entry(group: number): Code {
    return this.code.get(LIST).put(Opcode.load, 2, 4 * group);
  }

  private steps(start: number, end: number): void {
    for (let at = start; at < end; at++) {
      const step = this.schedule.body[at];
      if (isSkip(step)) {
        this.skippable(step, at + 1);
        at += step.length + step.merges;
        continue;
      }
      // A group that only fills up the last turn repeats a real one, which must be stored after it.
      for (let i = 0; i < this.groups; i++) this.node(step, step.op === OP_STORE ? this.groups - 1 - i : i);
    }
  }

  private skippable({ inputs: [mask], length, merges }: Skip, start: number): void {
    const { code, groups } = this;
    const end = start + length + merges;
    code.get(this.local(mask, 0));
    for (let group = 1; group < groups; group++) code.get(this.local(mask, group)).simd(Simd.or);
    code.simd(Simd.bitmask).put(Opcode.if, NO_RESULT);
    this.steps(start, end);
    // Without a value on this side too, a result would have to be kept from the last turn.
    code.put(Opcode.else);
    for (const step of this.schedule.body.slice(start, start + length)) {
      if (isSkip(step) || this.schedule.lastUse[step.id] < end) continue;
      for (let group = 0; group < groups; group++)
        for (let half = 0; half <= +step.isWide; half++) code.get(this.zero).set(this.local(step, group) + half);
    }
    for (const merge of this.schedule.body.slice(start + length, end) as Node[])
      for (let group = 0; group < groups; group++)
        code.get(this.local(merge.inputs[1], group)).set(this.local(merge, group));
    code.put(Opcode.end);
  }

  /** The address of a group's values in a column. */
  private address({ n, type }: Node, group: number): Code {
    const shift = shiftOf(type) - 2;
    this.code.get(OFFSETS + group);
    if (shift) this.code.with(shift > 0 ? Opcode.shiftLeft : Opcode.shiftRight, Math.abs(shift));
    return this.code.get(this.addresses.get(n) as number).put(Opcode.add);
  }

  private node(node: Node, group: number): void {
    const { code } = this;
    const { op, n, type, isWide } = node;
    const to = this.local(node, group);
    const inputs = node.inputs.map((input) => this.local(input, group));
    const [a] = inputs;
    if (typeof op === "string") {
      this.operation(op, n, inputs, to);
    } else if (op === OP_INPUT) {
      code
        .get(FRAME)
        .simd(isWide ? Simd.splat64 : Simd.splat32, 0, 4 * n)
        .set(to);
      if (isWide) code.get(to).set(to + 1);
    } else if (op === OP_ENTRY) {
      code
        .get(LIST)
        .simd(Simd.splat32, 0, 4 * group)
        .set(to);
    } else if (op === OP_LANE_BITS) {
      code.simd(Simd.constant, ...[1, 2, 4, 8].flatMap((bit) => [bit, 0, 0, 0])).set(to);
    } else if (op === OP_LOAD) {
      this.address(node, group).simd(LOADS[type] ?? Simd.load, 0, 0);
      if (shiftOf(type) === 0) code.simd(Simd.extendI16);
      code.set(to);
      if (isWide)
        this.address(node, group)
          .simd(Simd.load, 0, 16)
          .set(to + 1);
    } else if (op === OP_STORE) {
      this.store(this.address(node, group), a, shiftOf(type));
    } else if (op === OP_GATHER) {
      for (let lane = 0; lane < 4; lane++) {
        code
          .get(a)
          .simd(Simd.extractLane, lane)
          .get(this.addresses.get(n) as number)
          .put(Opcode.add);
        (lane ? code.get(to).simd(Simd.loadLane, 0, 0, lane) : code.simd(Simd.loadFirstLane, 0, 0)).set(to);
      }
    } else if (op === OP_SIGNAL) {
      code
        .get(OUTPUT)
        .get(AT)
        .put(Opcode.add)
        .get(a)
        .simd(Simd.bitmask)
        .put(Opcode.store8, 0, n + group);
    } else if (op === OP_PAYLOAD) {
      for (let half = 0; half < 2; half++)
        code
          .get(AT)
          .with(Opcode.shiftLeft, 5)
          .get(OUTPUT)
          .put(Opcode.add)
          .get(a + half)
          .simd(Simd.store, 0, n + 32 * group + 16 * half);
    } else {
      this.records(inputs, group);
    }
  }

  private operation(op: Operation, n: number, inputs: readonly number[], to: number): void {
    const { code } = this;
    const [shape, opcode, lane] = OPERATIONS[op];
    const takesWide = /^[dl]/.test(shape);
    const givesWide = /[dl]$/.test(shape);
    for (let half = 0; half <= +(takesWide || givesWide); half++) {
      for (const input of inputs) {
        code.get(takesWide ? input + half : input);
        if (half && !takesWide) code.get(input).shuffle(2, 3, 2, 3);
      }
      if (/\bn\b/.test(lane)) code.constant(n);
      code.simd(opcode);
      if (givesWide) code.set(to + half);
    }
    if (givesWide) return;
    if (takesWide) code.shuffle(...(shape.endsWith("m") ? [0, 2, 4, 6] : [0, 1, 4, 5]));
    code.set(to);
  }

  private store(code: Code, value: number, shift: number): void {
    code.get(value);
    if (shift === 2) {
      code.simd(Simd.store, 0, 0);
      return;
    }
    const lowBytes = Array.from({ length: 16 }, (_, i) => (((i >> shift) << 2) + (i & shift)) & 15);
    code
      .get(value)
      .simd(Simd.shuffle, ...lowBytes)
      .simd(shift ? Simd.store64 : Simd.store32, 0, 0, 0);
  }

  /** Transposes four attributes at a time. A slot that is not selected is written too, and then overwritten. */
  private records(attributes: readonly number[], group: number): void {
    const { code, zero } = this;
    const quads = Array.from({ length: Math.ceil(attributes.length / 4) }, (_, i) =>
      attributes.slice(4 * i, 4 * i + 4),
    );
    this.entry(group).set(ENTRY);
    for (let lane = 0; lane < 4; lane++) {
      // The engine finds that two lanes share their first shuffles.
      const pair = lane < 2 ? [0, 4, 1, 5] : [2, 6, 3, 7];
      for (const [i, [a, b = zero, c, d = zero]] of quads.entries()) {
        code
          .get(OUTPUT)
          .get(a)
          .get(b)
          .shuffle(...pair);
        if (c === undefined) {
          code.simd(Simd.store64, 0, 16 * i, lane & 1);
          continue;
        }
        code
          .get(c)
          .get(d)
          .shuffle(...pair)
          .shuffle(...(lane & 1 ? [2, 3, 6, 7] : [0, 1, 4, 5]))
          .simd(Simd.store, 0, 16 * i);
      }
      code
        .get(ENTRY)
        .with(Opcode.shiftRight, lane)
        .with(Opcode.and, 1)
        .with(Opcode.multiply, 4 * attributes.length);
      code.get(OUTPUT).put(Opcode.add).set(OUTPUT);
    }
  }
}

export function generate(schedule: Schedule, groups: number): Uint8Array<ArrayBuffer> {
  return new Generator(schedule, groups).generate();
}
