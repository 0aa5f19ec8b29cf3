// The sprites on engines that are too old. Each stand-in has only what loading the entry needs.
import { build } from "esbuild";
import { expect, test } from "vitest";
import { ROOT } from "../support/consumer.js";

test.each([
  ["pixi", `{ VERSION: "8.9.2", Mesh: class {} }`, "PixiJS 8.14"],
  ["three", `{ REVISION: "169", Mesh: class {}, MeshBasicMaterial: class {} }`, "three.js r170"],
  ["phaser", `{ VERSION: "3.90.0", GameObjects: { Extern: class {} } }`, "Phaser 4"],
])("the %s sprites name the lowest version", async (name, engine, lowest) => {
  function setup(bundler) {
    bundler.onResolve({ filter: /^(pixi\.js|three|phaser)$/ }, ({ path }) => ({ path, namespace: "old" }));
    bundler.onLoad({ filter: /./, namespace: "old" }, () => ({ contents: `module.exports = ${engine};` }));
  }
  const contents = `import { BulletSprites } from "wasm-bullet-pool/sprites/${name}"; new BulletSprites();`;
  const { outputFiles } = await build({
    stdin: { contents, resolveDir: ROOT },
    bundle: true,
    write: false,
    plugins: [{ name, setup }],
  });
  expect(new Function(outputFiles[0].text)).toThrow(`needs ${lowest} or later`);
});
