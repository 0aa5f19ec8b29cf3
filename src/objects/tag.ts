import { NIL } from "../../assembly/abi";

/** Where a pooled object is. Its fields can change even if the object is frozen. */
export class Tag {
  /** The ObjectPool that made it, and its slot there. */
  owner: object | undefined = undefined;
  slot: number = NIL;
  /** The adapter shelf that it lies free on. */
  shelf: object | undefined = undefined;

  constructor(readonly object: object) {}
}

// A hidden property is several times faster to find than a WeakMap entry, so the map is only for objects that refuse one.
const TAG = /* @__PURE__ */ Symbol("wasm-bullet-pool");
const tagsOfSealed = /* @__PURE__ */ new WeakMap<object, Tag>();

export function isObject(value: unknown): value is object {
  return (typeof value === "object" && value !== null) || typeof value === "function";
}

export function findTag(value: unknown): Tag | undefined {
  const tag = (value as { [TAG]?: Tag } | undefined)?.[TAG];
  // An object can inherit or copy another's tag.
  return tag !== undefined && tag.object === value ? tag : tagsOfSealed.get(value as object);
}

export function tagOf(object: object): Tag {
  let tag = findTag(object);
  if (!tag) {
    tag = new Tag(object);
    if (!Reflect.defineProperty(object, TAG, { value: tag })) tagsOfSealed.set(object, tag);
  }
  return tag;
}
