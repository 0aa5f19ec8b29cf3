import { expect, test } from "vitest";
import { NONE, Pool } from "wasm-bullet-pool";
import { acquireAll, codeOf } from "../support/helpers.js";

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

test("a hook's acquire never evicts", () => {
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
