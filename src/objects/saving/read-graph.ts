// From a snapshot's graph to the objects that are to hold it, and what each is to hold. Nothing that lives is changed.
import { fromBase64 } from "../../common/base64";
import { fail, show } from "../../common/errors";
import { damaged } from "../../pool/snapshot/format";
import type { Rehearsed } from "../../pool/snapshot/restore";
import { isObject } from "../slot-tags";
import type { Member } from "../store";
import { bytesOf, Contents, HOLE } from "./contents";
import { emptyOf } from "./copy";
import { type Graph, readPrimitive, type Written } from "./graph";
import { hasBytes, sortOf, sortOfPrototype } from "./kinds";
import { ObjectsCopy, type SavedPool, type Scope } from "./objects-copy";
import { type Links, linkOfItem, NO_LINKS } from "./origins";
import { type Fields, Outline } from "./outline";
import type { Rules } from "./rules";
import { MAX_DEPTH } from "./walk";
import { classNames } from "./write-graph";

interface Target {
  /** Missing for what `adapt` leaves out. */
  readonly object: object | undefined;
  /** What it was made with, if it was `create`'s. */
  readonly links?: Links;
  /** What a constructed object has in its place, where nothing is constructed. */
  readonly sample?: unknown;
  readonly rules: Rules;
}

const LEFT_OUT = /* @__PURE__ */ Symbol("left out");
const mismatch = (problem: string): never => fail("SNAPSHOT_MISMATCH", `The snapshot ${problem}.`);

class GraphReader {
  readonly copy: ObjectsCopy;
  /** In the order in which they were found, so that a loop over it meets all. */
  private readonly targets = new Map<number, Target>();
  private readonly pooled = new Map<number, object>();
  private readonly claimed = new Set<object>();
  private readonly prototypes: Map<string, object>;
  private readonly outlines: Outline[] = [];
  private readonly buffers = new Map<number, ArrayBuffer>();
  private readonly bufferSizes = new Map<number, number>();

  constructor(
    private readonly scope: Scope,
    private readonly graph: Graph,
    private readonly adapt: boolean,
  ) {
    this.copy = new ObjectsCopy(scope);
    this.prototypes = new Map(Array.from(classNames(scope), ([prototype, name]) => [name, prototype]));
    for (const [, , extra] of graph.nodes) {
      const { buffer, bytes = "" } = extra ?? {};
      if (buffer)
        this.bufferSizes.set(buffer[0], Math.max(this.bufferSizes.get(buffer[0]) ?? 0, buffer[1] + atob(bytes).length));
    }
  }

  read(rehearsed: ReadonlyMap<string, Rehearsed>): ObjectsCopy {
    const { scope, graph, copy } = this;
    if (scope.state && graph.state !== undefined) this.addRoot(graph.state, scope.state, scope.rules);
    for (const savedPool of scope.savedPools) this.addPool(savedPool, rehearsed.get(savedPool.name) as Rehearsed);
    for (const [name] of this.adapt ? [] : graph.pools)
      if (!scope.savedPools.some((savedPool) => savedPool.name === name))
        mismatch("has objects. Make the ObjectPool first, or pass { adapt: true }");
    for (const [id, target] of this.targets) if (target.object) copy.walk.contents.push(this.contentsOf(id, target));
    copy.walk.length = copy.walk.contents.length;
    return copy;
  }

  private addRoot(id: number, object: object, rules: Rules): void {
    const sample = rules.ofClass?.unconstructed?.sample();
    const { isData, kind } = sortOfPrototype(Object.getPrototypeOf(object));
    if (this.graph.shapes[this.graph.nodes[id][0]].kind !== (isData ? kind : "Object"))
      mismatch("has objects of another kind");
    this.targets.set(id, { object, rules, sample, links: rules.origins.linksOf(object) ?? NO_LINKS });
    this.claimed.add(object);
  }

  private addPool({ name, store, rules }: SavedPool, { slots, generations, moveFields }: Rehearsed): void {
    const [, isSaved, ids] = this.graph.pools.find((pool) => pool[0] === name) ?? [];
    if (ids && isSaved !== !!rules.save && !this.adapt)
      mismatch(
        `has objects that were written ${isSaved ? "by" : "without"} save. Pass { adapt: true } to leave them out`,
      );
    if (!ids || isSaved !== !!rules.save) return;
    if (ids.length !== slots.length) damaged("has wrong objects");
    const roster = this.copy.rosterOf(store);
    const members = store.membersFor(slots, generations);
    for (const [i, slot] of slots.entries()) {
      while (roster.members.length < slot) roster.members.push(undefined);
      roster.members[slot] = members[i];
      if (isSaved) roster.saved[slot] = {};
      this.pooled.set(ids[i], members[i].object);
      this.addRoot(ids[i], (roster.saved[slot] as object | undefined) ?? members[i].object, rules);
    }
    this.copy.steps.push(() => moveFields?.(members.map(({ object }: Member<object>) => object)));
  }

  /** The object that `create` gave where the node's was. */
  private originOf(id: number, depth: number): (Pick<Target, "sample" | "rules"> & { value?: unknown }) | undefined {
    const { origin } = this.graph.nodes[id][2] ?? {};
    if (depth > 2 * MAX_DEPTH) damaged("has wrong objects");
    const isOfSkippedPool = origin && !this.targets.has(origin[0]) && !this.graph.nodes[origin[0]][2]?.origin;
    const holder = origin && !isOfSkippedPool && this.targetOf(origin[0], undefined, depth + 1);
    if (!holder) return undefined;
    const { links, sample, rules } = holder;
    return {
      value: links?.get(origin[1]),
      sample: isObject(sample) ? (sample as Fields)[origin[1]] : undefined,
      rules,
    };
  }

  private targetOf(id: number, holderRules: Rules | undefined, depth = 0): Target {
    const known = this.targets.get(id);
    if (known) return known;
    const { value, sample, rules = holderRules ?? this.scope.rules } = this.originOf(id, depth) ?? {};
    const [shapeId, , extra] = this.graph.nodes[id];
    const { kind, class: name } = this.graph.shapes[shapeId];
    const model = [value, sample].find(
      (each): each is object => isObject(each) && sortOf(each).kind === kind && sortOf(each).isClass === !!name,
    );
    const prototype = !name
      ? name
      : typeof name === "string" && this.prototypes.has(name)
        ? this.prototypes.get(name)
        : model && Object.getPrototypeOf(model);
    const links = model && model === value ? rules.origins.linksOf(model) : undefined;
    const fits =
      links &&
      !this.claimed.has(value as object) &&
      (!name || Object.getPrototypeOf(value) === prototype) &&
      (!hasBytes(kind) || bytesOf(value as object).length === atob(extra?.bytes ?? "").length);
    if (name && !prototype && !this.adapt)
      mismatch(
        `has an instance of a class that the game lacks. ${name === true ? "Pass { adapt: true } to leave it out" : `Add ${show(name)} to classes`}`,
      );
    const object = fits ? (value as object) : name && !prototype ? undefined : this.create(id, kind, prototype);
    const target = { object, rules, sample, links: fits ? links : undefined };
    if (fits) this.claimed.add(value as object);
    this.targets.set(id, target);
    return target;
  }

  private create(id: number, kind: string, prototype: object | null | undefined): object {
    const { bytes = "", buffer: [first, offset] = [id, 0] } = this.graph.nodes[id][2] ?? {};
    if (prototype && sortOfPrototype(prototype).kind !== kind) damaged("has wrong objects");
    if (kind === "Object") return prototype === undefined ? {} : Object.create(prototype);
    if (kind === "Array" && !prototype) return [];
    try {
      const { length } = atob(bytes);
      if (!this.buffers.has(first)) this.buffers.set(first, new ArrayBuffer(this.bufferSizes.get(first) ?? length));
      const object = emptyOf(kind, this.buffers.get(first) as ArrayBuffer, offset, length);
      return prototype === undefined ? object : Object.setPrototypeOf(object, prototype);
    } catch {
      return damaged("has wrong objects");
    }
  }

  private valueOf(written: Written, link: string, { links, rules }: Target): unknown {
    if (!Array.isArray(written)) return written;
    const [tag, id] = written as [string, number];
    if (tag === "hole") return HOLE;
    if (tag === "kept" || (tag === "node" && rules.references.has(link) && links?.has(link))) return links?.get(link);
    if (tag === "pooled") return this.pooled.get(id) ?? (this.adapt ? null : damaged("has wrong objects"));
    return tag === "node" ? (this.targetOf(id, rules).object ?? LEFT_OUT) : readPrimitive(written);
  }

  private contentsOf(id: number, target: Target): Contents {
    const object = target.object as Fields;
    const [shapeId, written, extra] = this.graph.nodes[id];
    const { kind, keys, isFrozen } = this.graph.shapes[shapeId];
    const sort = sortOfPrototype(kind === "Object" ? null : Object.getPrototypeOf(object));
    this.outlines[shapeId] ??= new Outline(keys);
    const contents = new Contents(object, sort, this.outlines[shapeId]);
    contents.values = written.map((each, i) => this.valueOf(each, keys[i], target));
    if (hasBytes(kind)) contents.bytes = fromBase64(extra?.bytes ?? "");
    else if (kind !== "Object") {
      const items = extra?.items ?? [];
      const names =
        kind === "Map"
          ? items.map((each) => (Array.isArray(each) && /node|pooled|kept/.test(each[0]) ? each : readPrimitive(each)))
          : [];
      contents.items = items
        .map((each, at) => (Array.isArray(each) ? this.valueOf(each, linkOfItem(kind, names, at), target) : each))
        .map((each) => (each === LEFT_OUT ? undefined : each));
      if (kind === "Date" && typeof contents.items[0] !== "number") damaged("has wrong objects");
    }
    if (this.adapt) this.fit(contents);
    if (isFrozen && !target.links) this.copy.steps.push(() => Object.freeze(object));
    return contents;
  }

  /** An object keeps the fields that the snapshot lacks, and a frozen one keeps all. */
  private fit(contents: Contents): void {
    const { object, sort, outline, values } = contents;
    const fields = new Map(
      outline.keys.flatMap((key, i) => (values[i] === LEFT_OUT ? [] : [[key, values[i]] as const])),
    );
    for (const key of Outline.of(object, sort, undefined).keys)
      if (!fields.has(key)) fields.set(key, (object as Fields)[key]);
    contents.outline = new Outline([...fields.keys()]);
    contents.values = [...fields.values()];
    if (contents.compare()) contents.read(false);
  }
}

export function readGraph(
  scope: Scope,
  graph: Graph,
  rehearsed: ReadonlyMap<string, Rehearsed>,
  adapt: boolean,
): ObjectsCopy {
  return new GraphReader(scope, graph, adapt).read(rehearsed);
}
