import { expect, test } from "vitest";
import { BulletPool } from "wasm-bullet-pool";
import { activeIndices } from "../support/bullets.js";
import { codeOf, times, visited } from "../support/helpers.js";

test("any number of kinds give their values to any columns, also after grow", () => {
  const bullets = new BulletPool({ capacity: 1, fields: { damage: "i8", weight: "f64", speed: "f32" } });
  const kinds = times(1000, (i) => bullets.defineKind({ radius: i, damage: -5, weight: i / 3, speed: 2 }));
  for (const i of [0, 16, 0, 999, 15, 31, 31]) {
    bullets.grow(bullets.capacity + 1);
    const index = bullets.indexOf(bullets.spawn(1, 2, 3, 4, kinds[i]));
    expect(Object.values(bullets.columns).map((column) => column[index])).toEqual([
      1,
      2,
      3,
      4,
      0,
      0,
      Infinity,
      i,
      kinds[i],
      -5,
      i / 3,
      2,
    ]);
  }
});

test.each([
  [{ raduis: 1 }, "UNKNOWN_COLUMN"],
  [{ turn: 1 }, "FEATURE_OFF"],
  [{ radius: -1 }, "INVALID_ARGUMENT"],
  [{ ax: Infinity }, "INVALID_ARGUMENT"],
  [{ life: Number.NaN }, "INVALID_ARGUMENT"],
  [{ kind: 1 }, "INVALID_ARGUMENT"],
  [{ team: 256 }, "INVALID_ARGUMENT"],
  [{ owner: 3 }, "INVALID_HANDLE"],
  [{ edge: "stick" }, "INVALID_ARGUMENT"],
  [{ minSpeed: 5, maxSpeed: 4 }, "INVALID_ARGUMENT"],
  [{ timer: 1 }, "INVALID_ARGUMENT"],
  [{ timer: 1, becomes: 9 }, "UNKNOWN_KIND"],
  [null, "INVALID_ARGUMENT"],
])("the kind %j is refused", (values, code) => {
  const bullets = new BulletPool({
    capacity: 1,
    fields: { team: "u8", owner: "handle" },
    features: ["edge", "timer", "speedLimit"],
  });
  expect(codeOf(() => bullets.defineKind(values))).toBe(code);
  expect(bullets.defineKind({})).toBe(1);
});

test.each([1, -1, 0.5, 16, "0", null])("%s is an unknown kind", (kind) => {
  const bullets = new BulletPool({ capacity: 1, whenFull: "evict" });
  const handle = bullets.spawn(0, 0, 0, 0);
  for (const use of [
    () => bullets.spawn(0, 0, 0, 0, kind),
    () => bullets.spawnRing({ x: 0, y: 0, count: 1, speed: 1, kind }),
    () => bullets.setKind(handle, kind),
    () => bullets.queryCircle(0, 0, 1, undefined, [0, kind]),
    () => bullets.clear(kind),
  ]) {
    expect(codeOf(use)).toBe("UNKNOWN_KIND");
  }
  expect(bullets.isActive(handle)).toBe(true);
});

test("stop, then aim: the new kind brings its own motion, and the game is told", () => {
  const changes = [];
  const bullets = new BulletPool({
    capacity: 1,
    features: ["drag", "timer"],
    onKindChange: (...values) => changes.push(values),
  });
  const dart = bullets.defineKind({ aim: true, speed: 10 });
  const hover = bullets.defineKind({ drag: 1, radius: 3, timer: 3, becomes: dart });
  bullets.spawn(0, 0, 50, 0, hover);
  bullets.setTarget(-30, 40);
  bullets.step(1);
  bullets.step(1);
  expect(changes).toEqual([]);
  bullets.step(1);
  bullets.step(1);
  const { x, y, kind, radius } = bullets.columns;
  expect([changes, x[0], y[0], kind[0], radius[0]]).toEqual([[[0, hover]], -6, 8, dart, 3]);
});

test("kinds can turn into each other in a circle", () => {
  const bullets = new BulletPool({ capacity: 1, features: ["timer"] });
  const tick = bullets.defineKind({});
  const tock = bullets.defineKind({ timer: 2, becomes: tick });
  bullets.spawn(0, 0, 0, 0, tick);
  bullets.clear();
  bullets.redefineKind(tick, { timer: 1, becomes: tock });
  bullets.spawn(0, 0, 0, 0, tick);
  expect(times(6, () => bullets.step(1) + bullets.columns.kind[0])).toEqual([tock, tock, tick, tock, tock, tick]);
});

test("slow, then burst: a hook may release and spawn, and a throwing one does not stop the cull", () => {
  const bullets = new BulletPool({
    capacity: 20,
    features: ["timer"],
    onKindChange(index) {
      bullets.spawnRing({ x: 0, y: 0, count: 6, speed: 1 });
      bullets.releaseAt(index);
      throw new Error("boom");
    },
  });
  const shell = bullets.defineKind({ timer: 1, becomes: bullets.defineKind({}) });
  bullets.spawnRing({ x: 0, y: 0, count: 2, speed: 1, kind: shell });
  bullets.spawn(0, 0, 0, 0, bullets.defineKind({ life: 1 }));
  expect(() => bullets.step(1)).toThrow("boom");
  expect(bullets.size).toBe(12);
});

test("a bomb turns bullets into score items", () => {
  const bullets = new BulletPool({ capacity: 2, fields: { owner: "u8" } });
  const item = bullets.defineKind({ radius: 8, vx: 0, vy: -2 });
  const handle = bullets.spawn(1, 1, 5, 5, bullets.defineKind({ ay: 9, owner: 4 }));
  expect(bullets.setKind(handle, item)).toBe(true);
  expect(Object.values(bullets.columns).map((column) => column[0])).toEqual([1, 1, 0, -2, 0, 0, Infinity, 8, item, 4]);
  bullets.release(handle);
  expect(bullets.setKind(handle, item)).toBe(false);
});

test("queries, steering and clearing can be limited to kinds", () => {
  const bullets = new BulletPool({ capacity: 100 });
  const kinds = [0, bullets.defineKind({}), bullets.defineKind({})];
  for (let i = 0; i < 100; i++) bullets.spawn(0, 0, 1, 0, kinds[i % 3]);
  const all = times(100, (i) => i);
  const found = (filter) => visited((visit) => bullets.queryCircle(0, 0, 1, visit, filter));
  expect([found(kinds[1]), found([0, kinds[2]]), found([])]).toEqual([
    all.filter((i) => i % 3 === 1),
    all.filter((i) => i % 3 !== 1),
    [],
  ]);
  bullets.steerToward(0, 9, Math.PI, kinds[2]);
  expect([...bullets.columns.vy]).toEqual(all.map((i) => Number(i % 3 === 2)));
  bullets.clear(kinds[1]);
  expect(bullets.clearCircle(0, 0, 1, undefined, 0)).toBe(34);
  expect(activeIndices(bullets)).toEqual(all.filter((i) => i % 3 === 2));
});

test("a change of kind resets exactly the motion columns", () => {
  const features = ["turn", "drag", "accel", "speedLimit", "edge", "timer", "graze"];
  const bullets = new BulletPool({ capacity: 1, features, trackPrevious: true, fields: { own: "f32" } });
  const handle = bullets.acquire();
  for (const column of Object.values(bullets.columns)) column[0] = 3;
  bullets.setKind(handle, bullets.defineKind({}));
  const changed = Object.entries(bullets.columns).filter(([, column]) => column[0] !== 3);
  expect(Object.fromEntries(changed.map(([name, column]) => [name, column[0]]))).toEqual({
    ...{ ax: 0, ay: 0, turn: 0, drag: 0, accel: 0, minSpeed: 0, maxSpeed: Infinity },
    ...{ edge: 0, timer: Infinity, kind: 1 },
  });
});

test("kinds that find no room in the pool's memory work as the others do", () => {
  const bullets = new BulletPool({ capacity: 120_000, features: ["timer"] });
  const { radius, kind } = bullets.columns;
  const kinds = [0];
  for (let i = 1; i <= 65_535; i++) kinds.push(bullets.defineKind({ radius: i, timer: 1, becomes: kinds[i - 1] }));
  expect(codeOf(() => bullets.defineKind({}))).toBe("OUT_OF_MEMORY");
  bullets.redefineKind(kinds[60_000], { radius: 0.5 });
  for (const i of [2, 60_001, 65_535]) bullets.spawn(0, 0, 0, 0, kinds[i]);
  bullets.spawnRing({ x: 0, y: 0, count: 1, speed: 0, kind: kinds[40_000] });
  bullets.step(1);
  expect([...radius.subarray(0, 4), ...kind.subarray(0, 2)]).toEqual([1, 0.5, 65_534, 39_999, 1, 60_000]);
  bullets.grow(120_001);
  bullets.step(1);
  expect(bullets.columns.radius[2]).toBe(65_533);
});
