// A routine as a graph of operations on lanes, which has no loop and no jump. Both sides of a branch are worked out, and a
// mask chooses between their results. What only one side needs is in a region, which is skipped if no lane takes it.
import { TYPE_F32, TYPE_F64 } from "../../../assembly/abi/constants";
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

export type Operation = keyof typeof OPERATIONS;

/** Only a packer has it, and only compiled: it writes its inputs side by side for each selected slot. */
export const OP_RECORD = -1;

export interface Node {
  readonly id: number;
  /** A row of the table, or one of the OP_ numbers. */
  readonly op: Operation | number;
  readonly inputs: readonly Node[];
  readonly n: number;
  /** One of the TYPE_ numbers, where it reaches memory. */
  readonly type: number;
  /** Whether its lanes have 64 bits. */
  readonly isWide: boolean;
  readonly region: Region;
  /** The 32 bits of a constant. */
  bits?: number;
}

export interface Region {
  readonly mask: Node | undefined;
  /** What its results are chosen by. */
  readonly test?: Node;
  /** Earlier nodes have lower ids. */
  readonly firstId: number;
  readonly items: (Node | Region)[];
  isOpen: boolean;
}

const openRegion = (mask?: Node, test?: Node, firstId = 0): Region => ({
  mask,
  test,
  firstId,
  items: [],
  isOpen: true,
});

export const isEffect = ({ op }: Node): boolean =>
  op === OP_STORE || op === OP_SIGNAL || op === OP_PAYLOAD || op === OP_RECORD;

export class Graph {
  /** What is the same for every element, and so is worked out once. */
  readonly prelude = openRegion();
  readonly body = openRegion();
  /** The first values of the frame's words. */
  readonly frame: number[] = [];
  size = 0;
  private current = this.body;
  private readonly known = new Map<string, Node>();
  private readonly constants = new Map<string | number, Node>();
  private readonly cast = new DataView(new ArrayBuffer(8));
  readonly none = this.int(0);
  readonly all = this.int(-1);

  private add(op: Node["op"], inputs: readonly Node[], region: Region, n = 0, type = 0, isWide = false): Node {
    const key = `${op} ${n} ${type} ${inputs.map(({ id }) => id)}`;
    const known = this.known.get(key);
    if (known?.region.isOpen) return known;
    const node = { id: this.size++, op, inputs, n, type, isWide, region };
    region.items.push(node);
    this.known.set(key, node);
    return node;
  }

  private regionFor(inputs: readonly Node[]): Region {
    return inputs.every(({ region }) => region === this.prelude) ? this.prelude : this.current;
  }

  /** The next word of the frame. */
  word(): number {
    return this.frame.push(0) - 1;
  }

  private twoWords(): number {
    if (this.frame.length % 2) this.word();
    return this.frame.push(0, 0) - 2;
  }

  /** A value that each run writes to the frame, at the word `n`. */
  input(isWide = false, n = isWide ? this.twoWords() : this.word()): Node {
    return this.add(OP_INPUT, [], this.prelude, n, isWide ? TYPE_F64 : TYPE_F32, isWide);
  }

  int(value: number): Node {
    const bits = value | 0;
    const node = this.constants.get(bits) ?? this.input();
    node.bits = this.frame[node.n] = bits;
    this.constants.set(bits, node);
    return node;
  }

  float(value: number): Node {
    this.cast.setFloat32(0, value);
    return this.int(Number.isNaN(value) ? 0x7fc00000 : this.cast.getInt32(0));
  }

  wide(value: number): Node {
    const key = Object.is(value, -0) ? "-0" : `${value}`;
    const node = this.constants.get(key) ?? this.input(true);
    this.cast.setFloat64(0, value);
    this.frame[node.n] = this.cast.getInt32(4);
    this.frame[node.n + 1] = this.cast.getInt32(0);
    this.constants.set(key, node);
    return node;
  }

  /** A number stands for a constant of the type that the operation takes there. */
  op(op: Operation, ...operands: (Node | number)[]): Node {
    const [shape] = OPERATIONS[op];
    const inputs = operands.map((each, i) =>
      typeof each !== "number"
        ? each
        : shape[i] === "f"
          ? this.float(each)
          : "dl".includes(shape[i])
            ? this.wide(each)
            : this.int(each),
    );
    return this.simplify(op, inputs) ?? this.add(op, inputs, this.regionFor(inputs), 0, 0, /[dl]$/.test(shape));
  }

  shift(op: "shiftLeft" | "shiftRight" | "shiftUnsigned" | "wordOfWide", value: Node, n: number): Node {
    return this.add(op, [value], this.regionFor([value]), n);
  }

  private simplify(op: Operation, [a, b]: readonly Node[]): Node | undefined {
    const { none, all } = this;
    if (op === "not") return a.bits !== undefined ? this.int(~a.bits) : a.op === "not" ? a.inputs[0] : undefined;
    if (op === "and") return a === all || b === none || a === b ? b : b === all || a === none ? a : undefined;
    if (op === "or") return a === none || b === all || a === b ? b : b === none || a === all ? a : undefined;
    return op === "addInts" && a.bits !== undefined && b.bits !== undefined ? this.int(a.bits + b.bits) : undefined;
  }

  select(mask: Node, ifSet: Node | number, ifClear: Node | number): Node {
    const isWide = [ifSet, ifClear].some((each) => typeof each !== "number" && each.isWide);
    const [a, b] = [ifSet, ifClear].map((each) =>
      typeof each !== "number" ? each : isWide ? this.wide(each) : this.float(each),
    );
    if (mask === this.all || a === b) return a;
    if (mask === this.none) return b;
    if (mask.op === "not") return this.select(mask.inputs[0], b, a);
    if (isWide) return this.op("selectWide", a, b, this.op("maskToWide", mask));
    if (b === this.none) return this.op("and", mask, a);
    if (a === this.all) return this.op("or", mask, b);
    // Nested branches that assign to the same columns then share one mask.
    if (a.op === "select" && a.inputs[1] === b) return this.select(this.op("and", mask, a.inputs[2]), a.inputs[0], b);
    return this.op("select", a, b, mask);
  }

  get entry(): Node {
    return this.add(OP_ENTRY, [], this.body);
  }

  get laneBits(): Node {
    return this.add(OP_LANE_BITS, [], this.prelude);
  }

  /** A column, whose address is the frame's word `address`. Stores come last, so it is as it was when the run began. */
  load(address: number, type: number): Node {
    return this.add(OP_LOAD, [], this.body, address, type, type === TYPE_F64);
  }

  /** Every lane's offset must be within the array, whatever the lane holds. */
  gather(address: number, offsets: Node): Node {
    return this.add(OP_GATHER, [offsets], this.regionFor([offsets]), address);
  }

  effect(op: number, inputs: readonly Node[], n = 0, type = 0): void {
    this.add(op, inputs, this.body, n, type);
  }

  /** What `build` adds may be skipped, and then holds anything. So its results must be used only under `mask`. */
  region<Result>(mask: Node, build: () => Result, test = mask): Result {
    const outer = this.current;
    const region = openRegion(mask, test, this.size);
    this.current = region;
    const result = build();
    region.isOpen = false;
    outer.items.push(region);
    this.current = outer;
    return result;
  }
}
