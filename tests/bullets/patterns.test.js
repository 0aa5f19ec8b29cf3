import { expect, test } from "vitest";
import { BulletPool } from "wasm-bullet-pool";
import { codeOf, membersOf, times } from "../support/helpers.js";

const origin = { x: 10, y: 20, speed: 5 };

test.each([
  ["spawnRing", { count: 4 }, [0, 0.5, 1, 1.5].map((turns) => turns * Math.PI)],
  ["spawnRing", { count: 2, angle: 1, startRadius: 7 }, [1, 1 + Math.PI]],
  ["spawnFan", { count: 3, angle: 1, spread: 1 }, [0.5, 1, 1.5]],
  ["spawnFan", { count: 1, angle: 1, spread: 1 }, [1]],
  ["spawnFan", { count: 2, angle: 0.25, spread: 1, aim: { x: 10, y: 99 } }, [Math.PI / 2 - 0.25, Math.PI / 2 + 0.75]],
  ["spawnFan", { count: 0, spread: 1 }, []],
])("%s %j", (method, options, angles) => {
  const bullets = new BulletPool({ capacity: 9, trackPrevious: true });
  expect([bullets[method]({ ...origin, ...options }), bullets.size]).toEqual([angles.length, angles.length]);
  const { x, y, vx, vy, prevX } = bullets.columns;
  const start = options.startRadius ?? 0;
  for (const [i, angle] of angles.entries()) {
    const [dx, dy] = [Math.cos(angle), Math.sin(angle)];
    const expected = [10 + dx * start, 20 + dy * start, dx * 5, dy * 5, 10 + dx * start];
    expect([x[i], y[i], vx[i], vy[i], prevX[i]]).toEqual(expected.map((value) => expect.closeTo(value, 5)));
  }
});

test("a pattern sets columns for that call only, and hands back its bullets", () => {
  const bullets = new BulletPool({ capacity: 4000, fields: { colour: "u32" } });
  const kind = bullets.defineKind({ radius: 3, life: 2 });
  const [out, list] = [new Float64Array(3000), bullets.createList({ counted: true })];
  bullets.spawnRing({ ...origin, count: 3000, kind, set: { life: 9, colour: 0xffffffff }, out, list });
  expect([...out]).toEqual([...bullets.handles()]);
  expect(membersOf(bullets, list)).toEqual([...out]);
  bullets.spawn(0, 0, 0, 0, kind);
  const { radius, life, colour } = bullets.columns;
  expect([2999, 3000].map((i) => [radius[i], life[i], colour[i]])).toEqual([
    [3, 9, 0xffffffff],
    [3, 2, 0],
  ]);
  bullets.validate();
});

test.each([
  ["refuse", 3, { refusals: 7, evictions: 0 }],
  ["evict", 8, { refusals: 2, evictions: 5 }],
])("a ring of 10 with 3 slots free, when the pool must %s", (whenFull, made, stats) => {
  const bullets = new BulletPool({
    capacity: 8,
    whenFull,
    onFree: () => bullets.spawnRing({ ...origin, count: 0, set: { life: 1 } }),
  });
  times(5, () => bullets.acquire());
  expect(bullets.spawnRing({ ...origin, count: 10, set: { life: 4 } })).toBe(made);
  expect(bullets.stats()).toMatchObject(stats);
  expect(bullets.columns.life.filter((life) => life === 4)).toHaveLength(made);
});

test.each([
  [{ count: 1.5 }, "INVALID_ARGUMENT"],
  [{ x: Number.NaN }, "INVALID_ARGUMENT"],
  [{ speed: undefined }, "INVALID_ARGUMENT"],
  [{ startRadius: -1 }, "INVALID_ARGUMENT"],
  [{ aim: { x: 1 } }, "INVALID_ARGUMENT"],
  [{ out: new Float64Array(1) }, "INVALID_ARGUMENT"],
  [{ list: [] }, "INVALID_ARGUMENT"],
  [{ set: { nope: 1 } }, "UNKNOWN_COLUMN"],
  [{ spread: 1 }, "INVALID_OPTION"],
])("the ring %j is refused before anything is evicted", (options, code) => {
  const bullets = new BulletPool({ capacity: 1, whenFull: "evict" });
  const handle = bullets.acquire();
  expect([codeOf(() => bullets.spawnRing({ ...origin, count: 2, ...options })), bullets.isActive(handle)]).toEqual([
    code,
    true,
  ]);
});
