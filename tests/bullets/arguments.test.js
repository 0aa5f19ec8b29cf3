// An argument is used or refused, never dropped.
import cloneDeep from "lodash/cloneDeep.js";
import isEqual from "lodash/isEqual.js";
import { expect, test } from "vitest";
import { BulletPool, ObjectPool, Pool, PooledBullet, Program } from "wasm-bullet-pool";
import { acquireAll, codeOf, seededRandom, times, visited } from "../support/helpers.js";

function mixed() {
  const pool = new BulletPool({ capacity: 4 });
  const objects = new ObjectPool({ create: () => new PooledBullet(), pool });
  const [short, other] = times(2, () => pool.defineKind({ life: 1.5 }));
  const handles = [short, other, short, other].map((kind, i) => pool.spawn(i, 0, 1, 0, kind));
  return { pool, objects, short, handles };
}

test("step, cull, handles and an ObjectPool's calls honour a filter", () => {
  const { pool, objects, short, handles } = mixed();
  expect([...pool.handles(short)]).toEqual([handles[0], handles[2]]);
  expect(visited((visit) => objects.forEach(visit, short)).map(({ x }) => x)).toEqual([0, 2]);
  expect([pool.step(1, short), [...pool.columns.x]]).toEqual([0, [1, 1, 3, 3]]);
  pool.columns.life.fill(0);
  expect([pool.cull(short), [...pool.handles()]]).toEqual([2, [handles[1], handles[3]]]);
  const second = mixed();
  second.objects.clear(second.short);
  expect([second.pool.step(2, second.short), second.objects.size]).toEqual([0, 2]);
});

test("a plain pool clears a list, and loops over a short one in spawn order", () => {
  const pool = new Pool({ capacity: 400 });
  const random = seededRandom(1);
  for (const handle of acquireAll(pool, 400)) if (random() < 0.5) pool.release(handle);
  acquireAll(pool, 150);
  const list = pool.createList({ counted: true });
  const all = [...pool.handles()];
  const members = all.filter((_, i) => i % 30 === 7);
  for (const handle of [all[0], ...members.toReversed()]) list.push(handle);
  pool.release(all[0]);
  expect([...pool.handles(list)]).toEqual(members);
  pool.clear(list);
  expect([...pool.handles()]).toEqual(all.slice(1).filter((handle) => !members.includes(handle)));
});

test("what can't apply is refused, and changes nothing", () => {
  const pool = new BulletPool({ capacity: 9, trackPrevious: true, features: ["accel"] });
  const fast = pool.defineKind({ vx: 7 });
  const list = pool.createList();
  const [ring, many] = [
    { x: 0, y: 0, count: 2, speed: 1 },
    { x: 0, y: 0, count: 2, vx: 0, vy: 0 },
  ];
  for (const [attempt, message] of [
    [() => pool.spawnRing({ ...ring, set: { vx: 50 } }), /set\.vx/],
    [() => pool.spawnFan({ ...ring, spread: 1, set: { headingY: 1 } }), /set\.headingY/],
    [() => pool.spawnMany({ ...many, set: { prevX: 1 } }), /set\.prevX/],
    [() => pool.spawn(0, 0, 0, 0, fast), /gives vx the value 7/],
    [() => pool.spawnRing({ ...ring, kind: fast }), /gives vx/],
    [() => pool.spawnMany({ ...many, vx: [7, 0], kind: fast }), /gives vx/],
    [() => pool.defineKind(new Map([["radius", 1]])), /an object/],
    [() => pool.defineKind({}, 0), /name/],
    [() => pool.restore(pool.snapshot(), 0), /options/],
    [() => pool.acquire({ x: 1 }), /no further argument/],
    [() => new ObjectPool({ create: Object }).acquire(320, 240), /no further argument/],
    [() => pool.releaseMany([], 0), /subarray/],
    [() => list.forEach(() => {}, fast), /no further argument/],
    [() => list.clear(fast), /no further argument/],
  ]) {
    expect(attempt).toThrow(message);
  }
  expect([pool.size, pool.isActive(pool.spawn(0, 0, 7, 0, fast))]).toEqual([0, true]);
});

test("inherited values count, and so do a class's getters", () => {
  class Large {
    life = 2;
    get radius() {
      return 9;
    }
  }
  const pool = new BulletPool({ capacity: 3, fields: Object.create({ hp: "u8" }) });
  pool.spawn(0, 0, 0, 0, pool.defineKind(Object.assign(Object.create({ radius: 4, hp: 1 }), { hp: 2 })));
  pool.spawn(0, 0, 0, 0, pool.defineKind(new Large()));
  pool.spawnRing({ x: 0, y: 0, count: 1, speed: 1, set: new Large() });
  expect([[...pool.columns.radius], pool.columns.hp[0]]).toEqual([[4, 9, 9], 2]);
});

test("a copy refuses, and names snapshot", () => {
  const { pool, objects } = mixed();
  const game = {
    pool,
    objects,
    list: pool.createList(),
    program: new Program(pool, "x++"),
    ref: pool.ref(pool.handleAt(0)),
  };
  const copy = cloneDeep(game);
  for (const attempt of [
    () => copy.pool.step(1),
    () => cloneDeep(pool).size,
    () => Object.assign(Object.create(BulletPool.prototype), pool).acquire(),
    () => copy.objects.clear(),
    () => copy.list.size,
    () => copy.program.run(),
  ]) {
    expect(attempt).toThrow(/snapshot\(\)/);
  }
  expect([pool.columns.x[0], copy.ref === game.ref, isEqual(pool, mixed().pool), `${pool}`]).toEqual([
    0,
    true,
    false,
    "[object BulletPool]",
  ]);
});

test.each([
  ["grow", (pool) => pool.grow(99)],
  ["restore", (pool) => pool.restore(new BulletPool({ capacity: 99 }).snapshot(), { adapt: true })],
])("what was kept from before a %s reads NaN", (_, grow) => {
  const { pool } = mixed();
  const packer = pool.createPacker(["x"]);
  const kept = [pool.columns.x, packer.data];
  grow(pool);
  packer.pack();
  expect(kept.map((floats) => floats.every(Number.isNaN))).toEqual([true, true]);
});

test("no message holds a long input", () => {
  const long = "x".repeat(1e6);
  const pool = new BulletPool({ capacity: 1 });
  for (const attempt of [
    () => pool.restore(long),
    () => pool.defineKind({ [long]: 1 }),
    () => new Pool({ capacity: 1, fields: { [long]: "float" } }),
    () => pool.release(Symbol(long)),
  ]) {
    expect(attempt).toThrow(/^.{9,600}$/);
  }
});

test.each(["refuse", "evict"])(
  "a batch far larger than a pool that must %s is checked whole, and spawned in order",
  (whenFull) => {
    const pool = new BulletPool({ capacity: 100, whenFull });
    const x = Float32Array.from({ length: 40_000 }, (_, i) => i);
    const batch = { count: x.length, x, y: 0, vx: 0, vy: 0, set: { radius: x } };
    expect([codeOf(() => pool.spawnMany({ ...batch, x: x.with(39_999, Number.NaN) })), pool.size]).toEqual([
      "INVALID_ARGUMENT",
      0,
    ]);
    const first = whenFull === "evict" ? 39_900 : 0;
    expect([pool.spawnMany(batch), pool.stats().refusals]).toEqual([first + 100, 39_900 - first]);
    const values = visited((visit) => pool.forEach(visit)).map((i) => [pool.columns.x[i], pool.columns.radius[i]]);
    expect(values).toEqual(times(100, (i) => [first + i, first + i]));
  },
);
