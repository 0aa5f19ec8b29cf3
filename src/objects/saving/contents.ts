// What one object held at one moment, and putting that back in place.
import { isOwn, setField } from "../own-fields";
import type { Sort } from "./kinds";
import { areSame, type Fields, type Key, Outline } from "./outline";

/** An array's missing item. */
export const HOLE: unique symbol = /* @__PURE__ */ Symbol("hole");

export function bytesOf(object: object): Uint8Array {
  if (ArrayBuffer.isView(object))
    return object.byteLength ? new Uint8Array(object.buffer, object.byteOffset, object.byteLength) : new Uint8Array();
  return (object as ArrayBuffer).byteLength ? new Uint8Array(object as ArrayBuffer) : new Uint8Array();
}

function readItems(object: object, kind: string, items: unknown[]): void {
  let count = 0;
  if (kind === "Array")
    for (const array = object as unknown[]; count < array.length; count++)
      items[count] = array[count] === undefined && !(count in array) ? HOLE : array[count];
  else if (kind === "Date") items[count++] = Date.prototype.getTime.call(object);
  else if (kind === "Set") for (const item of Set.prototype.values.call(object)) items[count++] = item;
  else if (kind === "Map")
    for (const [key, value] of Map.prototype.entries.call(object)) {
      items[count++] = key;
      items[count++] = value;
    }
  if (items.length !== count) items.length = count;
}

function writeItems(object: object, kind: string, items: readonly unknown[]): void {
  if (kind === "Array") {
    const array = object as unknown[];
    if (array.length > items.length) array.length = items.length;
    for (let i = 0; i < items.length; i++)
      if (items[i] === HOLE) delete array[i];
      else array[i] = items[i];
    if (array.length < items.length) array.length = items.length;
  } else if (kind === "Date") {
    Date.prototype.setTime.call(object, items[0] as number);
  } else if (kind === "Set") {
    Set.prototype.clear.call(object);
    for (const item of items) Set.prototype.add.call(object, item);
  } else if (kind === "Map") {
    Map.prototype.clear.call(object);
    for (let i = 0; i < items.length; i += 2) Map.prototype.set.call(object, items[i], items[i + 1]);
  }
}

const NO_BYTES = /* @__PURE__ */ new Uint8Array();
const presentItems: unknown[] = [undefined];

export class Contents {
  /** Those of the outline's keys. There may be more. */
  values: unknown[] = [undefined];
  /** An array's or a set's items, a map's keys and values in turn, or a date's time. */
  items: unknown[] | undefined = undefined;
  bytes: Uint8Array = NO_BYTES;
  /** Whether it is known to hold no object. */
  isFlat = false;
  /** Whether the object is known to differ, since the last `compare`. */
  hasChanged = true;

  constructor(
    public object: object,
    public sort: Sort,
    public outline: Outline,
  ) {}

  /** `outline` is only a guess beforehand. */
  read(isSure: boolean): void {
    const { object, sort } = this;
    const objects = isSure ? this.outline.read(object as Fields, this.values) : -1;
    if (objects < 0) this.readAfresh();
    this.isFlat = objects === 0 && sort.kind === "Object";
    if (sort.hasBytes) {
      const bytes = bytesOf(object);
      if (this.bytes.length !== bytes.length) this.bytes = new Uint8Array(bytes.length);
      this.bytes.set(bytes);
    } else if (sort.kind !== "Object") {
      this.items ??= [undefined];
      readItems(object, sort.kind, this.items);
    }
    if (sort.hasBytes || sort.kind === "Object") this.items = undefined;
  }

  private readAfresh(): void {
    const { object, values } = this;
    this.outline = Outline.of(object, this.sort, this.outline);
    const { keys } = this.outline;
    for (let i = 0; i < keys.length; i++) values[i] = (object as Fields)[keys[i]];
    if (values.length > keys.length) values.length = keys.length;
  }

  private hasSameFields(): boolean {
    const { object, outline, values } = this;
    if (outline.matches(object as Fields, values)) return true;
    const { keys } = Outline.of(object, this.sort, outline);
    return areSame(keys, outline.keys) && keys.every((key, i) => Object.is((object as Fields)[key], values[i]));
  }

  private hasSameItems(): boolean {
    const { object, sort, items } = this;
    if (!items) return !sort.hasBytes || areSame(bytesOf(object), this.bytes);
    readItems(object, sort.kind, presentItems);
    const isSame = areSame(presentItems, items);
    presentItems.fill(undefined);
    return isSame;
  }

  /** Returns why it can't be put back, if it can't. */
  compare(): string | undefined {
    const { object, outline, sort } = this;
    if (sort.hasBytes && bytesOf(object).length !== this.bytes.length)
      return "has changed its length, or been transferred";
    this.hasChanged = !(sort.kind === "Object" && outline.matches(object as Fields, this.values));
    if (!this.hasChanged || Object.isExtensible(object)) return undefined;
    const hasSameItems = sort.kind !== "Array" || this.hasSameItems();
    if (hasSameItems && this.hasSameFields()) return undefined;
    const hasSameKeys = areSame(Outline.of(object, sort, outline).keys, outline.keys);
    const fits =
      hasSameKeys &&
      !Object.isFrozen(object) &&
      (sort.kind !== "Array" || (object as unknown[]).length === this.items?.length);
    return fits ? undefined : "is frozen or sealed, and has other contents";
  }

  putBack(): void {
    const { object, sort, items } = this;
    if (sort.hasBytes) bytesOf(object).set(this.bytes);
    else if (items && !this.hasSameItems()) writeItems(object, sort.kind, items);
    if (!this.outline.write(object as Fields, this.values)) this.rebuild();
  }

  /** A key can only be moved by deleting it, so all from the first that is out of place are made again. */
  private rebuild(): void {
    const { values, outline } = this;
    const object = this.object as Fields;
    const present = Outline.of(object, this.sort, outline).keys;
    const isPresent = new Set(present);
    const ordered = outline.keys.filter((key) => isPresent.has(key) || !isOwn(object, key));
    const wanted = new Set<Key>(ordered);
    let inPlace = 0;
    for (const key of present) {
      if (!wanted.has(key)) Reflect.deleteProperty(object, key);
      else if (key === ordered[inPlace]) inPlace++;
      else if (!Object.getOwnPropertyDescriptor(object, key)?.set) Reflect.deleteProperty(object, key);
    }
    for (const [i, key] of outline.keys.entries()) setField(object, key, values[i]);
  }
}
