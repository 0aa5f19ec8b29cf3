// Bouncing off the bounds, and wrapping round them.

import { bulletsOf, get, put } from "../abi/bullets";
import { EDGE_BOUNCE, EDGE_WRAP, NIL } from "../abi/constants";
import { Pool } from "../pool/layout";
import { nextMark } from "../pool/marks";
import { findOutside } from "./cull";

/** Only a bullet that is heading out bounces, so one that starts outside can fly in. */
function bounce(positions: usize, velocities: usize, slot: i32, low: f32, high: f32): void {
  const position = get(positions, slot);
  const velocity = get(velocities, slot);
  if (!((position < low && velocity < 0) || (position > high && velocity > 0))) return;
  const wall = position < low ? low : high;
  put(positions, slot, min(max(wall + (wall - position), low), high));
  put(velocities, slot, -velocity);
}

/** The previous position jumps too, so that neither a swept query nor interpolation crosses the field. */
function wrap(positions: usize, previous: usize, slot: i32, low: f64, high: f64): void {
  const position = f64(get(positions, slot));
  if (position >= low && position <= high) return;
  const width = high - low;
  const jump = width > 0 ? floor((position - low) / width) * width : position - low;
  put(positions, slot, f32(position - jump));
  if (previous) put(previous, slot, f32(get(previous, slot) - jump));
}

export function applyEdges(pool: Pool, bitmap: usize): void {
  const bullets = bulletsOf(pool);
  findOutside(pool, bitmap, bullets.left, bullets.top, bullets.right, bullets.bottom);
  for (let slot = nextMark(pool); slot !== NIL; slot = nextMark(pool)) {
    if (!isFinite(get(bullets.x, slot)) || !isFinite(get(bullets.y, slot))) continue;
    const edge = i32(load<u8>(bullets.edge + slot));
    if (edge === EDGE_BOUNCE) {
      bounce(bullets.x, bullets.vx, slot, bullets.left, bullets.right);
      bounce(bullets.y, bullets.vy, slot, bullets.top, bullets.bottom);
    } else if (edge === EDGE_WRAP) {
      wrap(bullets.x, bullets.prevX, slot, bullets.outerLeft, bullets.outerRight);
      wrap(bullets.y, bullets.prevY, slot, bullets.outerTop, bullets.outerBottom);
    }
  }
}
