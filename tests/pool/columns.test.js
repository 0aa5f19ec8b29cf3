import { expect, test } from "vitest";
import { BulletPool, Pool } from "wasm-bullet-pool";
import { acquireAll, codeOf, times } from "../support/helpers.js";

const fields = { a: "f32", b: "f64", c: "i32", d: "u32", e: "i16", f: "u16", g: "i8", h: "u8", owner: "handle" };
const rowAt = (pool, index) => Object.values(pool.columns).map((column) => column[index]);

test("each field is a typed array as long as the capacity", () => {
  const { columns } = new Pool({ capacity: 5, fields });
  expect(Object.values(columns).map((column) => `${column.constructor.name} ${column.length}`)).toEqual(
    ["Float32", "Float64", "Int32", "Uint32", "Int16", "Uint16", "Int8", "Uint8", "Float64"].map(
      (name) => `${name}Array 5`,
    ),
  );
});

test.each([Pool, BulletPool])("a reused slot is as clean as a new one (%#)", (PoolClass) => {
  const pool = new PoolClass({ capacity: 1, fields });
  pool.acquire();
  const clean = rowAt(pool, 0);
  for (const column of Object.values(pool.columns)) column[0] = 77;
  pool.releaseAt(0);
  expect(rowAt(pool, 0)).toEqual(clean.map(() => 77));
  pool.acquireMany(1);
  expect(rowAt(pool, 0)).toEqual(clean);
  expect(clean.filter((value) => value !== 0)).toEqual(PoolClass === Pool ? [] : [Infinity]);
});

test.each([1, 63, 64, 65, 1024])("filling every column of a pool of %i harms nothing else", (capacity) => {
  const pools = times(2, () => new BulletPool({ capacity, fields }));
  for (const pool of pools) pool.acquireMany(capacity);
  const neighbour = pools[1].checksum();
  for (const [i, column] of Object.values(pools[0].columns).entries()) column.fill(i + 1);
  for (const [i, column] of Object.values(pools[0].columns).entries())
    expect(new Set(column)).toEqual(new Set([i + 1]));
  pools[0].validate();
  expect(pools[1].checksum()).toBe(neighbour);
});

test("a field may be named like a member of Object", () => {
  const pool = new Pool({ capacity: 1, fields: { constructor: "u8", ["__proto__"]: "f32" } });
  expect(Object.keys(pool.columns)).toEqual(["constructor", "__proto__"]);
});

test("only the pool's own grow replaces its views, and it keeps everything", () => {
  const pool = new Pool({ capacity: 3, fields });
  const { columns } = pool;
  const handles = acquireAll(pool, 3);
  for (const column of Object.values(columns)) column.set([1, 2, 3]);
  times(50, () => new Pool({ capacity: 20_000 }))
    .at(-1)
    .grow(1_000_000);
  pool.grow(3);
  expect(pool.columns).toBe(columns);
  pool.grow(200_000);
  expect(pool.columns.a).toHaveLength(200_000);
  expect(handles.map((h) => new Set(rowAt(pool, pool.indexOf(h))))).toEqual([new Set([1]), new Set([2]), new Set([3])]);
  expect(pool.acquireMany(200_000)).toBe(199_997);
  expect(codeOf(() => pool.grow(5))).toBe("INVALID_ARGUMENT");
  pool.validate();
});
