import { expect, test } from "vitest";
import { BulletPool, Pool } from "wasm-bullet-pool";
import { acquireAll, codeOf, membersOf, times } from "../support/helpers.js";

test.each([
  ["released", (pool) => pool.releaseAt(0)],
  ["cleared", (pool) => pool.clear()],
  ["evicted", (pool) => pool.acquire()],
  ["expired", (pool) => pool.step(2)],
])("hooks run once and in order for an element that is %s", (reason, release) => {
  const log = [];
  const note = (name) => (index, why) => log.push([name, pool.columns.x[index ?? 0], pool.stats().free, why]);
  const pool = new BulletPool({ capacity: 1, whenFull: "evict", onRelease: note("onRelease"), onFree: note("onFree") });
  const list = pool.createList({ onRemove: note("onRemove"), onEmpty: note("onEmpty") });
  list.push(pool.spawn(7, 0, 0, 0, pool.defineKind({ life: 1 })));
  release(pool);
  expect(log).toEqual([
    ["onRelease", 7, 0, reason],
    ...["onRemove", "onEmpty", "onFree"].map((name) => [name, 7, 0, undefined]),
  ]);
});

test("addRef retains in onRelease, and is too late in onFree", () => {
  const codes = [];
  const pool = new Pool({
    capacity: 1,
    onRelease: (index) => pool.addRef(pool.handleAt(index)),
    onFree: (index) => codes.push(codeOf(() => pool.addRef(pool.handleAt(index)))),
  });
  const handle = pool.acquire();
  pool.release(handle);
  expect([pool.refCount(handle), codes]).toEqual([1, []]);
  pool.dropRef(handle);
  expect(codes).toEqual(["DEAD_HANDLE"]);
});

test("when hooks throw, the releases finish and the first error is rethrown", () => {
  const freed = [];
  const pool = new Pool({
    capacity: 3,
    onRelease(index) {
      throw new Error(`from ${index}`);
    },
    onFree: (index) => freed.push(index),
  });
  acquireAll(pool, 3);
  expect(() => pool.clear()).toThrow("from 0");
  expect([freed, pool.stats().free]).toEqual([[0, 1, 2], 3]);
  pool.validate();
});

test("a chain of 100,000, each dropping the next in onFree, does not overflow the stack", () => {
  const pool = new Pool({
    capacity: 100_000,
    fields: { next: "handle" },
    onFree: (index) => pool.columns.next[index] && pool.dropRef(pool.columns.next[index]),
  });
  const handles = acquireAll(pool, 100_000);
  for (const [i, handle] of handles.slice(1).entries()) {
    pool.columns.next[i] = handle;
    pool.addRef(handle);
    pool.release(handle);
  }
  pool.release(handles[0]);
  expect(pool.stats().free).toBe(100_000);
});

test("the falling enemy is not hit, is drawn for a second, and is freed once", () => {
  const freed = [];
  const enemies = new BulletPool({
    capacity: 4,
    onRelease(index) {
      enemies.columns.ay[index] = 1;
      enemies.columns.life[index] = 60;
      falling.push(enemies.handleAt(index));
    },
    onFree: (index) => freed.push(index),
  });
  const falling = enemies.createList({ counted: true });
  const packer = enemies.createPacker(["y"]);
  enemies.release(enemies.spawn(0, 0, 0, 0));
  const drawn = [];
  for (let frame = 0; frame < 100; frame++) {
    expect([enemies.size, enemies.queryCircle(0, 0, 1e6), packer.pack()]).toEqual([0, 0, 0]);
    enemies.step(1);
    enemies.move(1, falling);
    if (packer.pack(falling)) drawn.push(packer.data[0]);
    falling.forEach((index) => {
      if (enemies.columns.life[index] <= 0) falling.remove(enemies.handleAt(index));
    });
  }
  expect(drawn).toEqual(times(60, (i) => ((i + 1) * (i + 2)) / 2));
  expect(freed).toEqual([0]);
});

function mission() {
  const log = [];
  const ships = new BulletPool({ capacity: 6 });
  const commanders = new Pool({ capacity: 1, onRelease: () => squad.dispose(), onFree: () => log.push("ended") });
  const commander = commanders.acquire();
  const squad = ships.createList({
    onRemove: (index) => log.push(`lost ${index}, commands ${membersOf(ships, squad).length}`),
    onEmpty: () => commanders.release(commander),
  });
  ships.spawnRing({ x: 0, y: 0, count: 5, speed: 1, set: { life: 9 }, list: squad });
  return { log, ships, commanders, commander, squad };
}

test("the hidden commander learns of each death, orders no stranger, and ends with the last", () => {
  const { log, ships, squad } = mission();
  for (const index of [2, 0, 4, 1, 3]) {
    const dead = ships.handleAt(index);
    expect(squad.has(dead)).toBe(true);
    ships.release(dead);
    const stranger = ships.spawn(0, 0, 0, 0);
    if (!log.includes("ended")) expect(membersOf(ships, squad).filter((h) => h === dead || h === stranger)).toEqual([]);
  }
  expect(log).toEqual([...[2, 0, 4, 1, 3].map((index, i) => `lost ${index}, commands ${4 - i}`), "ended"]);
});

test("the hidden commander gives no order when the whole squad dies in one step", () => {
  const { log, ships } = mission();
  ships.step(10);
  expect(log).toEqual([...times(5, (i) => `lost ${i}, commands 0`), "ended"]);
});

test("the squad flies on when its commander is released first", () => {
  const { log, ships, commanders, commander } = mission();
  commanders.release(commander);
  expect([ships.size, ships.lists(), log.filter((line) => line === "ended")]).toEqual([5, [], ["ended"]]);
});

test("a hook may grow the pool into another memory in the middle of a step", () => {
  const freed = [];
  const bullets = new BulletPool({
    capacity: 3000,
    onFree(index) {
      freed.push(bullets.columns.x[index]);
      if (index === 5) bullets.grow(200_000);
    },
  });
  const brief = bullets.defineKind({ life: 1 });
  for (let i = 0; i < 3000; i++) bullets.spawn(i, 0, 0, 0, brief);
  expect([bullets.step(1), freed, bullets.stats().free]).toEqual([3000, times(3000, (i) => i), 200_000]);
  bullets.validate();
});
