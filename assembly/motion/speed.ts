// The features "accel" and "speedLimit", which change a bullet's speed and keep its heading.
import {
  add,
  below,
  both,
  choose,
  div,
  either,
  equal,
  greater,
  Lanes,
  lesser,
  Mask,
  mul,
  noLanes,
  read,
  root,
  splat,
  zeroWhere,
} from "lanes";
import { Bullets, bulletsOf } from "../abi/bullets";
import { pop, push } from "../memory/scratch";
import { Pool } from "../pool/layout";
import { GROUP, sweep } from "../simd/sweep";
import { lengthSquared, writeIf, writeWhere } from "../simd/vectors";

function limited(bullets: Bullets, at: usize, speed: Lanes): Lanes {
  return lesser(greater(speed, read(bullets.minSpeed + at)), read(bullets.maxSpeed + at));
}

@unmanaged
class SpeedLimit {
  @inline apply(bullets: Bullets, at: usize, masked: bool, live: Mask): void {
    const vxAt = bullets.vx + at;
    const vyAt = bullets.vy + at;
    const vx = read(vxAt);
    const vy = read(vyAt);
    const speed = root(lengthSquared(vx, vy));
    // Exactly 1 within the limits. A bullet at rest has no heading to speed up along.
    const factor = zeroWhere(equal(speed, splat(0)), div(limited(bullets, at, speed), speed));
    writeIf(masked, live, vxAt, mul(vx, factor));
    writeIf(masked, live, vyAt, mul(vy, factor));
  }

  @inline group(bullets: Bullets, at: usize, live: Mask): Mask {
    this.apply(bullets, at, true, live);
    return noLanes();
  }

  @inline run(pool: Pool, at: usize, end: usize): void {
    for (const bullets = bulletsOf(pool); at < end; at += GROUP) this.apply(bullets, at, false, noLanes());
  }
}

export function applySpeedLimit(pool: Pool, bitmap: usize): void {
  sweep<SpeedLimit>(pool, bitmap, changetype<SpeedLimit>(0));
}

@unmanaged
class Heading {
  @inline group(bullets: Bullets, at: usize, live: Mask): Mask {
    const vx = read(bullets.vx + at);
    const vy = read(bullets.vy + at);
    const speed = root(lengthSquared(vx, vy));
    const moving = both(live, below(splat(0), speed));
    writeWhere(moving, bullets.headingX + at, div(vx, speed));
    writeWhere(moving, bullets.headingY + at, div(vy, speed));
    return noLanes();
  }
}

export function rememberHeadings(pool: Pool, bitmap: usize): void {
  sweep<Heading>(pool, bitmap, changetype<Heading>(0));
}

/** The heading outlives the speed, so a bullet that has stopped can start again. This applies the limits too. */
@unmanaged
class Thrust {
  dt: Lanes;

  @inline group(bullets: Bullets, at: usize, live: Mask): Mask {
    const vx = read(bullets.vx + at);
    const vy = read(bullets.vy + at);
    const speed = root(lengthSquared(vx, vy));
    const moving = below(splat(0), speed);
    const headingX = choose(moving, div(vx, speed), read(bullets.headingX + at));
    const headingY = choose(moving, div(vy, speed), read(bullets.headingY + at));
    writeWhere(live, bullets.headingX + at, headingX);
    writeWhere(live, bullets.headingY + at, headingY);
    let wanted = greater(add(speed, mul(read(bullets.accel + at), this.dt)), splat(0));
    if (bullets.minSpeed) wanted = limited(bullets, at, wanted);
    const changed = both(live, either(below(wanted, speed), below(speed, wanted)));
    writeWhere(changed, bullets.vx + at, mul(headingX, wanted));
    writeWhere(changed, bullets.vy + at, mul(headingY, wanted));
    return noLanes();
  }
}

export function applyThrust(pool: Pool, bitmap: usize, dt: f32): void {
  const kernel = push<Thrust>();
  kernel.dt = splat(dt);
  sweep<Thrust>(pool, bitmap, kernel);
  pop(kernel);
}
