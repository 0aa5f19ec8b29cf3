import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";

const BUDGET = 25 * 1024;

test("the main entry, minified and gzipped, with both binaries, is within 25 KiB", () => {
  const bytes = gzipSync(readFileSync(new URL("../../dist/wasm-bullet-pool.min.js", import.meta.url)), {
    level: 9,
  }).length;
  console.log(`The main entry takes ${bytes} of ${BUDGET} bytes.`);
  expect(bytes).toBeLessThanOrEqual(BUDGET);
});
