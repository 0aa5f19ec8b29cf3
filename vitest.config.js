import { defineConfig } from "vitest/config";

// Tests import the built package by its name, as a user would.
const common = { testTimeout: 120_000, hookTimeout: 300_000, server: { deps: { external: [/\/dist\//] } } };

export default defineConfig({
  test: {
    // The browser tests and the benchmark each keep a small machine busy.
    fileParallelism: false,
    projects: [
      { test: { ...common, name: "simd", include: ["tests/**/*.test.js"] } },
      {
        test: {
          ...common,
          name: "scalar",
          include: ["tests/{pool,bullets,program}/*.test.js"],
          setupFiles: ["tests/support/use-scalar.js"],
        },
      },
    ],
  },
});
