// Objects as JSON, in a snapshot. docs/format.md describes it.
import { damaged, textOf } from "../../pool/snapshot/format";
import { isDataKind } from "./kinds";

/** An inner object, a living pooled one, and a reference that keeps what `create` gave. */
type Link = ["node" | "pooled", number] | ["kept"];
type Special = ["number" | "bigint", string] | ["undefined"] | ["hole"] | ["json", unknown];
export type Written = number | boolean | string | null | Special | Link;

export interface Shape {
  readonly kind: string;
  readonly keys: readonly string[];
  /** Its name in `classes`; or true, if only the object that it came from can show it; or null, for no prototype. */
  readonly class?: string | true | null;
  readonly isFrozen?: boolean;
}

export interface Extra {
  items?: Written[];
  /** In base64. */
  bytes?: string;
  /** If it shares a buffer: the first node that does, and where this starts. */
  buffer?: [node: number, offset: number];
  /** The node that was made with it, and the link's name. */
  origin?: [node: number, link: string];
}

export type GraphNode = [shape: number, values: Written[], extra?: Extra];

export interface Graph {
  readonly shapes: Shape[];
  readonly nodes: GraphNode[];
  /** For each pool: its id, whether `save` wrote it, and the node of each living object by ascending slot. */
  readonly pools: [name: string, isSaved: boolean, nodes: number[]][];
  state?: number;
}

export function writePrimitive(value: unknown): Written {
  if (typeof value === "number")
    return Number.isFinite(value) && !Object.is(value, -0) ? value : ["number", textOf(value)];
  if (typeof value === "bigint") return ["bigint", `${value}`];
  return value === undefined ? ["undefined"] : (value as Written);
}

export function readPrimitive(written: Written): unknown {
  if (!Array.isArray(written)) return written;
  const [tag, content] = written;
  return tag === "number" ? Number(content) : tag === "bigint" ? BigInt(content) : tag === "json" ? content : undefined;
}

const isArrayOf = (value: unknown, test: (each: never) => boolean): boolean =>
  Array.isArray(value) && value.every(test as never);
const isText = (value: unknown): boolean => typeof value === "string";
const isBelow = (value: unknown, limit: number): boolean =>
  Number.isInteger(value) && (value as number) >= 0 && (value as number) < limit;

function isShape(shape: Shape | null): boolean {
  const isKey = (key: string): boolean => isText(key) && !/^\$(binding|poolSlot)$/.test(key);
  return (
    !!shape &&
    isText(shape.kind) &&
    isDataKind(shape.kind) &&
    isArrayOf(shape.keys, isKey) &&
    new Set(shape.keys).size === shape.keys.length
  );
}

/** A snapshot is a stranger's input. */
export function checkGraph(given: unknown): Graph {
  const graph = Object(given) as Graph;
  const { shapes, nodes, pools, state } = graph;
  const isId = (id: unknown): boolean => isBelow(id, nodes.length);
  const isWritten = (value: Written): boolean => {
    if (!Array.isArray(value)) return typeof value !== "object" || value === null;
    const [tag, content] = value;
    if (tag === "number") return isText(content);
    if (tag === "bigint") return isText(content) && /^-?\d+$/.test(content);
    return tag === "node" || tag === "pooled" ? isId(content) : ["undefined", "kept", "json"].includes(tag);
  };
  const isItem = (value: Written): boolean => (Array.isArray(value) && value[0] === "hole") || isWritten(value);
  const isPair = (pair: unknown, test: (second: unknown) => boolean): boolean =>
    pair === undefined || (Array.isArray(pair) && isId(pair[0]) && test(pair[1]));
  const isNode = (node: GraphNode): boolean => {
    const [shape, values, extra] = Array.isArray(node) ? node : [];
    const { items = [], bytes = "", buffer, origin } = extra ?? {};
    if (!(isBelow(shape, shapes.length) && isArrayOf(values, isWritten))) return false;
    const { kind, keys } = shapes[shape as number];
    const isBytes = isText(bytes) && bytes.length % 4 === 0 && /^[\w+/]*={0,2}$/.test(bytes) && !bytes.includes("_");
    return (
      values?.length === keys.length &&
      isArrayOf(items, kind === "Array" ? isItem : isWritten) &&
      isBytes &&
      isPair(buffer, (at) => isBelow(at, 2 ** 31)) &&
      isPair(origin, isText)
    );
  };
  const isPool = (pool: Graph["pools"][number]): boolean =>
    Array.isArray(pool) && isText(pool[0]) && isArrayOf(pool[2], isId);
  const isSound =
    isArrayOf(shapes, isShape) &&
    Array.isArray(nodes) &&
    nodes.every(isNode) &&
    isArrayOf(pools, isPool) &&
    (state === undefined || isId(state));
  const roots = isSound ? [...pools.flatMap(([, , ids]) => ids), ...(state === undefined ? [] : [state])] : [];
  return isSound && new Set(roots).size === roots.length ? graph : damaged("has wrong objects");
}
