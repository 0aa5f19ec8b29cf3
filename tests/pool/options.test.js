import { expect, test } from "vitest";
import { BulletPool, Pool } from "wasm-bullet-pool";
import { codeOf, times } from "../support/helpers.js";

const box = { left: 0, top: 0, right: 1, bottom: 1 };

test.each([
  ...[0, -1, 1.5, Number.NaN, 4_194_305, "8", undefined].map((capacity) => [Pool, { capacity }, "capacity"]),
  [Pool, { capactiy: 4 }, "capactiy"],
  [Pool, { bounds: box }, "bounds"],
  [Pool, { toString: 1 }, "toString"],
  [Pool, { fields: { hp: "float" } }, "fields.hp"],
  [Pool, { fields: ["hp"] }, "fields"],
  [Pool, { whenFull: "grow" }, "whenFull"],
  [Pool, { onFree: 1 }, "onFree"],
  [Pool, { id: {} }, "id"],
  [BulletPool, { fields: { x: "f32" } }, "fields.x"],
  [BulletPool, { fields: { drag: "f32" }, features: ["drag"] }, "fields.drag"],
  [BulletPool, { bounds: { ...box, left: 2 } }, "bounds"],
  [BulletPool, { bounds: { ...box, top: 2 } }, "bounds"],
  [BulletPool, { bounds: { left: 0, top: 0, width: 1, height: 1 } }, "right"],
  [BulletPool, { bounds: null }, "bounds"],
  [BulletPool, { margin: -1 }, "margin"],
  [BulletPool, { features: ["spin"] }, "features"],
  [BulletPool, { trackPrevious: 1 }, "trackPrevious"],
])("bad option %# is refused by name", (PoolClass, options, name) => {
  const make = () => new PoolClass({ capacity: 4, ...options });
  expect(codeOf(make)).toBe("INVALID_OPTION");
  expect(make).toThrow(name);
});

test("options are required", () => {
  expect([codeOf(() => new Pool()), codeOf(() => new BulletPool(5))]).toEqual(["INVALID_OPTION", "INVALID_OPTION"]);
});

test("a pool too large for a memory is refused, and a failed grow loses nothing", () => {
  const fields = Object.fromEntries(times(200, (i) => [`f${i}`, "f64"]));
  expect(codeOf(() => new Pool({ capacity: 4_194_304, fields }))).toBe("OUT_OF_MEMORY");
  const pool = new Pool({ capacity: 2, fields });
  const { columns } = pool;
  const handle = pool.acquire();
  expect(codeOf(() => pool.grow(4_194_304))).toBe("OUT_OF_MEMORY");
  expect([pool.capacity, pool.isActive(handle), pool.columns === columns]).toEqual([2, true, true]);
});

test("validate reports memory that was overwritten", () => {
  const pool = new Pool({ capacity: 600_000, fields: { hp: "f32" } });
  pool.acquireMany(600_000);
  // The slot records are the first 9.6 MB of the pool, which has this memory to itself.
  new Uint8Array(pool.columns.hp.buffer, 5_000_000, 64).fill(0xfd);
  expect(codeOf(() => pool.validate())).toBe("CORRUPT");
});
