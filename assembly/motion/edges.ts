// Bouncing off the bounds, and wrapping round them.

import { bulletsOf, get, put } from "../abi/bullets";
import { EDGE_BOUNCE, EDGE_WRAP, NIL } from "../abi/constants";
import { Pool } from "../pool/layout";
import { nextMark } from "../pool/marks";
import { closeBend, LAST_MOMENT, openBend, Turn, turnAt } from "../spatial/path";
import { findOutside } from "./cull";

/** Notes when a move from `start` to `end` crossed a wall. */
function noteCrossing(turn: Turn, start: f64, end: f64, wall: f64, jump: f64): void {
  const time = (wall - start) / (end - start);
  // One that wraps from outside crosses nothing. One that bounces from there is put inside, and goes on from the wall.
  const crosses = time >= 0 && time <= 1;
  if (!(crosses || jump === 0)) return;
  turn.time = crosses ? min(f32(time), LAST_MOMENT) : 0;
  turn.before = f32(wall);
  turn.jump = f32(jump);
}

/** Only a bullet that is heading out bounces, so one that starts outside can fly in. */
function bounce(
  positions: usize,
  velocities: usize,
  previous: usize,
  slot: i32,
  low: f32,
  high: f32,
  turn: Turn,
): void {
  const position = get(positions, slot);
  const velocity = get(velocities, slot);
  if (!((position < low && velocity < 0) || (position > high && velocity > 0))) return;
  const wall = position < low ? low : high;
  put(positions, slot, min(max(wall + (wall - position), low), high));
  put(velocities, slot, -velocity);
  if (previous) noteCrossing(turn, get(previous, slot), position, wall, 0);
}

/** The previous position jumps too, so that interpolation does not cross the field. */
function wrap(positions: usize, previous: usize, slot: i32, low: f64, high: f64, turn: Turn): void {
  const position = f64(get(positions, slot));
  if (position >= low && position <= high) return;
  const width = high - low;
  const jump = width > 0 ? floor((position - low) / width) * width : position - low;
  put(positions, slot, f32(position - jump));
  if (!previous) return;
  noteCrossing(turn, get(previous, slot), position, position < low ? low : high, jump);
  put(previous, slot, f32(get(previous, slot) - jump));
}

export function applyEdges(pool: Pool, bitmap: usize): void {
  const bullets = bulletsOf(pool);
  findOutside(pool, bitmap, bullets.left, bullets.top, bullets.right, bullets.bottom);
  for (let slot = nextMark(pool); slot !== NIL; slot = nextMark(pool)) {
    const edge = i32(load<u8>(bullets.edge + slot));
    if (edge !== EDGE_BOUNCE && edge !== EDGE_WRAP) continue;
    if (!isFinite(get(bullets.x, slot)) || !isFinite(get(bullets.y, slot))) continue;
    if (bullets.prevX) openBend(bullets, slot);
    const alongX = turnAt(bullets.bends, slot, 0);
    const alongY = turnAt(bullets.bends, slot, 1);
    if (edge === EDGE_BOUNCE) {
      bounce(bullets.x, bullets.vx, bullets.prevX, slot, bullets.left, bullets.right, alongX);
      bounce(bullets.y, bullets.vy, bullets.prevY, slot, bullets.top, bullets.bottom, alongY);
    } else {
      wrap(bullets.x, bullets.prevX, slot, bullets.outerLeft, bullets.outerRight, alongX);
      wrap(bullets.y, bullets.prevY, slot, bullets.outerTop, bullets.outerBottom, alongY);
    }
    if (bullets.prevX) closeBend(bullets, slot);
  }
}
