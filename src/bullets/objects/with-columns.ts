import { reject } from "../../common/errors";
import { BINDING } from "../../objects/binding";
import { NAMES } from "./binding";
import { ACCESSORS, PooledBullet, writable } from "./pooled-bullet";

/** A `PooledBullet` to extend that also has accessors for these columns: a feature's, or your own fields. */
export function withColumns<Name extends string>(...names: Name[]): new () => PooledBullet & Record<Name, number> {
  class WithColumns extends PooledBullet {}
  const all = new Set<string>(NAMES);
  for (const name of names) {
    if (all.has(name)) continue;
    if (typeof name !== "string" || name in PooledBullet.prototype) reject("Each name", name, "a column's");
    all.add(name);
    Object.defineProperty(WithColumns.prototype, name, {
      get(this: PooledBullet): number {
        const { views, slot } = this[BINDING];
        return views.all[name][slot];
      },
      set(this: PooledBullet, value: number): void {
        const { views, slot } = writable(this, name, value);
        views.all[name][slot] = value;
      },
    });
  }
  Object.defineProperty(WithColumns.prototype, ACCESSORS, { value: [...all] });
  return WithColumns as new () => PooledBullet & Record<Name, number>;
}
