import { fail } from "../../common/errors";
import { FromThisCopy, INSPECT, type Inspect } from "../../common/opaque";
import { type Binding, bindingOf, Layout, type View } from "../../objects/binding";
import type { Kind } from "../../pool/filter";
import { BulletBinding, KIND, NAMES, viewFor } from "./binding";

export const LAYOUT: unique symbol = /* @__PURE__ */ Symbol("layout");

/** For Node's `console.log`: the position, the velocity, any further columns, and the object's own fields. */
function describe(this: PooledBullet, depth: number, options: object, inspect: Inspect): string {
  if (depth < 0 || !bindingOf(this)) return `[${this.constructor.name}]`;
  const shown = this.$binding.layout.names.flatMap((name, i) =>
    i < 4 || i > KIND ? [[name, this.$views[i][this.$row]]] : [],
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
    [LAYOUT]: { value: new Layout(NAMES) },
    $views: { get: refuseCopiedBullet },
    $binding: { get: refuseCopiedBullet },
  });
}

/**
 * Extend this and give an `ObjectPool` the option `pool: bullets`. The properties below then read and write the
 * pool's columns, so `bullets.step(dt)` moves and culls every object with no loop in JavaScript.
 */
export class PooledBullet extends FromThisCopy {
  /** @internal */
  declare $views: readonly View[];
  /** @internal */
  declare $row: number;
  /** @internal */
  declare $binding: Binding;
  /** @internal */
  declare readonly [LAYOUT]: Layout;

  constructor() {
    super();
    if (!(LAYOUT in PooledBullet.prototype)) completePrototype(PooledBullet.prototype);
    new BulletBinding(this, this[LAYOUT]);
  }

  /** The position's x. */
  get x(): number {
    return this.$views[0][this.$row];
  }
  set x(value: number) {
    viewFor(this, 0, value)[this.$row] = value;
  }

  /** The position's y. */
  get y(): number {
    return this.$views[1][this.$row];
  }
  set y(value: number) {
    viewFor(this, 1, value)[this.$row] = value;
  }

  /** The velocity's x. */
  get vx(): number {
    return this.$views[2][this.$row];
  }
  set vx(value: number) {
    viewFor(this, 2, value)[this.$row] = value;
  }

  /** The velocity's y. */
  get vy(): number {
    return this.$views[3][this.$row];
  }
  set vy(value: number) {
    viewFor(this, 3, value)[this.$row] = value;
  }

  /** The acceleration's x. */
  get ax(): number {
    return this.$views[4][this.$row];
  }
  set ax(value: number) {
    viewFor(this, 4, value)[this.$row] = value;
  }

  /** The acceleration's y. */
  get ay(): number {
    return this.$views[5][this.$row];
  }
  set ay(value: number) {
    viewFor(this, 5, value)[this.$row] = value;
  }

  /** The time left. It starts at `Infinity`. */
  get life(): number {
    return this.$views[6][this.$row];
  }
  set life(value: number) {
    viewFor(this, 6, value)[this.$row] = value;
  }

  /** The size that queries use. */
  get radius(): number {
    return this.$views[7][this.$row];
  }
  set radius(value: number) {
    viewFor(this, 7, value)[this.$row] = value;
  }

  /** The `kind` column. Writing it only labels the bullet; `bullets.setKind` also applies the kind's values. */
  get kind(): Kind | 0 {
    return this.$views[KIND][this.$row] as Kind;
  }
  set kind(value: Kind | 0) {
    viewFor(this, KIND, value)[this.$row] = value;
  }
}
