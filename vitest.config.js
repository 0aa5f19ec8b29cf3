import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";

// Tests import the built package by its name, as a user would.
const common = { testTimeout: 120_000, hookTimeout: 300_000, server: { deps: { external: [/\/dist\//] } } };

export default defineConfig({
  test: {
    maxWorkers: Math.min(availableParallelism(), 4),
    projects: [
      { test: { ...common, name: "simd", include: ["tests/**/*.test.js"], exclude: ["tests/browser/**"] } },
      {
        test: {
          ...common,
          name: "scalar",
          include: ["tests/{pool,bullets,program}/*.test.js"],
          setupFiles: ["tests/support/use-scalar.js"],
        },
      },
      // These play pages in real time, so they have the machine to themselves.
      {
        test: {
          ...common,
          name: "browser",
          include: ["tests/browser/*.test.js"],
          fileParallelism: false,
          sequence: { groupOrder: 1 },
        },
      },
    ],
  },
});
