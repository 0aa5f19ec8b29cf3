// What each object was made with. A snapshot has only values, so these are the only objects and references that it can name.
import { isObject } from "../slot-tags";
import { sortOf } from "./kinds";
import { fieldSetters, type Key } from "./outline";
import { MAX_DEPTH } from "./walk";

/** By a field's name, an array's index, or a map's key. */
export type Links = ReadonlyMap<string, unknown>;

export const NO_LINKS: Links = /* @__PURE__ */ new Map();

export const isReference = (value: unknown): boolean => isObject(value) || typeof value === "symbol";

/** The name of an item's link. A set's go by their place. */
export const linkOfItem = (kind: string, items: readonly unknown[], at: number): string =>
  kind === "Map" && at % 2 && !isReference(items[at - 1]) ? `(${typeof items[at - 1]} ${items[at - 1]})` : `(${at})`;

/** It reads no getter of the user's, which may not expect that yet. */
function linksOf(object: object, kind: string): Map<string, unknown> {
  const links = new Map<string, unknown>();
  const items: unknown[] =
    kind === "Array" ? (object as unknown[]) : kind === "Set" ? [...(object as Set<unknown>)] : [];
  if (kind === "Map") for (const [key, value] of object as Map<unknown, unknown>) items.push(key, value);
  for (let at = 0; at < items.length; at++)
    if (isReference(items[at])) links.set(linkOfItem(kind, items, at), items[at]);
  for (const key of kind === "Object" ? Object.keys(object) : []) {
    const { value, set } = Object.getOwnPropertyDescriptor(object, key) as PropertyDescriptor;
    const held = set && fieldSetters.has(set) ? Reflect.get(object, key) : value;
    if (held === null || isReference(held)) links.set(key, held);
  }
  return links;
}

export class Origins {
  private readonly links = new WeakMap<object, Links>();
  /** The prototypes of instances that have led back to themselves, as a sprite does. Entering each would be a waste. */
  private readonly looping = new WeakSet<object>();
  private readonly open: object[] = [];

  constructor(private readonly references: ReadonlySet<Key>) {}

  linksOf(object: object): Links | undefined {
    return this.links.get(object);
  }

  note(root: object, kind = "Object"): void {
    const links = linksOf(root, kind);
    this.links.set(root, links.size > 0 ? links : NO_LINKS);
    this.open.push(root);
    for (const [key, value] of links) if (isObject(value) && !this.references.has(key)) this.enter(value);
    this.open.pop();
  }

  private enter(value: object): void {
    const { isData, isClass, hidden, kind } = sortOf(value);
    const prototype = Object.getPrototypeOf(value);
    if (!isData || hidden || this.open.length > MAX_DEPTH || (isClass && this.looping.has(prototype))) return;
    if (!this.links.has(value)) this.note(value, kind);
    else if (isClass && this.open.indexOf(value) > 0) this.looping.add(prototype);
  }
}
