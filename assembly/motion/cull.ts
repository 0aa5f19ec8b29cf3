// Releasing the bullets that have expired, left the bounds or stopped being numbers.
import { atMost, below, bitsOf, both, invert, LANES, Lanes, Mask, read, splat } from "lanes";
import { Bullets, bulletsOf, get } from "../abi/bullets";
import { EDGE_CULL, NIL, REASON_EXPIRED, REASON_NOT_FINITE, REASON_OUT_OF_BOUNDS } from "../abi/constants";
import { openScratch, pop, push } from "../memory/scratch";
import { Pool } from "../pool/layout";
import { nextMark } from "../pool/marks";
import { release, releaseMarked } from "../pool/release";
import { Box } from "../simd/box";
import { GROUP, sweep, WORD } from "../simd/sweep";
import { releaseSpent } from "../tiles/spent";

export function setBounds(pool: Pool, left: f64, top: f64, right: f64, bottom: f64, margin: f64): void {
  const bullets = bulletsOf(pool);
  bullets.left = f32(left);
  bullets.top = f32(top);
  bullets.right = f32(right);
  bullets.bottom = f32(bottom);
  // Kept finite, so that the test for being inside also rejects an infinite position.
  bullets.outerLeft = max(f32(left - margin), -f32.MAX_VALUE);
  bullets.outerTop = max(f32(top - margin), -f32.MAX_VALUE);
  bullets.outerRight = min(f32(right + margin), f32.MAX_VALUE);
  bullets.outerBottom = min(f32(bottom + margin), f32.MAX_VALUE);
}

/** Every comparison with NaN is false, so NaN is never inside. */
export function survives(x: Lanes, y: Lanes, life: Lanes, minX: Lanes, minY: Lanes, maxX: Lanes, maxY: Lanes): Mask {
  const inside = both(both(atMost(minX, x), atMost(x, maxX)), both(atMost(minY, y), atMost(y, maxY)));
  return both(inside, below(splat(0), life));
}

@unmanaged
class Casualties extends Box {
  @inline group(bullets: Bullets, at: usize, _live: Mask): Mask {
    const life = read(bullets.life + at);
    return invert(
      survives(read(bullets.x + at), read(bullets.y + at), life, this.minX, this.minY, this.maxX, this.maxY),
    );
  }

  @inline dense(pool: Pool, at: usize, _live: u64): u64 {
    const bullets = bulletsOf(pool);
    const xs = bullets.x;
    const ys = bullets.y;
    const lives = bullets.life;
    const minX = this.minX;
    const minY = this.minY;
    const maxX = this.maxX;
    const maxY = this.maxY;
    let survivors: u64 = 0;
    for (const end = at + WORD; at < end; at += GROUP * 2) {
      const x = xs + at;
      const y = ys + at;
      const life = lives + at;
      const a = survives(read(x), read(y), read(life), minX, minY, maxX, maxY);
      const b = survives(read(x + GROUP), read(y + GROUP), read(life + GROUP), minX, minY, maxX, maxY);
      survivors = rotr<u64>(survivors | (bitsOf(a) | (bitsOf(b) << LANES)), LANES * 2);
    }
    return ~survivors;
  }
}

function releaseEach(pool: Pool): i32 {
  const bullets = bulletsOf(pool);
  // Working out the reason costs mispredicted branches, so it is skipped when nothing depends on it.
  if (!pool.observed && !bullets.edge) return releaseMarked(pool, REASON_OUT_OF_BOUNDS);
  const before = pool.size;
  for (let slot = nextMark(pool); slot !== NIL; slot = nextMark(pool)) {
    let reason = get(bullets.life, slot) > 0 ? REASON_OUT_OF_BOUNDS : REASON_EXPIRED;
    if (!isFinite(get(bullets.x, slot)) || !isFinite(get(bullets.y, slot))) reason = REASON_NOT_FINITE;
    if (bullets.edge && reason === REASON_OUT_OF_BOUNDS && load<u8>(bullets.edge + slot) !== EDGE_CULL) continue;
    release(pool, slot, reason);
  }
  return before - pool.size;
}

/** Releases the bullets that the last sweep marked as not surviving. Returns how many. */
export function releaseCasualties(pool: Pool): i32 {
  const released = releaseEach(pool);
  bulletsOf(pool).manyDie = i32(released > pool.size >> 5);
  return released;
}

/** Marks the bullets that are outside a box, or whose life is over. */
export function findOutside(pool: Pool, bitmap: usize, left: f32, top: f32, right: f32, bottom: f32): void {
  const kernel = push<Casualties>();
  kernel.setBox(left, top, right, bottom);
  sweep<Casualties>(pool, bitmap, kernel);
  pop(kernel);
}

export function cull(pool: Pool, bitmap: usize): i32 {
  openScratch();
  const bullets = bulletsOf(pool);
  const spent = releaseSpent(pool, bitmap);
  findOutside(pool, bitmap, bullets.outerLeft, bullets.outerTop, bullets.outerRight, bullets.outerBottom);
  return spent + releaseCasualties(pool);
}
