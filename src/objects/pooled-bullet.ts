import { FromThisCopy } from "../common/opaque";
import type { Kind } from "../pool/filter";
import { Binding } from "./binding";

export const BINDING: unique symbol = /* @__PURE__ */ Symbol("columns");

/**
 * Extend this and give an `ObjectPool` the option `pool: bullets`. The properties below then read and write the
 * pool's columns, so `bullets.step(dt)` moves and culls every object with no loop in JavaScript.
 */
export class PooledBullet extends FromThisCopy {
  /** @internal */
  declare readonly [BINDING]: Binding;

  constructor() {
    super();
    Object.defineProperty(this, BINDING, { value: new Binding() });
  }

  /** The position's x. */
  get x(): number {
    const { views, slot } = this[BINDING];
    return views.x[slot];
  }
  set x(value: number) {
    const { views, slot } = this[BINDING];
    views.x[slot] = value;
  }

  /** The position's y. */
  get y(): number {
    const { views, slot } = this[BINDING];
    return views.y[slot];
  }
  set y(value: number) {
    const { views, slot } = this[BINDING];
    views.y[slot] = value;
  }

  /** The velocity's x. */
  get vx(): number {
    const { views, slot } = this[BINDING];
    return views.vx[slot];
  }
  set vx(value: number) {
    const { views, slot } = this[BINDING];
    views.vx[slot] = value;
  }

  /** The velocity's y. */
  get vy(): number {
    const { views, slot } = this[BINDING];
    return views.vy[slot];
  }
  set vy(value: number) {
    const { views, slot } = this[BINDING];
    views.vy[slot] = value;
  }

  /** The acceleration's x. */
  get ax(): number {
    const { views, slot } = this[BINDING];
    return views.ax[slot];
  }
  set ax(value: number) {
    const { views, slot } = this[BINDING];
    views.ax[slot] = value;
  }

  /** The acceleration's y. */
  get ay(): number {
    const { views, slot } = this[BINDING];
    return views.ay[slot];
  }
  set ay(value: number) {
    const { views, slot } = this[BINDING];
    views.ay[slot] = value;
  }

  /** The time left. It starts at `Infinity`. */
  get life(): number {
    const { views, slot } = this[BINDING];
    return views.life[slot];
  }
  set life(value: number) {
    const { views, slot } = this[BINDING];
    views.life[slot] = value;
  }

  /** The size that queries use. */
  get radius(): number {
    const { views, slot } = this[BINDING];
    return views.radius[slot];
  }
  set radius(value: number) {
    const { views, slot } = this[BINDING];
    views.radius[slot] = value;
  }

  /** The `kind` column. Writing it only labels the bullet; `bullets.setKind` also applies the kind's values. */
  get kind(): Kind | 0 {
    const { views, slot } = this[BINDING];
    return views.kind[slot] as Kind;
  }
  set kind(value: Kind | 0) {
    const { views, slot } = this[BINDING];
    views.kind[slot] = value;
  }
}
