import { FromThisCopy, INSPECT, type Inspect } from "../../common/opaque";
import { BINDING } from "../../objects/binding";
import type { Kind } from "../../pool/filter";
import { BulletBinding, NAMES } from "./binding";

export const ACCESSORS: unique symbol = /* @__PURE__ */ Symbol("accessors");

/** For Node's `console.log`: the position, the velocity, any further columns, and the object's own fields. */
function describe(this: PooledBullet, depth: number, options: object, inspect: Inspect): string {
  if (depth < 0 || !this[BINDING]) return `[${this.constructor.name}]`;
  const { views, slot, names } = this[BINDING];
  const shown = names.filter((_, i) => i < 4 || i >= NAMES.length).map((name) => [name, views.all[name][slot]]);
  return `${this.constructor.name} ${inspect({ ...Object.fromEntries(shown), ...this }, { ...options, depth })}`;
}

/** The binding, once a value for one of its columns has passed. */
export function writable(bullet: PooledBullet, name: string, value: unknown): BulletBinding {
  const binding = bullet[BINDING];
  if (typeof value !== "number" || binding.isRecording) binding.admit(name, value);
  return binding;
}

/**
 * Extend this and give an `ObjectPool` the option `pool: bullets`. The properties below then read and write the
 * pool's columns, so `bullets.step(dt)` moves and culls every object with no loop in JavaScript.
 */
export class PooledBullet extends FromThisCopy {
  /** @internal */
  declare readonly [BINDING]: BulletBinding;

  /** @internal The columns that a class from `withColumns` has accessors for. */
  declare readonly [ACCESSORS]?: readonly string[];

  constructor() {
    super();
    Object.defineProperty(this, BINDING, { value: new BulletBinding(this[ACCESSORS] ?? NAMES) });
    // As a method, its computed name would keep bundlers from dropping this class.
    if (!(INSPECT in PooledBullet.prototype))
      Reflect.defineProperty(PooledBullet.prototype, INSPECT, { value: describe, writable: true });
  }

  /** The position's x. */
  get x(): number {
    const { views, slot } = this[BINDING];
    return views.x[slot];
  }
  set x(value: number) {
    const { views, slot } = writable(this, "x", value);
    views.x[slot] = value;
  }

  /** The position's y. */
  get y(): number {
    const { views, slot } = this[BINDING];
    return views.y[slot];
  }
  set y(value: number) {
    const { views, slot } = writable(this, "y", value);
    views.y[slot] = value;
  }

  /** The velocity's x. */
  get vx(): number {
    const { views, slot } = this[BINDING];
    return views.vx[slot];
  }
  set vx(value: number) {
    const { views, slot } = writable(this, "vx", value);
    views.vx[slot] = value;
  }

  /** The velocity's y. */
  get vy(): number {
    const { views, slot } = this[BINDING];
    return views.vy[slot];
  }
  set vy(value: number) {
    const { views, slot } = writable(this, "vy", value);
    views.vy[slot] = value;
  }

  /** The acceleration's x. */
  get ax(): number {
    const { views, slot } = this[BINDING];
    return views.ax[slot];
  }
  set ax(value: number) {
    const { views, slot } = writable(this, "ax", value);
    views.ax[slot] = value;
  }

  /** The acceleration's y. */
  get ay(): number {
    const { views, slot } = this[BINDING];
    return views.ay[slot];
  }
  set ay(value: number) {
    const { views, slot } = writable(this, "ay", value);
    views.ay[slot] = value;
  }

  /** The time left. It starts at `Infinity`. */
  get life(): number {
    const { views, slot } = this[BINDING];
    return views.life[slot];
  }
  set life(value: number) {
    const { views, slot } = writable(this, "life", value);
    views.life[slot] = value;
  }

  /** The size that queries use. */
  get radius(): number {
    const { views, slot } = this[BINDING];
    return views.radius[slot];
  }
  set radius(value: number) {
    const { views, slot } = writable(this, "radius", value);
    views.radius[slot] = value;
  }

  /** The `kind` column. Writing it only labels the bullet; `bullets.setKind` also applies the kind's values. */
  get kind(): Kind | 0 {
    const { views, slot } = this[BINDING];
    return views.kind[slot] as Kind;
  }
  set kind(value: Kind | 0) {
    const binding = this[BINDING];
    binding.admit("kind", value);
    binding.views.kind[binding.slot] = value;
  }
}
