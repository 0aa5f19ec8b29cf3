// Swept queries and collide follow every leg of a move that the bounds bent.
import { expect, test } from "vitest";
import { BulletPool } from "wasm-bullet-pool";
import { seededRandom, times, visited } from "../support/helpers.js";

const bounds = { left: 0, top: 0, right: 640, bottom: 480 };

function shotAt(x, edge) {
  const shots = new BulletPool({ capacity: 2, bounds, trackPrevious: true, features: ["edge"] });
  shots.spawn(x, 100, 200, 0, shots.defineKind({ edge }));
  shots.move(1);
  return shots;
}

/** How many of a swept query, and of collide both ways round, hit a target of radius 4. */
function hitsOn(shots, x) {
  const targets = new BulletPool({ capacity: 1 });
  targets.spawn(x, 100, 0, 0, targets.defineKind({ radius: 4 }));
  return shots.querySweptCircle(x, 100, 4) + shots.collide(targets) + targets.collide(shots, () => {});
}

test("a shot that bounces hits what is before the wall, once, and nothing behind it", () => {
  const shots = shotAt(540, "bounce");
  expect([600, 640, 645, 535].map((x) => hitsOn(shots, x))).toEqual([3, 3, 0, 0]);
  shots.grow(200_000);
  expect(hitsOn(shots, 600)).toBe(3);
});

test("a shot that wraps hits on both sides, and not where its previous position was put", () => {
  expect([600, 50, 320, 700, -50].map((x) => hitsOn(shotAt(540, "wrap"), x))).toEqual([3, 3, 0, 0, 0]);
});

test.each([
  ["the next move", (shots) => [shots.columns.vx.fill(0), shots.move(1)]],
  ["the slot's next bullet", (shots) => [shots.clear(), shots.spawn(540, 100, 0, 0)]],
  ["a bare acquire", (shots) => [shots.clear(), shots.acquire()]],
  ["a jump", (shots) => [shots.columns.x.fill(9), shots.columns.prevX.fill(9)]],
])("a bend ends with %s", (_, end) => {
  const shots = shotAt(540, "bounce");
  end(shots);
  expect(hitsOn(shots, 600)).toBe(0);
});

test.each([1, 2])("random moves hit what a fine walk along them hits, in its order (seed %i)", (seed) => {
  const random = seededRandom(seed);
  const [shots, targets] = times(
    2,
    () => new BulletPool({ capacity: 40, bounds, trackPrevious: true, features: ["edge"] }),
  );
  const flights = [shots, targets].map((pool) =>
    times(40, (i) => {
      const flight = [random(0, 640), random(0, 480), random(-400, 400), random(-400, 400)].map(Math.fround);
      pool.spawn(...flight, pool.defineKind({ edge: i % 2 ? "wrap" : "bounce", radius: 12 }));
      const fold = (p, side) => (i % 2 ? (p + side) % side : side - Math.abs(side - Math.abs(p)));
      return (t) => [fold(flight[0] + flight[2] * t, 640), fold(flight[1] + flight[3] * t, 480)];
    }),
  );
  if (seed === 2) targets.grow(150_000);
  for (const pool of [shots, targets]) pool.move(1);

  /** When they first are within `reach`, or undefined. */
  function contact(a, b, reach) {
    for (let t = 0; t <= 1; t += 1 / 2048) {
      const [p, q] = [a(t), b(t)];
      if (Math.hypot(p[0] - q[0], p[1] - q[1]) <= reach) return t;
    }
  }
  /** The walk takes steps, so it can't tell for those within one of touching. */
  function expectAsWalked(found, all, reach) {
    const certain = all.filter(([, a, b]) => contact(a, b, reach - 0.01) !== undefined).map(([name]) => name);
    const latest = found.map((name) => contact(...all.find(([each]) => each === name).slice(1), reach + 1));
    expect(found).toEqual(expect.arrayContaining(certain));
    expect(latest).not.toContain(undefined);
    expect(latest.filter((time, i) => time < latest[i - 1] - 0.05)).toEqual([]);
    return certain.length;
  }

  const pairs = [];
  shots.collide(targets, (a, b) => pairs.push(`${a} ${b}`));
  const everyPair = flights[0].flatMap((a, i) => flights[1].map((b, j) => [`${i} ${j}`, a, b]));
  expect(expectAsWalked(pairs, everyPair, 24)).toBeGreaterThan(50);
  const swept = visited((visit) => shots.querySweptCircle(600, 440, 90, visit));
  expect(
    expectAsWalked(
      swept,
      flights[0].map((a, i) => [i, a, () => [600, 440]]),
      102,
    ),
  ).toBeGreaterThan(3);
});
