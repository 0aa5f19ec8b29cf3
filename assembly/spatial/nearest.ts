// The bullets nearest to one point: by one sweep of a pool, which costs less than building a grid, or on a kept grid.
// An f32 test keeps out nearly all, and the rest are offered to a heap, which compares them in f64.
import { atMost, bitsOf, both, LANES, Lanes, Mask, noLanes, read, splat, sub } from "lanes";
import { Bullets, get } from "../abi/bullets";
import { emit } from "../memory/outbox";
import { openScratch, pop, push, pushBytes } from "../memory/scratch";
import { Pool } from "../pool/layout";
import { sweep } from "../simd/sweep";
import { lengthSquared } from "../simd/vectors";
import { startOf } from "./grid";
import { KeptGrid, pushCover } from "./kept-grid";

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
      const slot = i32(at >> 2) + ctz(lanes);
      this.offer(get(bullets.x, slot), get(bullets.y, slot), slot);
    }
    return noLanes();
  }

  restart(): void {
    this.bound = splat(roundedUp(this.range * this.range));
    this.size = 0;
  }

  /** A box widens until it holds enough bodies that are as near as it is wide. */
  search(keptGrid: KeptGrid): void {
    const grid = keptGrid.cells;
    const bodies = grid.bodies;
    const gap = max(max(grid.x.low - this.x, this.x - grid.x.high), max(grid.y.low - this.y, this.y - grid.y.high));
    const span = max(max(grid.x.high - this.x, this.x - grid.x.low), max(grid.y.high - this.y, this.y - grid.y.low));
    let reach = max(gap, 0) + grid.side * sqrt(f64(this.room)) * 0.75;
    for (; ; this.restart()) {
      reach = min(reach, this.range);
      const cover = pushCover(grid, f32(this.x), f32(this.y), reach, reach);
      for (let rows = cover.rows, cell = cover.cell; rows; rows--, cell = grid.below(cell)) {
        for (
          let i = startOf(grid.starts, cell), end = startOf(grid.starts, cell + cover.columns);
          i < end;
          i += LANES
        ) {
          const dx = sub(read(bodies.x + (i << 2)), this.pointX);
          let lanes = bitsOf(atMost(lengthSquared(dx, sub(read(bodies.y + (i << 2)), this.pointY)), this.bound));
          for (lanes &= ~(-1 << min(end - i, LANES)); lanes; lanes &= lanes - 1) {
            const at = i + ctz(lanes);
            if (keptGrid.wordOf(bodies.slotAt(at))) this.offer(get(bodies.x, at), get(bodies.y, at), bodies.slotAt(at));
          }
        }
      }
      const furthest = this.size === this.room ? sqrt(this.at(0).squared) : Infinity;
      const isWhole = cover.columns === grid.cells;
      pop(cover);
      if (furthest <= reach || reach >= min(this.range, span) || isWhole) return;
      reach = isFinite(furthest) ? furthest : 3 * reach;
    }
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

  offer(x: f32, y: f32, slot: i32): void {
    const dx = x - this.x;
    const dy = y - this.y;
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

/** Emits up to `wanted` slots, nearest first: of a pool and its bitmap, or with a `bitmap` of 0, of a kept grid. */
export function emitNearest(source: usize, bitmap: usize, x: f32, y: f32, range: f64, wanted: i32): void {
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
    ranking.restart();
    ranking.room = min(wanted, MOST_RANKED);
    if (bitmap) sweep<Ranking>(changetype<Pool>(source), bitmap, ranking);
    else if (changetype<KeptGrid>(source).grid) ranking.search(changetype<KeptGrid>(source));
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
