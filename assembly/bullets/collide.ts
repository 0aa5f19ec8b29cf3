// Pool against pool. The two may be in different memories, so each emits its bodies and a third place pairs them.
//
// Targets go in a grid that wraps round, each in the one cell that holds its corner, and a cell is as large as
// the largest target. A boss would make that coarse, so the much larger ones wait for a grid of their own.
import { BODY_WORDS, NIL, PAIR_WORDS } from "../abi";
import { reserve } from "../outbox";
import { Pool } from "../pool/layout";
import { comesWithin, timeOfImpact } from "./impact";
import { bulletsOf, get, previous } from "./layout";
import { nextMark } from "./marks";

const BODY_BYTES: usize = BODY_WORDS * 4;

@unmanaged
class Body {
  slot: i32;
  word: u32;
  fromX: f32;
  fromY: f32;
  x: f32;
  y: f32;
  radius: f32;
  /** The next body in the same cell, or 0. */
  next: usize;

  /** The longer side of the box that it covers during the step. */
  get extent(): f64 {
    return most(abs(f64(this.x) - this.fromX), abs(f64(this.y) - this.fromY)) + 2.0 * this.radius;
  }
}

/** Emits a body for each marked bullet that is somewhere. */
export function emitBodies(pool: Pool): void {
  const bullets = bulletsOf(pool);
  for (let slot = nextMark(pool); slot !== NIL; slot = nextMark(pool)) {
    const fromX = previous(bullets.prevX, bullets.x, slot);
    const fromY = previous(bullets.prevY, bullets.y, slot);
    const x = get(bullets.x, slot);
    const y = get(bullets.y, slot);
    const radius = f32(least(f32.MAX_VALUE, abs(get(bullets.radius, slot))));
    if (!isFinite(f64(fromX) + fromY + x + y + radius)) continue;
    const body = changetype<Body>(reserve(BODY_WORDS));
    body.slot = slot;
    body.word = pool.slot(slot).word;
    body.fromX = fromX;
    body.fromY = fromY;
    body.x = x;
    body.y = y;
    body.radius = radius;
  }
}

function meanExtent(start: usize, end: usize): f64 {
  let sum = 0.0;
  for (let at = start; at < end; at += BODY_BYTES) sum += changetype<Body>(at).extent;
  return sum / f64((end - start) / BODY_BYTES);
}

// Bodies hold no NaN, which is what makes the built-in min and max slow.
/** @inline */
function least(a: f64, b: f64): f64 {
  return a < b ? a : b;
}

/** @inline */
function most(a: f64, b: f64): f64 {
  return a < b ? b : a;
}

/**
 * The conversion saturates, so whatever is absurdly far away shares one cell.
 * @inline
 */
function cellOf(coordinate: f64, cellsPerUnit: f64): i64 {
  return i64(floor(coordinate * cellsPerUnit));
}

/** @inline */
function cellAt(grid: usize, sideBits: i32, column: i32, row: i32): usize {
  const wrap = (1 << sideBits) - 1;
  return grid + ((((row & wrap) << sideBits) | (column & wrap)) << 2);
}

/** @inline */
function emitIfTouching(shot: Body, target: Body): void {
  const x = f64(shot.fromX) - target.fromX;
  const y = f64(shot.fromY) - target.fromY;
  const dx = f64(shot.x) - target.x - x;
  const dy = f64(shot.y) - target.y - y;
  const reach = f64(shot.radius) + target.radius;
  if (!comesWithin(x, y, dx, dy, reach)) return;
  const pair = reserve(PAIR_WORDS);
  store<f32>(pair, timeOfImpact(x, y, dx, dy, reach));
  store<u64>(pair, load<u64>(changetype<usize>(shot)), 4);
  store<u64>(pair, load<u64>(changetype<usize>(target)), 12);
}

function probe(shot: Body, grid: usize, sideBits: i32, largest: f64, cellsPerUnit: f64): void {
  const widest = u64((1 << sideBits) - 1);
  const radius = f64(shot.radius);
  const left = cellOf(least(shot.fromX, shot.x) - radius - largest, cellsPerUnit);
  const top = cellOf(least(shot.fromY, shot.y) - radius - largest, cellsPerUnit);
  const columns = i32(min(u64(cellOf(most(shot.fromX, shot.x) + radius, cellsPerUnit) - left), widest));
  const rows = i32(min(u64(cellOf(most(shot.fromY, shot.y) + radius, cellsPerUnit) - top), widest));
  for (let row = 0; row <= rows; row++) {
    for (let column = 0; column <= columns; column++) {
      let target = load<usize>(cellAt(grid, sideBits, i32(left) + column, i32(top) + row));
      for (; target; target = changetype<Body>(target).next) emitIfTouching(shot, changetype<Body>(target));
    }
  }
}

/** Moves the bodies of at most `limit` to the front, and returns where the others start. */
function partition(start: usize, end: usize, limit: f64): usize {
  let split = start;
  for (let at = start; at < end; at += BODY_BYTES) {
    if (changetype<Body>(at).extent > limit) continue;
    for (let byte: usize = 0; byte < BODY_BYTES && at !== split; byte += 8) {
      const kept = load<u64>(split + byte);
      store<u64>(split + byte, load<u64>(at + byte));
      store<u64>(at + byte, kept);
    }
    split += BODY_BYTES;
  }
  return split;
}

/**
 * Emits the time of impact, shot and target of each pair that touches. Shots lie from `shots` to `targets`, and
 * targets from there to `end`. The grid follows, and takes at most as many bytes as the targets.
 */
export function collide(shots: usize, targets: usize, end: usize): void {
  if (shots === targets) return;
  const shotExtent = meanExtent(shots, targets);
  for (let start = targets; start < end; ) {
    // At least half of what remains is within twice the mean, so there are few rounds.
    const split = partition(start, end, max(2.0 * meanExtent(start, end), shotExtent));
    const sideBits = (34 - clz(i32((split - start) / BODY_BYTES))) >> 1;
    let largest = 0.0;
    for (let at = start; at < split; at += BODY_BYTES) largest = most(largest, changetype<Body>(at).extent);
    // The slack covers rounding, for pairs that only just touch.
    largest = largest * 1.000001 + 1.0e-6;
    const cellsPerUnit = 1.0 / (largest + shotExtent);

    memory.fill(end, 0, 4 << (2 * sideBits));
    for (let at = start; at < split; at += BODY_BYTES) {
      const body = changetype<Body>(at);
      const column = cellOf(least(body.fromX, body.x) - body.radius, cellsPerUnit);
      const row = cellOf(least(body.fromY, body.y) - body.radius, cellsPerUnit);
      const cell = cellAt(end, sideBits, i32(column), i32(row));
      body.next = load<usize>(cell);
      store<usize>(cell, at);
    }
    for (let at = shots; at < targets; at += BODY_BYTES)
      probe(changetype<Body>(at), end, sideBits, largest, cellsPerUnit);
    start = split;
  }
}
