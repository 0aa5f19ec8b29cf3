// The rollup steps: declarations, then ESM and CommonJS, then the <script> build.
import typescript from "@rollup/plugin-typescript";
import { rollup } from "rollup";
import { dts } from "rollup-plugin-dts";
import { minify } from "terser";
import { embedBinaries } from "./embed-binaries.js";
import { shortenNames } from "./short-names.js";

const input = { index: "src/index.ts", deepool: "src/adapters/deepool.ts", pixi: "src/adapters/pixi.ts" };
const { index, ...adapters } = input;
const MAIN = "wasm-bullet-pool";
const files = (extension) => ({
  dir: "dist",
  entryFileNames: `[name].${extension}`,
  chunkFileNames: `[name].${extension}`,
});

async function bundle(options, outputs) {
  const onwarn = (warning) => {
    throw new Error(warning.message);
  };
  const build = await rollup({ ...options, onwarn });
  const chunks = [];
  for (const output of outputs) chunks.push(...(await build.write(output)).output);
  await build.close();
  return chunks;
}

/** Returns their text. */
export async function bundleDeclarations() {
  // Without this, `Symbol.dispose` is an error for users whose `lib` lacks it.
  const banner = '/// <reference lib="esnext.disposable" />';
  const chunks = await bundle(
    { input, plugins: [dts()] },
    ["d.ts", "d.cts"].map((extension) => ({ ...files(extension), banner })),
  );
  return chunks.map(({ code }) => code).join("\n");
}

/**
 * The main entry is one file, since V8 does not fold a constant that one chunk exports to another.
 * The adapters import it, and so share its copy of the module.
 */
export async function bundleCode(targets, names) {
  const compile = typescript({ noEmit: false, outDir: "dist", noEmitOnError: true, inlineSources: true });
  const outputs = [
    { ...files("js"), sourcemap: true, format: "es", paths: { [MAIN]: "./index.js" } },
    { ...files("cjs"), sourcemap: true, format: "cjs", paths: { [MAIN]: "./index.cjs" }, exports: "named" },
  ];
  const plugins = [compile, shortenNames(names)];
  await bundle({ input: { index }, plugins: [embedBinaries(targets, names), ...plugins] }, outputs);
  const mainIsExternal = { resolveId: (id) => (id === "../index" ? { id: MAIN, external: true } : null) };
  await bundle({ input: adapters, plugins: [mainIsExternal, ...plugins] }, outputs);
}

export async function bundleScript() {
  // Terser would otherwise turn a function with one caller into a closure made on every call.
  const minifier = {
    renderChunk: (code) =>
      minify(code, { ecma: 2020, compress: { passes: 2, reduce_funcs: false, keep_fargs: false, pure_getters: true } }),
  };
  await bundle({ input: "dist/index.js" }, [
    { file: "dist/wasm-bullet-pool.min.js", format: "iife", name: "WasmBulletPool", plugins: [minifier] },
  ]);
}
