import { rmSync } from "node:fs";
import { resolve } from "node:path";
import terser from "@rollup/plugin-terser";
import typescript from "@rollup/plugin-typescript";
import { dts } from "rollup-plugin-dts";
import { embedBinaries } from "./scripts/embed-binaries.js";

const input = { index: "src/index.ts", deepool: "src/adapters/deepool.ts", pixi: "src/adapters/pixi.ts" };

const entries = Object.values(input).map((path) => resolve(path));
const files = (extension) => ({ dir: "dist", entryFileNames: `[name].${extension}`, chunkFileNames: `[name].${extension}` });
// One chunk for all but the entry files: V8 does not fold a constant that one chunk exports to another.
const manualChunks = (id) => (entries.includes(id) ? undefined : "library");

// Without this, `Symbol.dispose` in the declarations is an error for users whose `lib` lacks it.
const banner = '/// <reference lib="esnext.disposable" />';

rmSync("dist", { recursive: true, force: true });

export default [
  {
    input,
    plugins: [embedBinaries(), typescript({ noEmit: false, outDir: "dist", noEmitOnError: true })],
    output: [
      { ...files("js"), format: "es", manualChunks },
      { ...files("cjs"), format: "cjs", exports: "named", manualChunks },
    ],
  },
  {
    input: "dist/index.js",
    output: {
      file: "dist/wasm-bullet-pool.min.js",
      format: "iife",
      name: "WasmBulletPool",
      plugins: [terser({ ecma: 2020, compress: { passes: 2 } })],
    },
  },
  {
    input,
    plugins: [dts()],
    output: [
      { ...files("d.ts"), banner },
      { ...files("d.cts"), banner },
    ],
  },
];
