// Moving with the optional features: turn, drag, accel and speedLimit, applied to the velocity in that order.
// A costly path runs only if some lane needs it, and changes only the lanes that do, so that a bullet's
// result never depends on its neighbours.
import {
  add,
  any,
  below,
  choose,
  div,
  either,
  equal,
  greater,
  Lanes,
  lesser,
  Mask,
  magnitude,
  maskOf,
  mul,
  read,
  root,
  round,
  splat,
  sub,
  write,
  zeroWhere,
} from "lanes";
import { Pool } from "../pool/layout";
import { Boxed } from "./cull";
import { Bullets, bulletsOf } from "./layout";
import { ALL_LANES, GROUP, sweep, writeWhere } from "./sweep";
import { SMALL_ANGLE, smallCos, smallSin, TAU } from "./trig";
import { dot, lengthSquared } from "./vectors";

/** Drag stops a bullet here, before the square of its speed can become a denormal, which is slow. */
const AT_REST: f32 = 1e-15;

/** The bytes of each column that a run takes at a time, so that its second loop finds them in the nearest cache. */
const STRETCH: usize = 1024;

@unmanaged
class Motion extends Boxed {
  dt: Lanes;

  @inline group(at: usize, live: Mask): Mask {
    this.accelerate(at, true, live);
    return this.advance(at, true, live);
  }

  // Two loops, because one chain of steps from first to last is too long for the processor to overlap with the next.
  run(at: usize, end: usize): void {
    const all = maskOf(ALL_LANES);
    for (; at < end; at += STRETCH) {
      const stop = min(at + STRETCH, end);
      for (let each = at; each < stop; each += GROUP) this.accelerate(each, false, all);
      for (let each = at; each < stop; each += GROUP) this.markCasualties(each, this.advance(each, false, all));
    }
  }

  /** `masked` is a constant wherever these two are inlined. */
  @inline static store(at: usize, value: Lanes, masked: bool, live: Mask): void {
    if (masked) writeWhere(live, at, value);
    else write(at, value);
  }

  @inline accelerate(at: usize, masked: bool, live: Mask): void {
    const dt = this.dt;
    const zero = splat(0);
    let vx = add(read(this.vx + at), mul(read(this.ax + at), dt));
    let vy = add(read(this.vy + at), mul(read(this.ay + at), dt));

    if (this.turn) {
      const angle = mul(read(this.turn + at), dt);
      let cos = smallCos(angle);
      let sin = smallSin(angle);
      const wide = below(splat(SMALL_ANGLE), magnitude(angle));
      if (any(wide)) {
        // A 32nd of any angle in [-π, π] is small. Double it five times, then restore its length.
        const turns = mul(angle, splat(f32(1.0 / TAU)));
        const part = mul(sub(turns, round(turns)), splat(f32(TAU / 32.0)));
        let c = smallCos(part);
        let s = smallSin(part);
        for (let i = 0; i < 5; i++) {
          const product = mul(c, s);
          c = sub(mul(c, c), mul(s, s));
          s = add(product, product);
        }
        const length = root(lengthSquared(c, s));
        cos = choose(wide, div(c, length), cos);
        sin = choose(wide, div(s, length), sin);
      }
      const turnedX = sub(mul(vx, cos), mul(vy, sin));
      vy = dot(vx, vy, sin, cos);
      vx = turnedX;
    }

    if (this.drag) {
      const kept = greater(sub(splat(1), mul(read(this.drag + at), dt)), zero);
      vx = mul(vx, kept);
      vy = mul(vy, kept);
      vx = zeroWhere(below(magnitude(vx), splat(AT_REST)), vx);
      vy = zeroWhere(below(magnitude(vy), splat(AT_REST)), vy);
    }

    Motion.store(this.vx + at, vx, masked, live);
    Motion.store(this.vy + at, vy, masked, live);
  }

  @inline advance(at: usize, masked: bool, live: Mask): Mask {
    const dt = this.dt;
    const zero = splat(0);
    let vx = read(this.vx + at);
    let vy = read(this.vy + at);

    if (this.accel) {
      // The heading outlives the speed, so a bullet that has stopped can start again.
      const speed = root(lengthSquared(vx, vy));
      const moving = below(zero, speed);
      const headingX = choose(moving, div(vx, speed), read(this.headingX + at));
      const headingY = choose(moving, div(vy, speed), read(this.headingY + at));
      Motion.store(this.headingX + at, headingX, masked, live);
      Motion.store(this.headingY + at, headingY, masked, live);
      let wanted = greater(add(speed, mul(read(this.accel + at), dt)), zero);
      if (this.minSpeed) wanted = lesser(greater(wanted, read(this.minSpeed + at)), read(this.maxSpeed + at));
      const changed = either(below(wanted, speed), below(speed, wanted));
      vx = choose(changed, mul(headingX, wanted), vx);
      vy = choose(changed, mul(headingY, wanted), vy);
    } else if (this.minSpeed) {
      const speed = root(lengthSquared(vx, vy));
      const allowed = lesser(greater(speed, read(this.minSpeed + at)), read(this.maxSpeed + at));
      // Exactly 1 within the limits. A bullet at rest has no heading to speed up along.
      const factor = zeroWhere(equal(speed, zero), div(allowed, speed));
      vx = mul(vx, factor);
      vy = mul(vy, factor);
    }

    const x = add(read(this.x + at), mul(vx, dt));
    const y = add(read(this.y + at), mul(vy, dt));
    const life = sub(read(this.life + at), dt);
    Motion.store(this.vx + at, vx, masked, live);
    Motion.store(this.vy + at, vy, masked, live);
    Motion.store(this.x + at, x, masked, live);
    Motion.store(this.y + at, y, masked, live);
    Motion.store(this.life + at, life, masked, live);
    return this.survives(x, y, life);
  }
}

export function hasMotion(bullets: Bullets): bool {
  return (bullets.turn | bullets.drag | bullets.accel | bullets.minSpeed) !== 0;
}

export function moveWithMotion(pool: Pool, bitmap: usize, dt: f32): void {
  const kernel = changetype<Motion>(bulletsOf(pool));
  kernel.dt = splat(dt);
  sweep<Motion>(pool, bitmap, kernel, false);
}
