// Each shot's nearest target. A box round the shot widens until it holds a target that is as near as the box is wide.
import { atMost, below, bitsOf, choose, equal, greater, LANES, Lanes, lesser, read, splat, sub, write } from "lanes";
import { get } from "../abi/bullets";
import { NIL } from "../abi/constants";
import { INBOX } from "../abi/memory";
import { openWorkspace, push, pushBytes } from "../memory/scratch";
import { handleBits } from "../pool/handles";
import { Slot } from "../pool/layout";
import { GROUP } from "../simd/sweep";
import { lengthSquared } from "../simd/vectors";
import { Bodies, gatherBodies } from "./bodies";
import { Cover, coverAt, pushCovers } from "./cover";
import { Grid, gridBytes, pushGrid } from "./grid";
import { roundedUp } from "./nearest";
import { Party } from "./party";

/** In cells. Nearly every shot of an even crowd has a target this near. */
const FIRST_REACH = 0.6;

/** The squared distances of a group of targets. `self` is a slot's bits, which as a float equal only themselves. */
function distances(targets: Bodies, at: usize, x: Lanes, y: Lanes, self: Lanes): Lanes {
  const squared = lengthSquared(sub(read(targets.x + at), x), sub(read(targets.y + at), y));
  return choose(equal(read(targets.slot + at), self), splat(Infinity), squared);
}

@unmanaged
class Search {
  grid: Grid;
  cover: Cover;
  /** Three groups: each lane's least squared distance, its second least, and where the first was. */
  lanes: usize;
  x: f32;
  y: f32;
  /** The slot that is not a target, or NIL. */
  self: i32;
  /** Of the last scan. */
  least: f32;
  runnerUp: f32;
  nearestAt: usize;

  /** It may read a few targets beyond a run, which does no harm. */
  @inline scan(): void {
    const grid = this.grid;
    const cover = this.cover;
    const x = splat(this.x);
    const y = splat(this.y);
    const self = splat(reinterpret<f32>(this.self));
    let least = splat(Infinity);
    let second = least;
    let where = least;
    for (let rows = cover.rows, cell = cover.cell; rows; rows--, cell = (cell + grid.width) & (grid.cells - 1)) {
      for (let at = grid.startOf(cell), end = grid.startOf(cell + cover.columns); at < end; at += GROUP) {
        const squared = distances(grid.bodies, at, x, y, self);
        second = lesser(second, greater(least, squared));
        where = choose(below(squared, least), splat(reinterpret<f32>(u32(at))), where);
        least = lesser(least, squared);
      }
    }
    write(this.lanes, least);
    write(this.lanes + GROUP, second);
    write(this.lanes + GROUP * 2, where);
    // The bits of such floats are in their order, and integers are compared with no branch.
    let best = u32.MAX_VALUE;
    let next = u32.MAX_VALUE;
    let bestAt: usize = 0;
    for (let lane: usize = 0; lane < GROUP; lane += 4) {
      const squared = load<u32>(this.lanes + lane);
      next = min(min(next, load<u32>(this.lanes + GROUP + lane)), max(best, squared));
      bestAt = select<usize>(load<usize>(this.lanes + GROUP * 2 + lane) + lane, bestAt, squared < best);
      best = min(best, squared);
    }
    this.least = reinterpret<f32>(best);
    this.runnerUp = reinterpret<f32>(next);
    this.nearestAt = bestAt;
  }

  @inline exactly(at: usize): f64 {
    const dx = f64(load<f32>(this.grid.bodies.x + at)) - this.x;
    const dy = f64(load<f32>(this.grid.bodies.y + at)) - this.y;
    return dx * dx + dy * dy;
  }

  /** Where f32 can't tell the nearest from the next, this does, in f64 and by index. */
  breakTie(range: f64): i32 {
    const grid = this.grid;
    const cover = this.cover;
    const bound = splat(roundedUp(this.least));
    let least = Infinity;
    let nearest = NIL;
    for (let rows = cover.rows, cell = cover.cell; rows; rows--, cell = (cell + grid.width) & (grid.cells - 1)) {
      for (let at = grid.startOf(cell), end = grid.startOf(cell + cover.columns); at < end; at += GROUP) {
        const squared = distances(grid.bodies, at, splat(this.x), splat(this.y), splat(reinterpret<f32>(this.self)));
        for (let lanes = bitsOf(atMost(squared, bound)); lanes; lanes &= lanes - 1) {
          const slot = load<i32>(grid.bodies.slot + at + (ctz(lanes) << 2));
          const exact = this.exactly(at + (ctz(lanes) << 2));
          if (slot === this.self || exact > least || (exact === least && slot > nearest)) continue;
          least = exact;
          nearest = slot;
        }
      }
    }
    return sqrt(least) <= range ? nearest : NIL;
  }

  /** After a scan that missed nothing nearer than what it found. */
  @inline conclude(range: f64): i32 {
    if (this.runnerUp <= roundedUp(this.least)) return this.breakTie(range);
    return sqrt(this.exactly(this.nearestAt)) <= range ? load<i32>(this.grid.bodies.slot + this.nearestAt) : NIL;
  }

  /** For a shot whose first scan found nothing near enough. */
  widen(range: f64): i32 {
    const grid = this.grid;
    const x = f64(this.x);
    const y = f64(this.y);
    // From outside the targets' box, only the part of the circle that reaches into it is searched.
    const gapX = grid.x.gapTo(x);
    const gapY = grid.y.gapTo(y);
    const gap = sqrt(gapX * gapX + gapY * gapY);
    if (gap > range) return NIL;
    const slack = (abs(x) + abs(y)) * 2.0e-7;
    let found = sqrt(f64(roundedUp(this.least)));
    for (let extra = grid.side * 2.0 * FIRST_REACH + gap * 2.0e-6; ; extra *= 2) {
      let reach = found < gap + 2.0 * extra ? found : gap + extra;
      if (reach > range) reach = range;
      const squared = reach * reach * 1.000001;
      const across = sqrt(squared - gapY * gapY) + slack;
      const down = sqrt(squared - gapX * gapX) + slack;
      this.cover.set(
        grid,
        grid.x.cellAt(x - across),
        grid.y.cellAt(y - down),
        grid.x.cellAt(x + across),
        grid.y.cellAt(y + down),
      );
      this.scan();
      found = sqrt(f64(roundedUp(this.least)));
      if (found <= reach || reach === range || this.cover.rows === 1) break;
      if (grid.x.isWithin(x, across) && grid.y.isWithin(y, down)) break;
    }
    return this.conclude(range);
  }
}

/**
 * The inbox holds a `Party` of shots and one of targets, whose slot records are at `records`.
 * Writes each shot's handle, or 0, and returns how many have one.
 */
export function findTargets(
  workspace: usize,
  handles: usize,
  records: usize,
  salt: u32,
  range: f64,
  isOnePool: bool,
): i32 {
  const shotParty = changetype<Party>(INBOX);
  const targetParty = changetype<Party>(INBOX + offsetof<Party>());
  openWorkspace(workspace, usize(gridBytes(shotParty.size, targetParty.size)));
  for (let first = 0; first < shotParty.slots; first += 64) {
    for (let word = load<u64>(shotParty.bitmap + (first >> 3)); word; word &= word - 1) {
      store<u64>(handles + ((first + i32(ctz(word))) << 3), 0);
    }
  }
  const shots = gatherBodies(shotParty, 0);
  if (shots.count === 0) return 0;
  const targets = gatherBodies(targetParty, 0);
  if (targets.count === 0) return 0;

  const search = push<Search>();
  search.lanes = pushBytes(LANES * 12);
  search.grid = pushGrid(targets, 0, 3);
  const reach = f32(search.grid.side * FIRST_REACH);
  const covers = pushCovers(search.grid, shots, reach);
  let found = 0;
  for (let i = 0; i < shots.count; i++) {
    search.cover = coverAt(covers, i);
    search.x = get(shots.x, i);
    search.y = get(shots.y, i);
    search.self = isOnePool ? shots.slotAt(i) : NIL;
    search.scan();
    const slot = roundedUp(search.least) < reach * reach ? search.conclude(range) : search.widen(range);
    if (slot === NIL) continue;
    const word = changetype<Slot>(records + slot * offsetof<Slot>()).word;
    store<u64>(handles + (shots.slotAt(i) << 3), handleBits(slot, word + salt));
    found++;
  }
  return found;
}
