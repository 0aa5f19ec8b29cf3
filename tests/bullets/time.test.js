// What must not depend on the frame rate, on a pause, or on a bullet's having stopped.
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { BulletPool } from "wasm-bullet-pool";
import { codeOf, times } from "../support/helpers.js";

function gun(period) {
  const fired = { count: 0 };
  const pool = new BulletPool({ capacity: 1, features: ["timer"], onKindChange: () => fired.count++ });
  const kind = pool.defineKind({});
  pool.redefineKind(kind, { timer: period, becomes: kind });
  pool.spawn(0, 0, 0, 0, kind);
  return { pool, fired };
}

test.each([30, 60, 144])("a timer keeps its rate at %i Hz", (rate) => {
  const { pool, fired } = gun(0.05);
  for (let frame = 0; frame < 60 * rate; frame++) pool.step(1 / rate);
  expect(Math.abs(fired.count - 1200)).toBeLessThanOrEqual(1);
});

test("it fires once in a long step, and owes at most that step", () => {
  const { pool, fired } = gun(1);
  times(50, () => pool.step(4));
  expect([fired.count, pool.columns.timer[0]]).toEqual([50, -3]);
  times(8, () => pool.step(0.25));
  expect(fired.count).toBe(53);
});

test.each(["move", "step"])("in a pause of %s(0) a shot hits nothing, and is drawn where it is", (call) => {
  const shots = new BulletPool({ capacity: 1, trackPrevious: true });
  const enemies = new BulletPool({ capacity: 1 });
  const packer = shots.createPacker(["interpolatedX"]);
  enemies.spawn(20, 0, 0, 0, enemies.defineKind({ radius: 2 }));
  shots.spawn(0, 0, 50, 0);
  shots.move(1);
  expect(shots.collide(enemies)).toBe(1);
  shots[call](0);
  packer.alpha = 0.25;
  expect([shots.collide(enemies), shots.querySweptCircle(20, 0, 2), packer.pack(), packer.data[0]]).toEqual([
    0, 0, 1, 50,
  ]);
});

test.each([
  ["at speed 0", [], 0, {}],
  ["stopped by a kind's speed", [], 1, { speed: 0 }],
  ["stopped by a kind's velocity", [], 1, { vx: 0, vy: 0 }],
  ["stopped by drag", ["drag"], 1, { drag: 9 }],
  ["stopped by drag, with accel", ["drag", "accel"], 1, { drag: 9 }],
  ["stopped by its limit", ["speedLimit"], 1, { maxSpeed: 0 }],
])("each of a ring that is %s flies on its own way", (_, features, speed, values) => {
  const pool = new BulletPool({ capacity: 4, features: ["timer", ...features] });
  const still = pool.defineKind({ ...values, timer: 3, becomes: pool.defineKind({ speed: 2 }) });
  pool.spawnRing({ x: 0, y: 0, count: 4, speed });
  for (const handle of pool.handles()) pool.setKind(handle, still);
  times(3, () => pool.step(1));
  const { vx, vy } = pool.columns;
  expect([...vx, ...vy].map((value) => Math.round(value) + 0)).toEqual([2, 0, -2, 0, 0, 2, 0, -2]);
});

test("a pool that keeps no heading refuses to start a bullet at rest", () => {
  const pool = new BulletPool({ capacity: 1 });
  const handle = pool.spawn(0, 0, 0, 0);
  expect([codeOf(() => pool.setKind(handle, pool.defineKind({ speed: 2 }))), pool.kindAt(0)]).toEqual([
    "FEATURE_OFF",
    0,
  ]);
  pool.setTarget(0, 9);
  pool.setKind(handle, pool.defineKind({ speed: 2, aim: true }));
  expect(pool.columns.vy[0]).toBe(2);
});

test("a snapshot from before timers kept a heading opens without adapt", () => {
  const pool = new BulletPool({ capacity: 2, features: ["timer"] });
  pool.defineKind({}, "fuse");
  pool.restore(readFileSync(new URL("../fixtures/snapshot-v2-timer.bin", import.meta.url)));
  expect(["x", "vy", "timer", "headingX", "headingY"].map((name) => pool.columns[name][0])).toEqual([1, 4, 5, 1, 0]);
});

test("coming to rest does not bend the heading", () => {
  const pool = new BulletPool({ capacity: 1, features: ["drag", "accel"] });
  const { vx, vy, headingX, headingY } = pool.columns;
  pool.spawn(0, 0, 3, 4, pool.defineKind({ drag: 0.2 }));
  const headings = times(200, () => pool.step(1) + Math.atan2(headingY[0], headingX[0]));
  expect([new Set(headings.map((angle) => angle.toFixed(3))), vx[0], vy[0]]).toEqual([new Set(["0.927"]), 0, 0]);
});

test("every call takes a negative radius as 0", () => {
  const outcomes = [-26, 0].map((radius) => {
    const pool = new BulletPool({ capacity: 2, trackPrevious: true, features: ["graze"] });
    pool.spawn(0, 5, 1, 0);
    pool.spawn(16, 5, 0, 0, pool.defineKind({ radius: 2 }));
    pool.columns.radius[0] = radius;
    pool.move(1);
    pool.separate(1);
    const queries = [1, 12].flatMap((reach) => [
      pool.queryCircle(-9, 5, reach),
      pool.querySweptCircle(-9, 5, reach),
      pool.queryCapsule(-9, 0, -9, 1e6, reach),
      pool.queryRect(-99, 0, reach - 9, 9),
      pool.graze(-9, 5, reach),
    ]);
    return [
      ...queries,
      pool.collide(pool),
      pool.collideTiles({ tiles: [0, 0, 1], columns: 3, size: 10 }, "stop"),
      ...pool.columns.x,
    ];
  });
  expect(outcomes).toEqual(Array(2).fill([0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 0, 0, 1, 16]));
});
