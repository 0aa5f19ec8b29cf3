// The same class, made with `new` and run by JavaScript, is the model.
import { expect, test } from "vitest";
import { runInNode } from "../support/helpers.js";
import { compare, valuesFor } from "./model.js";
import { RUN, SPECIMENS, UNCOMPILED } from "./specimens.js";

test.each(Object.keys(SPECIMENS))("%s compiles, and runs as in JavaScript", (name) => {
  for (const compile of [true, false]) {
    const { obstacles, isCompiled } = compare(new Function("log", SPECIMENS[name]), valuesFor(name), compile);
    expect([obstacles, isCompiled]).toEqual([[], compile]);
  }
});

test.each(Object.keys(UNCOMPILED))("%s has an obstacle, and runs as in JavaScript", (name) => {
  expect(compare(new Function("log", UNCOMPILED[name]), RUN, true).obstacles).not.toEqual([]);
});

test("import.meta in another method is no obstacle", () => {
  const source = `import { ClassPool } from "wasm-bullet-pool";
    class Spark { x = 0; update = () => this.x++; draw() { return import.meta.url; } }
    console.log(new ClassPool(Spark, { methods: ["update"] }).isCompiled);`;
  expect(runInNode(source)).toBe(true);
});
