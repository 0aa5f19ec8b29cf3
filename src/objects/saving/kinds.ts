// What counts as data. docs/snapshots.md gives the rule.
import { Opaque } from "../../common/opaque";
import { tagOf } from "../slot-tags";

const TYPED_ARRAYS = [
  "Int8",
  "Uint8",
  "Uint8Clamped",
  "Int16",
  "Uint16",
  "Int32",
  "Uint32",
  "Float16",
  "Float32",
  "Float64",
  "BigInt64",
  "BigUint64",
];
const BUILT_IN = ["Object", "Array", "Map", "Set", "Date"];

/** The name of the built-in class that holds an object's contents. */
export type DataKind = string;

/** A function or a host's object; a pool or a pooled object; and a weak collection, whose contents can't be read. */
export const FOREIGN = "foreign";
export const POOLED = "pooled";
export const WEAK = "weak";

export const hasBytes = (kind: DataKind): boolean =>
  kind === "ArrayBuffer" || kind === "DataView" || (kind.endsWith("Array") && TYPED_ARRAYS.includes(kind.slice(0, -5)));

export const isDataKind = (kind: string): boolean => BUILT_IN.includes(kind) || hasBytes(kind);

/** What the objects of one prototype are. */
export interface Sort {
  readonly kind: DataKind | typeof FOREIGN | typeof POOLED | typeof WEAK;
  readonly isData: boolean;
  readonly hasBytes: boolean;
  /** Whether it is a class of the user's, and if so the first thing that keeps its instances from being data. */
  readonly isClass: boolean;
  readonly hidden?: string;
}

const sortOfKind = (kind: string, isClass = false, hidden?: string): Sort => ({
  kind,
  isData: isDataKind(kind),
  hasBytes: hasBytes(kind),
  isClass,
  hidden,
});
const PLAIN = /* @__PURE__ */ sortOfKind("Object");
const FOREIGN_SORT = /* @__PURE__ */ sortOfKind(FOREIGN);
const POOLED_SORT = /* @__PURE__ */ sortOfKind(POOLED);
const sorts = /* @__PURE__ */ new WeakMap<object, Sort>();

/** The first `#private` field that a class's text shows. */
function privateFieldIn(text: string): string | undefined {
  const names: string[] = text.match(/\bthis\.#[\p{ID_Continue}$]+/gu) ?? [];
  return names.map((name) => name.slice(5)).find((name) => !text.includes(`${name}(`) && !text.includes(`${name} (`));
}

function classify(prototype: object): Sort {
  const base = Object.getPrototypeOf(prototype);
  const Class = Object.getOwnPropertyDescriptor(prototype, "constructor")?.value;
  const text = typeof Class === "function" ? Function.prototype.toString.call(Class) : "";
  if (prototype === Opaque.prototype) return POOLED_SORT;
  if (/^[^{]*\{\s*\[native code]\s*}\s*$/.test(text))
    return sortOfKind(isDataKind(Class.name) ? Class.name : /^Weak(Map|Set)$/.test(Class.name) ? WEAK : FOREIGN);
  // A host's iterators have a prototype with a tag and no class.
  if (!text && Object.getOwnPropertyDescriptor(prototype, Symbol.toStringTag)) return FOREIGN_SORT;
  const inherited = sortOfPrototype(base);
  if (inherited.kind === POOLED || inherited.kind === WEAK) return inherited;
  if (inherited.kind === FOREIGN) return sortOfKind("Object", true, "(its base class)");
  return sortOfKind(inherited.kind, true, privateFieldIn(text) ?? inherited.hidden);
}

export function sortOfPrototype(prototype: object | null): Sort {
  if (prototype === null || prototype === Object.prototype) return PLAIN;
  if (!sorts.has(prototype)) sorts.set(prototype, classify(prototype));
  return sorts.get(prototype) as Sort;
}

export function sortOf(value: object): Sort {
  if (typeof value === "function") return FOREIGN_SORT;
  return tagOf(value) === undefined ? sortOfPrototype(Object.getPrototypeOf(value)) : POOLED_SORT;
}
