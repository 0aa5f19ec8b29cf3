// Comparing two worlds' snapshots as data, with no pool.
import { areEntries } from "../objects/saving/entries";
import { damaged, LIST_WORDS, RECORD_WORDS, snapshotBytes, VERSION } from "../pool/snapshot/format";
import { Reader, readHeader, toBytes } from "../pool/snapshot/restore";
import { readNotes, readSchema, SavedColumns } from "../pool/snapshot/shape";
import { firstArena } from "../wasm/placement";
import { roomFor } from "../wasm/workspace";
import { readBundle } from "./bundle";

/** Where two snapshots first differ, from `findDesync`. */
export interface Desync {
  /** The pool's id, as text, or `undefined` for the world's state. */
  readonly pool: string | undefined;
  /** The element's index, or `undefined` for what belongs to the whole pool. */
  readonly index: number | undefined;
  /** A column, an object's field such as `pos.x`, or something of the pool's own in brackets, such as `(seed)`. */
  readonly field: string;
  /** What each snapshot has there. */
  readonly values: readonly [unknown, unknown];
}

type Facts = Map<string, unknown>;

function addEntries(facts: Facts, entries: unknown, prefix = ""): Facts {
  if (!areEntries(entries)) damaged("has wrong objects");
  for (const [key, value] of entries) {
    const [tag, content] = Array.isArray(value) ? value : [];
    if (Array.isArray(content)) addEntries(facts, content, `${prefix}${key}.`);
    else facts.set(prefix + key, tag === "number" ? Number(content) : tag ? `(${content ?? tag})` : value);
  }
  return facts;
}

/** What a pool's snapshot says of the pool, under -1, and of each element that is not free. */
function factsOf(bytes: Uint8Array): Map<number, Facts> {
  const { touched, extent, size, retained, listCount, descriptionLength, digest } = readHeader(bytes);
  const reader = new Reader(
    roomFor({ arena: firstArena(), copiedSlots: 0, spare: undefined }, bytes.length),
    bytes,
    digest,
  );
  const schema = readSchema(undefined, reader.text(descriptionLength));
  const notes = readNotes(reader.text(reader.take(1)[0]));
  const [generations, counts, order] = [touched, extent, extent].map((count) => reader.take(count));
  const lists = Array.from({ length: Math.min(listCount, bytes.length) }, () =>
    reader.take(reader.take(LIST_WORDS)[2]).join(),
  );
  const bends = reader.take(reader.take(1)[0] * RECORD_WORDS[VERSION]).join();
  if (snapshotBytes(schema, reader.at, extent) !== bytes.length) damaged("has wrong links or counts");
  const columns = new SavedColumns(schema, reader.arena, reader.take(0).byteOffset, extent);

  const living = Array.from(order.subarray(0, size + retained)).sort((a, b) => a - b);
  const facts = new Map(living.map((slot): [number, Facts] => [slot, new Map([["(alive)", true]])]));
  for (const column of schema.columns) {
    const read = columns.reader(column);
    for (const [slot, each] of facts) each.set(column.name, slot < extent ? read(slot) : undefined);
  }
  for (const [slot, each] of facts) each.set("(generation)", generations[slot]).set("(references)", counts[slot]);
  const pairsOf = (value: unknown): [number, unknown][] =>
    Array.isArray(value) ? (value.filter(Array.isArray) as [number, unknown][]) : [];
  for (const [slot, entries] of pairsOf(notes.objects)) addEntries(facts.get(slot) ?? new Map(), entries);
  for (const [slot, saved] of pairsOf(notes.saved)) facts.get(slot)?.set("(saved)", JSON.stringify(saved));
  const whole = {
    seed: notes.seed,
    "bounds and target": `${notes.setting}`,
    order: order.subarray(0, size).join(),
    lists: lists.join(";"),
    "bent moves": bends,
  };
  return facts.set(-1, new Map(Object.entries(whole).map(([name, value]) => [`(${name})`, value])));
}

const keysOf = <Key>(a: ReadonlyMap<Key, unknown> | undefined, b: ReadonlyMap<Key, unknown> | undefined): Set<Key> =>
  new Set([...(a?.keys() ?? []), ...(b?.keys() ?? [])]);

function firstDifference(a: Facts | undefined, b: Facts | undefined): Pick<Desync, "field" | "values"> | undefined {
  for (const field of keysOf(a, b))
    if (!Object.is(a?.get(field), b?.get(field))) return { field, values: [a?.get(field), b?.get(field)] };
  return undefined;
}

/** Names the first place where two worlds' snapshots differ, or returns `undefined` if they don't. */
export function findDesync(
  first: Uint8Array | ArrayBufferLike,
  second: Uint8Array | ArrayBufferLike,
): Desync | undefined {
  const [a, b] = [first, second].map((bytes) => readBundle(toBytes(bytes)));
  for (const pool of keysOf(a.pools, b.pools)) {
    const [ours, theirs] = [a, b].map(({ pools }) =>
      pools.has(pool) ? factsOf(pools.get(pool) as Uint8Array) : undefined,
    );
    // An element says more than the order that it upsets.
    for (const slot of [...keysOf(ours, theirs)].sort((x, y) => (x >>> 0) - (y >>> 0))) {
      const difference = firstDifference(ours?.get(slot), theirs?.get(slot));
      if (difference) return { pool, index: slot < 0 ? undefined : slot, ...difference };
    }
  }
  const difference = firstDifference(addEntries(new Map(), a.state ?? []), addEntries(new Map(), b.state ?? []));
  return difference && { pool: undefined, index: undefined, ...difference };
}
