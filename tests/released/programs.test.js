// The test of the first promise: a program written against a release gives the same results in every later one.
import { expect, test } from "vitest";
import * as main from "wasm-bullet-pool";
import * as deePool from "wasm-bullet-pool/deepool";
import { Pool as PixiPool } from "wasm-bullet-pool/pixi";
import { FAMILIES } from "./programs.js";
import { digestsOf, readDigests } from "./record.js";

test.each(Object.keys(FAMILIES))("the recorded programs give what they gave: %s", (family) => {
  expect(digestsOf({ ...main, deePool, PixiPool }, family)).toEqual(readDigests()[family]);
});
