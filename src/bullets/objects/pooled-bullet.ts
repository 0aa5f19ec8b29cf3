import { fail } from "../../common/errors";
import { FromThisCopy, INSPECT, type Inspect } from "../../common/opaque";
import { type Binding, bindingOf, type Layout } from "../../objects/binding";
import type { Kind } from "../../pool/filter";
import { BulletBinding, KIND, layoutOf, NAMES, viewFor } from "./binding";

export const LAYOUT: unique symbol = /* @__PURE__ */ Symbol("layout");

/** For Node's `console.log`: the position, the velocity, any further columns, and the object's own fields. */
function describe(this: PooledBullet, depth: number, options: object, inspect: Inspect): string {
  if (depth < 0 || !bindingOf(this)) return `[${this.constructor.name}]`;
  const shown = this.$binding.layout.names.flatMap((name, i) =>
    i < 4 || i > KIND ? [[name, this.$binding.views[i][this.$binding.row]]] : [],
  );
  return `${this.constructor.name} ${inspect({ ...Object.fromEntries(shown), ...this }, { ...options, depth })}`;
}

function refuseCopiedBullet(): never {
  fail("INVALID_OBJECT", "This PooledBullet is a copy, which has no columns. Copy its numbers instead.");
}

/** As members of the class, their computed names would keep bundlers from dropping it. */
function completePrototype(prototype: object): void {
  Object.defineProperties(prototype, {
    [INSPECT]: { value: describe, writable: true },
    [LAYOUT]: { value: layoutOf(NAMES) },
    $binding: { get: refuseCopiedBullet },
  });
}

/**
 * Extend this and give an `ObjectPool` the option `pool: bullets`. The properties below then read and write the
 * pool's columns, so `bullets.step(dt)` moves and culls every object with no loop in JavaScript.
 */
export class PooledBullet extends FromThisCopy {
  /** @internal */
  declare $binding: Binding;
  /** @internal */
  declare readonly [LAYOUT]: Layout;

  constructor() {
    super();
    if (!(LAYOUT in PooledBullet.prototype)) completePrototype(PooledBullet.prototype);
    new BulletBinding(this[LAYOUT]).install(this);
  }

  /** The position's x. */
  get x(): number {
    const binding = this.$binding;
    return binding.views[0][binding.row];
  }
  set x(value: number) {
    viewFor(this, 0, value)[this.$binding.row] = value;
  }

  /** The position's y. */
  get y(): number {
    const binding = this.$binding;
    return binding.views[1][binding.row];
  }
  set y(value: number) {
    viewFor(this, 1, value)[this.$binding.row] = value;
  }

  /** The velocity's x. */
  get vx(): number {
    const binding = this.$binding;
    return binding.views[2][binding.row];
  }
  set vx(value: number) {
    viewFor(this, 2, value)[this.$binding.row] = value;
  }

  /** The velocity's y. */
  get vy(): number {
    const binding = this.$binding;
    return binding.views[3][binding.row];
  }
  set vy(value: number) {
    viewFor(this, 3, value)[this.$binding.row] = value;
  }

  /** The acceleration's x. */
  get ax(): number {
    const binding = this.$binding;
    return binding.views[4][binding.row];
  }
  set ax(value: number) {
    viewFor(this, 4, value)[this.$binding.row] = value;
  }

  /** The acceleration's y. */
  get ay(): number {
    const binding = this.$binding;
    return binding.views[5][binding.row];
  }
  set ay(value: number) {
    viewFor(this, 5, value)[this.$binding.row] = value;
  }

  /** The time left. It starts at `Infinity`. */
  get life(): number {
    const binding = this.$binding;
    return binding.views[6][binding.row];
  }
  set life(value: number) {
    viewFor(this, 6, value)[this.$binding.row] = value;
  }

  /** The size that queries use. */
  get radius(): number {
    const binding = this.$binding;
    return binding.views[7][binding.row];
  }
  set radius(value: number) {
    viewFor(this, 7, value)[this.$binding.row] = value;
  }

  /** The `kind` column. Writing it only labels the bullet; `bullets.setKind` also applies the kind's values. */
  get kind(): Kind | 0 {
    return this.$binding.views[KIND][this.$binding.row] as Kind;
  }
  set kind(value: Kind | 0) {
    viewFor(this, KIND, value)[this.$binding.row] = value;
  }
}
