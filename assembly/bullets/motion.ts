// The optional features, which change a velocity before the bullet flies: turn, drag, accel, speedLimit, in that order.
// They are separate sweeps because one chain of all their steps is too long for the processor to overlap with the next.
import {
  add,
  below,
  bitsOf,
  both,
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
  splat,
  sub,
  write,
  zeroWhere,
} from "lanes";
import { NIL } from "../abi";
import { Pool } from "../pool/layout";
import { Bullets, bulletsOf, get, put } from "./layout";
import { mark, nextMark } from "./marks";
import { ALL_LANES, GROUP, sweep, writeWhere } from "./sweep";
import { cos, SMALL_ANGLE, sin, smallCos, smallSin } from "./trig";
import { dot, lengthSquared } from "./vectors";

/** Drag stops a bullet here, before the square of its speed can become a denormal, which is slow. */
const AT_REST: f32 = 1e-15;

/** `masked` is a constant wherever this is inlined. */
function writeVelocity(vxAt: usize, vyAt: usize, vx: Lanes, vy: Lanes, masked: bool, live: Mask): void {
  write(vxAt, masked ? choose(live, vx, read(vxAt)) : vx);
  write(vyAt, masked ? choose(live, vy, read(vyAt)) : vy);
}

/** Applies ax and ay, the turn and the drag. It picks out, and does not turn, those whose angle is not small. */
@unmanaged
class Turning extends Bullets {
  dt: Lanes;

  @inline apply(at: usize, dt: Lanes, masked: bool, live: Mask): Mask {
    const vxAt = this.vx + at;
    const vyAt = this.vy + at;
    let vx = add(read(vxAt), mul(read(this.ax + at), dt));
    let vy = add(read(vyAt), mul(read(this.ay + at), dt));
    let wide = below(dt, dt); // No lane, in either build.
    if (this.turn) {
      let angle = mul(read(this.turn + at), dt);
      wide = below(splat(SMALL_ANGLE * SMALL_ANGLE), mul(angle, angle));
      angle = zeroWhere(wide, angle);
      const cos = smallCos(angle);
      const sin = smallSin(angle);
      const turnedX = sub(mul(vx, cos), mul(vy, sin));
      vy = dot(vx, vy, sin, cos);
      vx = turnedX;
    }
    if (this.drag) {
      const kept = greater(sub(splat(1), mul(read(this.drag + at), dt)), splat(0));
      vx = mul(vx, kept);
      vy = mul(vy, kept);
      vx = zeroWhere(below(magnitude(vx), splat(AT_REST)), vx);
      vy = zeroWhere(below(magnitude(vy), splat(AT_REST)), vy);
    }
    writeVelocity(vxAt, vyAt, vx, vy, masked, live);
    return wide;
  }

  @inline group(at: usize, live: Mask): Mask {
    return this.apply(at, this.dt, true, live);
  }

  run(at: usize, end: usize): void {
    const dt = this.dt;
    for (; at < end; at += GROUP) {
      const wide = bitsOf(this.apply(at, dt, false, maskOf(ALL_LANES)));
      if (wide) mark(this, at, wide);
    }
  }
}

function turnMarked(pool: Pool, dt: f32): void {
  const bullets = bulletsOf(pool);
  for (let slot = nextMark(pool); slot !== NIL; slot = nextMark(pool)) {
    const angle = f64(get(bullets.turn, slot) * dt);
    const vx = f64(get(bullets.vx, slot));
    const vy = f64(get(bullets.vy, slot));
    const c = cos(angle);
    const s = sin(angle);
    put(bullets.vx, slot, f32(vx * c - vy * s));
    put(bullets.vy, slot, f32(vx * s + vy * c));
  }
}

function limited(bullets: Bullets, at: usize, speed: Lanes): Lanes {
  return lesser(greater(speed, read(bullets.minSpeed + at)), read(bullets.maxSpeed + at));
}

@unmanaged
class SpeedLimit extends Bullets {
  @inline apply(at: usize, masked: bool, live: Mask): void {
    const vxAt = this.vx + at;
    const vyAt = this.vy + at;
    const vx = read(vxAt);
    const vy = read(vyAt);
    const speed = root(lengthSquared(vx, vy));
    // Exactly 1 within the limits. A bullet at rest has no heading to speed up along.
    const factor = zeroWhere(equal(speed, splat(0)), div(limited(this, at, speed), speed));
    writeVelocity(vxAt, vyAt, mul(vx, factor), mul(vy, factor), masked, live);
  }

  @inline group(at: usize, live: Mask): Mask {
    this.apply(at, true, live);
    return live;
  }

  run(at: usize, end: usize): void {
    for (; at < end; at += GROUP) this.apply(at, false, maskOf(ALL_LANES));
  }
}

/** The heading outlives the speed, so a bullet that has stopped can start again. This applies the limits too. */
@unmanaged
class Thrust extends Bullets {
  dt: Lanes;

  @inline group(at: usize, live: Mask): Mask {
    const vx = read(this.vx + at);
    const vy = read(this.vy + at);
    const speed = root(lengthSquared(vx, vy));
    const moving = below(splat(0), speed);
    const headingX = choose(moving, div(vx, speed), read(this.headingX + at));
    const headingY = choose(moving, div(vy, speed), read(this.headingY + at));
    writeWhere(live, this.headingX + at, headingX);
    writeWhere(live, this.headingY + at, headingY);
    let wanted = greater(add(speed, mul(read(this.accel + at), this.dt)), splat(0));
    if (this.minSpeed) wanted = limited(this, at, wanted);
    const changed = both(live, either(below(wanted, speed), below(speed, wanted)));
    writeWhere(changed, this.vx + at, mul(headingX, wanted));
    writeWhere(changed, this.vy + at, mul(headingY, wanted));
    return live;
  }
}

/** Returns false, having done nothing, if the pool has none of these features. */
export function applyMotion(pool: Pool, bitmap: usize, dt: f32): bool {
  const kernel = changetype<Turning>(bulletsOf(pool));
  if (!(kernel.turn | kernel.drag | kernel.accel | kernel.minSpeed)) return false;
  kernel.dt = splat(dt);
  sweep<Turning>(pool, bitmap, kernel, true);
  turnMarked(pool, dt);
  if (kernel.accel) {
    changetype<Thrust>(kernel).dt = splat(dt);
    sweep<Thrust>(pool, bitmap, changetype<Thrust>(kernel), false);
  } else if (kernel.minSpeed) {
    sweep<SpeedLimit>(pool, bitmap, changetype<SpeedLimit>(kernel), false);
  }
  return true;
}
