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
    return this[BINDING].read(0);
  }
  set x(value: number) {
    this[BINDING].write(0, value);
  }

  /** The position's y. */
  get y(): number {
    return this[BINDING].read(1);
  }
  set y(value: number) {
    this[BINDING].write(1, value);
  }

  /** The velocity's x. */
  get vx(): number {
    return this[BINDING].read(2);
  }
  set vx(value: number) {
    this[BINDING].write(2, value);
  }

  /** The velocity's y. */
  get vy(): number {
    return this[BINDING].read(3);
  }
  set vy(value: number) {
    this[BINDING].write(3, value);
  }

  /** The acceleration's x. */
  get ax(): number {
    return this[BINDING].read(4);
  }
  set ax(value: number) {
    this[BINDING].write(4, value);
  }

  /** The acceleration's y. */
  get ay(): number {
    return this[BINDING].read(5);
  }
  set ay(value: number) {
    this[BINDING].write(5, value);
  }

  /** The time left. It starts at `Infinity`. */
  get life(): number {
    return this[BINDING].read(6);
  }
  set life(value: number) {
    this[BINDING].write(6, value);
  }

  /** The size that queries use. */
  get radius(): number {
    return this[BINDING].read(7);
  }
  set radius(value: number) {
    this[BINDING].write(7, value);
  }

  /** The `kind` column. Writing it only labels the bullet; `bullets.setKind` also applies the kind's values. */
  get kind(): Kind | 0 {
    return this[BINDING].kind as Kind;
  }
  set kind(value: Kind | 0) {
    this[BINDING].kind = value;
  }
}
