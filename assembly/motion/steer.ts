// Homing: turning each velocity toward a point, at the same speed.
import { atMost, below, both, choose, div, Lanes, Mask, mul, negate, noLanes, read, root, splat, sub } from "lanes";
import { Bullets } from "../abi/bullets";
import { openScratch, push } from "../memory/scratch";
import { Pool } from "../pool/layout";
import { sweep } from "../simd/sweep";
import { cos, sin } from "../simd/trig";
import { dot, lengthSquared, writeWhere } from "../simd/vectors";

@unmanaged
class Homing {
  targetX: Lanes;
  targetY: Lanes;
  cos: Lanes;
  sin: Lanes;

  @inline group(bullets: Bullets, at: usize, live: Mask): Mask {
    const vx = read(bullets.vx + at);
    const vy = read(bullets.vy + at);
    const dx = sub(this.targetX, read(bullets.x + at));
    const dy = sub(this.targetY, read(bullets.y + at));
    const scale = div(root(lengthSquared(vx, vy)), root(lengthSquared(dx, dy)));
    // The scale is 0 for a bullet at rest, and not finite for one that is on the target.
    const steered = both(live, both(below(splat(0), scale), below(scale, splat(Infinity))));
    const aimedX = mul(dx, scale);
    const aimedY = mul(dy, scale);
    const withinReach = atMost(mul(lengthSquared(vx, vy), this.cos), dot(vx, vy, aimedX, aimedY));
    const sin = choose(below(mul(vx, dy), mul(vy, dx)), negate(this.sin), this.sin);
    writeWhere(steered, bullets.vx + at, choose(withinReach, aimedX, sub(mul(vx, this.cos), mul(vy, sin))));
    writeWhere(steered, bullets.vy + at, choose(withinReach, aimedY, dot(vx, vy, sin, this.cos)));
    return noLanes();
  }
}

export function steerToward(pool: Pool, bitmap: usize, x: f32, y: f32, angle: f64): void {
  openScratch();
  const kernel = push<Homing>();
  const limit = min(angle, Math.PI);
  kernel.targetX = splat(x);
  kernel.targetY = splat(y);
  kernel.cos = splat(f32(cos(limit)));
  kernel.sin = splat(f32(sin(limit)));
  sweep<Homing>(pool, bitmap, kernel);
}
