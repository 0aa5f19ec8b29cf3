// What an expression stands for while it is lowered, and the conversions between its forms.
import type { Graph, Node } from "../../wasm/vector/graph";

/** A number or a boolean in each lane. The last three forms are exact: they lose none of an integer's 32 bits. */
export interface Scalar {
  readonly form: "float" | "mask" | "i32" | "u32" | "wide";
  readonly node: Node;
  /** If it is known now, in f64. */
  readonly constant?: number;
  /** For a float that may be a whole number which f32 rounds, as a literal or a uniform may: that number, as a wide one. */
  readonly whole?: Node;
  /** For a float that came from a narrow column: the same as an i32. */
  readonly int?: Node;
  // Masks of the lanes in which it is something more than its number says.
  readonly isBits?: Node;
  readonly isBoolean?: Node;
  readonly isUndefined?: Node;
  /** Where it is the NaN from beyond a table's end, which `??` replaces. */
  readonly isAbsent?: Node;
  /** Where it is true, for a method's argument: an object is, and has no number. */
  readonly truth?: Node;
  /** For a method's argument or field, whose type no text shows: what it gives when it is used as an object. */
  readonly asObject?: StaticObject;
}

/** Anything else: the element, a link, a table, `Math`, a function. It is known now, and is the same in every lane. */
export interface StaticObject {
  /** Why it is not a number, and what to write instead. */
  readonly misuse: string;
  /** Whether it is the result of a call that has none yet. A minifier makes `a && call()` of an `if`. */
  readonly isStatement?: boolean;
  /** What it counts as where a number is needed. */
  readonly scalar?: Scalar;
  get?(name: string): Value;
  set?(name: string, value: Value): void;
  at?(index: Scalar): Value;
  call?(values: Arguments, self: Value | undefined): Value;
}

export type Value = Scalar | StaticObject;

/** With a `count`, only a run shows how many there are, and the rest are undefined. */
export type Arguments = readonly Value[] & { readonly count?: Scalar };

export const isScalar = (value: Value): value is Scalar => "form" in value;

/** What is thrown for a mistake. Whoever is lowering the node that it is in adds the place. */
export class Refusal {
  constructor(readonly remedy: string) {}
}

export function refuse(remedy: string): never {
  throw new Refusal(remedy);
}

const FLAGS = ["isBits", "isBoolean", "isUndefined", "isAbsent"] as const;
const isExact = ({ form }: Scalar): boolean => form !== "float" && form !== "mask";

export class Values {
  readonly undefined: Scalar;

  constructor(readonly graph: Graph) {
    this.undefined = { ...this.number(NaN), isUndefined: graph.all };
  }

  number(constant: number): Scalar {
    const isRounded = Number.isSafeInteger(constant) && Math.fround(constant) !== constant;
    return {
      form: "float",
      node: this.graph.float(constant),
      constant,
      whole: isRounded ? this.graph.wide(constant) : undefined,
    };
  }

  float(node: Node): Scalar {
    return { form: "float", node };
  }

  boolean(mask: Node | boolean): Scalar {
    const { all, none } = this.graph;
    const node = mask === true ? all : mask || none;
    return { form: "mask", node, constant: node === all ? 1 : node === none ? 0 : undefined, isBoolean: all };
  }

  scalar(value: Value): Scalar {
    return isScalar(value) ? value : (value.scalar ?? refuse(value.misuse));
  }

  isExact(...values: Scalar[]): boolean {
    return values.some(isExact);
  }

  toFloat({ form, node }: Scalar): Node {
    if (form === "float") return node;
    if (form === "mask") return this.graph.select(node, 1, 0);
    return this.graph.op(form === "i32" ? "intToFloat" : form === "u32" ? "uintToFloat" : "wideToFloat", node);
  }

  toWide(value: Scalar): Node {
    const { form, node, whole } = value;
    if (form === "i32" || form === "u32") return this.graph.op(form === "i32" ? "intToWide" : "uintToWide", node);
    return form === "wide" ? node : (whole ?? this.graph.op("floatToWide", this.toFloat(value)));
  }

  /** 0 and NaN are false. */
  toMask(value: Scalar): Node {
    const { graph } = this;
    const { form, node, constant } = value;
    if (constant !== undefined) return constant ? graph.all : graph.none;
    if (form === "mask" || value.truth) return value.truth ?? node;
    if (form === "i32" || form === "u32") return graph.op("not", graph.op("equalInts", node, 0));
    return graph.op("less", 0, graph.op("abs", this.toFloat(value)));
  }

  /** JavaScript's ToInt32. */
  toBits(value: Scalar): Node {
    const { graph } = this;
    const { form, node, constant, int } = value;
    if (constant !== undefined) return graph.int(constant);
    if (form === "i32" || form === "u32" || int) return int ?? node;
    if (form === "mask") return graph.op("and", node, 1);
    const whole = graph.op("truncWide", this.toWide(value));
    const turns = graph.op("nearestWide", graph.op("multiplyWide", whole, 2 ** -32));
    const rest = graph.op("subtractWide", whole, graph.op("multiplyWide", turns, 2 ** 32));
    // The rest is within ±2³¹. Adding this leaves its bits in the low word, and NaN has none there.
    const bits = graph.shift("wordOfWide", graph.op("addWide", rest, 1.5 * 2 ** 52), 0);
    return graph.op("and", bits, graph.op("equalWide", rest, rest));
  }

  /** Its lanes as `form`, if no value of it can change that way. */
  asInts(value: Scalar, form: Scalar["form"]): Node | undefined {
    if (form !== "i32" && form !== "u32") return undefined;
    const { constant } = value;
    if (constant === undefined) return value.form === form ? value.node : form === "i32" ? value.int : undefined;
    return Object.is(constant, form === "i32" ? constant | 0 : constant >>> 0) ? this.graph.int(constant) : undefined;
  }

  /** The bits for an integer column: truncated and clamped to its range, with NaN as 0, unless a bit operator gave them. */
  toInteger(value: Scalar, bits: number, isSigned: boolean): Node {
    const { graph } = this;
    const { form, node, constant, isBits = graph.none } = value;
    const least = isSigned ? -(2 ** (bits - 1)) : 0;
    const most = least + 2 ** bits - 1;
    const isUnsigned = most > 2 ** 31;
    let clamped: Node;
    if (constant !== undefined) {
      clamped = graph.int(
        Math.min(Math.max(Number.isInteger(constant) ? constant : Math.fround(constant), least), most),
      );
    } else if (form === "u32") {
      clamped = isUnsigned ? node : graph.op("minUnsigned", node, most);
    } else {
      if (form === "i32") clamped = isUnsigned ? graph.op("maxInts", node, 0) : node;
      else if (form === "wide" || (value.whole && bits === 32))
        clamped = graph.op(isUnsigned ? "wideToUint" : "wideToInt", this.toWide(value));
      else clamped = graph.op(isUnsigned ? "floatToUint" : "floatToInt", this.toFloat(value));
      if (bits < 32) clamped = graph.op("minInts", graph.op("maxInts", clamped, least), most);
    }
    if (isBits === graph.none) return clamped;
    const raw = this.toBits(value);
    const shift = 32 - bits;
    const low = shift
      ? graph.shift(isSigned ? "shiftRight" : "shiftUnsigned", graph.shift("shiftLeft", raw, shift), shift)
      : raw;
    return graph.select(isBits, low, clamped);
  }

  /** `a` where the mask is set, and else `b`. */
  choose(mask: Node, first: Value, second: Value): Value {
    const { graph } = this;
    if (mask === graph.all || first === second) return first;
    if (mask === graph.none) return second;
    for (const each of [first, second]) if (!isScalar(each) && each.isStatement) return each;
    if (!isScalar(first) || !isScalar(second))
      return { misuse: "This is one thing for some elements, and another for others. Choose between numbers instead." };
    const flags = Object.fromEntries(
      FLAGS.map((name) => [name, graph.select(mask, first[name] ?? graph.none, second[name] ?? graph.none)]),
    );
    return { ...this.chooseNumber(mask, first, second), ...flags };
  }

  private chooseNumber(mask: Node, a: Scalar, b: Scalar): Scalar {
    const { graph } = this;
    if (a.constant !== undefined && Object.is(a.constant, b.constant) && a.form === b.form) return a;
    if (a.form === "mask" && b.form === "mask") return this.boolean(graph.select(mask, a.node, b.node));
    const wide = (): Node => graph.select(mask, this.toWide(a), this.toWide(b));
    if (!this.isExact(a, b))
      return {
        form: "float",
        node: graph.select(mask, this.toFloat(a), this.toFloat(b)),
        whole: (a.whole ?? b.whole) && wide(),
      };
    const { form } = isExact(a) ? a : b;
    const [ints, others] = [this.asInts(a, form), this.asInts(b, form)];
    return ints && others ? { form, node: graph.select(mask, ints, others) } : { form: "wide", node: wide() };
  }
}
