// One spatial call, at the same density whatever the number. Each tick has the next of many layouts, because one
// layout would be learnt by the branch predictor. Every row pays for copying the layout in.
import { BulletPool, Grid as KeptGrid } from "wasm-bullet-pool";
import { Arena } from "../../examples/survivors/script.js";
import { seededRandom } from "../random.js";
import { Grid, slide } from "./js-grid.js";

const SHOT_RADIUS = 2;
const ENEMY_RADIUS = 8;
const SPEED = 8;
const RANGE = 200;

/** Layouts that trouble some grids. Each changes the enemies. */
const ODDITIES = {
  usual() {},
  giant({ radius }, side) {
    radius[0] = side / 16;
  },
  outlier({ x, y }) {
    x[0] = y[0] = 1e9;
  },
  lattice({ x, y }, side) {
    const columns = Math.ceil(Math.sqrt(x.length));
    for (let i = 0; i < x.length; i++) {
      x[i] = (i % columns) * Math.floor(side / columns);
      y[i] = Math.floor(i / columns) * Math.floor(side / columns);
    }
  },
  far({ x }, side) {
    for (let i = 0; i < x.length; i++) x[i] += 100 * side;
  },
  heap({ x, y }, side) {
    for (const column of [x, y]) column.fill(side / 2);
  },
  strays({ x, y }, side) {
    for (let i = 0; i < x.length; i++) x[i] += i < 4 ? (i - 1.5) * 1e6 : 3 * side;
    for (let i = 0; i < 4; i++) y[i] += i % 2 ? 1e6 : -1e6;
  },
  ring({ x, y }, side) {
    for (let i = 0; i < x.length; i++) [x[i], y[i]] = [side * (0.5 + Math.cos(i)), side * (0.5 + Math.sin(i))];
  },
};

function scatter({ size, call, oddity = "usual" }, Floats) {
  const random = seededRandom(5);
  const arena = new Arena(size / 3000);
  const side = call === "tiles" ? arena.side : Math.floor(1024 * Math.sqrt(size / 2000));
  function group(count, radius) {
    const [x, y, prevX, prevY] = [0, 0, 0, 0].map(() => new Floats(count));
    for (let i = 0; i < count; i++) {
      arena.pickPlace();
      prevX[i] = Math.round(call === "tiles" ? arena.x : random(SPEED, side - SPEED));
      prevY[i] = Math.round(call === "tiles" ? arena.y : random(SPEED, side - SPEED));
      const speed = call === "tiles" ? 3 : SPEED;
      x[i] = prevX[i] + Math.round(random(-speed, speed) * 16) / 16;
      y[i] = prevY[i] + Math.round(random(-speed, speed) * 16) / 16;
    }
    return { x, y, prevX, prevY, radius: new Floats(count).fill(radius) };
  }
  const [shots, enemies] = {
    collide: [1, 1 / 4],
    swept: [1, 1 / 4],
    targets: [2 / 3, 1],
    nearest: [1 / 6, 1],
    gridNearest: [1 / 6, 1],
  }[call] ?? [0, 1];
  const layouts = Array.from({ length: size > 10_000 ? 8 : 32 }, () => ({
    shots: group(Math.round(size * shots), SHOT_RADIUS),
    enemies: group(Math.round(size * enemies), ENEMY_RADIUS),
  }));
  for (const layout of layouts) ODDITIES[oddity](layout.enemies, side);
  return { side, layouts, map: arena.map };
}

/** `shots` and `enemies` are the columns that each layout is copied to. */
function row({ layouts }, call, shots, enemies, run, count = () => shots.x.length + enemies.x.length) {
  function place(to, from, hasMoved) {
    to.x.set(from.x);
    to.y.set(from.y);
    if (!hasMoved) return;
    to.prevX.set(from.prevX);
    to.prevY.set(from.prevY);
  }
  shots.radius.set(layouts[0].shots.radius);
  enemies.radius.set(layouts[0].enemies.radius);
  let turn = 0;
  function tick() {
    const layout = layouts[turn++ % layouts.length];
    place(shots, layout.shots, call === "swept");
    place(enemies, layout.enemies, call === "tiles");
    return run();
  }
  const found = tick();
  const moved = layouts[0].enemies.x.reduce((sum, x, i) => sum + Math.abs(enemies.x[i] - x), 0);
  return {
    tick,
    units: 1,
    work: call === "separate" ? { moved } : { found },
    census: () => [count(), layouts[0].shots.x.length + layouts[0].enemies.x.length],
  };
}

export function wasm(options) {
  const { call, oddity } = options;
  const scene = scatter(options, Float32Array);
  function poolOf({ x }, trackPrevious) {
    const pool = new BulletPool({ capacity: x.length || 1, trackPrevious, fields: { target: "handle" } });
    pool.acquireMany(x.length);
    return pool;
  }
  const shots = poolOf(scene.layouts[0].shots, call === "swept");
  const enemies = poolOf(scene.layouts[0].enemies, call === "tiles");
  const hit = () => {};
  const range = ["far", "heap", "strays", "ring"].includes(oddity) ? Infinity : RANGE;
  const kept = call === "gridNearest" && new KeptGrid(enemies);
  function askEach(source) {
    const { x, y } = shots.columns;
    let sum = 0;
    for (let i = 0; i < shots.size; i++) sum += source.nearest(x[i], y[i], RANGE);
    return sum;
  }
  const run = {
    nearest: () => askEach(enemies),
    gridNearest: () => kept.update() ?? askEach(kept),
    collide: () => shots.collide(enemies, hit),
    swept: () => shots.collide(enemies, hit),
    separate: () => enemies.separate(0.5),
    targets: () => shots.findTargets(enemies, "target", range),
    tiles: () => enemies.collideTiles(scene.map, "slide"),
  }[call];
  return row(scene, call, shots.columns, enemies.columns, run, () => shots.size + enemies.size);
}

function plain(options) {
  const scene = scatter(options, Float64Array);
  const { shots, enemies } = structuredClone(scene.layouts[0]);
  return { scene, shots, enemies };
}

export function nested(options) {
  const { scene, shots, enemies } = plain(options);
  const { x, y, radius } = enemies;
  return row(scene, "collide", shots, enemies, () => {
    let pairs = 0;
    for (let shot = 0; shot < shots.x.length; shot++) {
      const [sx, sy, sr] = [shots.x[shot], shots.y[shot], shots.radius[shot]];
      for (let i = 0; i < x.length; i++) {
        if ((x[i] - sx) * (x[i] - sx) + (y[i] - sy) * (y[i] - sy) <= (radius[i] + sr) * (radius[i] + sr)) pairs++;
      }
    }
    return pairs;
  });
}

function countPairs({ starts, x, y, columns, perUnit }, { x: xs, y: ys }) {
  const reach = SHOT_RADIUS + ENEMY_RADIUS;
  let pairs = 0;
  for (let shot = 0; shot < xs.length; shot++) {
    const sx = xs[shot];
    const sy = ys[shot];
    const left = ((sx - reach) * perUnit + 1) | 0;
    const right = ((sx + reach) * perUnit + 2) | 0;
    for (let r = ((sy - reach) * perUnit + 1) | 0, last = ((sy + reach) * perUnit + 1) | 0; r <= last; r++) {
      for (let i = starts[r * columns + left], end = starts[r * columns + right]; i < end; i++)
        pairs += +((x[i] - sx) * (x[i] - sx) + (y[i] - sy) * (y[i] - sy) <= reach * reach);
    }
  }
  return pairs;
}

function countSweptPairs({ starts, x, y, columns, perUnit }, { x: xs, y: ys, prevX, prevY }) {
  const reach = SHOT_RADIUS + ENEMY_RADIUS;
  let pairs = 0;
  for (let shot = 0; shot < xs.length; shot++) {
    const sx = prevX[shot];
    const sy = prevY[shot];
    const dx = xs[shot] - sx;
    const dy = ys[shot] - sy;
    const across = reach + Math.abs(dx) / 2;
    const down = reach + Math.abs(dy) / 2;
    const left = ((sx + dx / 2 - across) * perUnit + 1) | 0;
    const right = ((sx + dx / 2 + across) * perUnit + 2) | 0;
    const last = ((sy + dy / 2 + down) * perUnit + 1) | 0;
    const perSquared = 1 / (dx * dx + dy * dy + 1e-30);
    for (let r = ((sy + dy / 2 - down) * perUnit + 1) | 0; r <= last; r++) {
      for (let i = starts[r * columns + left], end = starts[r * columns + right]; i < end; i++) {
        const along = ((x[i] - sx) * dx + (y[i] - sy) * dy) * perSquared;
        const time = (Math.abs(along) - Math.abs(along - 1) + 1) / 2;
        const gapX = sx + dx * time - x[i];
        const gapY = sy + dy * time - y[i];
        pairs += +(gapX * gapX + gapY * gapY <= reach * reach);
      }
    }
  }
  return pairs;
}

function findTargets(grid, { x, y }, targets) {
  let found = 0;
  for (let shot = 0; shot < x.length; shot++) {
    const at = grid.nearest(x[shot], y[shot], RANGE, undefined);
    targets[shot] = at < 0 ? -1 : grid.ids[at];
    found += +(at >= 0);
  }
  return found;
}

/** It knows the field and the sizes, and neither sorts its pairs nor calls back. */
export function grid(options) {
  const { call } = options;
  const { scene, shots, enemies } = plain(options);
  const { x, y, prevX, prevY } = enemies;
  if (call === "tiles")
    return row(scene, call, shots, enemies, () => slide(scene.map, x, y, prevX, prevY, x.length, ENEMY_RADIUS));
  const cells = new Grid(scene.side, { separate: 16, targets: 24 }[call] ?? 32, x.length);
  const targets = new Int32Array(shots.x.length);
  const search = {
    collide: () => countPairs(cells, shots),
    swept: () => countSweptPairs(cells, shots),
    separate: () => cells.separate(x, y, 2 * ENEMY_RADIUS, 0.5),
    targets: () => findTargets(cells, shots, targets),
  }[call];
  return row(scene, call, shots, enemies, () => {
    cells.build(x, y, x.length);
    return search();
  });
}
