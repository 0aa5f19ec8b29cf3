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
import { INBOX } from "../abi/memory";
import { openScratchAt, pop, push, pushBytes } from "../memory/scratch";
import { handleBits } from "../pool/handles";
import { Slot } from "../pool/layout";
import { lengthSquared, splatInt } from "../simd/vectors";
import { Bodies, gatherBodies } from "./bodies";
import { BodyColumns } from "./body-columns";
import { BATCH, Cover, coverAt, coverBoxes, pushCovers } from "./cover";
import { Grid, gridBytes, pushGrid, startOf } from "./grid";
import { roundedUp } from "./nearest";

/** In cells. Nearly every shot of an even crowd has a target this near. */
const FIRST_REACH = 0.6;
const GROWTH: f32 = 2;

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
  handles: usize;
  records: usize;
  salt: u32;
  found: i32;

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

  scan(first: i32, count: i32): void {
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
        for (let i = startOf(grid.starts, cell); i < end; i += LANES) {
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
  }

  /** In a loop of its own, the slots' records are fetched side by side. */
  writeHandles(first: i32, count: i32, chosen: usize): void {
    for (let i = 0; i < count; i++) {
      const slot = load<i32>(chosen + (i << 2));
      const word = changetype<Slot>(this.records + max(slot, 0) * offsetof<Slot>()).word;
      const handle = select<u64>(handleBits(slot, word + this.salt), 0, slot !== NIL);
      store<u64>(this.handles + (this.shots.slotAt(first + i) << 3), handle);
      this.found += i32(slot !== NIL);
    }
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

/**
 * The inbox holds a `BodyColumns` of shots and one of targets, whose slot records are at `records`.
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
  const shotColumns = changetype<BodyColumns>(INBOX);
  const targetColumns = changetype<BodyColumns>(INBOX + offsetof<BodyColumns>());
  openScratchAt(workspace, usize(gridBytes(shotColumns.size, targetColumns.size)));
  for (let first = 0; first < shotColumns.slots; first += 64) {
    for (let word = load<u64>(shotColumns.bitmap + (first >> 3)); word; word &= word - 1) {
      store<u64>(handles + ((first + i32(ctz(word))) << 3), 0);
    }
  }
  const shots = gatherBodies(shotColumns, 0);
  if (shots.count === 0) return 0;
  const targets = gatherBodies(targetColumns, 0);
  if (targets.count === 0) return 0;

  const search = push<Search>();
  search.grid = pushGrid(targets, 0, 3);
  search.shots = shots;
  search.covers = pushCovers();
  search.findings = pushBytes(BATCH * offsetof<Finding>());
  search.isOnePool = isOnePool;
  search.range = range;
  search.within = f32(range * range * 0.999999);
  search.beyond = roundedUp(range * range);
  search.handles = handles;
  search.records = records;
  search.salt = salt;
  search.found = 0;
  for (let i = 0; i < shots.count; i += LANES) write(shots.radius + (i << 2), splat(search.beyond));
  for (let extra = f32(search.grid.side * FIRST_REACH); shots.count; extra *= GROWTH) {
    let kept = 0;
    for (let first = 0; first < shots.count; first += BATCH) {
      const count = min(shots.count - first, BATCH);
      search.aim(first, count, extra);
      search.scan(first, count);
      kept = search.decide(first, count, kept);
    }
    shots.count = kept;
  }
  return search.found;
}
