import { mixNumber, mixText, mixWord } from "../../common/hash";
import { isOwn } from "../own-fields";
import { isReference } from "./origins";
import type { State, Walk } from "./walk";

function hashValue(hash: number, value: unknown, key: PropertyKey, walk: Walk): number {
  if (typeof value === "number") return mixNumber(hash, value);
  if (typeof value === "string") return mixText(mixWord(hash, 1), value);
  if (walk.descendsTo(value, key)) return mixWord(mixWord(hash, 2), hashFields(value, walk, key));
  // Peers have no name in common for a reference.
  return isReference(value) ? mixWord(hash, 3) : mixText(mixWord(hash, 4), String(value));
}

/** The order of the fields does not count. */
export function hashFields(object: State, walk: Walk, name?: PropertyKey): number {
  const symbols = walk.enter(object, name);
  const { skipped } = walk;
  let sum = 0;
  for (const key in object)
    if (isOwn(object, key) && !skipped?.has(key)) sum = (sum + hashValue(mixText(0, key), object[key], key, walk)) | 0;
  for (let i = 0; i < symbols.length; i++)
    if (isOwn(object, symbols[i])) sum = (sum + hashValue(i, object[symbols[i]], symbols[i], walk)) | 0;
  walk.leave();
  return sum;
}
