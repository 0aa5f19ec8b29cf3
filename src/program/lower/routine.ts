// What a routine does with a pool: the columns that it reads and assigns, the links and tables that it looks into, its
// random numbers, and the signals that it leaves for the wrapper.
import { ACTIVE, MAX_CAPACITY, SLOT_BITS, STATE_BITS, TYPE_F32, TYPE_U8 } from "../../../assembly/abi/constants";
import { OP_PAYLOAD, OP_SIGNAL, OP_STORE } from "../../../assembly/abi/instructions";
import type { FieldType } from "../../common/fields";
import type { Core } from "../../pool/core/core";
import type { Column } from "../../pool/core/schema";
import { SLOT } from "../../wasm/exports.generated";
import { Graph, type Node } from "../../wasm/vector/graph";
import { Flow, Variable } from "./flow";
import { callable } from "./library";
import { shareOf, xorShift } from "./maths";
import { refuse, type Scalar, type StaticObject, Values } from "./values";

export type ColumnShape = Pick<Column, "name" | "type" | "code" | "shift">;

/** An array that each run passes in. With no `column`, it is a linked pool's slot records. */
export interface ArrayUse {
  /** Missing for the routine's own pool, which may be made after it. */
  readonly pool: Core | undefined;
  readonly column: ColumnShape | undefined;
  use: "reads" | "changes" | "copies";
  /** The words of the frame that have its address, and those of its pool. */
  readonly word: number;
  readonly extent?: number;
  readonly salt?: number;
}

export type Table = Float32Array | Int32Array | Uint8Array;

export interface TableUse {
  readonly values: Table;
  readonly type: number;
  /** The words of the frame that have its address and its length. */
  readonly word: number;
  readonly length: number;
}

/** A number that each run passes in. */
export interface Input extends Scalar {
  readonly whole: Node;
}

interface Signal {
  readonly isRaised: Variable;
  readonly values: Variable[];
}

export class Routine {
  readonly graph = new Graph();
  readonly values = new Values(this.graph);
  readonly flow: Flow;
  readonly arrays: ArrayUse[] = [];
  readonly tables: TableUse[] = [];
  readonly signals: (Signal | undefined)[] = [];
  randomKeys: Node[] | undefined = undefined;

  private readonly live: Node;
  private readonly columns = new Map<ColumnShape, { variable: Variable; loaded: Node; array: ArrayUse }>();
  /** How many random numbers each element has drawn. */
  private readonly draws: Variable;

  constructor() {
    const { graph } = this;
    this.live = graph.op("equalInts", graph.op("and", graph.entry, graph.laneBits), graph.laneBits);
    this.flow = new Flow(this.values, this.live);
    this.draws = new Variable({ form: "i32", node: graph.none });
  }

  input(): Input {
    return { form: "float", node: this.graph.input(), whole: this.graph.input(true) };
  }

  get index(): Scalar {
    const { graph } = this;
    const lane = graph.op(
      "subtractInts",
      graph.shift("shiftRight", graph.laneBits, 1),
      graph.shift("shiftRight", graph.laneBits, 3),
    );
    return this.ofInts(
      graph.op("addInts", graph.shift("shiftRight", graph.op("and", graph.entry, -16), 2), lane),
      "u16",
    );
  }

  private array(pool: Core | undefined, column: ColumnShape | undefined): ArrayUse {
    const { graph, arrays } = this;
    const known = arrays.find((each) => each.pool === pool && each.column === column);
    if (known) return known;
    const ofPool = column ? {} : { extent: graph.word(), salt: graph.word() };
    arrays.push({ pool, column, use: "reads", word: graph.word(), ...ofPool });
    return arrays[arrays.length - 1];
  }

  /** What the bits of a column of some type stand for. */
  private ofInts(node: Node, type: FieldType): Scalar {
    if (type === "f32") return this.values.float(node);
    if (type === "i32" || type === "u32") return { form: type, node };
    return { form: "float", node: this.graph.op("intToFloat", node), int: node };
  }

  /** Its variable holds the bits that would be stored. */
  private stateOf(column: ColumnShape) {
    if (column.type === "f64") refuse(`${column.name} is an f64 column, and compiled code works in f32. Make it f32.`);
    const known = this.columns.get(column);
    if (known) return known;
    const array = this.array(undefined, column);
    const loaded = this.graph.load(array.word, column.code);
    const state = { variable: new Variable({ form: "i32", node: loaded }), loaded, array };
    this.columns.set(column, state);
    return state;
  }

  read(column: ColumnShape): Scalar {
    return this.ofInts((this.stateOf(column).variable.value as Scalar).node, column.type);
  }

  write(column: ColumnShape, value: Scalar): void {
    const { values } = this;
    const node =
      column.type === "f32"
        ? values.toFloat(value)
        : values.toInteger(value, 8 << column.shift, column.type[0] === "i");
    this.flow.assign(this.stateOf(column).variable, { form: "i32", node });
  }

  /** The bits of a value at each lane's index. A narrow one is read as a word, and two shifts keep its own. */
  private gather(word: number, indices: Node, shift: number, isSigned: boolean): Node {
    const { graph } = this;
    const bits = graph.gather(word, shift ? graph.shift("shiftLeft", indices, shift) : indices);
    const spare = 32 - (8 << shift);
    return spare > 0
      ? graph.shift(isSigned ? "shiftRight" : "shiftUnsigned", graph.shift("shiftLeft", bits, spare), spare)
      : bits;
  }

  /** Follows a handle column into a pool. assembly/pool/handles.ts draws a handle's bits. */
  link(handles: Column, pool: Core): { readonly isActive: Node; read(column: Column): Scalar } {
    const { graph } = this;
    const { loaded } = this.stateOf(handles);
    const records = this.array(pool, undefined);
    const high = graph.shift("wordOfWide", loaded, 32);
    const claimed = graph.op("and", graph.shift("wordOfWide", loaded, 0), MAX_CAPACITY - 1);
    const isInRange = graph.op("lessInts", claimed, graph.input(false, records.extent));
    const slot = graph.op("and", claimed, isInRange);
    const word = graph.gather(records.word, graph.op("addInts", graph.shift("shiftLeft", slot, 4), SLOT.word));
    const wanted = graph.op(
      "or",
      graph.shift("shiftLeft", graph.shift("wordOfWide", loaded, SLOT_BITS), STATE_BITS),
      ACTIVE,
    );
    const isHandle = graph.op("and", isInRange, graph.op("equalInts", graph.shift("shiftUnsigned", high, 20), 0x433));
    const isActive = graph.op(
      "and",
      isHandle,
      graph.op("equalInts", graph.op("addInts", word, graph.input(false, records.salt)), wanted),
    );
    const read = (column: Column): Scalar => {
      if (column.type === "f64")
        refuse(`${column.name} is an f64 column, and compiled code works in f32. Make it f32.`);
      const bits = this.gather(this.array(pool, column).word, slot, column.shift, column.type[0] === "i");
      return this.ofInts(graph.op("and", bits, isActive), column.type);
    };
    return { isActive, read };
  }

  table(name: string, entries: Table, type: number): StaticObject {
    const { graph, values } = this;
    const use = { values: entries, type, word: graph.word(), length: graph.word() };
    const misuse = `${name} is a table. Use ${name}[i] or ${name}.length.`;
    const lengthInUse = (): Node => {
      if (!this.tables.includes(use)) this.tables.push(use);
      return graph.input(false, use.length);
    };
    return {
      misuse,
      get: (key) => (key === "length" ? values.float(lengthInUse()) : refuse(misuse)),
      at: (index) => {
        const position = values.toFloat(index);
        // Adding 2²³ leaves a whole number from 0 up in the low bits, and changes any other.
        const rounded = graph.op("add", graph.op("abs", position), 2 ** 23);
        const isWhole = graph.op("equal", graph.op("subtract", rounded, 2 ** 23), position);
        const isValid = graph.op("and", isWhole, graph.op("less", position, lengthInUse()));
        const bits = this.gather(
          use.word,
          graph.op("and", graph.op("and", rounded, 0x7fffff), isValid),
          type === TYPE_U8 ? 0 : 2,
          false,
        );
        const entry = this.ofInts(bits, type === TYPE_F32 ? "f32" : type === TYPE_U8 ? "u8" : "i32");
        return values.choose(isValid, entry, { ...values.number(NaN), isAbsent: graph.all });
      },
    };
  }

  /** A hash of the element's index and of how many it has drawn, under two keys that come from the pool's id and seed. */
  get random(): StaticObject {
    const { graph, draws } = this;
    return callable("random", [0, 0], () => {
      this.randomKeys ??= [graph.input(), graph.input()];
      const [first, second] = this.randomKeys;
      const drawn = (draws.value as Scalar).node;
      this.flow.assign(draws, { form: "i32", node: graph.op("addInts", drawn, 0x9e3779b9) });
      const start = graph.op("multiplyInts", graph.op("xor", this.index.int as Node, first), 0x2c1b3c6d);
      const keyed = graph.op("addInts", xorShift(graph, start, 15), graph.op("addInts", second, drawn));
      const once = graph.op("multiplyInts", xorShift(graph, keyed, 16), 0x21f0aaad);
      return this.values.float(shareOf(graph, graph.op("multiplyInts", xorShift(graph, once, 15), 0x735a2d97)));
    });
  }

  /** Has the wrapper do something for the present elements afterwards. The latest values count. */
  raise(number: number, given: readonly Scalar[] = []): void {
    const { values, flow } = this;
    if (number >= 512) refuse("There are more than 500 deferred calls. Split the method.");
    const signal = this.signals[number] ?? { isRaised: new Variable(values.boolean(false)), values: [] };
    this.signals[number] = signal;
    flow.assign(signal.isRaised, values.boolean(true));
    for (let i = 0; i < Math.max(given.length, signal.values.length); i++) {
      signal.values[i] ??= new Variable(values.number(0));
      flow.assign(signal.values[i], given[i] ?? values.number(0));
    }
  }

  /** Adds the stores. Each signal has `stride` bytes of the output, and then room for `width` values. */
  finish(stride: number, width: number): void {
    const { graph, values, live, signals, arrays } = this;
    for (const [column, { variable, loaded, array }] of this.columns) {
      const { node } = variable.value as Scalar;
      if (node === loaded) continue;
      graph.effect(OP_STORE, [graph.select(live, node, loaded)], array.word, column.code);
      array.use = "changes";
      // A link reads a column as it was when the run began.
      for (const each of arrays) if (each.pool && each.column === column) each.use = "copies";
    }
    for (const [number, signal] of signals.entries()) {
      graph.effect(
        OP_SIGNAL,
        [signal ? graph.op("and", live, (signal.isRaised.value as Scalar).node) : graph.none],
        stride * number,
      );
      for (const [i, { value }] of signal?.values.entries() ?? [])
        graph.effect(
          OP_PAYLOAD,
          [values.toWide(value as Scalar)],
          stride * (signals.length + 32 * (number * width + i)),
        );
    }
  }
}
