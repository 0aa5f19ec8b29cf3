// The features "turn" and "drag", after ax and ay. One sweep does them all, since each is a few steps on the velocity.
import {
  add,
  below,
  bitsOf,
  choose,
  greater,
  Lanes,
  lesser,
  Mask,
  magnitude,
  mul,
  noLanes,
  read,
  splat,
  sub,
  zeroWhere,
} from "lanes";
import { Bullets, bulletsOf, get, put } from "../abi/bullets";
import { NIL } from "../abi/constants";
import { pop, push } from "../memory/scratch";
import { Pool } from "../pool/layout";
import { markGroup, nextMark } from "../pool/marks";
import { GROUP, sweep } from "../simd/sweep";
import { cos, SMALL_ANGLE, sin, smallCos, smallSin } from "../simd/trig";
import { dot, writeIf } from "../simd/vectors";

/** Drag stops a bullet here, on both axes at once, so that its heading holds to the end. */
const AT_REST: f32 = 1e-12;
/** One axis alone stops where it is both this small and this share of the other: before its square is a slow denormal. */
const NEGLIGIBLE: f32 = 1e-15;
const NEGLIGIBLE_SHARE: f32 = 1.1e-7;

/** It picks out, and does not turn, those whose angle is not small. */
@unmanaged
class Turning {
  dt: Lanes;
  one: Lanes;
  atRest: Lanes;
  widestSquared: Lanes;

  @inline apply(
    vxAt: usize,
    vyAt: usize,
    axAt: usize,
    ayAt: usize,
    turns: usize,
    drags: usize,
    at: usize,
    dt: Lanes,
    masked: bool,
    live: Mask,
  ): Mask {
    let vx = add(read(vxAt), mul(read(axAt), dt));
    let vy = add(read(vyAt), mul(read(ayAt), dt));
    let wide = noLanes();
    if (turns) {
      let angle = mul(read(turns + at), dt);
      wide = below(this.widestSquared, mul(angle, angle));
      angle = zeroWhere(wide, angle);
      const cos = smallCos(angle);
      const sin = smallSin(angle);
      const turnedX = sub(mul(vx, cos), mul(vy, sin));
      vy = dot(vx, vy, sin, cos);
      vx = turnedX;
    }
    if (drags) {
      const kept = greater(sub(this.one, mul(read(drags + at), dt)), splat(0));
      vx = mul(vx, kept);
      vy = mul(vy, kept);
      // It is rare, so the branch costs less than the work.
      if (bitsOf(below(lesser(magnitude(vx), magnitude(vy)), this.atRest))) {
        const larger = greater(magnitude(vx), magnitude(vy));
        const negligible = lesser(mul(larger, splat(NEGLIGIBLE_SHARE)), splat(NEGLIGIBLE));
        const least = choose(below(larger, this.atRest), this.atRest, negligible);
        vx = zeroWhere(below(magnitude(vx), least), vx);
        vy = zeroWhere(below(magnitude(vy), least), vy);
      }
    }
    writeIf(masked, live, vxAt, vx);
    writeIf(masked, live, vyAt, vy);
    return wide;
  }

  @inline group(bullets: Bullets, at: usize, live: Mask): Mask {
    return this.apply(
      bullets.vx + at,
      bullets.vy + at,
      bullets.ax + at,
      bullets.ay + at,
      bullets.turn,
      bullets.drag,
      at,
      this.dt,
      true,
      live,
    );
  }

  @inline run(pool: Pool, at: usize, end: usize): void {
    const bullets = bulletsOf(pool);
    const vxs = bullets.vx;
    const vys = bullets.vy;
    const axs = bullets.ax;
    const ays = bullets.ay;
    const turns = bullets.turn;
    const drags = bullets.drag;
    for (const dt = this.dt; at < end; at += GROUP) {
      const wide = bitsOf(this.apply(vxs + at, vys + at, axs + at, ays + at, turns, drags, at, dt, false, noLanes()));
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
