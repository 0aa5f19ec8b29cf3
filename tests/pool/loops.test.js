import { expect, test } from "vitest";
import { Pool } from "wasm-bullet-pool";
import { acquireAll, visited } from "../support/helpers.js";

test("removal never reorders", () => {
  const pool = new Pool({ capacity: 5 });
  const handles = acquireAll(pool, 5);
  pool.release(handles[1]);
  const sixth = pool.acquire();
  expect([...pool.handles()]).toEqual([...handles.toSpliced(1, 1), sixth]);
  expect(visited((visit) => pool.forEach(visit))).toEqual([0, 2, 3, 4, 1]);
});

test("neither a released next element nor its slot's new occupant is visited", () => {
  const pool = new Pool({ capacity: 4 });
  acquireAll(pool, 4);
  const seen = [];
  pool.forEach((index) => {
    seen.push(index);
    if (index === 0 && pool.releaseAt(1)) expect(pool.indexOf(pool.acquire())).toBe(1);
  });
  expect(seen).toEqual([0, 2, 3]);
});

test("a long loop survives nesting, growing and throwing", () => {
  const pool = new Pool({ capacity: 5000 });
  pool.acquireMany(5000);
  let outer = 0;
  pool.forEach((index) => {
    outer++;
    if (index !== 10) return;
    pool.grow(500_000);
    pool.acquireMany(9000);
    expect(visited((visit) => pool.forEach(visit))).toHaveLength(14_000);
    expect(() =>
      pool.forEach(() => {
        JSON.parse("{");
      }),
    ).toThrow(SyntaxError);
    pool.releaseAt(4999);
  });
  expect(outer).toBe(4999);
  expect(pool.snapshot().length).toBeGreaterThan(0);
});

test("handles() follows the same rules, and can be abandoned", () => {
  const pool = new Pool({ capacity: 3 });
  const [a, b, c] = acquireAll(pool, 3);
  pool.handles().next();
  const seen = [];
  for (const handle of pool.handles()) {
    seen.push(handle);
    if (pool.release(b)) pool.acquire();
  }
  expect(seen).toEqual([a, c]);
  pool.restore(pool.snapshot());
});
