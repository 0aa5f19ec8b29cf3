// What JavaScript means, where f32 alone would get it wrong.
import { describe, expect, test } from "vitest";
import { BulletPool, Pool, Program } from "wasm-bullet-pool";
import { codeOf, times } from "../support/helpers.js";

describe.each([true, false])("with compile: %s", (compile) => {
  /** The first column, after a program has run on one element. */
  function resultOf(source, values, options = {}) {
    const fields = { a: "f32", b: "f32", u: "u32", v: "u32", i: "i32", small: "u8" };
    const pool = new Pool({ capacity: 1, fields });
    pool.acquire();
    for (const name in values) pool.columns[name][0] = values[name];
    new Program(pool, source, { ...options, compile }).run();
    return pool.columns[Object.keys(values)[0]][0];
  }

  test.each([
    ["a = hypot(a, b) || 1", { a: 3, b: 4 }, 5],
    ["a = a && b", { a: 3, b: 4 }, 4],
    ["a = a % b", { a: 13.5, b: 0.3 }, Math.fround(13.5 % Math.fround(0.3))],
    ["a = a % Infinity", { a: 3 }, 3],
    ["a = a % b", { a: -1e30, b: 7 }, Math.fround(-1e30) % 7],
    ["a = 16777217 - 16777216", { a: 0 }, 1],
    ["a = 1; if (b) return; a = 2", { a: 0, b: 1 }, 1],
    ["if (b) { var c = 2 } a = c", { a: 0, b: 1 }, 2],
    ["a ||= 7; a **= 2; a >>= 1", { a: 0 }, 24],
    ["a = true + (b === false)", { a: 0, b: 0 }, 1],
    ["const sin = 2; a = sin", { a: 0 }, 2],
    ["u += 10 * b", { u: 300_000_000, b: 0.5 }, 300_000_005],
    ["u = u + 1; u--; ++u", { u: 4_000_000_001 }, 4_000_000_002],
    ["u = b ? 0 : u", { u: 0xff8040c1, b: 0 }, 0xff8040c1],
    ["u = 0xff8040c1", { u: 0 }, 0xff8040c1],
    ["const kept = v; u = kept", { u: 0, v: 0xff8040c1 }, 0xff8040c1],
    ["a = u == v", { a: 9, u: 0xff8040c1, v: 0xff8040c2 }, 0],
    ["a = u > i", { a: 9, u: 0xff8040c1, i: -1 }, 1],
    ["a = u == 4000000001", { a: 9, u: 4_000_000_000 }, 0],
    ["u |= 1 << 31", { u: 1 }, 0x80000001],
    ["u -= 5", { u: 3 }, 0],
    ["i += 5", { i: 2 ** 31 - 2 }, 2 ** 31 - 1],
    ["small = ~small", { small: 1 }, 254],
    ["small = 300", { small: 1 }, 255],
  ])("%s, from %j, gives %d", (source, values, expected) => {
    expect(resultOf(source, values)).toBe(expected);
  });

  test.each([
    ["tan", 1.2],
    ["asin", 0.9],
    ["acos", -0.3],
    ["log", 1234.5],
    ["round", -2.5],
  ])("%s is Math's", (name, a) => {
    expect(resultOf(`a = ${name}(a)`, { a })).toBeCloseTo(Math[name](a), 4);
  });

  test("a power takes any exponent", () => {
    for (const a of [0, 0.3, -2, 7, Infinity])
      for (const b of [0, 0.5, -1.5, 3, Number.NaN]) {
        const [actual, expected] = [resultOf("a **= b", { a, b }), a ** b];
        if (Number.isFinite(expected) && expected) expect(actual / expected).toBeCloseTo(1, 5);
        else expect(actual).toBe(expected);
      }
  });

  test("a table gives its entries as they are now, and NaN out of range", () => {
    const tables = { f: Float32Array.of(1.5, 2.5), n: Int32Array.of(2 ** 30 + 1), bytes: Uint8Array.of(9, 200) };
    const read = (source, b) => resultOf(source, { a: 0, b }, { tables });
    expect([0, 1, 2, -1, 0.5, Number.NaN, 1e30].map((b) => read("a = f[b]", b))).toEqual([
      1.5,
      2.5,
      ...times(5, () => Number.NaN),
    ]);
    expect([read("a = bytes[b] + f.length", 1), resultOf("i = n[0]", { i: 0 }, { tables })]).toEqual([
      202,
      2 ** 30 + 1,
    ]);
    expect(codeOf(() => read("f[0] = 1"))).toBe("INVALID_PROGRAM");
  });

  test("onNotify gets the last value", () => {
    const heard = [];
    const onNotify = (index, value) => heard.push([index, value]);
    for (const source of ["notify()", "notify(1); notify(u)", "notify(2); if (a) notify()"])
      resultOf(source, { a: 1, u: 0xff8040c1 }, { onNotify });
    expect(heard.map(([, value]) => value)).toEqual([0, 0xff8040c1, 0]);
  });

  function drawing(options) {
    const pool = new Pool({ capacity: 10_000, fields: { a: "f32", b: "f32" }, ...options });
    pool.acquireMany(10_000);
    const program = new Program(pool, "a = random(); b = Math.random()", { compile });
    const draw = () => program.run() || [pool.columns.a.slice(), pool.columns.b.slice()];
    return { pool, draw };
  }

  test("random() passes a chi-squared test over indices, seeds and successive calls", () => {
    const { pool, draw } = drawing();
    pool.seed = 123456789;
    const runs = times(10, draw);
    const pairings = {
      calls: (run, i) => [runs[run][0][i], runs[run][1][i]],
      indices: (run, i) => [runs[run][i & 1][i & ~1], runs[run][i & 1][i | 1]],
      seeds: (run, i) => [runs[run & ~1][run & 1][i], runs[run | 1][run & 1][i]],
      shifted: (run, i) => [runs[run & ~1][run & 1][(i + 1) % 10_000], runs[run | 1][run & 1][i]],
    };
    for (const [name, pair] of Object.entries(pairings)) {
      const counts = new Array(400).fill(0);
      for (let n = 0; n < 100_000; n++) {
        const [a, b] = pair(n % 10, Math.floor(n / 10));
        counts[Math.floor(a * 20) * 20 + Math.floor(b * 20)]++;
      }
      // With 399 degrees of freedom, 99.9% of even sources fall between these.
      const chiSquared = counts.reduce((sum, count) => sum + (count - 250) ** 2 / 250, 0);
      expect([counts.length, chiSquared > 312 && chiSquared < 499], `${name} ${chiSquared}`).toEqual([400, true]);
    }
  });

  test("the seed and the id decide the numbers, and the seed goes back in time", () => {
    const { pool, draw } = drawing({ id: 0 });
    const [checkpoint, snapshot, checksum] = [pool.checkpoint(), pool.snapshot(), pool.checksum()];
    const first = draw();
    expect([pool.seed, drawing({ id: 0 }).draw()]).toEqual([1, first]);
    expect(drawing({ id: 1 }).draw()).not.toEqual(first);
    pool.rewind(checkpoint);
    expect(draw()).toEqual(first);
    pool.restore(snapshot);
    expect(pool.checksum()).toBe(checksum);
    pool.seed = 2 ** 32 - 1;
    expect(pool.checksum()).not.toBe(checksum);
    draw();
    expect([pool.seed, codeOf(() => Object.assign(pool, { seed: -1 }))]).toEqual([0, "INVALID_ARGUMENT"]);
  });
});

test("assigning to uniforms sets them", () => {
  const program = new Program(new Pool({ capacity: 1 }), "", { uniforms: { dt: 1, rate: 2 } });
  program.uniforms = { dt: 3 };
  expect({ ...program.uniforms }).toEqual({ dt: 3, rate: 2 });
  expect(codeOf(() => Object.assign(program, { uniforms: { td: 1 } }))).toBe("INVALID_ARGUMENT");
});

test("a function sees no outer name, and must be its own source", () => {
  const pool = new BulletPool({ capacity: 1 });
  const GRAVITY = 1;
  const fall = (b) => (b.vy += GRAVITY);
  expect(() => new Program(pool, fall)).toThrow("uniforms: { GRAVITY }");
  for (const code of [fall.bind(null), Math.sin]) expect(() => new Program(pool, code)).toThrow("not its source");
});
