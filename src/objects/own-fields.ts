// Putting an object's own fields back to what its constructor left, and telling when that can't be done.
import { isObject } from "./slot-tags";

type Fields = Record<string | symbol, unknown>;

/** Every object that some pool has. */
export const pooled = /* @__PURE__ */ new WeakSet<object>();

const { hasOwnProperty: hasOwn } = Object.prototype;

export const isOwn = (object: object, key: PropertyKey): boolean => hasOwn.call(object, key);

/** That of its class, past any that a pool has put between them. */
export function prototypeOf(object: object): object | null {
  const prototype = Object.getPrototypeOf(object);
  return prototype?.$isShell ? Object.getPrototypeOf(prototype) : prototype;
}

function isPlain(value: object): boolean {
  const prototype = prototypeOf(value);
  return prototype === null || Object.getPrototypeOf(prototype) === null;
}

export function isCollection(value: object): boolean {
  if (Array.isArray(value) || ArrayBuffer.isView(value)) return true;
  const tag = (value as Set<unknown>)[Symbol.toStringTag];
  return tag === "Set" || tag === "Map" || tag === "WeakSet" || tag === "WeakMap" || tag === "ArrayBuffer";
}

/** A plain object or a vector, which is part of its holder's state and not a reference to something else, such as a sprite. */
export function isInner(value: unknown): value is Record<string, unknown> {
  if (typeof value !== "object" || value === null || pooled.has(value) || Object.isFrozen(value) || isCollection(value))
    return false;
  if (isPlain(value)) return true;
  let numbers = 0;
  for (const key in value) {
    if (!isOwn(value, key)) continue;
    if (typeof (value as Fields)[key] !== "number") return false;
    numbers++;
  }
  return numbers > 0;
}

/** Whether a life can change what it holds. Freezing stops that only for an array. */
function holdsState(value: unknown): boolean {
  return (
    isInner(value) || (isObject(value) && isCollection(value) && !(Array.isArray(value) && Object.isFrozen(value)))
  );
}

const privateFields = /* @__PURE__ */ new WeakMap<object, string | undefined>();

/** The first `#private` field that the text of an object's class, or of a base class, shows. */
export function privateFieldOf(object: object): string | undefined {
  const prototype = Object.getPrototypeOf(object);
  if (prototype === null) return undefined;
  if (!privateFields.has(prototype)) {
    const text =
      typeof prototype.constructor === "function" ? Function.prototype.toString.call(prototype.constructor) : "";
    const isMethod = (name: string): boolean => text.includes(`${name}(`) || text.includes(`${name} (`);
    const names: string[] = text.match(/\bthis\.#[\p{ID_Continue}$]+/gu) ?? [];
    privateFields.set(
      prototype,
      names.map((name) => name.slice(5)).find((name) => !isMethod(name)) ?? privateFieldOf(prototype),
    );
  }
  return privateFields.get(prototype);
}

const firstFields = /* @__PURE__ */ new WeakMap<object, OwnFields>();

export class OwnFields {
  /** As they were when this was first asked, since a rewind can give a slot back an object that has been used. */
  static of(object: object): OwnFields {
    const fields = firstFields.get(object) ?? new OwnFields(object);
    firstFields.set(object, fields);
    return fields;
  }

  private readonly values: Fields;
  private readonly symbols: readonly symbol[];

  constructor(object: object) {
    this.values = { ...object };
    this.symbols = Object.getOwnPropertySymbols(this.values);
  }

  /** The fields whose contents a life could change, unless those are shared. */
  get containers(): (string | symbol)[] {
    return Reflect.ownKeys(this.values).filter((key) => holdsState(this.values[key]));
  }

  restore(object: Fields): void {
    const { values, symbols } = this;
    for (const name in object) if (!(name in values)) Reflect.deleteProperty(object, name);
    for (const name in values) if (!Object.is(object[name], values[name])) Reflect.set(object, name, values[name]);
    for (let i = 0; i < symbols.length; i++) Reflect.set(object, symbols[i], values[symbols[i]]);
  }
}
