import { reject } from "../../common/errors";
import { layoutOf, NAMES, viewFor } from "./binding";
import { LAYOUT, PooledBullet } from "./pooled-bullet";

/** A `PooledBullet` to extend that also has accessors for these columns: a feature's, or your own fields. */
export function withColumns<Name extends string>(...names: Name[]): new () => PooledBullet & Record<Name, number> {
  class WithColumns extends PooledBullet {}
  const all = new Set<string>(NAMES);
  for (const name of names) {
    if (all.has(name)) continue;
    if (typeof name !== "string" || name in PooledBullet.prototype) reject("Each name", name, "a column's");
    const ordinal = all.size;
    all.add(name);
    Object.defineProperty(WithColumns.prototype, name, {
      get(this: PooledBullet): number {
        return this.$binding.views[ordinal][this.$binding.row];
      },
      set(this: PooledBullet, value: number): void {
        viewFor(this, ordinal, value)[this.$binding.row] = value;
      },
    });
  }
  Object.defineProperty(WithColumns.prototype, LAYOUT, { value: layoutOf([...all]) });
  return WithColumns as new () => PooledBullet & Record<Name, number>;
}
