// From a walk to a checksum.
import { mixNumber, mixText, mixWord } from "../../common/hash";
import { tagOf } from "../slot-tags";
import { HOLE } from "./contents";
import type { ObjectsCopy, Scope } from "./objects-copy";
import { isReference } from "./origins";
import { classNames } from "./write-graph";

function hashValue(hash: number, value: unknown, { savedPools }: Scope, copy: ObjectsCopy): number {
  if (typeof value === "number") return mixNumber(mixWord(hash, 0), value);
  if (typeof value === "string") return mixText(mixWord(hash, 1), value);
  if (typeof value === "bigint") return mixText(mixWord(hash, 2), `${value}`);
  if (!isReference(value)) return mixWord(hash, value === undefined ? 3 : value === null ? 4 : value ? 5 : 6);
  if (typeof value === "symbol") return mixWord(hash, value === HOLE ? 7 : 8);
  const slot = tagOf(value as object) ?? -1;
  for (let i = 0; slot >= 0 && i < savedPools.length; i++)
    if (savedPools[i].store.objects[slot] === value && savedPools[i].store.core.exists(slot))
      return mixWord(mixWord(mixWord(hash, 9), i), slot);
  // Peers have no name in common for any other reference.
  return mixWord(mixWord(hash, 10), copy.walk.idOf(value as object));
}

export function hashObjects(start: number, scope: Scope, copy: ObjectsCopy): number {
  copy.gather(false);
  const { contents } = copy.walk;
  let names: Map<object, string> | undefined;
  let hash = start;
  for (let id = 0; id < contents.length; id++) {
    const { object, sort, outline, values, items, bytes } = contents[id];
    hash = mixWord(hash, outline.hash);
    if (sort.kind !== "Object") hash = mixWord(mixText(hash, sort.kind), items?.length ?? bytes.length);
    if (sort.isClass && tagOf(object) === undefined && object !== scope.state) {
      names ??= classNames(scope);
      hash = mixText(hash, names.get(Object.getPrototypeOf(object)) ?? "");
    }
    for (let i = 0; i < outline.keys.length; i++) hash = hashValue(hash, values[i], scope, copy);
    for (let i = 0; items && i < items.length; i++) hash = hashValue(hash, items[i], scope, copy);
    for (let i = 0; sort.hasBytes && i < bytes.length; i++) hash = mixWord(hash, bytes[i]);
  }
  return hash;
}
