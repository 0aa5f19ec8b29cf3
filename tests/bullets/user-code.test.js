// Overrides, getters and hooks are user code, and run in the middle of a call.
import { expect, test } from "vitest";
import { BulletPool, Pool } from "wasm-bullet-pool";
import { codeOf, times } from "../support/helpers.js";

const ring = { x: 0, y: 0, speed: 1 };

test("an override runs once, also in a full pool that evicts", () => {
  const calls = [];
  class Shifted extends BulletPool {
    spawn(x, ...rest) {
      return super.spawn(x + 100, ...rest);
    }
    acquire() {
      calls.push("acquire");
      return super.acquire();
    }
  }
  const bullets = new Shifted({ capacity: 1, whenFull: "evict" });
  times(2, () => bullets.acquire());
  bullets.spawn(0, 0, 0, 0);
  expect([calls.length, bullets.columns.x[0]]).toEqual([2, 100]);
});

test("a ring that evicts its own list's members, whose onEmpty disposes of it, is spawned", () => {
  const bullets = new BulletPool({ capacity: 4, whenFull: "evict" });
  const list = bullets.createList({ onEmpty: () => list.dispose() });
  times(2, () => expect(bullets.spawnRing({ ...ring, count: 4, list })).toBe(4));
  expect([bullets.size, bullets.lists()]).toEqual([4, []]);
  bullets.validate();
});

test.each([
  ["acquires", (bullets) => bullets.acquireMany(3)],
  ["grows", (bullets) => bullets.grow(bullets.capacity + 150_000)],
  ["spawns a ring", (bullets) => bullets.spawnRing({ ...ring, count: 1, set: { life: 1, radius: 1 } })],
])("a getter in set that %s is read once, and the call completes", (_, meddle) => {
  const bullets = new BulletPool({ capacity: 4, whenFull: "evict" });
  bullets.acquire();
  let reads = 0;
  const set = {
    life: 9,
    get radius() {
      meddle(bullets);
      return 6 + ++reads;
    },
  };
  const out = new Float64Array(4);
  expect(bullets.spawnRing({ ...ring, count: 4, set, out })).toBe(4);
  const { life, radius } = bullets.columns;
  expect([...out].map((handle) => life[bullets.indexOf(handle)] + radius[bullets.indexOf(handle)])).toEqual([
    16, 16, 16, 16,
  ]);
  bullets.validate();
});

test("a getter that disposes of the list changes nothing", () => {
  const bullets = new BulletPool({ capacity: 1, whenFull: "evict" });
  const [handle, list] = [bullets.acquire(), bullets.createList()];
  const set = Object.defineProperty({}, "life", { enumerable: true, get: () => list.dispose() });
  expect([codeOf(() => bullets.spawnRing({ ...ring, count: 1, set, list })), bullets.isActive(handle)]).toEqual([
    "DISPOSED",
    true,
  ]);
});

/** Gives `first` once and then NaN, running `meddle` each time. */
function fickle(object, key, first, meddle = () => {}) {
  let reads = 0;
  return Object.defineProperty(object, key, {
    enumerable: true,
    get: () => [meddle(), reads++ ? Number.NaN : first][1],
  });
}

test("every other call reads a user's object once, before it changes anything", () => {
  const bounds = () => fickle({ left: 0, top: 0, bottom: 9 }, "right", 9);
  const bullets = new BulletPool(fickle({ bounds: bounds(), features: ["speedLimit"] }, "capacity", 4));
  const grow = () => [bullets.grow(bullets.capacity + 64), bullets.queryCircle(0, 0, 9, undefined, 0)];
  bullets.setBounds(bounds());
  const inner = [];
  const kind = bullets.defineKind(fickle({}, "minSpeed", 1, () => inner.push(bullets.defineKind({}))));
  bullets.spawnRing({ ...ring, count: 1, aim: fickle({ y: 0 }, "x", 5, grow), kind });
  const other = bullets.spawn(0, 0, 0, 0);
  expect([inner, kind, bullets.step(1), bullets.columns.x[0]]).toEqual([[1], 2, 0, 1]);
  expect(bullets.queryCircle(0, 0, 9, undefined, fickle([inner[0]], 1, kind, grow))).toBe(1);
  expect(bullets.collide(bullets, undefined, [kind], fickle([], 0, kind, grow))).toBe(0);
  expect(bullets.releaseMany(fickle([], 0, other, grow))).toBe(1);
  expect(bullets.createPacker(fickle([], 0, "x", grow)).pack()).toBe(1);
  expect(new Pool({ capacity: 1 }).createList(fickle({}, "counted", true)).counted).toBe(true);
  bullets.validate();
});
