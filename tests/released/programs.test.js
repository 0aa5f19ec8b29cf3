// The test of the first promise: a program written against a release gives the same results in every later one.
import { expect, test } from "vitest";
import * as main from "wasm-bullet-pool";
import * as deePool from "wasm-bullet-pool/deepool";
import { Pool as PixiPool } from "wasm-bullet-pool/pixi";
import { runInNode } from "../support/helpers.js";
import { FAMILIES } from "./programs.js";
import { digestsOf, readDigests } from "./record.js";

test.each(Object.keys(FAMILIES))("the recorded programs give what they gave: %s", (family) => {
  expect(digestsOf({ ...main, deePool, PixiPool }, family)).toEqual(readDigests()[family]);
});

test("pools with no id give the handles that they gave", () => {
  const source = `
    import { BulletPool, ObjectPool, Pool } from "wasm-bullet-pool";
    const objects = new ObjectPool({ create: () => ({}) });
    const pools = [new Pool({ capacity: 1 }), new BulletPool({ capacity: 1 })];
    console.log(JSON.stringify([objects.handleOf(objects.acquire()), ...pools.map((pool) => pool.acquire())]));`;
  expect(runInNode(source)).toEqual([4766833139777536, 9005816573067264, 7371458682552320]);
});
