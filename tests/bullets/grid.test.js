// Brute force is the model. Coordinates are whole, so that ties are common.
import { describe, expect, test } from "vitest";
import { BulletPool, castRay, Grid, NONE } from "wasm-bullet-pool";
import { codeOf, seededRandom, times, visited } from "../support/helpers.js";

const LAYOUTS = {
  even: (whole) => [whole(300), whole(300), 1 + whole(2)],
  heap: () => [7, 7, 0],
  ring: (_, i) => [150 + Math.round(140 * Math.cos(i)), 150 + Math.round(140 * Math.sin(i)), 2],
  strays: (whole, i) => [
    [1e9, -1e9, Number.NaN, Infinity][i] ?? whole(60),
    whole(60),
    [90, Infinity, Number.NaN, -3][i - 4] ?? 2,
  ],
};
const fields = { target: "handle", range: "i16", hp: "f32", score: "u32" };

function createScene(layout, count, capacity) {
  const random = seededRandom(count);
  const whole = (most) => Math.floor(random(0, most));
  const enemies = new BulletPool({ capacity, fields });
  const shots = new BulletPool({ capacity: 300, fields, trackPrevious: true });
  for (let i = 0; i < count; i++) {
    const [x, y, radius] = LAYOUTS[layout](whole, i);
    enemies.acquire();
    for (const [name, value] of Object.entries({ x, y, radius, hp: whole(9) || Number.NaN, score: 4e9 + whole(5) }))
      enemies.columns[name][i] = value;
  }
  for (let i = 0; i < 300; i++) {
    shots.spawn(whole(340) - 20, whole(340) - 20, whole(9), whole(9));
    shots.columns.range[i] = whole(90) - 5;
  }
  shots.move(1);
  const grid = new Grid(enemies);
  // The picture, less those that leave. The pool then moves on.
  const then = new BulletPool({ capacity, fields });
  then.restore(enemies.snapshot());
  for (let i = 8; i < count; i++) if (whole(4) === 0) for (const pool of [enemies, then]) pool.releaseAt(i);
  enemies.spawn(7, 7, 0, 0);
  enemies.columns.y.fill(5);
  enemies.grow(capacity + 1);
  return { whole, enemies, shots, grid, then };
}

function bruteForce(shots, pool, { range, highest, lowest, keep }) {
  const { x, y } = pool.columns;
  return times(shots.size, (shot) => {
    const distance = (i) => Math.sqrt((x[i] - shots.columns.x[shot]) ** 2 + (y[i] - shots.columns.y[shot]) ** 2);
    const cost = (i) => (highest ? -pool.columns[highest][i] : lowest ? pool.columns[lowest][i] : distance(i));
    const reach = Math.min(shots.columns[range]?.[shot] ?? range, Number.MAX_VALUE);
    const near = visited((visit) => pool.forEach(visit)).filter(
      (i) => distance(i) <= reach && !(pool === shots && i === shot),
    );
    const kept = keep && near.find((i) => pool.handleAt(i) === shots.columns.target[shot]);
    const best =
      kept || kept === 0
        ? kept
        : near.filter((i) => !Number.isNaN(cost(i))).sort((a, b) => cost(a) - cost(b) || a - b)[0];
    return best === undefined ? NONE : pool.handleAt(best);
  });
}

const SEARCHES = [
  { range: 40 },
  { range: "range", keep: true },
  { range: Infinity },
  { range: "range", highest: "hp" },
  { range: 60, lowest: "score", keep: true },
  { range: Infinity, lowest: "hp" },
  { range: "range" },
];

describe.each([
  ["even", 0, 9],
  ["even", 1, 9],
  ["even", 700, 200_000],
  ...Object.keys(LAYOUTS).map((layout) => [layout, 700, 800]),
])("%s, %i in a capacity of %i", (layout, count, capacity) => {
  test("a grid answers as the pool would have", () => {
    const { whole, shots, grid, then } = createScene(layout, count, capacity);
    for (let i = 0; i < 60; i++) {
      const [x, y, range] = [i ? whole(400) - 50 : 1e9, whole(400) - 50, [0, 9, 70, 1e30][i % 4]];
      const answers = (source) => {
        const out = new Int32Array([3, 900][i % 2]);
        return [
          source.nearest(x, y, range),
          [...out.subarray(0, source.nearestMany(x, y, range, out))],
          range < 1e30 && visited((visit) => source.queryCircle(x, y, range, visit)),
          visited((visit) => source.queryRect(x, y, x + range, y + 30, visit)),
        ];
      };
      expect(answers(grid)).toEqual(answers(then));
    }
    const pairsWith = (targets) => visited((visit) => shots.collide(targets, (a, b) => visit([a, b])));
    expect(pairsWith(grid)).toEqual(pairsWith(then));
  });

  test("findTargets chooses as brute force does", () => {
    const { shots, grid, then } = createScene(layout, count, capacity);
    for (const [targets, model] of [
      [grid, then],
      [then, then],
      [shots, shots],
    ]) {
      for (const options of SEARCHES) {
        const expected = bruteForce(shots, model, options);
        expect(shots.findTargets(targets, "target", options)).toBe(expected.filter(Boolean).length);
        expect([...shots.columns.target], JSON.stringify(options)).toEqual(expected);
      }
    }
  });

  test("separate adds the picture's pushes to the columns", () => {
    const { enemies, grid, then } = createScene(layout, count, capacity);
    const before = then.columns.y.slice();
    grid.separate(0.5);
    then.separate(0.5);
    then.forEach((i) => void expect(enemies.columns.y[i] - 5).toBeCloseTo(then.columns.y[i] - before[i], 2));
    expect(enemies.size).toBe(then.size + 1);
  });
});

test("a grid keeps its filter, may be updated from its own callback, and must be after a rewind", () => {
  const pool = new BulletPool({ capacity: 9, fields });
  const kind = pool.defineKind({});
  for (const each of [kind, 0, kind]) pool.spawn(0, 0, 0, 0, each);
  const [grid, saved] = [new Grid(pool, kind), pool.checkpoint()];
  const seen = visited((visit) =>
    grid.queryCircle(0, 0, 1, (i) => {
      pool.spawn(0, 0, 0, 0, kind);
      grid.update();
      visit(i);
    }),
  );
  expect([seen, grid.queryCircle(0, 0, 1)]).toEqual([[0, 2], 4]);
  pool.rewind(saved);
  for (const use of [() => grid.nearest(0, 0, 1), () => pool.collide(grid), () => grid.separate(1)])
    expect(codeOf(use)).toBe("STALE_GRID");
  grid.update();
  expect(grid.queryCircle(0, 0, 1)).toBe(2);
  expect(codeOf(() => pool.findTargets(grid, "target", { range: 1, highest: "hq" }))).toBe("UNKNOWN_COLUMN");
  expect(codeOf(() => grid.nearest(0, 0, 1, kind))).toBe("INVALID_ARGUMENT");
});

test("castRay agrees with collideTiles for a point", () => {
  const random = seededRandom(2);
  const whole = () => Math.floor(random(-8, 48));
  const map = {
    tiles: times(100, () => [0, -1, 0, 2, 0x80000003][Math.floor(random(0, 5))]),
    columns: 10,
    size: 4,
    left: 1,
  };
  const pool = new BulletPool({ capacity: 1, trackPrevious: true });
  const outcomes = new Set();
  for (let i = 0; i < 4000; i++) {
    const [x0, y0, dx, dy] = [whole(), whole(), i % 7 ? whole() - 20 : 0, i % 5 ? whole() - 20 : 0];
    const walls = i % 2 ? map : { ...map, solid: [3] };
    pool.clear();
    pool.spawn(x0, y0, dx, dy);
    pool.move(1);
    const met = pool.collideTiles(walls, "release");
    const share = castRay(walls, x0, y0, x0 + dx, y0 + dy);
    expect(
      Math.hypot(x0 + dx * share - pool.columns.x[0], y0 + dy * share - pool.columns.y[0]),
      `${[x0, y0, dx, dy, share, met, pool.columns.x[0], pool.columns.y[0]]}`,
    ).toBeLessThan(1e-4);
    if (!met) expect(share).toBe(1);
    outcomes.add(Math.sign(share) + Math.floor(share));
  }
  expect(outcomes.size).toBe(3);
});
