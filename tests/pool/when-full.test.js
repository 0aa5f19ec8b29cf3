import { expect, test } from "vitest";
import { BulletPool, NONE, Pool } from "wasm-bullet-pool";
import { acquireAll, codeOf, times } from "../support/helpers.js";

test("a full pool refuses, and counts it", () => {
  const pool = new Pool({ capacity: 3 });
  expect([pool.acquireMany(10), pool.acquire()]).toEqual([3, NONE]);
  expect(pool.stats()).toMatchObject({ active: 3, free: 0, refusals: 8, evictions: 0 });
});

test("eviction takes the oldest that nobody references, else refuses", () => {
  const pool = new Pool({ capacity: 2, whenFull: "evict" });
  const [a, b] = acquireAll(pool, 2);
  pool.addRef(a);
  const c = pool.acquire();
  expect([[...pool.handles()], pool.exists(b)]).toEqual([[a, c], false]);
  pool.createList({ counted: true }).push(c);
  expect(pool.acquire()).toBe(NONE);
  expect(pool.stats()).toMatchObject({ refusals: 1, evictions: 1 });
});

test("a batch never evicts its own members", () => {
  const pool = new Pool({ capacity: 4, whenFull: "evict" });
  acquireAll(pool, 2);
  const out = new Float64Array(10);
  expect(pool.acquireMany(10, out)).toBe(4);
  expect([...pool.handles()]).toEqual([...out.subarray(0, 4)]);
});

test("a victim that its hook retains is the only one", () => {
  const pool = new Pool({
    capacity: 1000,
    whenFull: "evict",
    onRelease: (index) => falling.push(pool.handleAt(index)),
  });
  const falling = pool.createList({ counted: true });
  pool.acquireMany(1000);
  expect([pool.acquire(), pool.size, pool.acquireMany(5), pool.size]).toEqual([NONE, 999, 0, 994]);
});

test("an element is evicted in its turn once it is let go, however long it was passed over", () => {
  const pool = new Pool({ capacity: 6, whenFull: "evict" });
  const held = pool.createList({ counted: true });
  const [a, b, c] = acquireAll(pool, 6);
  pool.addRef(a);
  held.push(b);
  pool.addRef(c);
  acquireAll(pool, 9);
  const saved = pool.checkpoint();
  for (const [letGo, victim] of [
    [() => pool.dropRef(a), a],
    [() => held.remove(b), b],
    [() => pool.createList().push(b), b],
  ]) {
    letGo();
    pool.acquire();
    expect([a, b, c].filter((handle) => !pool.exists(handle))).toEqual([victim]);
    pool.rewind(saved);
  }
});

test.each([1, 3])("each of %i shells bursts in a full pool, and is not its own victim", (shells) => {
  const [spawned, freed] = [[], []];
  const pool = new BulletPool({
    capacity: 30,
    whenFull: "evict",
    features: ["timer"],
    onFree: (index) => freed.push(index),
    onKindChange(index) {
      expect(pool.kindAt(index)).toBe(burst);
      spawned.push(pool.spawnRing({ x: 0, y: 0, count: 6, speed: 1, set: { radius: 1 } }));
      pool.releaseAt(index);
    },
  });
  const burst = pool.defineKind({});
  const shell = pool.defineKind({ timer: 1, becomes: burst });
  times(30, (i) => pool.spawn(0, 0, 0, 0, i < shells ? shell : 0));
  pool.step(1);
  pool.validate();
  expect([spawned, pool.queryCircle(0, 1, 0.5), new Set(freed).size]).toEqual([
    Array(shells).fill(6),
    6 * shells,
    7 * shells,
  ]);
});

test("so does one that bursts as it expires", () => {
  const burst = (_, reason) => reason === "expired" && spawned.push(pool.acquireMany(6));
  const spawned = [];
  const pool = new BulletPool({ capacity: 30, whenFull: "evict", onRelease: burst });
  pool.acquireMany(30);
  pool.columns.life[9] = 1;
  expect([pool.step(1), spawned, pool.size]).toEqual([1, [6], 29]);
});

test("a victim's hook never evicts", () => {
  const fromHook = [];
  const pool = new Pool({ capacity: 2, whenFull: "evict", onRelease: () => fromHook.push(pool.acquire()) });
  acquireAll(pool, 3);
  expect([fromHook, pool.size]).toEqual([[NONE], 2]);
});

test.each([0, 1, 1023, 1024, 1025, 5000])("a batch of %i goes out and comes back", (count) => {
  const pool = new Pool({ capacity: 5001 });
  for (let round = 0; round < 2; round++) {
    const out = new Float64Array(count + 1);
    expect(pool.acquireMany(count, out)).toBe(count);
    expect([...out]).toEqual([...pool.handles(), NONE]);
    pool.validate();
    expect([pool.releaseMany(out), pool.releaseMany(out), pool.size]).toEqual([count, 0, 0]);
    pool.validate();
  }
});

test.each([3, 3000])("a batch of %i with one bad handle releases nothing", (count) => {
  const pool = new Pool({ capacity: count });
  const out = new Float64Array(count);
  pool.acquireMany(count, out);
  for (const bad of [7, -1, Number.NaN, 2 ** 53]) {
    out[count - 1] = bad;
    expect([codeOf(() => pool.releaseMany(out)), pool.size]).toEqual(["INVALID_HANDLE", count]);
  }
});

test("bad batch arguments change nothing", () => {
  const pool = new Pool({ capacity: 4 });
  for (const args of [[1.5], [-1], ["2"], [2, new Float64Array(1)], [2, new Float32Array(2)], [2, null]]) {
    expect(codeOf(() => pool.acquireMany(...args))).toBe("INVALID_ARGUMENT");
  }
  expect([codeOf(() => pool.releaseMany(5)), pool.size]).toEqual(["INVALID_ARGUMENT", 0]);
});
