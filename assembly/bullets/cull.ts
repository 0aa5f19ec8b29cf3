// Releasing the bullets that have expired, left the bounds or stopped being numbers.
import { atMost, below, bitsOf, both, Lanes, Mask, read, splat } from "lanes";
import { EDGE_CULL, NIL, REASON_EXPIRED, REASON_NOT_FINITE, REASON_OUT_OF_BOUNDS } from "../abi";
import { Pool } from "../pool/layout";
import { release } from "../pool/release";
import { Bullets, bulletsOf, get } from "./layout";
import { markLive, nextMark } from "./marks";
import { ALL_LANES, beginSweep, GROUP, isDense, sweep } from "./sweep";

/** The base of the kernels that test against a box. */
@unmanaged
export class Boxed extends Bullets {
  minX: Lanes;
  minY: Lanes;
  maxX: Lanes;
  maxY: Lanes;

  /** Every comparison with NaN is false, so NaN is never inside. */
  @inline static alive(x: Lanes, y: Lanes, life: Lanes, minX: Lanes, minY: Lanes, maxX: Lanes, maxY: Lanes): Mask {
    const inside = both(both(atMost(minX, x), atMost(x, maxX)), both(atMost(minY, y), atMost(y, maxY)));
    return both(inside, below(splat(0), life));
  }

  @inline survives(x: Lanes, y: Lanes, life: Lanes): Mask {
    return Boxed.alive(x, y, life, this.minX, this.minY, this.maxX, this.maxY);
  }

  setBox(left: f32, top: f32, right: f32, bottom: f32): void {
    this.minX = splat(left);
    this.minY = splat(top);
    this.maxX = splat(right);
    this.maxY = splat(bottom);
  }
}

@unmanaged
class Survival extends Boxed {
  @inline group(at: usize, _live: Mask): Mask {
    return this.survives(read(this.x + at), read(this.y + at), read(this.life + at));
  }

  scan(bitmap: usize, end: usize): void {
    const x = this.x;
    const y = this.y;
    const life = this.life;
    const minX = this.minX;
    const minY = this.minY;
    const maxX = this.maxX;
    const maxY = this.maxY;
    for (let at: usize = 0; at < end; at += GROUP) {
      const casualties =
        bitsOf(Boxed.alive(read(x + at), read(y + at), read(life + at), minX, minY, maxX, maxY)) ^ ALL_LANES;
      if (casualties) markLive(this, bitmap, at, casualties);
    }
  }
}

/** Releases the bullets that the last sweep marked as not surviving. Returns how many. */
export function releaseCasualties(pool: Pool): i32 {
  const bullets = bulletsOf(pool);
  const before = pool.size;
  while (true) {
    const slot = inline.always(nextMark(pool));
    if (slot === NIL) break;
    // Working out the reason costs mispredicted branches, so it is skipped when nothing depends on it.
    let reason = REASON_OUT_OF_BOUNDS;
    if (pool.observed || bullets.edge) {
      if (!(get(bullets.life, slot) > 0)) reason = REASON_EXPIRED;
      if (!isFinite(get(bullets.x, slot)) || !isFinite(get(bullets.y, slot))) reason = REASON_NOT_FINITE;
      if (bullets.edge && reason === REASON_OUT_OF_BOUNDS && load<u8>(bullets.edge + slot) !== EDGE_CULL) continue;
    }
    release(pool, slot, reason);
  }
  return before - pool.size;
}

/** Marks the bullets that are outside a box, or whose life is over. */
export function findOutside(pool: Pool, bitmap: usize, left: f32, top: f32, right: f32, bottom: f32): void {
  const kernel = changetype<Survival>(bulletsOf(pool));
  kernel.setBox(left, top, right, bottom);
  if (isDense(pool)) kernel.scan(bitmap, beginSweep(pool) << 2);
  else sweep<Survival>(pool, bitmap, kernel, false);
}

export function cull(pool: Pool): i32 {
  const bullets = bulletsOf(pool);
  findOutside(pool, pool.active, bullets.outerLeft, bullets.outerTop, bullets.outerRight, bullets.outerBottom);
  return releaseCasualties(pool);
}
