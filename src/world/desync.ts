// Comparing two snapshots as data, with no pool.
import { fail } from "../common/errors";
import { type Graph, readPrimitive, type Written } from "../objects/saving/graph";
import { graphOf } from "../objects/saving/saver";
import { damaged, LIST_WORDS, MAGIC, RECORD_WORDS, snapshotBytes } from "../pool/snapshot/format";
import { Reader, readHeader, toBytes } from "../pool/snapshot/restore";
import { readNotes, readSchema, SavedColumns } from "../pool/snapshot/shape";
import { firstArena } from "../wasm/placement";
import { roomFor } from "../wasm/workspace";
import { readBundle } from "./bundle";

/** Where two snapshots first differ, from `findDesync`. */
export interface Desync {
  /** The pool's id, as text, or `undefined` for the world's state, and for a pool's own snapshot. */
  readonly pool: string | undefined;
  /** The element's index, or `undefined` for what belongs to the whole pool. */
  readonly index: number | undefined;
  /** A column, an object's field such as `pos.x`, or something of the pool's own in brackets, such as `(seed)`. */
  readonly field: string;
  /** What each snapshot has there. */
  readonly values: readonly [unknown, unknown];
}

type Facts = Map<string, unknown>;

/** What a pool's snapshot says of the pool, under -1, and of each element that is not free. */
function factsOf(bytes: Uint8Array) {
  const { touched, extent, size, retained, listCount, descriptionLength, digest, version } = readHeader(bytes);
  const reader = new Reader(
    roomFor({ arena: firstArena(), copiedSlots: 0, spare: undefined }, bytes.length),
    bytes,
    digest,
    version,
  );
  const schema = readSchema(undefined, reader.text(descriptionLength));
  const notes = version > 1 ? readNotes(reader.text(reader.take(1)[0])) : {};
  const [generations, counts, order] = [touched, extent, extent].map((count) => reader.take(count));
  const lists = Array.from({ length: Math.min(listCount, bytes.length) }, () =>
    reader.take(reader.take(LIST_WORDS)[2]).join(),
  );
  const bends = version > 1 ? reader.take(reader.take(1)[0] * RECORD_WORDS[version]).join() : "";
  if (snapshotBytes(schema, reader.at, extent) !== bytes.length) damaged("has wrong links or counts");
  const columns = new SavedColumns(schema, reader.arena, reader.take(0).byteOffset, extent);

  const living = Array.from(order.subarray(0, size + retained)).sort((a, b) => a - b);
  const facts = new Map(living.map((slot): [number, Facts] => [slot, new Map([["(alive)", true]])]));
  for (const column of schema.columns) {
    const read = columns.reader(column);
    for (const [slot, each] of facts) each.set(column.name, slot < extent ? read(slot) : undefined);
  }
  for (const [slot, each] of facts) each.set("(generation)", generations[slot]).set("(references)", counts[slot]);
  const whole = {
    seed: notes.seed,
    "bounds and target": `${notes.setting}`,
    order: order.subarray(0, size).join(),
    lists: lists.join(";"),
    "bent moves": bends,
  };
  facts.set(-1, new Map(Object.entries(whole).map(([name, value]) => [`(${name})`, value])));
  return { facts, living, notes, version };
}

const keysOf = <Key>(a: ReadonlyMap<Key, unknown> | undefined, b: ReadonlyMap<Key, unknown> | undefined): Set<Key> =>
  new Set([...(a?.keys() ?? []), ...(b?.keys() ?? [])]);

function firstDifference(a: Facts | undefined, b: Facts | undefined): Pick<Desync, "field" | "values"> | undefined {
  for (const field of keysOf(a, b))
    if (!Object.is(a?.get(field), b?.get(field))) return { field, values: [a?.get(field), b?.get(field)] };
  return undefined;
}

function openSnapshot(source: Uint8Array | ArrayBufferLike) {
  const bytes = toBytes(source);
  const isPool = bytes.length >= 4 && new DataView(bytes.buffer, bytes.byteOffset).getUint32(0, true) === MAGIC;
  const bundle = isPool ? undefined : readBundle(bytes);
  const pools = new Map(Array.from(bundle?.pools ?? [["", bytes] as const], ([name, part]) => [name, factsOf(part)]));
  const { version, objects } = bundle ?? { version: pools.get("")?.version ?? 0, objects: pools.get("")?.notes.graph };
  return {
    isPool,
    pools,
    graph: graphOf(
      version,
      objects,
      Array.from(pools, ([name, { notes }]) => [name, notes]),
    ),
  };
}

/** Compares two graphs' objects in pairs, and so finds a difference in sharing too. */
class GraphComparison {
  private readonly partners = [new Map<number, number>(), new Map<number, number>()];

  constructor(private readonly graphs: readonly Graph[]) {}

  /** An inner object stands as its id in an array. */
  private factsOf(side: number, id: number): Facts {
    const { nodes, shapes, pools } = this.graphs[side];
    const [shape, values, { items = [], bytes } = {}] = nodes[id];
    const { keys, kind } = shapes[shape];
    const read = (value: Written): unknown => {
      const [tag, content] = Array.isArray(value) ? value : [];
      if (tag === "pooled")
        return pools
          .flatMap(([name, , ids]) =>
            ids.includes(content as number) ? `(object ${ids.indexOf(content as number)} of ${name})` : [],
          )
          .join();
      return tag === "node"
        ? [content]
        : tag === "json"
          ? JSON.stringify(content)
          : tag === "kept" || tag === "hole"
            ? `(${tag})`
            : readPrimitive(value);
    };
    const fields = [
      ...keys.map((key, i) => [key, read(values[i])] as const),
      ...items.map((item, i) => [`${i}`, read(item)] as const),
    ];
    return new Map([
      ["(kind)", kind],
      ...fields,
      ["(length)", items.length],
      ["(bytes)", bytes],
      ["(keys)", keys.join()],
    ]);
  }

  from(roots: readonly (number | undefined)[]): Pick<Desync, "field" | "values"> | undefined {
    const pending = [{ ids: roots, path: "" }];
    for (const { ids, path } of pending) {
      const [a, b] = ids.map((id, side): Facts => (id === undefined ? new Map() : this.factsOf(side, id)));
      for (const key of keysOf(a, b)) {
        const values = [a.get(key), b.get(key)] as const;
        if (values.every(Array.isArray)) {
          const inner = values.map((each) => (each as number[])[0]);
          const known = inner.map((id, side) => this.partners[side].get(id));
          if (known.every((id) => id === undefined)) pending.push({ ids: inner, path: `${path}${key}.` });
          else if (known[0] !== inner[1])
            return {
              field: path + key,
              values: known.map((id) => (id === undefined ? "(its own)" : "(shared)")) as never,
            };
          for (const side of [0, 1]) this.partners[side].set(inner[side], inner[1 - side]);
        } else if (!Object.is(...values)) {
          return {
            field: path + key,
            values: values.map((each) => (Array.isArray(each) ? "(an object)" : each)) as never,
          };
        }
      }
    }
    return undefined;
  }
}

/** Names the first place where two snapshots differ, of worlds or of pools, or returns `undefined` if they don't. */
export function findDesync(
  first: Uint8Array | ArrayBufferLike,
  second: Uint8Array | ArrayBufferLike,
): Desync | undefined {
  const both = [first, second].map(openSnapshot);
  const [a, b] = both;
  if (a.isPool !== b.isPool)
    fail("SNAPSHOT_MISMATCH", "One snapshot is a pool's, and the other a World's. Compare two of a kind.");
  const objects = new GraphComparison([a.graph, b.graph]);
  for (const name of keysOf(a.pools, b.pools)) {
    const [ours, theirs] = both.map(({ pools }) => pools.get(name)?.facts);
    const nodes = both.map(({ pools, graph }) => {
      const [, , ids = []] = graph.pools.find((pool) => pool[0] === name) ?? [];
      return new Map(pools.get(name)?.living.map((slot, i) => [slot, ids[i]]));
    });
    // An element says more than the order that it upsets.
    for (const slot of [...keysOf(ours, theirs)].sort((x, y) => (x >>> 0) - (y >>> 0))) {
      const difference =
        firstDifference(ours?.get(slot), theirs?.get(slot)) ?? objects.from(nodes.map((each) => each.get(slot)));
      if (difference) return { pool: a.isPool ? undefined : name, index: slot < 0 ? undefined : slot, ...difference };
    }
  }
  const difference = objects.from([a.graph.state, b.graph.state]);
  return difference && { pool: undefined, index: undefined, ...difference };
}
