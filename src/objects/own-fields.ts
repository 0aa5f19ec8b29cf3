// What an object's own fields hold.
import { tagOf } from "./slot-tags";

type Fields = Record<string | symbol, unknown>;

const { hasOwnProperty: hasOwn } = Object.prototype;

export const isOwn = (object: object, key: PropertyKey): boolean => hasOwn.call(object, key);

export const prototypeOf = (object: object): object | null => Object.getPrototypeOf(object);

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
  if (
    typeof value !== "object" ||
    value === null ||
    tagOf(value) !== undefined ||
    Object.isFrozen(value) ||
    isCollection(value)
  )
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
