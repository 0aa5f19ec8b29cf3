// From a walk to a snapshot's graph.
import { toBase64 } from "../../common/base64";
import { fail, shorten } from "../../common/errors";
import { isObject } from "../slot-tags";
import { type Contents, HOLE } from "./contents";
import { type Extra, type Graph, type Shape, type Written, writePrimitive } from "./graph";
import type { ObjectsCopy, SavedPool, Scope } from "./objects-copy";
import { isReference, type Links, linkOfItem, NO_LINKS } from "./origins";
import type { Outline } from "./outline";
import type { Rules } from "./rules";

/** A finished walk, and who each of its objects was first reached from. */
export class ReachedObjects {
  readonly contents: readonly Contents[];
  readonly rootIds: number[] = [];
  /** The node of each living pooled object. */
  readonly pooled = new Map<unknown, number>();
  /** By node. The state's have none. */
  readonly savedPools: (SavedPool | undefined)[];

  constructor(
    readonly scope: Scope,
    readonly copy: ObjectsCopy,
  ) {
    copy.gather(false, this.rootIds);
    this.contents = copy.walk.contents;
    this.savedPools = this.contents.map(() => undefined);
    let rank = scope.state ? 1 : 0;
    for (const savedPool of scope.savedPools) {
      const first = rank;
      for (const member of copy.rosterOf(savedPool.store).members)
        if (member) this.pooled.set(member.object, this.rootIds[rank++]);
      if (rank > first) this.savedPools.fill(savedPool, this.rootIds[first]);
    }
  }

  rulesOf(id: number): Rules {
    return this.savedPools[id]?.rules ?? this.scope.rules;
  }

  isReferenceField(id: number, key: string | symbol): boolean {
    return (this.savedPools[id]?.references ?? this.scope.rules.references).has(key as string);
  }
}

export function classNames({ rules, savedPools }: Scope): Map<object, string> {
  const all = [...savedPools.map((savedPool) => savedPool.rules), rules];
  return new Map(
    all.flatMap(({ prototypes }) => Array.from(prototypes, ([name, prototype]) => [prototype, name] as const)),
  );
}

class GraphWriter {
  private readonly graph: Graph = { shapes: [], nodes: [], pools: [] };
  private readonly shapeIds = new Map<Outline, Map<string, number>>();
  private readonly names: Map<object, string>;
  private readonly roots: Set<number>;
  /** By node, for those that `create` gave: what it was made with, and where it was. */
  private readonly links = new Map<number, Links>();
  private readonly origins = new Map<number, Extra["origin"]>();
  private readonly buffers = new Map<ArrayBufferLike, Extra[]>();

  constructor(private readonly reached: ReachedObjects) {
    this.names = classNames(reached.scope);
    this.roots = new Set(reached.rootIds);
  }

  write(): Graph {
    const { graph, reached } = this;
    const { scope, copy, contents } = reached;
    this.findOrigins();
    for (const [id, each] of contents.entries())
      graph.nodes.push([this.shapeOf(each, id), ...this.contentsOf(each, id)]);
    for (const sharers of this.buffers.values()) if (sharers.length === 1) sharers[0].buffer = undefined;
    if (scope.state) graph.state = 0;
    for (const { name, store, rules } of scope.savedPools) {
      const objects = copy.rosterOf(store).members.flatMap((member) => (member ? [member.object] : []));
      for (const object of rules.save ? [] : objects) rules.ofClass?.unconstructed?.check(object);
      graph.pools.push([name, !!rules.save, objects.map((object) => reached.pooled.get(object) as number)]);
    }
    return graph;
  }

  private findOrigins(): void {
    const { reached, links } = this;
    const pending = reached.rootIds.map((id) => [id, reached.rulesOf(id).origins] as const);
    for (const [id, origins] of pending) {
      links.set(id, origins.linksOf(reached.contents[id].object) ?? NO_LINKS);
      for (const [name, value] of links.get(id) as Links) {
        const inner = isObject(value) && origins.linksOf(value) ? reached.copy.walk.idOf(value) : -1;
        if (inner < 0 || this.roots.has(inner) || this.origins.has(inner)) continue;
        this.origins.set(inner, [id, name]);
        pending.push([inner, origins]);
      }
    }
  }

  private shapeOf({ object, sort, outline }: Contents, id: number): number {
    const prototype = Object.getPrototypeOf(object);
    const isInner = !this.roots.has(id);
    const name = !isInner
      ? undefined
      : sort.isClass
        ? (this.names.get(prototype) ?? true)
        : prototype === null
          ? null
          : undefined;
    if (name === true && !this.origins.has(id)) {
      const className = prototype.constructor?.name || "Name";
      this.refuse(
        id,
        undefined,
        `is an instance that restore must make anew. Add classes: { ${className} } to the options`,
      );
    }
    const isFrozen =
      (isInner && !sort.hasBytes && !Object.isExtensible(object) && Object.isFrozen(object)) || undefined;
    const known = this.shapeIds.get(outline) ?? new Map<string, number>();
    const variant = `${sort.kind} ${isFrozen} ${typeof name} ${name}`;
    if (!known.has(variant)) {
      const symbol = outline.keys.find((key) => typeof key === "symbol");
      if (symbol) this.refuse(id, String(symbol), "has a symbol for its name, which a snapshot can't hold. Name it");
      const shape: Shape = { kind: sort.kind, keys: outline.keys as string[], class: name, isFrozen };
      this.shapeIds.set(outline, known.set(variant, this.graph.shapes.push(shape) - 1));
    }
    return known.get(variant) as number;
  }

  private contentsOf({ object, sort, outline, values, items, bytes }: Contents, id: number): [Written[], Extra?] {
    const written = outline.keys.map((key, i) =>
      this.valueOf(values[i], id, key as string, this.reached.isReferenceField(id, key)),
    );
    const extra: Extra = { origin: this.origins.get(id) };
    if (items)
      extra.items = items.map((item, at) =>
        item === HOLE
          ? ["hole"]
          : isReference(item)
            ? this.valueOf(item, id, linkOfItem(sort.kind, items, at), false)
            : writePrimitive(item),
      );
    if (sort.hasBytes) {
      const { buffer = object as ArrayBuffer, byteOffset = 0 } = object as Partial<ArrayBufferView>;
      const sharers = this.buffers.get(buffer) ?? [];
      extra.bytes = toBase64(bytes);
      extra.buffer = [sharers[0]?.buffer?.[0] ?? id, byteOffset];
      sharers.push(extra);
      this.buffers.set(buffer, sharers);
    }
    return extra.origin || items || sort.hasBytes ? [written, extra] : [written];
  }

  private valueOf(value: unknown, id: number, link: string, isNamedReference: boolean): Written {
    const { reached } = this;
    if (!isReference(value)) return writePrimitive(value);
    if (reached.pooled.has(value)) return ["pooled", reached.pooled.get(value) as number];
    const inner = isNamedReference || !isObject(value) ? -1 : reached.copy.walk.idOf(value);
    if (inner >= 0) return ["node", inner];
    const { ofClass, save } = reached.rulesOf(id);
    if (ofClass?.unconstructed && !save)
      this.refuse(id, link, "is a reference, which only a constructor could give. To save such objects, use init");
    if (isNamedReference || this.links.get(id)?.get(link) === value) return ["kept"];
    return this.refuse(
      id,
      link,
      "refers to something that restore could not give it. Keep a handle or a number there, or name it in references",
    );
  }

  /** Finds the way to a node, which only a refusal needs. */
  private refuse(node: number, last: string | undefined, problem: string): never {
    const { contents, savedPools } = this.reached;
    const path = last === undefined ? [] : [last];
    for (let id = node, holder = node - 1; !this.roots.has(id); holder--) {
      const { values, items = [], outline } = contents[holder];
      const field = values.indexOf(contents[id].object);
      const key = field >= 0 ? outline.keys[field] : items.indexOf(contents[id].object);
      if (key === -1) continue;
      path.unshift(String(key));
      id = holder;
    }
    fail(
      "INVALID_OBJECT",
      `The field ${shorten(path.join("."), 200)} of ${savedPools[node] ? "a pooled object" : "the world's state"} ${problem}.`,
    );
  }
}

export const writeGraph = (scope: Scope, copy: ObjectsCopy): Graph =>
  new GraphWriter(new ReachedObjects(scope, copy)).write();
