// Finding a pooled object's slot. A hidden property is several times faster to read than a WeakMap entry, so the map
// is only for objects that refuse one.
import { NIL } from "../../assembly/abi/constants";
import { isOwn } from "./own-fields";

/** A string, for the reason in binding.ts. */
const SLOT = "$poolSlot";
type Tagged = { [SLOT]?: number };

/** The tag of an object that a pool has, but in no slot. One that a pool has let go of has NIL. */
export const SPARE = -2;

const tagsOfSealed = /* @__PURE__ */ new WeakMap<object, number>();

export function isObject(value: unknown): value is object {
  return (typeof value === "object" && value !== null) || typeof value === "function";
}

export function setTag(object: object, tag: number): void {
  if (isOwn(object, SLOT) && !isFrozenSinceTagged(object)) (object as Tagged)[SLOT] = tag;
  else if (!Reflect.defineProperty(object, SLOT, { value: tag, writable: true })) tagsOfSealed.set(object, tag);
}

/** For an object that took its tag. It is several times faster than `Object.isFrozen`. */
export function isFrozenSinceTagged(object: Tagged): boolean {
  try {
    const tag = object[SLOT];
    object[SLOT] = tag;
    return false;
  } catch {
    return true;
  }
}

/** Nothing for an object that has never been pooled. */
export function tagOf(object: object): number | undefined {
  return tagsOfSealed.get(object) ?? (isOwn(object, SLOT) ? (object as Tagged)[SLOT] : undefined);
}

export const isInPool = (object: object): boolean => (tagOf(object) ?? NIL) !== NIL;

/** Whether one is a proxy of the other, as Vue hands back. A copy has the same tag, but does not follow a change to it. */
function areOne(pooled: object, value: object, slot: number): boolean {
  if (!Reflect.defineProperty(pooled, SLOT, { value: NIL })) return false;
  const follows = Reflect.getOwnPropertyDescriptor(value, SLOT)?.value === NIL;
  Reflect.defineProperty(pooled, SLOT, { value: slot });
  return follows;
}

function search(objects: readonly (object | undefined)[], value: unknown): number {
  const slot = (isObject(value) ? tagOf(value) : NIL) ?? NIL;
  const pooled = slot >= 0 && objects[slot];
  return pooled && (pooled === value || areOne(pooled, value as object, slot)) ? slot : NIL;
}

/** NIL for a stranger. */
export function slotAmong(objects: readonly (object | undefined)[], value: unknown): number {
  const slot = (value as Tagged | undefined)?.[SLOT];
  return typeof slot === "number" && slot >= 0 && objects[slot] === value ? slot : search(objects, value);
}
