// What an editor knows. Each line after a @ts-expect-error must be a compile error, and no other.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import ts from "typescript";
import { expect, test } from "vitest";
import { ROOT } from "../support/consumer.js";

const SOURCE = `
import { Texture } from "pixi.js";
import { BulletPool, ClassPool, Grid, ObjectPool, Program, World, type AnyPool } from "wasm-bullet-pool";
import { BulletSprites as CanvasSprites } from "wasm-bullet-pool/sprites/canvas";
import { BulletSprites } from "wasm-bullet-pool/sprites/pixi";

declare const anyName: string;
declare const anyPool: AnyPool;
const bosses = new BulletPool({ capacity: 1, fields: { hp: "u8" } });
const bullets = new BulletPool({ capacity: 1, fields: { age: "f32", owner: "handle", layer: "u8" } });
const options = { uniforms: { dt: 1 }, links: { owner: bosses }, tables: { path: new Float32Array(1) } };
new Program(bullets, (b, { dt, path }, { release }) => (b.owner.hp ? (b.age += dt * path[b.index]) : release()), options).uniforms.dt = 2;
new Program(anyPool, "x = owner.x", { links: { owner: anyPool } });
// @ts-expect-error
new Program(bullets, (b) => b.agee);
// @ts-expect-error
new Program(bullets, (b, { rate }) => rate, options);
// @ts-expect-error
new Program(bullets, "", { links: { ownr: bosses } });

bullets.findTargets(bosses, "owner", 9);
bullets.findTargets(bosses, anyName, { range: anyName, lowest: anyName });
bullets.findTargets(new Grid(bosses), "owner", { range: "age", lowest: "hp" });
bullets.collide(new Grid(bosses));
// @ts-expect-error
bullets.findTargets(bosses, "ownr", 9);
// @ts-expect-error
bullets.findTargets(new Grid(bosses), "owner", { range: 9, lowest: "age" });
bullets.createPacker(["x"], { groupBy: "layer" });
// @ts-expect-error
bullets.createPacker(["x"], { groupBy: "layr" });
const frames = { 0: Texture.WHITE };
new BulletSprites(bullets, { frames, tint: "layer", rotation: "heading", scale: ["age", "radius"] });
new BulletSprites(bullets, { frames, tint: anyName });
// @ts-expect-error
new BulletSprites(bullets, { frames, tint: "colur" });

class Spark {
  life = 50;
  pos = { x: 0 };
  constructor(public y: number) {}
  spawn(name: string) {}
  update(dt: number) {}
}
const sparks = new ClassPool(Spark, { methods: ["update"], columns: { x: "pos.x" }, releaseIf: (spark) => spark.life <= 0 });
const spark: Spark | undefined = sparks.acquire(1);
sparks.run("update", 1);
sparks.pool.createPacker(["x", "life"]);
new ClassPool(Spark, { init: "spawn" }).acquire("a");
// @ts-expect-error
sparks.acquire("1");
// @ts-expect-error
sparks.run("update");
sparks.run("spawn", "a");
for (const each of sparks) each.life += sparks.obstacles[0].message.length;
// @ts-expect-error
new ClassPool(class { hp = 1; }).pool.columns.hp;
// @ts-expect-error
new ClassPool(Spark, { methods: ["updat"] });
// @ts-expect-error
new ClassPool(Spark, { columns: { x: "pos.z" } });
new CanvasSprites(sparks, { x: "pos.x", radius: 2, alpha: (spark) => spark.life, color: (spark) => "red" });
new CanvasSprites(bullets, { shape: "rect", size: ["age", (index) => index + 1] });
// @ts-expect-error
new CanvasSprites(sparks, { alpha: (spark) => spark.lif });
new World([bullets, sparks, new ObjectPool({ create: () => ({ a: 1 }) })], { state: { frame: 0 } }).state.frame++;
`;

test("columns, uniforms, arguments and methods are typed", () => {
  const path = join(ROOT, "build/typed.ts");
  writeFileSync(path, SOURCE);
  const options = {
    strict: true,
    skipLibCheck: true,
    types: [],
    target: ts.ScriptTarget.ES2022,
    module: ts.ModuleKind.NodeNext,
  };
  const program = ts.createProgram([path], options);
  const errors = program.getSemanticDiagnostics(program.getSourceFile(path));
  const lineOf = ({ start }) => SOURCE.slice(0, start).split("\n").length;
  expect(errors.map((error) => `${lineOf(error)}: ${ts.flattenDiagnosticMessageText(error.messageText, " ")}`)).toEqual(
    [],
  );
});
