// The features "turn" and "drag", after ax and ay. One sweep does them all, since each is a few steps on the velocity.
import { add, below, bitsOf, greater, Lanes, Mask, magnitude, mul, noLanes, read, splat, sub, zeroWhere } from "lanes";
import { Bullets, bulletsOf, get, put } from "../abi/bullets";
import { NIL } from "../abi/constants";
import { pop, push } from "../memory/scratch";
import { Pool } from "../pool/layout";
import { markGroup, nextMark } from "../pool/marks";
import { GROUP, sweep } from "../simd/sweep";
import { cos, SMALL_ANGLE, sin, smallCos, smallSin } from "../simd/trig";
import { dot, writeIf } from "../simd/vectors";

/** Drag stops a bullet here, before the square of its speed can become a denormal, which is slow. */
const AT_REST: f32 = 1e-15;

/** It picks out, and does not turn, those whose angle is not small. */
@unmanaged
class Turning {
  dt: Lanes;
  one: Lanes;
  atRest: Lanes;
  widestSquared: Lanes;

  @inline apply(bullets: Bullets, at: usize, masked: bool, live: Mask): Mask {
    const dt = this.dt;
    const vxAt = bullets.vx + at;
    const vyAt = bullets.vy + at;
    let vx = add(read(vxAt), mul(read(bullets.ax + at), dt));
    let vy = add(read(vyAt), mul(read(bullets.ay + at), dt));
    let wide = noLanes();
    if (bullets.turn) {
      let angle = mul(read(bullets.turn + at), dt);
      wide = below(this.widestSquared, mul(angle, angle));
      angle = zeroWhere(wide, angle);
      const cos = smallCos(angle);
      const sin = smallSin(angle);
      const turnedX = sub(mul(vx, cos), mul(vy, sin));
      vy = dot(vx, vy, sin, cos);
      vx = turnedX;
    }
    if (bullets.drag) {
      const kept = greater(sub(this.one, mul(read(bullets.drag + at), dt)), splat(0));
      vx = mul(vx, kept);
      vy = mul(vy, kept);
      vx = zeroWhere(below(magnitude(vx), this.atRest), vx);
      vy = zeroWhere(below(magnitude(vy), this.atRest), vy);
    }
    writeIf(masked, live, vxAt, vx);
    writeIf(masked, live, vyAt, vy);
    return wide;
  }

  @inline group(bullets: Bullets, at: usize, live: Mask): Mask {
    return this.apply(bullets, at, true, live);
  }

  @inline run(pool: Pool, at: usize, end: usize): void {
    for (const bullets = bulletsOf(pool); at < end; at += GROUP) {
      const wide = bitsOf(this.apply(bullets, at, false, noLanes()));
      if (wide) markGroup(pool, at, wide);
    }
  }
}

export function applyTurnAndDrag(pool: Pool, bitmap: usize, dt: f32): void {
  const kernel = push<Turning>();
  kernel.dt = splat(dt);
  kernel.one = splat(1);
  kernel.atRest = splat(AT_REST);
  kernel.widestSquared = splat(SMALL_ANGLE * SMALL_ANGLE);
  sweep<Turning>(pool, bitmap, kernel);
  pop(kernel);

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
