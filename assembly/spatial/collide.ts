// Pool against pool. An f32 test of bounding circles on the grid picks candidates, and an f64 test decides.
import { get, previous, put, radiusAt } from "../abi/bullets";
import { INBOX } from "../abi/memory";
import { emitPair } from "../memory/outbox";
import { openScratchAt, pop, push, pushBytes } from "../memory/scratch";
import { keyOf, majorAt, minorAt, sortKeys } from "../memory/sort";
import { hasBit } from "../pool/bitmap";
import { Bodies, gatherBodies } from "./bodies";
import { BodyColumns } from "./body-columns";
import { gridBytes, pushGrid } from "./grid";
import { comesWithin, timeOfImpact } from "./impact";
import { KeptGrid, openKeptGrid } from "./kept-grid";
import { Pairs, pushPairs } from "./pairs";
import { firstTouch, isBent, MISSED, Path, pushPath } from "./path";
import { typical } from "./sample";
import { pushSizeClass, takeSizeClass } from "./size-class";

/** More than rounding in f32 can take from a circle, as a share of its numbers. */
const SLACK: f32 = 1e-6;

@unmanaged
class Collision {
  shots: BodyColumns;
  targets: BodyColumns;
  shotPath: Path;
  targetPath: Path;
  isOnePool: bool;
  /** Whether anything moves, and somebody wants the hits in order. */
  isTimed: bool;
  /** For each hit, a key of shot and target, and one of its time and its number. Those beyond `room` are only counted. */
  hits: usize;
  times: usize;
  room: i32;
  found: i64;
}

/** @inline */
function radiusOf(source: BodyColumns, slot: i32): f64 {
  const radius = radiusAt(source.radius, slot);
  return select<f32>(radius, f32.MAX_VALUE, radius < f32.MAX_VALUE);
}

/** When they first touch, or MISSED. */
function impact(collision: Collision, shot: i32, target: i32): f32 {
  const a = collision.shots;
  const b = collision.targets;
  const reach = radiusOf(a, shot) + radiusOf(b, target);
  if (isBent(a, shot) || isBent(b, target)) {
    collision.shotPath.follow(a, shot);
    collision.targetPath.follow(b, target);
    return firstTouch(collision.shotPath, collision.targetPath, reach);
  }
  const x = f64(previous(a.prevX, a.x, shot)) - previous(b.prevX, b.x, target);
  const y = f64(previous(a.prevY, a.y, shot)) - previous(b.prevY, b.y, target);
  const dx = f64(get(a.x, shot)) - get(b.x, target) - x;
  const dy = f64(get(a.y, shot)) - get(b.y, target) - y;
  if (!comesWithin(x, y, dx, dy, reach)) return MISSED;
  return collision.isTimed ? timeOfImpact(x, y, dx, dy, reach) : 0;
}

function decide(collision: Collision, queries: Bodies, candidates: Pairs, queriesAreShots: bool): void {
  for (let pair = candidates.start; pair < candidates.end; pair += 4) {
    const query = queries.slotAt(candidates.queryAt(pair));
    const body = candidates.grid.bodies.slotAt(candidates.bodyAt(pair));
    const shot = queriesAreShots ? query : body;
    const target = queriesAreShots ? body : query;
    // An endless circle reaches even the bodies that have left a kept grid.
    if ((collision.isOnePool && shot === target) || !hasBit(collision.targets.bitmap, target)) continue;
    const time = impact(collision, shot, target);
    if (time === MISSED) continue;
    const number = collision.found++;
    if (number >= collision.room) continue;
    store<u64>(collision.hits + (usize(number) << 3), keyOf(shot, target));
    store<u64>(collision.times + (usize(number) << 3), keyOf(reinterpret<u32>(time), u32(number)));
  }
}

/** Earliest first, then by shot, then by target. */
function emitHits(collision: Collision): void {
  const count = i32(collision.found);
  const order = collision.times;
  if (collision.isTimed) sortKeys(order, count);
  for (let first = 0, next = 0; first < count; first = next) {
    for (const time = majorAt(order, first); next < count && majorAt(order, next) === time; next++)
      store<u64>(order + (next << 3), load<u64>(collision.hits + (minorAt(order, next) << 3)));
    if (next - first > 1) sortKeys(order + (first << 3), next - first);
  }
  for (let i = 0; i < count; i++) emitPair(majorAt(order, i), minorAt(order, i));
}

export function collideBytes(shots: i32, targets: i32, pairs: f64): f64 {
  return gridBytes(min(shots, targets), max(shots, targets)) + 20.0 * pairs;
}

/**
 * The inbox holds a `BodyColumns` of shots and, unless there is a `keptGrid` and its pool's `records`, one of targets.
 * Returns how many pairs touch.
 * It emits them if there are at most `room`, so a room of 0 only counts.
 */
export function collide(workspace: usize, room: i32, isOnePool: bool, keptGrid: usize, records: usize): f64 {
  const shotColumns = changetype<BodyColumns>(INBOX);
  const targetColumns = changetype<BodyColumns>(keptGrid ? keptGrid : INBOX + offsetof<BodyColumns>());
  if (keptGrid) openKeptGrid(changetype<KeptGrid>(keptGrid), records);
  openScratchAt(workspace, usize(collideBytes(shotColumns.size, targetColumns.size, room)));
  const collision = push<Collision>();
  collision.shots = shotColumns;
  collision.targets = targetColumns;
  collision.shotPath = pushPath();
  collision.targetPath = pushPath();
  collision.isOnePool = isOnePool;
  collision.isTimed = room > 0 && (shotColumns.prevX | targetColumns.prevX) !== 0;
  collision.hits = pushBytes(room << 3);
  collision.times = pushBytes(room << 3);
  collision.room = room;
  collision.found = 0;

  if (keptGrid && changetype<KeptGrid>(keptGrid).isOneClass) searchKeptGrid(collision, changetype<KeptGrid>(keptGrid));
  else searchByClass(collision);
  if (collision.found <= room) emitHits(collision);
  return f64(collision.found);
}

function searchKeptGrid(collision: Collision, keptGrid: KeptGrid): void {
  const queries = gatherBodies(collision.shots, 2 * SLACK);
  // The kept grid's circles have no slack of their own.
  for (let i = 0; i < queries.count; i++) put(queries.radius, i, get(queries.radius, i) + keptGrid.largest * 4 * SLACK);
  const candidates = pushPairs(keptGrid.cells);
  while (candidates.findWith(queries, keptGrid.largest)) decide(collision, queries, candidates, true);
  pop(queries);
}

function searchByClass(collision: Collision): void {
  const shotColumns = collision.shots;
  const targetColumns = collision.targets;
  // Putting a body in a grid costs less than a search, so the fewer do the searching.
  const queriesAreShots = shotColumns.size <= targetColumns.size;
  const queries = gatherBodies(queriesAreShots ? shotColumns : targetColumns, SLACK);
  if (queries.count === 0) return;
  const waiting = gatherBodies(queriesAreShots ? targetColumns : shotColumns, SLACK);
  const taken = pushSizeClass(waiting.count);
  const queryRadius = typical(queries.radius, queries.count);
  while (waiting.count) {
    takeSizeClass(waiting, taken, queryRadius);
    const grid = pushGrid(taken, 2.0 * (f64(queryRadius) + taken.largest), 0.5);
    const candidates = pushPairs(grid);
    while (candidates.findWith(queries, taken.largest)) decide(collision, queries, candidates, queriesAreShots);
    pop(grid);
  }
  pop(queries);
}
