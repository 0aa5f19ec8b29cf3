import { inspect } from "node:util";
import { expect, test } from "vitest";
import { BulletPool, ObjectPool, PooledBullet, withColumns } from "wasm-bullet-pool";
import { codeOf, times } from "../support/helpers.js";

function logged(options) {
  const log = [];
  let made = 0;
  const objects = new ObjectPool({
    create: () => ({ id: made++ }),
    reset: ({ id }) => log.push(`reset ${id}`),
    destroy: ({ id }) => log.push(`destroy ${id}`),
    ...options,
  });
  return { objects, log, made: () => made };
}

test("after prewarm, that many acquires make nothing and don't grow the pool", () => {
  const { objects, made } = logged({ capacity: 2 });
  objects.release(times(2, () => objects.acquire())[0]);
  objects.prewarm(10);
  objects.prewarm(10);
  const before = [made(), objects.capacity];
  times(10, () => objects.acquire());
  expect([before, [made(), objects.capacity]]).toEqual(times(2, () => [11, 11]));

  const fixed = logged({ capacity: 3, whenFull: "refuse" });
  fixed.objects.prewarm(100);
  expect([fixed.made(), fixed.objects.size, codeOf(() => objects.prewarm(-1))]).toEqual([3, 0, "INVALID_ARGUMENT"]);
});

test("a discarded object is destroyed once nothing holds it, and its slot gets a new one", () => {
  const { objects, log } = logged({ capacity: 1, whenFull: "refuse" });
  const first = objects.acquire();
  objects.addRef(first);
  expect([objects.discard(first), objects.discard(first), objects.discard({}), log.length]).toEqual([
    true,
    false,
    false,
    0,
  ]);
  objects.dropRef(first);
  expect([log, objects.acquire().id, objects.release(first)]).toEqual([["destroy 0"], 1, false]);
});

test("dispose destroys each object once, whatever throws, and frees the pool for another ObjectPool", () => {
  const pool = new BulletPool({ capacity: 8 });
  const destroyed = [];
  const { objects } = logged({
    pool,
    destroy({ id }) {
      destroyed.push(id);
      throw new Error(`destroy ${id}`);
    },
  });
  objects.release(times(2, () => objects.acquire())[1]);
  objects.prewarm(2);
  expect(() => objects.dispose()).toThrow("destroy 0");
  const next = logged({ pool });
  next.objects.acquire();
  objects.dispose();
  objects.clear();
  pool.grow(9);
  expect([destroyed, pool.size, objects.size, codeOf(() => objects.acquire())]).toEqual([[0, 1, 2], 1, 0, "DISPOSED"]);
});

test("withColumns reaches features and fields, across a grow, beside a plain subclass", () => {
  class Missile extends withColumns("turn", "hp") {
    label = "m";
    constructor() {
      super();
      this.hp = 3;
    }
  }
  class Released extends PooledBullet {
    owner = "mine";
  }
  const bullets = new BulletPool({ capacity: 2, features: ["turn"], fields: { hp: "u8" } });
  const classes = [Missile, Released];
  const objects = new ObjectPool({ create: () => new (classes.shift())(), pool: bullets });
  const [missile, released] = times(2, () => objects.acquire());
  bullets.grow(100);
  missile.turn = 0.5;
  missile.x = 7;
  expect([bullets.columns.turn[0], [...bullets.columns.hp.subarray(0, 2)], released.owner]).toEqual([
    0.5,
    [3, 0],
    "mine",
  ]);
  expect(inspect(missile, { breakLength: 200 })).toBe(
    "Missile { x: 7, y: 0, vx: 0, vy: 0, turn: 0.5, hp: 3, label: 'm' }",
  );

  objects.discard(missile);
  bullets.spawn(1, 1, 0, 0);
  missile.x = 99;
  expect(bullets.columns.x[0]).toBe(1);
  const lacking = new ObjectPool({ create: () => new Missile(), pool: new BulletPool({ capacity: 1 }) });
  expect(() => lacking.acquire()).toThrow(/turn, which the pool lacks/);
});

test("an object whose create disposed of the pool is destroyed", () => {
  const { objects, log } = logged({ create: () => objects.dispose() ?? { id: 7 } });
  expect([codeOf(() => objects.acquire()), log]).toEqual(["DISPOSED", ["destroy 7"]]);
});

test("prewarming before each wave grows by doubling", () => {
  const { objects } = logged();
  const capacities = times(2000, () => {
    objects.prewarm(10);
    times(10, () => objects.acquire());
    return objects.capacity;
  });
  expect(new Set(capacities).size).toBe(10);
});
