import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";
import { expect, test } from "vitest";
import { ROOT } from "../support/consumer.js";

async function bundledBytes(names) {
  const stdin = { contents: `export ${names} from "wasm-bullet-pool";`, resolveDir: ROOT };
  const { outputFiles } = await build({ stdin, bundle: true, minify: true, write: false, format: "esm" });
  return gzipSync(outputFiles[0].text, { level: 9 }).length;
}

test("gzipped, a bundle of BulletPool is under 90 kB, and everything under 162 kB", async () => {
  const script = gzipSync(readFileSync(new URL("../../dist/wasm-bullet-pool.min.js", import.meta.url)), { level: 9 });
  const sizes = {
    BulletPool: await bundledBytes("{ BulletPool }"),
    everything: await bundledBytes("*"),
    script: script.length,
  };
  console.log(sizes);
  expect(sizes.BulletPool).toBeLessThan(90_000);
  expect(Math.max(sizes.everything, sizes.script)).toBeLessThan(162_000);
});

test("gzipped, a bundle of Pool is under 35 kB, and neither it nor ObjectPool has a kernel", async () => {
  const sizes = { Pool: await bundledBytes("{ Pool }"), ObjectPool: await bundledBytes("{ ObjectPool }") };
  console.log(sizes);
  expect(sizes.Pool).toBeLessThan(35_000);
  const hasKernels = async (name) => {
    const stdin = { contents: `export { ${name} } from "wasm-bullet-pool";`, resolveDir: ROOT };
    const [{ text }] = (await build({ stdin, bundle: true, write: false, format: "esm" })).outputFiles;
    return /\b(SIMD|SCALAR) =/.test(text);
  };
  expect(await Promise.all(["Pool", "ObjectPool", "BulletPool"].map(hasKernels))).toEqual([false, false, true]);
});

test.each([
  ["Pool", ["BulletPool", "ObjectPool", "PooledBullet", "Packer", "Kinds", "Bends"]],
  ["BulletPool", ["ObjectPool", "PooledBullet", "Program", "Lowering", "ClassPool", "World"]],
])("a program that imports %s gets none of %j", async (name, others) => {
  const classesIn = async (contents) => {
    const { outputFiles } = await build({
      stdin: { contents, resolveDir: ROOT },
      bundle: true,
      write: false,
      format: "esm",
    });
    return [name, ...others].filter((each) => new RegExp(`\\b${each} = (class|function)\\b`).test(outputFiles[0].text));
  };
  expect(await classesIn('export * from "wasm-bullet-pool";')).toEqual([name, ...others]);
  expect(await bundledBytes(`{ ${name}, Program }`)).toBeGreaterThan((await bundledBytes(`{ ${name} }`)) + 30_000);
  expect(await classesIn(`export { ${name} } from "wasm-bullet-pool";`)).toEqual([name]);
});

test("readTiledLayer is dropped if it is not used", async () => {
  const stdin = { contents: 'export { BulletPool, castRay } from "wasm-bullet-pool";', resolveDir: ROOT };
  const [{ text }] = (await build({ stdin, bundle: true, write: false, format: "esm" })).outputFiles;
  expect([text.includes("function castRay"), text.includes("DecompressionStream")]).toEqual([true, false]);
});

test.each(["deepool", "pixi"])("the %s adapter is at most 2 kB, and has no module in it", async (name) => {
  const stdin = { contents: `export * from "wasm-bullet-pool/${name}";`, resolveDir: ROOT };
  const [{ text }] = (await build({ stdin, bundle: true, minify: true, write: false, format: "esm" })).outputFiles;
  expect(text).not.toContain("WebAssembly");
  expect(gzipSync(text).length).toBeLessThanOrEqual(2000);
});

test.each([
  ["pixi", "pixi.js", /pixi\.js\/lib\/index\.m?js$/],
  ["three", "three", /three\/build\/three\.(cjs|module\.js)$/],
  ["phaser", "phaser", /phaser\/dist\/phaser(\.esm)?\.js$/],
])(
  "a bundle that requires the %s sprites has the engine that the game requires, and one pool",
  async (name, engine, entry) => {
    const entriesFor = async (...specifiers) => {
      const stdin = { contents: specifiers.map((each) => `require("${each}");`).join(""), resolveDir: ROOT };
      const { metafile } = await build({ stdin, bundle: true, write: false, metafile: true, logLevel: "error" });
      return Object.keys(metafile.inputs).filter((path) => entry.test(path) || /^dist\/index\./.test(path));
    };
    const expected = (await entriesFor(engine, "wasm-bullet-pool")).sort();
    expect((await entriesFor(engine, "wasm-bullet-pool", `wasm-bullet-pool/sprites/${name}`)).sort()).toEqual(expected);
  },
);
