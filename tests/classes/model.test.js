// The same class, made with `new` and run by JavaScript, is the model.
import { expect, test } from "vitest";
import { ClassPool } from "wasm-bullet-pool";
import { BUILD_TOOLS, built } from "../support/build-tools.js";
import { RUN, SPECIMENS } from "./specimens.js";

/** Both sides round to f32 at different times. */
const plain = (value) =>
  JSON.parse(JSON.stringify(value, (_, each) => (typeof each === "number" ? +each.toFixed(3) : each)));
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
}

const valuesFor = (name) => (name.startsWith("TypeScript") ? [] : RUN);

test.each(Object.keys(SPECIMENS))("%s runs as in JavaScript", (name) => {
  for (const compile of [true, false]) compare(new Function("log", SPECIMENS[name]), valuesFor(name), compile);
});

test.each(Object.keys(BUILD_TOOLS).slice(1))(
  "after %s, each class does so too or is refused when its pool is made",
  (tool) => {
    const refused = [];
    for (const [name, source] of Object.entries(SPECIMENS)) {
      try {
        compare(built(tool, `(log) => { ${source} }`), valuesFor(name), true);
      } catch (error) {
        if (error.code !== "INVALID_PROGRAM" && error.code !== "INVALID_OPTION")
          throw new Error(name, { cause: error });
        refused.push(name);
      }
    }
    // ES5 has no super, and no arrow function to keep `this`.
    expect(refused).toEqual(tool.includes("ES5") ? ["inheritance, with super", "an arrow function"] : []);
  },
);
