import type { Kind } from "../bullets/kinds";
import { Binding } from "./binding";

export const BINDING: unique symbol = /* @__PURE__ */ Symbol("columns");

/**
 * Extend this and give an `ObjectPool` the option `pool: bullets`. The properties below then read and write the
 * pool's columns, so `bullets.step(dt)` moves and culls every object with no loop in JavaScript.
 */
export class PooledBullet {
  /** @internal */
  declare readonly [BINDING]: Binding;

  constructor() {
    Object.defineProperty(this, BINDING, { value: new Binding() });
  }

  /** The position's x. */
  get x(): number {
    const { floats, slot } = this[BINDING];
    return floats[slot];
  }
  set x(value: number) {
    const { floats, slot } = this[BINDING];
    floats[slot] = value;
  }

  /** The position's y. */
  get y(): number {
    const { floats, slot, stride } = this[BINDING];
    return floats[slot + stride];
  }
  set y(value: number) {
    const { floats, slot, stride } = this[BINDING];
    floats[slot + stride] = value;
  }

  /** The velocity's x. */
  get vx(): number {
    const { floats, slot, stride } = this[BINDING];
    return floats[slot + stride * 2];
  }
  set vx(value: number) {
    const { floats, slot, stride } = this[BINDING];
    floats[slot + stride * 2] = value;
  }

  /** The velocity's y. */
  get vy(): number {
    const { floats, slot, stride } = this[BINDING];
    return floats[slot + stride * 3];
  }
  set vy(value: number) {
    const { floats, slot, stride } = this[BINDING];
    floats[slot + stride * 3] = value;
  }

  /** The acceleration's x. */
  get ax(): number {
    const { floats, slot, stride } = this[BINDING];
    return floats[slot + stride * 4];
  }
  set ax(value: number) {
    const { floats, slot, stride } = this[BINDING];
    floats[slot + stride * 4] = value;
  }

  /** The acceleration's y. */
  get ay(): number {
    const { floats, slot, stride } = this[BINDING];
    return floats[slot + stride * 5];
  }
  set ay(value: number) {
    const { floats, slot, stride } = this[BINDING];
    floats[slot + stride * 5] = value;
  }

  /** The time left. It starts at `Infinity`. */
  get life(): number {
    const { floats, slot, stride } = this[BINDING];
    return floats[slot + stride * 6];
  }
  set life(value: number) {
    const { floats, slot, stride } = this[BINDING];
    floats[slot + stride * 6] = value;
  }

  /** The size that queries use. */
  get radius(): number {
    const { floats, slot, stride } = this[BINDING];
    return floats[slot + stride * 7];
  }
  set radius(value: number) {
    const { floats, slot, stride } = this[BINDING];
    floats[slot + stride * 7] = value;
  }

  /** The `kind` column. Writing it only labels the bullet; `bullets.setKind` also applies the kind's values. */
  get kind(): Kind | 0 {
    const { kinds, slot } = this[BINDING];
    return kinds[slot] as Kind;
  }
  set kind(value: Kind | 0) {
    const { kinds, slot } = this[BINDING];
    kinds[slot] = value;
  }
}
