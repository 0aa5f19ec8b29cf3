// Homing: turning each velocity toward a point, at the same speed.
import { atMost, below, both, choose, div, Lanes, Mask, mul, negate, read, root, splat, sub } from "lanes";
import { Pool } from "../pool/layout";
import { Bullets, bulletsOf } from "./layout";
import { bitmapOf } from "./select";
import { sweep, writeWhere } from "./sweep";
import { cos, sin } from "./trig";
import { dot, lengthSquared } from "./vectors";

@unmanaged
class Homing extends Bullets {
  targetX: Lanes;
  targetY: Lanes;
  cos: Lanes;
  sin: Lanes;

  @inline group(at: usize, live: Mask): Mask {
    const vx = read(this.vx + at);
    const vy = read(this.vy + at);
    const dx = sub(this.targetX, read(this.x + at));
    const dy = sub(this.targetY, read(this.y + at));
    const scale = div(root(lengthSquared(vx, vy)), root(lengthSquared(dx, dy)));
    // The scale is 0 for a bullet at rest, and not finite for one that is on the target.
    const steered = both(live, both(below(splat(0), scale), below(scale, splat(Infinity))));
    const aimedX = mul(dx, scale);
    const aimedY = mul(dy, scale);
    const withinReach = atMost(mul(lengthSquared(vx, vy), this.cos), dot(vx, vy, aimedX, aimedY));
    const sin = choose(below(mul(vx, dy), mul(vy, dx)), negate(this.sin), this.sin);
    writeWhere(steered, this.vx + at, choose(withinReach, aimedX, sub(mul(vx, this.cos), mul(vy, sin))));
    writeWhere(steered, this.vy + at, choose(withinReach, aimedY, dot(vx, vy, sin, this.cos)));
    return live;
  }
}

export function steerToward(pool: Pool, x: f32, y: f32, angle: f64, selected: bool): void {
  const kernel = changetype<Homing>(bulletsOf(pool));
  const limit = min(angle, Math.PI);
  kernel.targetX = splat(x);
  kernel.targetY = splat(y);
  kernel.cos = splat(f32(cos(limit)));
  kernel.sin = splat(f32(sin(limit)));
  sweep<Homing>(pool, bitmapOf(pool, selected), kernel, false);
}
