// A `PooledBullet` with no `reset` gets its own fields back. This refuses one that keeps state where that can't reach.
import { fail } from "../common/errors";
import { bindingOf } from "./binding";
import { FirstFields } from "./first-fields";
import { sortOf, sortOfPrototype } from "./saving/kinds";
import { isObject } from "./slot-tags";
import type { Store } from "./store";

/** A collection, a plain object or a vector, whose contents a life can change. Any other instance is taken for a sprite. */
function holdsState(value: unknown): value is object {
  if (!isObject(value)) return false;
  const { kind, isData, isClass } = sortOf(value);
  if (kind === "weak" || (isData && kind !== "Object" && kind !== "Array")) return kind !== "Date";
  if (!isData || Object.isFrozen(value)) return false;
  const fields = isClass && kind === "Object" ? Object.values(value) : [0];
  return fields.length > 0 && fields.every((field) => typeof field === "number");
}

export class LeakCheck<T extends object> {
  /** Fields' values that several objects have been made with, and that so belong to none. */
  private readonly shared = new WeakSet<object>();
  private latest: FirstFields | undefined = undefined;
  private isMakingSecond = false;

  readonly inspect = (object: T, store: Store<T>): FirstFields | undefined => {
    if (!bindingOf(object)) return undefined;
    const leaky = sortOfPrototype(Object.getPrototypeOf(object)).hidden ?? this.ownContainerOf(object, store);
    if (leaky === undefined) {
      if (!this.latest?.suits(object)) this.latest = new FirstFields(object, "all");
      return this.latest;
    }
    fail(
      "INVALID_OBJECT",
      `What ${String(leaky)} holds would pass from one life to the next. Give the pool a reset that clears it.`,
    );
  };

  /** Only a second object can tell whether a field's array is this object's own, or is shared. */
  private ownContainerOf(object: T, store: Store<T>): string | symbol | undefined {
    const fields: Record<string | symbol, unknown> = { ...(object as object) };
    const keys = Reflect.ownKeys(fields).filter((key) => holdsState(fields[key]) && !this.shared.has(fields[key]));
    if (keys.length === 0 || this.isMakingSecond) return undefined;
    this.isMakingSecond = true;
    try {
      const second = store.make();
      const own = keys.find((key) => Reflect.get(second.object, key) !== fields[key]);
      if (own !== undefined) store.destroy(second);
      else store.keep(second);
      if (own === undefined) for (const key of keys) this.shared.add(fields[key] as object);
      return own;
    } finally {
      this.isMakingSecond = false;
    }
  }
}
