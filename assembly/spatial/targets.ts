// Each shot's nearest target. A box round the shot widens until it holds a target that is as near as the box is wide.
// It goes in rounds: all shots look nearby, then those that found nothing look further, and so on.
import {
  add,
  atMost,
  below,
  bitsOf,
  choose,
  equal,
  firstLane,
  greater,
  LANES,
  Lanes,
  leastLane,
  lesser,
  mul,
  read,
  root,
  splat,
  splatAt,
  sub,
  write,
} from "lanes";
import { get, put } from "../abi/bullets";
import { NIL } from "../abi/constants";
import { pop, push, pushBytes } from "../memory/scratch";
import { lengthSquared, splatInt } from "../simd/vectors";
import { Bodies } from "./bodies";
import { BATCH, Cover, coverAt, coverBoxes, pushCovers } from "./cover";
import { Grid, startOf } from "./grid";
import { roundedUp } from "./nearest";
import { Seeking } from "./seeking";
import { pushTree } from "./tree";

/** In the targets' spacing. Nearly every shot of an even crowd has one this near. */
const FIRST_REACH = 1.04;
const GROWTH: f32 = 2;
/** The grid gives way to a tree if more shots than these are still looking after some rounds, or its runs are longer than this. */
const STRAGGLERS = 32;
const ROUNDS = 3;
const LONG_RUN = 192;

/** Half the width of a circle, where it is `gap` from its centre. It errs on the large side. */
function halfChord(squaredReach: Lanes, gap: Lanes): Lanes {
  return root(greater(sub(mul(squaredReach, splat(1.000001)), lesser(mul(gap, gap), splat(f32.MAX_VALUE))), splat(0)));
}

/** The squared distances of the group of targets from `first`. */
function distances(xs: usize, ys: usize, first: i32, x: Lanes, y: Lanes): Lanes {
  return lengthSquared(sub(read(xs + (first << 2)), x), sub(read(ys + (first << 2)), y));
}

/** What a scan found for one shot. */
@unmanaged
class Finding {
  /** The first target of the group in which each lane found its nearest. */
  groups: Lanes;
  /** Each lane's least squared distance, and its second least. */
  least: Lanes;
  second: Lanes;
}

@unmanaged
class Search {
  grid: Grid;
  /** Those still looking. Each `radius` is a squared distance: the most that can matter, and after `aim`, what is covered. */
  shots: Bodies;
  covers: usize;
  findings: usize;
  isOnePool: bool;
  range: f64;
  /** Squared distances in f32 that are surely within the range, and surely beyond it. */
  within: f32;
  beyond: f32;
  seeking: Seeking;
  /** How many more bodies it may read in long runs. */
  patience: i32;

  /** Covers a batch. From outside the targets' box, only the part of a circle that reaches into it is searched. */
  aim(first: i32, count: i32, extra: f32): void {
    const grid = this.grid;
    const shots = this.shots;
    for (let i = 0; i < count; i += LANES) {
      const at = (first + i) << 2;
      const x = read(shots.x + at);
      const y = read(shots.y + at);
      const limit = read(shots.radius + at);
      const gapX = grid.x.gapTo(x);
      const gapY = grid.y.gapTo(y);
      const reach = add(mul(root(lengthSquared(gapX, gapY)), splat(1.000002)), splat(extra));
      // It is better to go a little further, if that is the end of it.
      const further = add(reach, splat(extra));
      const squared = choose(atMost(limit, mul(further, further)), limit, mul(reach, reach));
      write(shots.radius + at, squared);
      coverBoxes(grid, x, y, halfChord(squared, gapY), halfChord(squared, gapX), this.covers + (i << 2));
    }
  }

  /** Where f32 can't tell the nearest from the next, or from the range, this does, in f64 and by index. */
  decideExactly(shot: i32, cover: Cover, bound: f32): i32 {
    const grid = this.grid;
    const targets = grid.bodies;
    const x = get(this.shots.x, shot);
    const y = get(this.shots.y, shot);
    const self = this.isOnePool ? this.shots.slotAt(shot) : NIL;
    let least = Infinity;
    let nearest = NIL;
    for (let rows = cover.rows, cell = cover.cell; rows; rows--, cell = grid.below(cell)) {
      for (let i = startOf(grid.starts, cell), end = startOf(grid.starts, cell + cover.columns); i < end; i += LANES) {
        const squared = distances(targets.x, targets.y, i, splat(x), splat(y));
        for (let lanes = bitsOf(atMost(squared, splat(bound))); lanes; lanes &= lanes - 1) {
          const slot = targets.slotAt(i + ctz(lanes));
          const dx = f64(get(targets.x, i + ctz(lanes))) - x;
          const dy = f64(get(targets.y, i + ctz(lanes))) - y;
          const exact = dx * dx + dy * dy;
          if (slot === self || exact > least || (exact === least && slot > nearest)) continue;
          least = exact;
          nearest = slot;
        }
      }
    }
    return sqrt(least) <= this.range ? nearest : NIL;
  }

  @inline findingAt(index: i32): Finding {
    return changetype<Finding>(this.findings + index * offsetof<Finding>());
  }

  /** Returns false if it ran out of patience. */
  scan(first: i32, count: i32): bool {
    const grid = this.grid;
    const shots = this.shots;
    const xs = grid.bodies.x;
    const ys = grid.bodies.y;
    const isOnePool = this.isOnePool;
    for (let shot = first; shot < first + count; shot++) {
      const cover = coverAt(this.covers, shot - first);
      const x = splatAt(shots.x + (shot << 2));
      const y = splatAt(shots.y + (shot << 2));
      let least = splat(Infinity);
      let second = least;
      let groups = splat(0);
      let cell = cover.cell;
      let rows = cover.rows;
      do {
        // This may read a few targets beyond the run, which does no harm.
        const end = startOf(grid.starts, cell + cover.columns);
        const start = startOf(grid.starts, cell);
        if (end - start > LONG_RUN) {
          this.patience -= end - start - LONG_RUN;
          if (this.patience < 0) return false;
        }
        for (let i = start; i < end; i += LANES) {
          let squared = distances(xs, ys, i, x, y);
          // A slot's bits, as a float, equal only themselves.
          if (isOnePool)
            squared = choose(
              equal(read(grid.bodies.slot + (i << 2)), splatAt(shots.slot + (shot << 2))),
              splat(Infinity),
              squared,
            );
          second = lesser(second, greater(least, squared));
          groups = choose(below(squared, least), splatInt(i), groups);
          least = lesser(least, squared);
        }
        cell = grid.below(cell);
      } while (--rows);
      const finding = this.findingAt(shot - first);
      finding.groups = groups;
      finding.least = least;
      finding.second = second;
    }
    return true;
  }

  /** In a loop of its own, the slots' records are fetched side by side. */
  writeHandles(first: i32, count: i32, chosen: usize): void {
    for (let i = 0; i < count; i++) this.seeking.write(this.shots.slotAt(first + i), load<i32>(chosen + (i << 2)));
  }

  /**
   * Writes a scanned batch's handles, and moves the shots that must look further to `kept` and after. Returns where those end.
   * Whether a shot is done, or has a target, can't be predicted. So only what is rare is a branch.
   */
  decide(first: i32, count: i32, kept: i32): i32 {
    const shots = this.shots;
    const slots = this.grid.bodies.slot;
    const chosen = pushBytes(BATCH << 2);
    const next = pushBytes(BATCH << 2);
    let undecided = next;
    for (let i = 0; i < count; i++) {
      const shot = first + i;
      const finding = this.findingAt(i);
      const nearest = leastLane(finding.least);
      const bound = add(mul(nearest, splat(1.000001)), splat(1.0e-37));
      const lanes = bitsOf(atMost(finding.least, bound));
      const limit = firstLane(lesser(bound, splat(this.beyond)));
      const isDone = i32(limit <= get(shots.radius, shot));
      const hasTarget = isDone & i32(firstLane(nearest) <= this.beyond);
      const isClose =
        (lanes & (lanes - 1)) | bitsOf(atMost(finding.second, bound)) | u32(firstLane(bound) >= this.within);
      const index = load<i32>(changetype<usize>(finding) + (ctz(lanes) << 2)) + ctz(lanes);
      let slot = select<i32>(load<i32>(slots + (index << 2)), NIL, hasTarget);
      if (-hasTarget & isClose) slot = this.decideExactly(shot, coverAt(this.covers, i), firstLane(bound));
      put(shots.radius, shot, limit);
      store<i32>(chosen + (i << 2), slot);
      store<i32>(undecided, shot);
      undecided += (1 - isDone) << 2;
    }
    this.writeHandles(first, count, chosen);
    for (let at = next; at < undecided; at += 4) shots.copy(kept++, shots, load<i32>(at));
    pop(chosen);
    return kept;
  }
}

/** It uses `shots` up. */
export function findNearest(seeking: Seeking, shots: Bodies, grid: Grid, range: f64): void {
  const search = push<Search>();
  search.grid = grid;
  search.shots = shots;
  search.covers = pushCovers();
  search.findings = pushBytes(BATCH * offsetof<Finding>());
  search.isOnePool = seeking.isOnePool !== 0;
  search.range = range;
  search.within = f32(range * range * 0.999999);
  search.beyond = roundedUp(range * range);
  search.seeking = seeking;
  search.patience = 4 * grid.bodies.count;
  for (let i = 0; i < shots.count; i += LANES) write(shots.radius + (i << 2), splat(search.beyond));
  let extra = f32(grid.spacing * FIRST_REACH);
  for (let round = 0; search.patience >= 0 && shots.count && (round < ROUNDS || shots.count <= STRAGGLERS); round++) {
    let kept = 0;
    let first = 0;
    for (; first < shots.count; first += BATCH) {
      const count = min(shots.count - first, BATCH);
      search.aim(first, count, extra);
      if (!search.scan(first, count)) break;
      kept = search.decide(first, count, kept);
    }
    for (; first < shots.count; first++) shots.copy(kept++, shots, first);
    shots.count = kept;
    extra *= GROWTH;
  }
  if (shots.count === 0) return;
  const tree = pushTree(grid);
  for (let i = 0; i < shots.count; i++) {
    const slot = shots.slotAt(i);
    seeking.write(slot, tree.find(get(shots.x, i), get(shots.y, i), search.isOnePool ? slot : NIL, range));
  }
}
