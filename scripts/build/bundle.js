// The rollup steps: declarations, then ESM and CommonJS, then the <script> build.
import { existsSync, readFileSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { transformSync } from "esbuild";
import { rollup } from "rollup";
import { minify } from "terser";
import { copyModules } from "./copies.js";
import { embedBinaries } from "./embed-binaries.js";
import { embedParser } from "./embed-parser.js";

const input = { index: "src/index.ts", deepool: "src/adapters/deepool.ts", pixi: "src/adapters/pixi.ts" };
const { index, ...adapters } = input;
const sprites = Object.fromEntries(
  ["canvas", "pixi", "three", "phaser"].map((name) => [`sprites-${name}`, `src/sprites/${name}.ts`]),
);
const external = ["wasm-bullet-pool", "pixi.js", "three", "phaser"];

/** The sprites throw the main entry's PoolError, not a copy of it. */
const sharedErrorClass = {
  resolveId: (id) => (id === "./pool-error" ? { id: "wasm-bullet-pool", external: true } : null),
};

const tsconfigRaw = readFileSync("tsconfig.json", "utf8");

/** It only strips the types, which `npm run typecheck` checks. */
const typescript = {
  resolveId(id, importer) {
    const path = importer && id.startsWith(".") && resolve(dirname(importer), `${id}.ts`);
    return path && existsSync(path) ? path : null;
  },
  transform: (code, sourcefile) =>
    sourcefile.endsWith(".ts")
      ? transformSync(code, { loader: "ts", target: "es2020", sourcemap: true, sourcefile, tsconfigRaw })
      : null,
};

const files = (extension) => ({
  dir: "dist",
  hoistTransitiveImports: false,
  entryFileNames: `[name].${extension}`,
  chunkFileNames: `[name].${extension}`,
});

async function bundle(options, outputs) {
  const onwarn = (warning) => {
    throw new Error(warning.message);
  };
  const build = await rollup({ ...options, onwarn });
  for (const output of outputs) await build.write(output);
  await build.close();
}

export async function bundleDeclarations() {
  const { dts } = await import("rollup-plugin-dts");
  await bundle({ input, plugins: [dts()] }, ["d.ts", "d.cts"].map(files));
  for (const [name, path] of Object.entries(sprites))
    await bundle({ input: { [name]: path }, external, plugins: [dts()] }, ["d.ts", "d.cts"].map(files));
}

/**
 * Names stay as they are. Comments and white space go, since every start would have to scan them.
 * It is all ASCII: one other character makes an engine decode the whole file, and needs a page to name its charset.
 */
const compact = {
  renderChunk: (code) =>
    minify(code, {
      compress: false,
      mangle: false,
      format: { max_line_len: 120, preserve_annotations: true, ascii_only: true },
      sourceMap: true,
    }),
};

/** Each entry is one file, since V8 does not fold a constant that one chunk exports to another. */
export async function bundleCode(targets, isDev) {
  const outputs = [
    { ...files("js"), sourcemap: true, format: "es" },
    ...(isDev ? [] : [{ ...files("cjs"), sourcemap: true, format: "cjs", exports: "named" }]),
  ];
  await bundle(
    { input: { index }, plugins: [embedBinaries(targets), embedParser, copyModules, typescript, !isDev && compact] },
    outputs,
  );
  await bundle(
    { input: { ...adapters, ...sprites }, external, plugins: [sharedErrorClass, copyModules, typescript] },
    outputs,
  );
}

export async function bundleScript() {
  // Terser would otherwise turn a function with one caller into a closure made on every call.
  const minifier = {
    renderChunk: (code) =>
      minify(code, {
        ecma: 2020,
        compress: { reduce_funcs: false },
        keep_classnames: true,
        format: { ascii_only: true },
      }),
  };
  await bundle({ input: "dist/index.js" }, [
    { file: "dist/wasm-bullet-pool.min.js", format: "iife", name: "WasmBulletPool", plugins: [minifier] },
  ]);
}
