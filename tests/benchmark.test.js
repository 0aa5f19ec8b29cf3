import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, test } from "vitest";
import { checkAgreement, checkCensus } from "../bench/runner.js";
import { SCENES } from "../bench/scenes.js";
import { BROWSER_NAMES, findBrowser } from "../scripts/browsers.js";
import { ROOT, run } from "./support/consumer.js";

test("contenders that did different work are caught", () => {
  const rows = (hits) => [
    { label: "A", work: { hits: 1000 } },
    { label: "B", work: { hits } },
  ];
  expect(() => checkAgreement(rows(1000))).not.toThrow();
  expect(() => checkAgreement(rows(1001))).toThrow("B disagrees with A on hits");
  expect(() => checkAgreement(rows(1500), 0.05)).toThrow("disagrees");
  expect(() => checkAgreement(rows(undefined))).toThrow("disagrees");
});

test("a row that does not hold the bullets that it claims is caught", () => {
  expect(() => checkCensus("A", [950, 1000])).not.toThrow();
  expect(() => checkCensus("A", [0, 1000])).toThrow("A holds 0 bullets, but claims 1000");
  expect(() => checkCensus("A", undefined)).toThrow("A has no census");
});

// It proves that the benchmark works and that the contenders agree. It asserts no time.
test.for(["node", ...BROWSER_NAMES])("every scene runs briefly in %s", { timeout: 600_000 }, (engine, { skip }) => {
  skip(engine !== "node" && !findBrowser(engine) && !process.env.CI, `${engine} is not installed`);
  const out = mkdtempSync(join(tmpdir(), "wasm-bullet-pool-"));
  try {
    run(ROOT, "node", "bench/cli.js", "--engine", engine, "--size", "10000", "--effort", "smoke", "--out", out);
    const [{ results }] = JSON.parse(readFileSync(join(out, "results.json"))).engines;
    expect(results.map(({ scene }) => scene)).toEqual(Object.keys(SCENES));
    const { hits, deaths } = results.find(({ scene }) => scene === "frame").rows[0].work;
    expect(Math.min(hits, deaths)).toBeGreaterThan(100);
    expect(readFileSync(join(out, "frame.svg"), "utf8")).toContain("deePool");
  } finally {
    rmSync(out, { recursive: true });
  }
});
