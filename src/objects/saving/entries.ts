// An object's own fields as JSON, for a snapshot. docs/format.md describes them.
import { textOf } from "../../pool/snapshot/format";
import { isOwn, prototypeOf } from "../own-fields";
import { setField } from "./fields-copy";
import { isReference, type Maker, type Origin, type Origins } from "./origins";
import type { State, Walk } from "./walk";

type Tagged = ["number" | "bigint", string] | ["undefined"] | ["reference"] | ["object" | "vector", Entries];
type Written = number | boolean | string | null | Tagged;
export type Entries = [key: string, value: Written][];

export class EntryWriter {
  private readonly written = new Set<object>();

  constructor(
    private readonly walk: Walk,
    private readonly maker: Maker,
  ) {}

  write(object: object): Entries {
    this.walk.restart();
    return this.entries(object as State, this.maker.originsOf(object));
  }

  private entries(object: State, origins: Origins, name?: string): Entries {
    const { walk } = this;
    for (const symbol of walk.enter(object, name))
      if (isOwn(object, symbol)) walk.refuse(symbol, "has a symbol for its name, which a snapshot can't hold. Name it");
    const keys = Object.keys(object).filter((key) => !walk.skipped?.has(key));
    const entries = keys.map((key): Entries[number] => [key, this.value(object[key], key, origins.get(key))]);
    walk.leave();
    return entries;
  }

  private value(value: unknown, key: string, origin: Origin | undefined): Written {
    if (typeof value === "number")
      return Number.isFinite(value) && !Object.is(value, -0) ? value : ["number", textOf(value)];
    if (typeof value === "bigint") return ["bigint", `${value}`];
    if (value === undefined) return ["undefined"];
    if (!isReference(value)) return value as Written;
    const isOwnInner = origin?.inner && !this.maker.isShared(origin.value);
    if (this.walk.descendsTo(value, key) && isOwnInner && !this.written.has(value)) {
      if (origin.prototype === undefined || origin.prototype === prototypeOf(value)) {
        this.written.add(value);
        return [prototypeOf(value) === Object.prototype ? "object" : "vector", this.entries(value, origin.inner, key)];
      }
    }
    if (origin?.value === value && !this.written.has(value as object)) return ["reference"];
    return this.walk.refuse(
      key,
      "refers to something that restore could not give it. Keep a handle or a number there instead",
    );
  }
}

export function areEntries(entries: unknown, depth = 0): entries is Entries {
  const isWritten = (value: unknown): boolean => {
    if (!Array.isArray(value)) return typeof value !== "object" || value === null;
    const [tag, content] = value;
    if (tag === "object" || tag === "vector") return depth < 100 && areEntries(content, depth + 1);
    if (tag === "number" || tag === "bigint")
      return (
        typeof content === "string" &&
        /^(-?\d+|NaN|-?Infinity)$/.test(content) &&
        (tag === "number" || /\d/.test(content))
      );
    return tag === "undefined" || tag === "reference";
  };
  const isKey = (key: unknown): boolean => typeof key === "string" && !/^\$(views|row|binding|poolSlot)$/.test(key);
  return (
    Array.isArray(entries) &&
    entries.every((each) => Array.isArray(each) && each.length === 2 && isKey(each[0]) && isWritten(each[1]))
  );
}

export class EntryReader {
  constructor(
    private readonly walk: Walk,
    private readonly maker: Maker,
    private readonly adapt: boolean,
  ) {}

  /** Refuses entries that an object can't take. Returns what gives them to it. */
  plan(object: object, entries: Entries): () => void {
    this.walk.restart();
    return this.fields(object as State, entries, this.maker.originsOf(object));
  }

  private fields(object: State, entries: Entries, origins: Origins, name?: string): () => void {
    const { walk, adapt } = this;
    walk.enter(object, name);
    const { skipped } = walk;
    const steps = entries.flatMap(([key, written]) => this.field(object, key, written, origins.get(key)));
    walk.leave();
    const saved = new Set(entries.map(([key]) => key));
    return () => {
      if (!adapt)
        for (const key of Object.keys(object))
          if (!saved.has(key) && !skipped?.has(key)) Reflect.deleteProperty(object, key);
      for (const step of steps) step();
    };
  }

  private field(object: State, key: string, written: Written, origin: Origin | undefined): (() => void)[] {
    const set = (value: unknown) => () => setField(object, key, value);
    if (!Array.isArray(written)) return [set(written)];
    if (written[0] === "undefined") return [set(undefined)];
    if (written[0] === "number" || written[0] === "bigint")
      return [set((written[0] === "number" ? Number : BigInt)(written[1]))];
    if (origin?.value !== undefined && (written[0] === "reference" || this.maker.isShared(origin.value)))
      return [set(origin.value)];
    if (written[0] !== "reference" && origin?.inner) {
      const prototype = written[0] === "object" ? Object.prototype : origin.prototype;
      const inner = origin.value ?? (prototype === undefined ? undefined : Object.create(prototype));
      if (inner) return [this.fields(inner, written[1] as Entries, origin.inner, key), set(inner)];
    }
    if (this.adapt) return [];
    return this.walk.refuse(
      key,
      "is an object in the snapshot, but a new one is not made with it. Pass { adapt: true } to leave it out",
      "SNAPSHOT_MISMATCH",
    );
  }
}
