// The rules of the survivors game, which its twin in plain JavaScript shares. Time is in frames.
import { cos, sin } from "wasm-bullet-pool";
import { HEIGHT, WIDTH } from "../common/field.js";

export const USUAL_LOAD = 3000;
export const TILE = 32;
export const PLAYER_RADIUS = 8;
export const ENEMY = { radius: 7, hp: 30, speed: 0.7, push: 0.6 };
export const SHOT = { radius: 3, life: 150, speed: 4, range: 160, turn: 0.08, pierce: 4, cooldown: 20, damage: 1 };
export const LIGHTNING = { every: 20, range: 140, jumps: 8, damage: 8, life: 10 };
export const AURA = { every: 10, radius: 60, damage: 10 };
export const GEM = { radius: 4, life: 240, magnet: 120, reach: 14 };
export const NUMBER = { radius: 6, life: 30, rise: -0.6 };

/** What each pool holds, and what is spawned in a frame, at a multiple of the usual size. */
export const loadAt = (scale) => ({
  enemies: Math.round(USUAL_LOAD * scale),
  shots: Math.round(2000 * scale),
  gems: Math.round(4000 * scale),
  numbers: 1000,
});

/** A walled room with scattered blocks, whose area is in proportion to `scale`. */
export class Arena {
  seed = 12345;

  constructor(scale) {
    const columns = Math.max(24, Math.round(80 * Math.sqrt(scale)));
    const tiles = new Uint8Array(columns * columns);
    for (let row = 0; row < columns; row++) {
      for (let column = 0; column < columns; column++) {
        const isRim = Math.min(row, column) === 0 || Math.max(row, column) === columns - 1;
        const isNearMiddle = Math.max(Math.abs(row - columns / 2), Math.abs(column - columns / 2)) < 3;
        tiles[row * columns + column] = isRim || (!isNearMiddle && this.random() < 0.04) ? 1 : 0;
      }
    }
    this.map = { tiles, columns, size: TILE };
    this.side = columns * TILE;
    this.x = 0.5;
    this.y = 0.5;
  }

  random() {
    this.seed = (Math.imul(this.seed, 1664525) + 1013904223) | 0;
    return (this.seed >>> 8) / 2 ** 24;
  }

  /** Sets `x` and `y` to a place in an empty tile, clear of its sides. */
  pickPlace() {
    const { tiles, columns } = this.map;
    let tile;
    do tile = Math.floor(this.random() * tiles.length);
    while (tiles[tile]);
    this.x = (tile % columns) * TILE + 8 + this.random() * (TILE - 16);
    this.y = Math.floor(tile / columns) * TILE + 8 + this.random() * (TILE - 16);
  }
}

/** Sets the arena's `x` and `y` to a place that the camera does not see. */
export function pickHiddenPlace(arena, { left, top, right, bottom }) {
  do arena.pickPlace();
  while (arena.x > left - TILE && arena.x < right + TILE && arena.y > top - TILE && arena.y < bottom + TILE);
}

/** Where a player who circles the room is. */
export const autoX = (frame, side) => side * (0.5 + 0.3 * cos((frame * 12) / side));
export const autoY = (frame, side) => side * (0.5 + 0.3 * sin((frame * 12) / side));

export function aimCamera(view, x, y) {
  view.left = x - WIDTH / 2;
  view.top = y - HEIGHT / 2;
  view.right = x + WIDTH / 2;
  view.bottom = y + HEIGHT / 2;
}
