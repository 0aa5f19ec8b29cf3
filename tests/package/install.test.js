import { existsSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { Consumer, ROOT, run } from "../support/consumer.js";
import { linksOf, PAGES } from "../support/snippets.js";

const PLAY = `
  const bullets = new BulletPool({ capacity: 8 });
  bullets.spawn(0, 0, 2, 0);
  bullets.step(1);
  console.log(bullets.columns.x[0], create(() => 7).use(), new Pool(Object, 3).totalFree);`;
const ESM = `
  import { BulletPool } from "wasm-bullet-pool";
  import { create } from "wasm-bullet-pool/deepool";
  import { Pool } from "wasm-bullet-pool/pixi";
  ${PLAY}`;
const CJS = ESM.replace(/import (.*) from (.*);/g, "const $1 = require($2);");

const TYPED = `
  import { BulletPool, type Handle, type HandleArray, NONE, ObjectPool, Pool, PooledBullet, Program } from "wasm-bullet-pool";
  import { create } from "wasm-bullet-pool/deepool";
  import { Pool as PixiPool } from "wasm-bullet-pool/pixi";

  const enemies = new Pool({ capacity: 4, fields: { hp: "f32", boss: "handle" }, onFree: (i) => void i.toFixed() });
  const enemy: Handle = enemies.acquire();
  enemies.columns.boss[0] = NONE;
  enemies.release(enemies.columns.boss[0]);
  const batch = new Float64Array(2) as HandleArray;
  enemies.acquireMany(2, batch);
  enemies.release(batch[0]);
  enemies.ref(enemy)[Symbol.dispose]();
  // @ts-expect-error: a misspelt column
  enemies.columns.hq;
  // @ts-expect-error: an index is not a handle
  enemies.forEach((index) => enemies.release(index));
  // @ts-expect-error: nor can it be stored as one
  enemies.columns.boss[0] = 1;
  // @ts-expect-error: not a field type
  new Pool({ capacity: 1, fields: { hp: "float" } });

  const bullets = new BulletPool({ capacity: 4, fields: { colour: "u32" }, features: ["accel", "edge"], trackPrevious: true });
  const { x, prevY, headingX, edge, colour } = bullets.columns;
  const arrays: [Float32Array, Float32Array, Float32Array, Uint8Array, Uint32Array] = [x, prevY, headingX, edge, colour];
  const kind = bullets.defineKind({ accel: arrays.length, edge: "wrap", colour: 1, aim: true });
  bullets.spawnFan({ x: 0, y: 0, count: 1, speed: 1, spread: 1, kind, set: { colour: 2 } });
  bullets.createPacker(["x", "heading", { bits: "colour" }]).data.fill(0);
  bullets.collide(new BulletPool({ capacity: 1 }), (a, b) => a + b, [kind, 0]);
  // @ts-expect-error: a feature that is off
  bullets.defineKind({ drag: 1 });
  // @ts-expect-error: a misspelt attribute
  bullets.createPacker(["colur"]);
  // @ts-expect-error: no trackPrevious
  new BulletPool({ capacity: 1 }).columns.prevX;
  const plain: BulletPool = bullets;
  // @ts-expect-error: a misspelt standard column
  plain.columns.raduis;
  bullets.spawn(0, 0, 0, 0, bullets.kindAt(0));
  // @ts-expect-error: a number is not a kind
  bullets.spawn(0, 0, 0, 0, 3);

  const drift = new Program(bullets, "x += rate", { uniforms: { rate: 1 }, links: {}, onNotify: (i) => void i.toFixed() });
  drift.uniforms.rate = drift.run([kind]) + new Program(enemies, "hp--", { links: { boss: bullets } }).run();
  // @ts-expect-error: a misspelt uniform
  drift.uniforms.rat = 2;
  bullets.spawnMany({ count: 1, x: 0, y: [0], vx: x, vy: x, kind, set: { colour: [2], edge: "wrap" } });
  bullets.createPacker(["x"], { order: "index", groupBy: "edge" }).pack(bullets.createList());

  class Shot extends PooledBullet { damage = 1; }
  const shot: Shot | undefined = new ObjectPool({ create: () => new Shot(), pool: bullets }).acquire();
  class Spark { size = 0; init(size: number) { this.size = size; } }
  new PixiPool(Spark).get(create(() => ({ size: shot?.x ?? 0 })).use().size);
  // @ts-expect-error: init takes a number
  new PixiPool(Spark).get("large");`;

const BUILD_TOOLS = ["acorn", "assemblyscript", "esbuild", "rollup", "rollup-plugin-dts", "terser", "typescript"];

const project = new Consumer();
let tarball;
beforeAll(() => {
  tarball = project.installPacked();
});
afterAll(() => project.remove());

test("import and require work at once", () => {
  expect([project.run("node", project.write("a.mjs", ESM)), project.run("node", project.write("a.cjs", CJS))]).toEqual([
    "2 7 3",
    "2 7 3",
  ]);
});

test("import and require give one copy, in a bundle and in a Node that can require a module", () => {
  project.write("required.cjs", 'module.exports = require("wasm-bullet-pool");');
  const both = project.write(
    "both.mjs",
    'import { Pool } from "wasm-bullet-pool"; import required from "./required.cjs"; console.log(Pool === required.Pool);',
  );
  project.tool("esbuild", both, "--bundle", "--outfile=both.bundle.js");
  expect(project.run("node", "both.bundle.js")).toBe("true");
  expect(project.run("node", both)).toBe(`${process.features.require_module ?? false}`);
});

test("the <script> build and the .wasm files are there", () => {
  const script = `
    const { readFileSync } = require("node:fs");
    require("node:vm").runInThisContext(readFileSync("node_modules/wasm-bullet-pool/dist/wasm-bullet-pool.min.js", "utf8"));
    const builds = ["simd", "scalar"].map((name) => readFileSync(require.resolve("wasm-bullet-pool/" + name + ".wasm")));
    console.log(new WasmBulletPool.Pool({ capacity: 3 }).acquireMany(9), builds.every(WebAssembly.validate));`;
  expect(project.run("node", project.write("script.cjs", script))).toBe("3 true");
});

test.each([
  ["nodenext", "nodenext", ["types.mts", "types.cts"]],
  ["esnext", "bundler", ["types.ts"]],
])("strict TypeScript catches mistakes, with module %s", (module, resolution, files) => {
  for (const file of files) project.write(file, TYPED);
  const options = [
    "--strict",
    "--noEmit",
    "--target",
    "es2022",
    "--lib",
    "es2022,dom",
    "--module",
    module,
    "--moduleResolution",
    resolution,
  ];
  expect(project.tool("tsc", ...options, ...files)).toBe("");
});

test("so does TypeScript 5.0, with no dom library", () => {
  project.run("npm", "install", "--prefer-offline", "typescript@5.0");
  const options = ["--strict", "--noEmit", "--target", "es2020", "--lib", "es2020", "--module", "nodenext"];
  expect(project.run("node", "node_modules/typescript/bin/tsc", ...options, project.write("old.mts", TYPED))).toBe("");
});

test("the links of the README and the manual lead somewhere in node_modules", () => {
  const installed = join(project.folder, "node_modules/wasm-bullet-pool");
  const dead = PAGES.flatMap((page) =>
    linksOf(page).filter((link) => !existsSync(join(installed, dirname(page), link))),
  );
  expect(dead).toEqual([]);
});

test("a Vite build for ES2020 runs", () => {
  project.write("vite/main.js", ESM);
  project.write(
    "vite/vite.config.mjs",
    'export default { build: { target: "es2020", lib: { entry: "main.js", formats: ["iife"], name: "app", fileName: "app" } } };',
  );
  project.tool("vite", "build", "vite");
  expect(project.run("node", "vite/dist/app.iife.js")).toBe("2 7 3");
});

test("publint and Are the Types Wrong find nothing", () => {
  expect(project.tool("publint", "run", tarball, "--strict")).toContain("All good");
  expect(project.tool("attw", tarball, "--exclude-entrypoints", "simd.wasm", "scalar.wasm")).toContain(
    "No problems found",
  );
});

test("it installs from a git URL, building itself", { timeout: 600_000 }, () => {
  const other = new Consumer();
  try {
    const origin = `${other.folder}/origin`;
    run(ROOT, "git", "clone", "--quiet", ".", origin);
    // npm installs every development dependency first, and the engines and test tools take most of that time.
    const { devDependencies } = JSON.parse(readFileSync(join(origin, "package.json")));
    const unused = Object.keys(devDependencies).filter((name) => !BUILD_TOOLS.includes(name));
    run(origin, "npm", "remove", "--package-lock-only", "--ignore-scripts", "--prefer-offline", ...unused);
    run(origin, "git", "-c", "user.name=test", "-c", "user.email=test@localhost", "commit", "--quiet", "-am", "Trim");
    other.run("npm", "install", "--prefer-offline", `git+file://${other.folder}/origin`);
    expect([other.run("node", other.write("a.mjs", ESM)), other.run("node", other.write("a.cjs", CJS))]).toEqual([
      "2 7 3",
      "2 7 3",
    ]);
  } finally {
    other.remove();
  }
});
