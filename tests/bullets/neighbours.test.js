import { expect, test } from "vitest";
import { BulletPool } from "wasm-bullet-pool";
import { activeIndices, copyColumns, scatteredBullets } from "../support/bullets.js";
import { codeOf, times } from "../support/helpers.js";

const each = (column, change) => column.set(Array.from(column.subarray(0, 2000), change));
const both = (change) => (columns) => ["x", "y"].map((name) => each(columns[name], change));

const ARRANGEMENTS = {
  even() {},
  "a lattice, full of ties": both((value) => Math.round(value / 16) * 16),
  "two far clusters": both((value, i) => value + (i % 2) * 1e5),
  "all far away": both((value) => value / 4 - 3e4),
  "a heap": both((value) => value / 64),
  "a line": ({ y }) => y.fill(50),
  "a ring": ({ x, y }) => [each(x, (_, i) => 50 + 400 * Math.cos(i)), each(y, (_, i) => 50 + 400 * Math.sin(i))],
  "a giant and strays": ({ x, radius }) => [
    x.set([50, 1e30, Number.NaN, -Infinity, 3e9].slice(0, x.length)),
    radius.fill(300, 0, 1),
  ],
};
const NAMES = Object.keys(ARRANGEMENTS);
const SIZES = [1, 2, 30, 600];

/** A large pool has a memory of its own. */
function scene(count, arrangement, seed, large) {
  const made = scatteredBullets(count, 0.2, { fields: { target: "handle" }, features: ["accel"] }, seed);
  ARRANGEMENTS[arrangement](made.bullets.columns);
  made.bullets.defineKind({});
  each(made.bullets.columns.kind, (_, i) => i % 3 > 0);
  if (large) made.bullets.grow(70_000);
  return made.bullets;
}

function ranked(pool, px, py, range, kind) {
  const { x, y, kind: kinds } = pool.columns;
  const squared = (i) => (x[i] - px) ** 2 + (y[i] - py) ** 2;
  return activeIndices(pool)
    .filter(
      (i) => Number.isFinite(squared(i)) && Math.sqrt(squared(i)) <= range && (kind === undefined || kinds[i] === kind),
    )
    .sort((a, b) => squared(a) - squared(b));
}

test.each(NAMES)("nearest and nearestMany give the brute-force answer: %s", (arrangement) => {
  for (const count of SIZES) {
    const pool = scene(count, arrangement, 1);
    for (const [x, y, range, kind] of [
      [40, 40, Infinity],
      [32, 48, 16],
      [32, 48, 0],
      [-9, 0, 60, 1],
      [1e5, 0, Infinity, 0],
    ]) {
      const expected = ranked(pool, x, y, range, kind);
      expect(pool.nearest(x, y, range, kind)).toBe(expected[0] ?? -1);
      for (const out of [0, 7, 700].map((length) => new Int32Array(length))) {
        expect([...out.subarray(0, pool.nearestMany(x, y, range, out, kind))]).toEqual(expected.slice(0, out.length));
      }
    }
  }
});

test("nearestMany ranks any number", () => {
  const pool = new BulletPool({ capacity: 20_000 });
  for (let i = 0; i < 20_000; i++) pool.spawn((i * 7919) % 100, (i * 31) % 50, 0, 0);
  const out = new Uint32Array(19_000);
  expect(pool.nearestMany(50, 20, Infinity, out)).toBe(19_000);
  expect([...out]).toEqual(ranked(pool, 50, 20, Infinity).slice(0, 19_000));
});

test.each(NAMES)("findTargets gives the brute-force answer, within a pool and across memories: %s", (arrangement) => {
  for (const [i, count] of SIZES.entries()) {
    const targets = scene(count, arrangement, 2, i % 2);
    for (const shots of [targets, scene(80, "a lattice, full of ties", 3, i > 1), scene(40, "a giant and strays", 4)]) {
      for (const [range, kind, targetKind] of [[Infinity], [16], [0], [45, 1, 0]]) {
        const { x, y, kind: kinds, target } = shots.columns;
        const expected = Array.from(target.fill(7).subarray(0, 600));
        const selected = activeIndices(shots).filter((shot) => kind === undefined || kinds[shot] === kind);
        const candidates = ranked(targets, 0, 0, Infinity, targetKind).sort((a, b) => a - b);
        for (const shot of selected) {
          const squared = (j) => (targets.columns.x[j] - x[shot]) ** 2 + (targets.columns.y[j] - y[shot]) ** 2;
          const near = candidates.filter(
            (j) => !(shots === targets && j === shot) && squared(j) < Infinity && Math.sqrt(squared(j)) <= range,
          );
          expected[shot] = near.length ? targets.handleAt(near.reduce((a, b) => (squared(b) < squared(a) ? b : a))) : 0;
        }
        expect(shots.findTargets(targets, "target", range, kind, targetKind)).toBe(
          selected.filter((shot) => expected[shot]).length,
        );
        expect([...target.subarray(0, 600)]).toEqual(expected);
      }
    }
  }
});

test.each([
  [false, false],
  [true, false],
  [true, true],
])("steerTowardTargets is steerToward for each bullet (large: %s, %s)", (largeShots, largeTargets) => {
  const [shots, twin] = times(2, () => scene(90, "even", 5, largeShots));
  const targets = scene(9000, "even", 6, largeTargets);
  for (const pool of [shots, twin]) for (const name of ["vx", "vy"]) pool.columns[name].fill(0, 0, 9);
  shots.findTargets(targets, "target", 1);
  targets.clearCircle(0, 0, 50);
  targets.acquireMany(500);
  const one = twin.createList();
  for (const i of activeIndices(shots)) {
    const handle = shots.columns.target[i];
    if (!targets.isActive(handle) || shots.columns.kind[i] !== 1) continue;
    one.push(twin.handleAt(i));
    twin.steerToward(targets.columns.x[targets.indexOf(handle)], targets.columns.y[targets.indexOf(handle)], 0.4, one);
    one.clear();
  }
  const before = shots.columns.vx.slice(0, 90);
  shots.steerTowardTargets(targets, "target", 0.4, 1);
  expect(shots.columns.vx.slice(0, 90)).not.toEqual(before);
  for (const name of ["vx", "vy", "headingX", "headingY"])
    expect(shots.columns[name].slice(0, 90)).toEqual(twin.columns[name].slice(0, 90));
});

test.each(NAMES.filter((name) => !name.includes("lattice")))(
  "separate gives the brute-force pushes: %s",
  (arrangement) => {
    for (const [i, count] of SIZES.entries()) {
      for (const kind of [undefined, 1]) {
        const pool = scene(count, arrangement, 7, i === 2);
        const { x, y, radius, kind: kinds } = copyColumns(pool);
        const selected = activeIndices(pool).filter((a) => kind === undefined || kinds[a] === kind);
        pool.separate(0.8, kind);
        for (let a = 0; a < count; a++) {
          const neighbours = selected.includes(a)
            ? selected.filter((b) => b !== a && Math.hypot(x[a] - x[b], y[a] - y[b]) < radius[a] + radius[b])
            : [];
          if (neighbours.some((b) => x[a] === x[b] && y[a] === y[b])) continue;
          for (const [name, from] of Object.entries({ x, y })) {
            const pushes = neighbours.map(
              (b) => (from[a] - from[b]) * ((radius[a] + radius[b]) / Math.hypot(x[a] - x[b], y[a] - y[b]) - 1) * 0.4,
            );
            const size = pushes.reduce((sum, push) => sum + Math.abs(push), Math.abs(from[a]) + 9);
            if (pushes.length === 0) expect(pool.columns[name][a]).toBe(from[a]);
            else
              expect(Math.abs(pool.columns[name][a] - pushes.reduce((sum, push) => sum + push, from[a]))).toBeLessThan(
                size * 1e-5,
              );
          }
        }
      }
    }
  },
);

test("separate finds pairs that barely overlap, a million cells from most of the pool", () => {
  const pool = new BulletPool({ capacity: 4000 });
  const kind = pool.defineKind({ radius: 3.5 });
  for (let i = 0; i < 3000; i++) pool.spawn(-9e6 + (i % 55) * 3, Math.floor(i / 55) * 3, 0, 0, kind);
  const lefts = times(500, (i) => i * 21.37);
  for (const left of lefts) for (const x of [left, left + 6.9]) pool.spawn(x, 0, 0, 0, kind);
  pool.separate(1);
  const { x } = pool.columns;
  expect(lefts.map((_, i) => x[3001 + 2 * i] - x[3000 + 2 * i])).toEqual(lefts.map(() => expect.closeTo(7, 2)));
});

test("equal centres part in opposite directions, and a crowd gives the stored checksum", () => {
  const pair = new BulletPool({ capacity: 2 });
  pair.spawnRing({ x: 0, y: 0, count: 2, speed: 0, set: { radius: 3 } });
  pair.separate(1);
  const { x, y } = pair.columns;
  expect([x[0] + x[1], y[0] + y[1], Math.hypot(x[0], y[0])]).toEqual([0, 0, expect.closeTo(3, 5)]);
  const crowd = scene(600, "a lattice, full of ties", 8);
  crowd.columns.radius[5] = 60;
  for (let i = 0; i < 20; i++) crowd.separate(0.3);
  expect(crowd.checksum()).toBe(2285327557);
});

test("bad ranges, columns and pools are refused", () => {
  const pool = new BulletPool({ capacity: 1, fields: { target: "handle" } });
  for (const attempt of [
    () => pool.nearest(0, 0, -1),
    () => pool.nearest(0, Number.NaN, 1),
    () => pool.nearestMany(0, 0, Number.NaN, new Int32Array(1)),
    () => pool.nearestMany(0, 0, 1, []),
    () => pool.findTargets(pool, "x", 1),
    () => pool.findTargets(pool, "target", -1),
    () => pool.findTargets({}, "target", 1),
    () => pool.steerTowardTargets(pool, "life", 1),
    () => pool.steerTowardTargets(pool, "target", Number.NaN),
    () => pool.separate(-1),
  ]) {
    expect(codeOf(attempt)).toBe("INVALID_ARGUMENT");
  }
  expect(codeOf(() => pool.findTargets(pool, "targt", 1))).toBe("UNKNOWN_COLUMN");
});
