import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";
import { expect, test } from "vitest";
import { ROOT } from "../support/consumer.js";

/** A tripwire, just above today's size. The aim of 64 KiB is missed: docs/limits.md says by what. */
const BUDGET = 80 * 1024;

test("the main entry, minified and gzipped, with both binaries, is within 80 KiB", () => {
  const bytes = gzipSync(readFileSync(new URL("../../dist/wasm-bullet-pool.min.js", import.meta.url)), {
    level: 9,
  }).length;
  console.log(`The main entry takes ${bytes} of ${BUDGET} bytes.`);
  expect(bytes).toBeLessThanOrEqual(BUDGET);
});

test.each([
  ["Pool", ["BulletPool", "ObjectPool", "PooledBullet", "Packer"]],
  ["BulletPool", ["ObjectPool", "PooledBullet", "Program", "Compiler", "Parser", "Emitter"]],
])("a program that imports %s gets none of %j", async (name, others) => {
  const classesIn = async (contents) => {
    const { outputFiles } = await build({
      stdin: { contents, resolveDir: ROOT },
      bundle: true,
      write: false,
      format: "esm",
    });
    return [name, ...others].filter((each) => new RegExp(`\\b${each} = class\\b`).test(outputFiles[0].text));
  };
  expect(await classesIn('export * from "wasm-bullet-pool";')).toEqual([name, ...others]);
  expect(await classesIn(`export { ${name} } from "wasm-bullet-pool";`)).toEqual([name]);
});

test.each(["deepool", "pixi"])("the %s adapter is at most 2 kB, and has no module in it", async (name) => {
  const stdin = { contents: `export * from "wasm-bullet-pool/${name}";`, resolveDir: ROOT };
  const [{ text }] = (await build({ stdin, bundle: true, minify: true, write: false, format: "esm" })).outputFiles;
  expect(text).not.toContain("WebAssembly");
  expect(gzipSync(text).length).toBeLessThanOrEqual(2000);
});
