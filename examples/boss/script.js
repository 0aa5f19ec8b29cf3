// What the boss does and when, apart from how bullets are kept. Time is in frames.
import { HEIGHT, HUE, SHAPE, WIDTH } from "../common/field.js";

export const MARGIN = 40;
export const SLOW_RADIUS = 64;
export const PLAYER_RADIUS = 2;
export const BOMB_RADIUS = 170;
export const ITEM_SPEED = 6;
/** An oval is this many times as long as it is wide. Its `radius` is the long one. */
export const OVAL = 2.1;

/** Layer 0 is drawn solid, 1 glows, and 2 is light on top of both. */
export const BULLETS = {
  plain: { radius: 2.5, look: SHAPE.orb + HUE.gold, layer: 0 },
  wobble: { radius: 3, look: SHAPE.orb + HUE.pink, layer: 0 },
  orbit: { radius: 3, look: SHAPE.orb + HUE.cyan, layer: 0 },
  emitter: { radius: 7, look: SHAPE.orb + HUE.orange, layer: 1 },
  delayed: { radius: 5, look: SHAPE.oval + HUE.violet, layer: 1 },
  laser: { radius: 4, look: SHAPE.glow + HUE.green, layer: 2 },
  item: { radius: 3, look: SHAPE.gem + HUE.green, layer: 2 },
};

/** About how many bullets are in flight at a density of 1. */
export const USUAL_LOAD = 3000;

export const bossX = (frame) => WIDTH / 2 + 110 * Math.sin(frame * 0.011);
export const bossY = (frame) => 190 + 40 * Math.sin(frame * 0.017);

/** Calls `world.ring(name, x, y, count, speed, angle, phase)` for each ring of this frame. */
export function fire(world, frame, density) {
  const x = bossX(frame);
  const y = bossY(frame);
  if (frame % 12 === 0) world.ring("wobble", x, y, Math.round(40 * density), 1.3, frame * 0.037, frame * 0.02);
  if (frame % 15 === 5) world.ring("orbit", x, y, Math.round(36 * density), 1, frame * 0.029, 0);
  if (frame % 60 === 7) world.ring("emitter", x, y, Math.round(4 * density) || 1, 1, frame * 0.013, 0);
  if (frame % 20 === 9) world.ring("delayed", x, y, Math.round(48 * density), 0.3, frame * 0.023, 0);
  const volley = Math.floor(frame / 50);
  if (frame % 50 < 24) world.ring("laser", x, y, Math.round(6 * density) || 1, 2.6, volley * 1.1, volley * 2);
}

/** Whether the player's circle touches an oval at (dx, dy) from it, which flies along (vx, vy). */
export function touchesOval(dx, dy, vx, vy, radius) {
  const along = (dx * vx + dy * vy) / (radius + PLAYER_RADIUS);
  const across = (dx * vy - dy * vx) / (radius / OVAL + PLAYER_RADIUS);
  return along * along + across * across <= vx * vx + vy * vy;
}

/** Where a player that nobody controls is. */
export const autoX = (frame) => WIDTH / 2 + 150 * Math.sin(frame * 0.013);
export const autoY = (frame) => HEIGHT - 150 + 70 * Math.sin(frame * 0.021);
