// Shots against a quarter as many enemies, at the same density whatever their number.
import { BulletPool } from "wasm-bullet-pool";
import { seededRandom } from "../random.js";

const SHOT_RADIUS = 2;
const ENEMY_RADIUS = 8;

function scatter(size) {
  const random = seededRandom(5);
  const side = Math.floor(1024 * Math.sqrt(size / 2000));
  const group = (count, radius) => ({
    x: Float64Array.from({ length: count }, () => Math.floor(random(0, side))),
    y: Float64Array.from({ length: count }, () => Math.floor(random(0, side))),
    radius: new Float64Array(count).fill(radius),
  });
  return { side, shots: group(size, SHOT_RADIUS), enemies: group(size / 4, ENEMY_RADIUS) };
}

const row = (tick) => ({ tick, units: 1, work: { pairs: tick() } });

export function wasm({ size }) {
  const scene = scatter(size);
  const [shots, enemies] = [scene.shots, scene.enemies].map((group) => {
    const pool = new BulletPool({ capacity: group.x.length });
    pool.acquireMany(pool.capacity);
    for (const name in group) pool.columns[name].set(group[name]);
    return pool;
  });
  const hit = () => {};
  return row(() => shots.collide(enemies, hit));
}

export function nested({ size }) {
  const { shots, enemies } = scatter(size);
  const { x, y, radius } = enemies;
  return row(() => {
    let pairs = 0;
    for (let shot = 0; shot < size; shot++) {
      const [sx, sy, sr] = [shots.x[shot], shots.y[shot], shots.radius[shot]];
      for (let i = 0; i < x.length; i++) {
        if ((x[i] - sx) * (x[i] - sx) + (y[i] - sy) * (y[i] - sy) <= (radius[i] + sr) * (radius[i] + sr)) pairs++;
      }
    }
    return pairs;
  });
}

/** A grid made for this scene: it knows the field and the sizes, and neither sweeps nor sorts. */
export function grid({ size }) {
  const { side, shots, enemies } = scatter(size);
  const { x, y, radius } = enemies;
  const CELL_BITS = 5;
  const FURTHEST = SHOT_RADIUS + ENEMY_RADIUS;
  const columns = (side >> CELL_BITS) + 3;
  const heads = new Int32Array(columns * columns);
  const next = new Int32Array(x.length);
  const cellOf = (coordinate) => (coordinate >> CELL_BITS) + 1;
  return row(() => {
    heads.fill(-1);
    for (let i = 0; i < x.length; i++) {
      const cell = cellOf(y[i]) * columns + cellOf(x[i]);
      next[i] = heads[cell];
      heads[cell] = i;
    }
    let pairs = 0;
    for (let shot = 0; shot < size; shot++) {
      const [sx, sy, sr] = [shots.x[shot], shots.y[shot], shots.radius[shot]];
      for (let r = cellOf(sy - FURTHEST); r <= cellOf(sy + FURTHEST); r++) {
        for (let c = cellOf(sx - FURTHEST); c <= cellOf(sx + FURTHEST); c++) {
          for (let i = heads[r * columns + c]; i >= 0; i = next[i]) {
            if ((x[i] - sx) * (x[i] - sx) + (y[i] - sy) * (y[i] - sy) <= (radius[i] + sr) * (radius[i] + sr)) pairs++;
          }
        }
      }
    }
    return pairs;
  });
}
