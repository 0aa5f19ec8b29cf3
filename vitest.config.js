import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";

// Tests import the built package by its name, as a user would.
const common = { testTimeout: 120_000, hookTimeout: 300_000, server: { deps: { external: [/\/dist\//] } } };

/** It plays pages in real time, so it has the machine to itself. */
const REAL_TIME = "tests/browser/games.test.js";
/** These need a browser, an install, other tools or the benchmark, and are for `npm run test:hosts`. */
const HOSTS = [
  "tests/browser/*.test.js",
  "tests/package/{build-tools,engines,hosts,install,memory,types}.test.js",
  "tests/{benchmark,docs,games}.test.js",
];

export default defineConfig({
  server: { watch: { ignored: ["**/build/**"] } },
  test: {
    maxWorkers: Math.min(availableParallelism(), 4),
    // The tests import dist/, so a watch must follow that.
    forceRerunTriggers: ["**/dist/index.js"],
    projects: [
      { test: { ...common, name: "simd", pool: "threads", include: ["tests/**/*.test.js"], exclude: HOSTS } },
      // The pool's own code has no lanes, but for listing a bitmap, which the bullets' filters do too.
      {
        test: {
          ...common,
          name: "scalar",
          pool: "threads",
          include: ["tests/{bullets,program}/*.test.js"],
          setupFiles: ["tests/support/use-scalar.js"],
        },
      },
      { test: { ...common, name: "hosts", include: HOSTS, exclude: [REAL_TIME] } },
      { test: { ...common, name: "real-time", include: [REAL_TIME], sequence: { groupOrder: 1 } } },
    ],
  },
});
