// The same class, made with `new` and run by JavaScript, is the model.
import { expect, test } from "vitest";
import { ClassPool } from "wasm-bullet-pool";
import { BUILD_TOOLS, built } from "../support/build-tools.js";
import { runInNode } from "../support/helpers.js";
import { RUN, SPECIMENS, UNCOMPILED } from "./specimens.js";

/** Both sides round to f32 at different times. */
const plain = (value) =>
  JSON.parse(
    JSON.stringify(value, (key, each) => (typeof each === "number" ? +each.toFixed(3) : key === "game" ? 0 : each)),
  );
const bySpelling = (items) => items.map((each) => JSON.stringify(each)).sort();

function compare(define, values, compile) {
  const [ours, theirs] = [[], []];
  const [Class, options] = define(ours);
  const [Model] = define(theirs);
  const pool = new ClassPool(Class, { methods: ["update"], capacity: 4, compile, ...options });
  let models = [];
  for (let frame = 0; frame < 12; frame++) {
    for (let i = 0; i < 5; i++) {
      const given = [frame + 3 * i, 9 * i];
      expect(pool.acquire(...given)).toBeInstanceOf(Class);
      models.push(options.init ? new Model() : new Model(...given));
      if (options.init) models.at(-1)[options.init](...given);
    }
    for (const model of models) model.update(...values);
    const kept = models.filter((model) => !options.releaseIf?.(model));
    expect(pool.run("update", ...values)).toBe(models.length - kept.length);
    models = kept;
    expect(plain(pool.toArray())).toMatchObject(plain(models));
  }
  expect(bySpelling(ours)).toEqual(bySpelling(theirs));
  pool.pool.validate();
  return pool;
}

const valuesFor = (name) => (name.startsWith("TypeScript") ? [] : RUN);

test.each(Object.keys(SPECIMENS))("%s compiles, and runs as in JavaScript", (name) => {
  for (const compile of [true, false]) {
    const { obstacles, isCompiled } = compare(new Function("log", SPECIMENS[name]), valuesFor(name), compile);
    expect([obstacles, isCompiled]).toEqual([[], compile]);
  }
});

test.each(Object.keys(UNCOMPILED))("%s has an obstacle, and runs as in JavaScript", (name) => {
  expect(compare(new Function("log", UNCOMPILED[name]), RUN, true).obstacles).not.toEqual([]);
});

test.each(Object.keys(BUILD_TOOLS).slice(1))("after %s, each class does so too", (tool) => {
  const run = (source, name) => compare(built(tool, `(log) => { ${source} }`), valuesFor(name), true);
  for (const [name, source] of Object.entries(UNCOMPILED)) run(source, name);
  const uncompiled = Object.keys(SPECIMENS).filter((name) => !run(SPECIMENS[name], name).isCompiled);
  // Coverage counters are outer names, and ES5 has no super and no arrow function to keep `this`.
  if (tool === "Istanbul") expect(uncompiled).toEqual(Object.keys(SPECIMENS));
  else expect(uncompiled).toEqual(tool.includes("ES5") ? ["inheritance, with super", "an arrow function"] : []);
});

test("import.meta in another method is no obstacle", () => {
  const source = `import { ClassPool } from "wasm-bullet-pool";
    class Spark { x = 0; update = () => this.x++; draw() { return import.meta.url; } }
    console.log(new ClassPool(Spark, { methods: ["update"] }).isCompiled);`;
  expect(runInNode(source)).toBe(true);
});
