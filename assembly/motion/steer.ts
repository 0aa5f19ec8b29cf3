// Homing: turning each velocity toward a point, at the same speed.
import {
  atMost,
  below,
  bitsOf,
  both,
  choose,
  div,
  equal,
  Lanes,
  Mask,
  mul,
  negate,
  noLanes,
  read,
  root,
  splat,
  sub,
} from "lanes";
import { Bullets } from "../abi/bullets";
import { openScratch, push } from "../memory/scratch";
import { Pool } from "../pool/layout";
import { sweep } from "../simd/sweep";
import { cos, sin } from "../simd/trig";
import { dot, lengthSquared, writeWhere } from "../simd/vectors";

/** The most that a call turns a bullet. */
@unmanaged
export class Steering {
  cos: Lanes;
  sin: Lanes;

  setRate(angle: f64): void {
    const limit = min(angle, Math.PI);
    this.cos = splat(f32(cos(limit)));
    this.sin = splat(f32(sin(limit)));
  }

  /** Turns the vectors at `xAt` and `yAt` toward (dx, dy). Returns the lanes in which they have no length. */
  @inline turn(xAt: usize, yAt: usize, dx: Lanes, dy: Lanes, live: Mask): Mask {
    const vx = read(xAt);
    const vy = read(yAt);
    const squared = lengthSquared(vx, vy);
    const scale = div(root(squared), root(lengthSquared(dx, dy)));
    // The scale is 0 for a bullet at rest, and not finite for one that is on the target.
    const steered = both(live, both(below(splat(0), scale), below(scale, splat(Infinity))));
    const aimedX = mul(dx, scale);
    const aimedY = mul(dy, scale);
    const withinReach = atMost(mul(squared, this.cos), dot(vx, vy, aimedX, aimedY));
    const sin = choose(below(mul(vx, dy), mul(vy, dx)), negate(this.sin), this.sin);
    writeWhere(steered, xAt, choose(withinReach, aimedX, sub(mul(vx, this.cos), mul(vy, sin))));
    writeWhere(steered, yAt, choose(withinReach, aimedY, dot(vx, vy, sin, this.cos)));
    return both(live, equal(squared, splat(0)));
  }

  /** A bullet at rest turns the heading that it will start along, if it has one. */
  @inline steer(bullets: Bullets, at: usize, targetX: Lanes, targetY: Lanes, live: Mask): void {
    const dx = sub(targetX, read(bullets.x + at));
    const dy = sub(targetY, read(bullets.y + at));
    const resting = this.turn(bullets.vx + at, bullets.vy + at, dx, dy, live);
    if (bullets.headingX && bitsOf(resting)) this.turnHeading(bullets, at, dx, dy, resting);
  }

  turnHeading(bullets: Bullets, at: usize, dx: Lanes, dy: Lanes, resting: Mask): void {
    this.turn(bullets.headingX + at, bullets.headingY + at, dx, dy, resting);
  }
}

@unmanaged
class Homing extends Steering {
  targetX: Lanes;
  targetY: Lanes;

  @inline group(bullets: Bullets, at: usize, live: Mask): Mask {
    this.steer(bullets, at, this.targetX, this.targetY, live);
    return noLanes();
  }
}

export function steerToward(pool: Pool, bitmap: usize, x: f32, y: f32, angle: f64): void {
  openScratch();
  const kernel = push<Homing>();
  kernel.setRate(angle);
  kernel.targetX = splat(x);
  kernel.targetY = splat(y);
  sweep<Homing>(pool, bitmap, kernel);
}
