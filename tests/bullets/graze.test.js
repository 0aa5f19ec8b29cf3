import { expect, test } from "vitest";
import { BulletPool } from "wasm-bullet-pool";
import { codeOf, visited } from "../support/helpers.js";

function ring() {
  const pool = new BulletPool({ capacity: 8, features: ["graze"] });
  pool.spawnRing({ x: 0, y: 0, count: 8, speed: 0 });
  return pool;
}

test("a callback that throws loses no graze", () => {
  const pool = ring();
  const throwAtSecond = (index) => {
    if (index === 1) throw new Error("on purpose");
  };
  expect(() => pool.graze(0, 0, 1, throwAtSecond)).toThrow("on purpose");
  expect(visited((visit) => pool.graze(0, 0, 1, visit))).toEqual([2, 3, 4, 5, 6, 7]);
});

test("a graze inside a graze reports none twice, even if the pool grows", () => {
  const pool = ring();
  let inner = 0;
  const outer = pool.graze(0, 0, 1, () => {
    pool.grow(70_000);
    inner += pool.graze(0, 0, 1);
  });
  expect([outer, inner]).toEqual([1, 7]);
});

test("each player grazes a bullet once, and has a bit of the column", () => {
  const pool = ring();
  const graze = (player) => pool.graze(0, 0, 1, undefined, undefined, player);
  expect([undefined, 0, 1, 7, 1].map(graze)).toEqual([8, 0, 8, 8, 0]);
  expect([pool.columns.grazed[0], codeOf(() => graze(8))]).toEqual([0b10000011, "INVALID_ARGUMENT"]);
});
