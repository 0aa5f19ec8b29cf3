import { expect, test } from "vitest";
import { BulletPool } from "wasm-bullet-pool";
import { activeIndices, COUNTS, FIELD, scatteredBullets } from "../support/bullets.js";
import { distanceToSegment, firstContact } from "../support/geometry.js";
import { codeOf, times, visited } from "../support/helpers.js";

test.each(COUNTS)("every query of %i bullets gives the brute-force answer", (count) => {
  for (const holes of [0, 0.4, 0.95]) {
    const { bullets, random } = scatteredBullets(count, holes, { trackPrevious: true });
    const { x, y, prevX, prevY, radius } = bullets.columns;
    const active = activeIndices(bullets);
    bullets.move(0.3);
    const check = (method, shape, expected) => {
      expect(visited((visit) => bullets[method](...shape, visit))).toEqual(expected);
      expect(bullets[method](...shape)).toBe(expected.length);
    };
    for (let round = 0; round < 8; round++) {
      const [a, b, c, d] = times(4, () => random(0, 100));
      const r = random(0, 30);
      const within = (distance) => active.filter((i) => distance(x[i], y[i]) <= radius[i]);
      check(
        "queryCircle",
        [a, b, r],
        within((px, py) => Math.hypot(px - a, py - b) - r),
      );
      check(
        "queryCapsule",
        [a, b, c, d, r],
        within((px, py) => distanceToSegment(px, py, a, b, c, d) - r),
      );
      check(
        "queryCapsule",
        [a, b, a, b, r],
        within((px, py) => Math.hypot(px - a, py - b) - r),
      );
      check(
        "queryRect",
        [a, b, a + c, b + r],
        within((px, py) => Math.hypot(Math.max(a - px, 0, px - a - c), Math.max(b - py, 0, py - b - r))),
      );
      const time = (i) => firstContact(prevX[i] - a, prevY[i] - b, x[i] - a, y[i] - b, r + radius[i]);
      check(
        "querySweptCircle",
        [a, b, r],
        active.filter((i) => time(i) !== undefined).sort((i, j) => time(i) - time(j)),
      );
    }
  }
});

test("touching counts", () => {
  const bullets = new BulletPool({ capacity: 1, trackPrevious: true });
  bullets.spawn(3, 4, 0, 0, bullets.defineKind({ radius: 2 }));
  const hits = (slack) => [
    bullets.queryCircle(0, 0, 3 - slack),
    bullets.querySweptCircle(0, 0, 3 - slack),
    bullets.queryRect(5 + slack, 0, 9, 9),
    bullets.queryCapsule(0, 0, 8, 0, 2 - slack),
  ];
  expect([hits(0), hits(0.001)]).toEqual([
    [1, 1, 1, 1],
    [0, 0, 0, 0],
  ]);
});

test("a bullet released by its first hit does not hit again, even while referenced", () => {
  const bullets = new BulletPool({ capacity: 1 });
  bullets.addRef(bullets.spawn(0, 0, 0, 0));
  expect([-1, 1].map((x) => bullets.queryCircle(x, 0, 2, (index) => bullets.releaseAt(index)))).toEqual([1, 0]);
});

test("a query's callback may release, spawn, grow and query", () => {
  const bullets = new BulletPool({ capacity: 3000 });
  bullets.acquireMany(3000);
  const seen = [];
  const count = bullets.queryCircle(0, 0, 1, (index) => {
    seen.push(index);
    if (index > 0) return;
    bullets.releaseAt(1);
    bullets.spawn(0, 0, 0, 0);
    bullets.grow(90_000);
    expect(bullets.queryCircle(0, 0, 1, () => {})).toBe(3000);
  });
  expect([count, seen]).toEqual([2999, times(3000, (i) => i).toSpliced(1, 1)]);
});

test("a fast bullet can't tunnel, even in the step in which it leaves or expires", () => {
  const bullets = new BulletPool({ capacity: 4, bounds: FIELD, trackPrevious: true });
  bullets.spawn(0, 50, 200, 0);
  bullets.spawn(30, 50, 200, 0, bullets.defineKind({ life: 0.5 }));
  bullets.spawn(0, 54.1, 200, 0);
  bullets.move(1);
  expect(bullets.queryCircle(50, 50, 4)).toBe(0);
  expect(visited((visit) => bullets.querySweptCircle(50, 50, 4, visit))).toEqual([1, 0]);
  expect(bullets.cull()).toBe(3);
});

test("a piercing bullet hits each target once, and its slot's next bullet starts afresh", () => {
  const bullets = new BulletPool({ capacity: 1, fields: { struck: "u32" } });
  const hits = [0, 0];
  for (let life = 1; life <= 2; life++) {
    bullets.spawn(0, 0, 0, 0);
    for (let frame = 0; frame < 10; frame++) {
      const target = frame % 2;
      bullets.queryCircle(target, 0, 3, (index) => {
        if (!(bullets.columns.struck[index] & (1 << target))) hits[target]++;
        bullets.columns.struck[index] |= 1 << target;
      });
    }
    expect(hits).toEqual([life, life]);
    bullets.clear();
  }
});

test("a graze counts once in each bullet's life", () => {
  const bullets = new BulletPool({ capacity: 2, features: ["graze"] });
  bullets.spawn(0, 0, 0, 0);
  bullets.spawn(9, 0, -5, 0);
  expect([bullets.graze(0, 0, 5), bullets.graze(0, 0, 5)]).toEqual([1, 0]);
  bullets.step(1);
  bullets.releaseAt(0);
  bullets.spawn(0, 0, 0, 0);
  expect(visited((visit) => bullets.graze(0, 0, 5, visit))).toEqual([0, 1]);
});

test.each([true, false])(
  "a bomb clears 50,000 and their positions can be read (with a callback: %s)",
  (withCallback) => {
    const reasons = new Set();
    const bullets = new BulletPool({ capacity: 60_000, onRelease: (_, reason) => reasons.add(reason) });
    for (let i = 0; i < 60_000; i++) bullets.spawn(i, 0, 0, 0);
    const { x } = bullets.columns;
    const positions = [];
    const spark = (index) => [positions.push(x[index]), bullets.spawn(-1e6, 0, 0, 0)];
    expect(bullets.clearCircle(0, 0, 49_999.5, withCallback ? spark : undefined)).toBe(50_000);
    expect(withCallback ? positions : [...x.subarray(0, 50_000)]).toEqual(times(50_000, (i) => i));
    expect([...reasons]).toEqual(["cleared"]);
  },
);

test("bad shapes and missing features are refused", () => {
  const bullets = new BulletPool({ capacity: 1 });
  for (const query of [
    () => bullets.queryCircle(Number.NaN, 0, 1),
    () => bullets.queryCircle(0, 0, -1),
    () => bullets.queryCircle(0, 0, 1, "visit"),
    () => bullets.clearCircle(0, 0),
    () => bullets.queryRect(1, 0, 0, 1),
    () => bullets.queryCapsule(0, 0, Infinity, 0, 1),
    () => bullets.steerToward(0, 0, -1),
    () => bullets.collide({}),
  ]) {
    expect(codeOf(query)).toBe("INVALID_ARGUMENT");
  }
  expect([codeOf(() => bullets.querySweptCircle(0, 0, 1)), codeOf(() => bullets.graze(0, 0, 1))]).toEqual([
    "FEATURE_OFF",
    "FEATURE_OFF",
  ]);
});

test.each([1e5, 1e8, 1e30])("a segment from -%d to as far the other way hits all on it, and none beside it", (far) => {
  const bullets = new BulletPool({ capacity: 1280 });
  for (let i = 0; i < 1280; i++) bullets.spawn(i >> 1, i % 2 ? 1.01 : 0.99, 0, 0);
  expect([bullets.queryCapsule(-far, 0, far, 0, 1), bullets.queryCapsule(far, 0, -far, 0, 1)]).toEqual([640, 640]);
  const shot = new BulletPool({ capacity: 1, trackPrevious: true });
  shot.spawn(-far, 0, 2 * far, 0);
  shot.move(1);
  const hits = (y) => times(640, (x) => shot.querySweptCircle(x, y, 1)).reduce((a, b) => a + b);
  expect([hits(0.99), hits(1.01)]).toEqual([640, 0]);
});

test("a message names the argument, the difference or the remedy", () => {
  const bullets = new BulletPool({ capacity: 1 });
  expect(() => bullets.queryRect(5, 0, 1, 1)).toThrow(/^left must be at most right \(1\)/);
  expect(() => bullets.queryCapsule(Number.NaN, 0, 1, 1, 1)).toThrow(/^x1 /);
  expect(() => bullets.spawnRing({ x: 0, y: 0, count: 1, speed: 1, aim: { x: 1 } })).toThrow(/^aim\.y /);
  expect(() => bullets.step(-0.008)).toThrow(/animation frame.*performance\.now\(\).*clamp/);
  const other = new BulletPool({ capacity: 1, fields: { hp: "u8" } });
  expect(() => bullets.restore(other.snapshot())).toThrow(/pool: it has the column hp\./);
});
