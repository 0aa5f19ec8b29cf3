// What `save` returns is copied, since the game goes on changing it, and `load` may keep what it is given.
import { fail } from "../../common/errors";
import { isObject } from "../slot-tags";
import { Contents } from "./contents";
import { type DataKind, sortOf, sortOfPrototype } from "./kinds";
import { NO_KEYS } from "./outline";
import { MAX_DEPTH } from "./walk";

/** An object of a kind, with nothing in it. */
export function emptyOf(kind: DataKind, buffer: ArrayBuffer, offset = 0, bytes = buffer.byteLength): object {
  const Class = Reflect.get(globalThis, kind);
  if (kind === "ArrayBuffer") return buffer;
  return sortOfPrototype(Class.prototype).hasBytes
    ? new Class(buffer, offset, bytes / (Class.BYTES_PER_ELEMENT ?? 1))
    : new Class();
}

const NO_BYTES = /* @__PURE__ */ new ArrayBuffer(0);

/** An instance becomes what its `toJSON` gives, or else a plain object. References stay as they are. */
export function copyData(value: unknown, copies = new Map<object, unknown>(), depth = 0): unknown {
  if (!isObject(value)) return value;
  if (copies.has(value)) return copies.get(value);
  const sort = sortOf(value);
  const { toJSON } = value as { toJSON?: unknown };
  if (depth > MAX_DEPTH)
    fail("INVALID_OBJECT", `What save returned is nested more than ${MAX_DEPTH} deep. Return less.`);
  if (typeof toJSON === "function" && (sort.kind === "Object" || sort.kind === "foreign")) {
    const given = toJSON.call(value);
    if (given !== value) return copyData(given, copies, depth + 1);
  }
  if (!sort.isData) return value;
  const contents = new Contents(value, sort, NO_KEYS);
  contents.read(false);
  const copy = emptyOf(sort.kind, sort.hasBytes ? new ArrayBuffer(contents.bytes.length) : NO_BYTES);
  copies.set(value, copy);
  contents.object = copy;
  contents.values = contents.values.map((each) => copyData(each, copies, depth + 1));
  contents.items = contents.items?.map((each) => copyData(each, copies, depth + 1));
  contents.putBack();
  return copy;
}
