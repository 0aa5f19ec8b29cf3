// The bullets nearest to one point. A grid would cost more to build than this one sweep.
// An f32 test keeps out nearly all, and the rest are offered to a heap, which compares them in f64.
import { atMost, bitsOf, both, Lanes, Mask, noLanes, read, splat, sub } from "lanes";
import { Bullets, get } from "../abi/bullets";
import { emit } from "../memory/outbox";
import { openScratch, push, pushBytes } from "../memory/scratch";
import { Pool } from "../pool/layout";
import { sweep } from "../simd/sweep";
import { lengthSquared } from "../simd/vectors";

/** How many fit in the scratch. More than these take several sweeps. */
const MOST_RANKED: i32 = 8192;

/**
 * A bound in f32 that no squared distance up to `squared` exceeds, however it was rounded.
 * @inline
 */
export function roundedUp(squared: f64): f32 {
  return f32(squared * 1.000001 + 1.0e-37);
}

@unmanaged
class Neighbour {
  squared: f64;
  slot: i32;

  @inline follows(squared: f64, slot: i32): bool {
    return this.squared > squared || (this.squared === squared && this.slot > slot);
  }

  @inline set(squared: f64, slot: i32): void {
    this.squared = squared;
    this.slot = slot;
  }
}

@unmanaged
class Ranking {
  pointX: Lanes;
  pointY: Lanes;
  bound: Lanes;
  x: f64;
  y: f64;
  range: f64;
  /** The furthest of the earlier sweeps' finds. */
  done: Neighbour;
  /** The furthest is first. */
  heap: usize;
  size: i32;
  room: i32;

  @inline at(index: i32): Neighbour {
    return changetype<Neighbour>(this.heap + (index << 4));
  }

  @inline group(bullets: Bullets, at: usize, live: Mask): Mask {
    const squared = lengthSquared(sub(read(bullets.x + at), this.pointX), sub(read(bullets.y + at), this.pointY));
    for (let lanes = bitsOf(both(live, atMost(squared, this.bound))); lanes; lanes &= lanes - 1) {
      this.offer(bullets, i32(at >> 2) + ctz(lanes));
    }
    return noLanes();
  }

  /** Puts one in the first's place, and lets it sink. */
  replaceFirst(squared: f64, slot: i32): void {
    let index = 0;
    for (let child = 1; child < this.size; child = 2 * index + 1) {
      if (child + 1 < this.size && this.at(child + 1).follows(this.at(child).squared, this.at(child).slot)) child++;
      if (!this.at(child).follows(squared, slot)) break;
      this.at(index).set(this.at(child).squared, this.at(child).slot);
      index = child;
    }
    this.at(index).set(squared, slot);
  }

  offer(bullets: Bullets, slot: i32): void {
    const dx = get(bullets.x, slot) - this.x;
    const dy = get(bullets.y, slot) - this.y;
    const squared = dx * dx + dy * dy;
    if (
      !(isFinite(squared) && sqrt(squared) <= this.range) ||
      slot === this.done.slot ||
      this.done.follows(squared, slot)
    )
      return;
    if (this.size < this.room) {
      let index = this.size++;
      for (; index > 0 && !this.at((index - 1) >> 1).follows(squared, slot); index = (index - 1) >> 1) {
        this.at(index).set(this.at((index - 1) >> 1).squared, this.at((index - 1) >> 1).slot);
      }
      this.at(index).set(squared, slot);
    } else if (this.at(0).follows(squared, slot)) {
      this.replaceFirst(squared, slot);
    }
    if (this.size === this.room) this.bound = splat(roundedUp(this.at(0).squared));
  }
}

/** Emits up to `wanted` slots, nearest first. */
export function emitNearest(pool: Pool, bitmap: usize, x: f32, y: f32, range: f64, wanted: i32): void {
  openScratch();
  const ranking = push<Ranking>();
  ranking.pointX = splat(x);
  ranking.pointY = splat(y);
  ranking.x = x;
  ranking.y = y;
  ranking.range = range;
  ranking.done = push<Neighbour>();
  ranking.done.set(-1, -1);
  ranking.heap = pushBytes(min(wanted, MOST_RANKED) << 4);
  for (; wanted > 0; wanted -= MOST_RANKED) {
    ranking.bound = splat(roundedUp(range * range));
    ranking.size = 0;
    ranking.room = min(wanted, MOST_RANKED);
    sweep<Ranking>(pool, bitmap, ranking);
    const found = ranking.size;
    ranking.done.set(ranking.at(0).squared, ranking.at(0).slot);
    // Taking the furthest off each time sorts them in place.
    while (ranking.size > 1) {
      const furthest = ranking.at(0).slot;
      const last = ranking.at(--ranking.size);
      ranking.replaceFirst(last.squared, last.slot);
      last.slot = furthest;
    }
    for (let i = 0; i < found; i++) emit(ranking.at(i).slot);
    if (found < ranking.room) return;
  }
}
