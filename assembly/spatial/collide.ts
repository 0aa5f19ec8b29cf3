// Pool against pool. An f32 test of bounding circles on the grid picks candidates, and an f64 test decides.
import { add, bitsOf, LANES, read, splatAt, sub } from "lanes";
import { get, previous } from "../abi/bullets";
import { INBOX } from "../abi/memory";
import { emitPair } from "../memory/outbox";
import { openWorkspace, pop, push, pushBytes } from "../memory/scratch";
import { keyOf, majorAt, minorAt, sortKeys } from "../memory/sort";
import { GROUP } from "../simd/sweep";
import { Bodies, gatherBodies } from "./bodies";
import { coverAt, pushCovers, pushSizeClass, takeSizeClass } from "./cover";
import { Grid, gridBytes, pushGrid } from "./grid";
import { comesWithin, timeOfImpact } from "./impact";
import { Party } from "./party";
import { firstTouch, isBent, MISSED, Path, pushPath } from "./path";
import { typical } from "./sample";
import { within } from "./shapes";

/** More than rounding in f32 can take from a circle, as a share of its numbers. */
const SLACK: f32 = 1e-6;

@unmanaged
class Meeting {
  shots: Party;
  targets: Party;
  shotPath: Path;
  targetPath: Path;
  isOnePool: bool;
  /** Keys of shot and target. Those beyond `room` are only counted. */
  pairs: usize;
  room: i32;
  found: i64;
}

/** @inline */
function radiusOf(party: Party, slot: i32): f64 {
  const radius = abs(get(party.radius, slot));
  return select<f32>(radius, f32.MAX_VALUE, radius < f32.MAX_VALUE);
}

/** When they first touch, or MISSED. Without `timed` it only tells whether. */
function impact(meeting: Meeting, shot: i32, target: i32, timed: bool): f32 {
  const a = meeting.shots;
  const b = meeting.targets;
  const reach = radiusOf(a, shot) + radiusOf(b, target);
  if (isBent(a, shot) || isBent(b, target)) {
    meeting.shotPath.follow(a, shot);
    meeting.targetPath.follow(b, target);
    return firstTouch(meeting.shotPath, meeting.targetPath, reach);
  }
  const x = f64(previous(a.prevX, a.x, shot)) - previous(b.prevX, b.x, target);
  const y = f64(previous(a.prevY, a.y, shot)) - previous(b.prevY, b.y, target);
  const dx = f64(get(a.x, shot)) - get(b.x, target) - x;
  const dy = f64(get(a.y, shot)) - get(b.y, target) - y;
  if (timed) return timeOfImpact(x, y, dx, dy, reach);
  return comesWithin(x, y, dx, dy, reach) ? 0 : MISSED;
}

/** Candidates wait here, a group at a time, so that the search neither branches on them nor calls anything. */
@unmanaged
class Candidates {
  shot: i32;
  at: usize;
  lanes: u32;
}

const BATCH_BYTES: usize = 128 * offsetof<Candidates>();

function decide(meeting: Meeting, shots: Bodies, targets: Bodies, batch: usize, end: usize): void {
  for (; batch < end; batch += offsetof<Candidates>()) {
    const candidates = changetype<Candidates>(batch);
    const shot = shots.slotAt(candidates.shot);
    for (let lanes = candidates.lanes; lanes; lanes &= lanes - 1) {
      const target = load<i32>(targets.slot + candidates.at + (ctz(lanes) << 2));
      if ((meeting.isOnePool && shot === target) || impact(meeting, shot, target, false) === MISSED) continue;
      if (meeting.found < meeting.room) store<u64>(meeting.pairs + (usize(meeting.found) << 3), keyOf(shot, target));
      meeting.found++;
    }
  }
}

function search(meeting: Meeting, grid: Grid, shots: Bodies, covers: usize): void {
  const batch = pushBytes(BATCH_BYTES);
  const targets = grid.bodies;
  let next = batch;
  for (let i = 0; i < shots.count; i++) {
    const cover = coverAt(covers, i);
    let cell = cover.cell;
    let rows = cover.rows;
    do {
      let at = grid.startOf(cell);
      const end = grid.startOf(cell + cover.columns);
      do {
        const dx = sub(read(targets.x + at), splatAt(shots.x + (i << 2)));
        const dy = sub(read(targets.y + at), splatAt(shots.y + (i << 2)));
        const near = within(dx, dy, add(read(targets.radius + at), splatAt(shots.radius + (i << 2))));
        const lanes = bitsOf(near) & ((1 << min<u32>(u32(end - at) >> 2, LANES)) - 1);
        changetype<Candidates>(next).shot = i;
        changetype<Candidates>(next).at = at;
        changetype<Candidates>(next).lanes = lanes;
        next += usize(lanes !== 0) * offsetof<Candidates>();
        if (next === batch + BATCH_BYTES) {
          decide(meeting, shots, targets, batch, next);
          next = batch;
        }
        at += GROUP;
      } while (at < end);
      cell = (cell + grid.width) & (grid.cells - 1);
    } while (--rows);
  }
  decide(meeting, shots, targets, batch, next);
}

/** Earliest first, then by shot, then by target. */
function emitPairs(meeting: Meeting): void {
  const count = i32(meeting.found);
  const pairs = meeting.pairs;
  sortKeys(pairs, count);
  const order = pushBytes(count << 3);
  const isSwept = (meeting.shots.prevX | meeting.targets.prevX) !== 0;
  for (let i = 0; i < count; i++) {
    const time = isSwept ? impact(meeting, majorAt(pairs, i), minorAt(pairs, i), true) : f32(0);
    store<u64>(order + (i << 3), keyOf(reinterpret<u32>(time), i));
  }
  if (isSwept) sortKeys(order, count);
  for (let i = 0; i < count; i++) emitPair(majorAt(pairs, minorAt(order, i)), minorAt(pairs, minorAt(order, i)));
}

export function collideBytes(shots: i32, targets: i32, pairs: f64): f64 {
  return gridBytes(shots, targets) + 20.0 * pairs + f64(BATCH_BYTES);
}

/**
 * The inbox holds a `Party` of shots and one of targets. Returns how many pairs touch.
 * It emits them if there are at most `room`, so a room of 0 only counts.
 */
export function collide(workspace: usize, room: i32, isOnePool: bool): f64 {
  const shotParty = changetype<Party>(INBOX);
  const targetParty = changetype<Party>(INBOX + offsetof<Party>());
  openWorkspace(workspace, usize(collideBytes(shotParty.size, targetParty.size, room)));
  const meeting = push<Meeting>();
  meeting.shots = shotParty;
  meeting.targets = targetParty;
  meeting.shotPath = pushPath();
  meeting.targetPath = pushPath();
  meeting.isOnePool = isOnePool;
  meeting.pairs = pushBytes(room << 3);
  meeting.room = room;
  meeting.found = 0;

  const shots = gatherBodies(shotParty, SLACK);
  if (shots.count === 0) return 0;
  const waiting = gatherBodies(targetParty, SLACK);
  const targets = pushSizeClass(waiting.count);
  const shotRadius = typical(shots.radius, shots.count);
  while (waiting.count) {
    takeSizeClass(waiting, targets, waiting, shotRadius);
    const grid = pushGrid(targets, 2.0 * (f64(shotRadius) + targets.largest), 0.5);
    search(meeting, grid, shots, pushCovers(grid, shots, targets.largest));
    pop(grid);
  }
  pop(shots);
  if (meeting.found <= room) emitPairs(meeting);
  return f64(meeting.found);
}
