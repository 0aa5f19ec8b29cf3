// Finding a pooled object's slot. A hidden property is several times faster to read than a WeakMap entry, so the map
// is only for objects that refuse one.
import { NIL } from "../../assembly/abi/constants";

/** A string, for the reason in binding.ts. */
const SLOT = "$poolSlot";
type Tagged = { readonly [SLOT]?: number } | undefined;

const ownTag = (object: object): unknown => Reflect.getOwnPropertyDescriptor(object, SLOT)?.value;

/** Whether one is a proxy of the other, as Vue hands back. A copy has the same tag, but does not follow a change to it. */
function areOne(pooled: object, value: object, slot: number): boolean {
  if (ownTag(value) !== slot || !Reflect.defineProperty(pooled, SLOT, { value: NIL })) return false;
  const follows = ownTag(value) === NIL;
  Reflect.defineProperty(pooled, SLOT, { value: slot });
  return follows;
}

export function isObject(value: unknown): value is object {
  return (typeof value === "object" && value !== null) || typeof value === "function";
}

/** Objects by slot, and slots by object. */
export class SlotTags<T extends object> {
  readonly objects: (T | undefined)[] = [];
  private readonly slotsOfSealed = new WeakMap<object, number>();

  set(slot: number, object: T): void {
    // Filled in order, so that the engine keeps it as a plain array.
    while (this.objects.length <= slot) this.objects.push(undefined);
    if (!Reflect.defineProperty(object, SLOT, { value: slot, writable: true })) this.slotsOfSealed.set(object, slot);
    this.objects[slot] = object;
  }

  delete(slot: number): void {
    this.slotsOfSealed.delete(this.objects[slot] as T);
    this.objects[slot] = undefined;
  }

  /** NIL for a stranger. */
  slotOf(value: unknown): number {
    const slot = (value as Tagged)?.[SLOT];
    return typeof slot === "number" && this.objects[slot] === value ? slot : this.search(value, slot);
  }

  private search(value: unknown, tag: number | undefined): number {
    if (!isObject(value)) return NIL;
    const slot = this.slotsOfSealed.get(value) ?? tag ?? NIL;
    const pooled = this.objects[slot];
    return pooled && (pooled === value || areOne(pooled, value, slot)) ? slot : NIL;
  }
}
