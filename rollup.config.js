import { rmSync } from "node:fs";
import terser from "@rollup/plugin-terser";
import typescript from "@rollup/plugin-typescript";
import { dts } from "rollup-plugin-dts";
import { embedBinaries } from "./scripts/embed-binaries.js";

const input = { index: "src/index.ts", deepool: "src/adapters/deepool.ts", pixi: "src/adapters/pixi.ts" };

const files = (extension) => ({
  dir: "dist",
  entryFileNames: `[name].${extension}`,
  chunkFileNames: `[name].${extension}`,
});

// Without this, `Symbol.dispose` in the declarations is an error for users whose `lib` lacks it.
const banner = '/// <reference lib="esnext.disposable" />';

rmSync("dist", { recursive: true, force: true });

export default [
  {
    input,
    plugins: [embedBinaries(), typescript({ noEmit: false, outDir: "dist", noEmitOnError: true })],
    output: [
      { ...files("js"), format: "es" },
      { ...files("cjs"), format: "cjs", exports: "named" },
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
