// The same class, made with `new` and run by JavaScript, is the model.
import { expect } from "vitest";
import { ClassPool } from "wasm-bullet-pool";
import { RUN } from "./specimens.js";

/** Both sides round to f32 at different times. */
const plain = (value) =>
  JSON.parse(
    JSON.stringify(value, (key, each) => (typeof each === "number" ? +each.toFixed(3) : key === "game" ? 0 : each)),
  );
const bySpelling = (items) => items.map((each) => JSON.stringify(each)).sort();

export function compare(define, values, compile) {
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

export const valuesFor = (name) => (name.startsWith("TypeScript") ? [] : RUN);
