import { expect, test } from "vitest";
import * as library from "wasm-bullet-pool";
import { codeOf, runInNode, seededRandom, times } from "../support/helpers.js";
import { FUNCTIONS_CHECKSUM, playFunctions } from "../support/scenes.js";

const { BulletPool, Pool, Program } = library;

/** The results of an expression in `a` and `b`. */
function evaluate(expression, as, bs = []) {
  const pool = new Pool({ capacity: as.length, fields: { a: "f32", b: "f32", result: "f32" } });
  pool.acquireMany(as.length);
  pool.columns.a.set(as);
  pool.columns.b.set(bs);
  const program = new Program(pool, `result = ${expression}`);
  expect(program.isCompiled).toBe(!globalThis.usesScalarBuild);
  program.run();
  return [...pool.columns.result];
}

const random = seededRandom(1);
const sample = (low, high) => times(50_000, () => Math.fround(random(low, high)));
const worst = (actual, error) => actual.reduce((most, value, i) => Math.max(most, Math.abs(error(value, i))), 0);

test("the functions are as exact as the manual says", () => {
  const [angles, powers, xs, ys] = [sample(-1000, 1000), sample(-87, 88), sample(-9, 9), sample(-9, 9)];
  for (const name of ["sin", "cos"])
    expect(worst(evaluate(`${name}(a)`, angles), (v, i) => v - Math[name](angles[i]))).toBeLessThan(5e-7);
  expect(worst(evaluate("exp(a)", powers), (v, i) => v / Math.exp(powers[i]) - 1)).toBeLessThan(1e-5);
  expect(worst(evaluate("atan2(a, b)", ys, xs), (v, i) => v - Math.atan2(ys[i], xs[i]))).toBeLessThan(5e-7);
  expect(evaluate("a ** 5", xs)).toEqual(xs.map((x) => Math.fround(x ** 5)));
  expect(worst(evaluate("sin(a)", sample(-1e30, 1e30)), (v) => v)).toBeLessThanOrEqual(1);
});

test("zeros, infinities and NaN give what Math does", () => {
  const special = [0, -0, 1, -1, Infinity, -Infinity, Number.NaN, 1e30].map(Math.fround);
  const [as, bs] = [special.flatMap((a) => special.map(() => a)), special.flatMap(() => special)];
  const like = (value) =>
    Number.isFinite(value) && value !== 0 && Math.abs(value) < 9 ? expect.closeTo(value, 4) : Math.fround(value);
  for (const name of ["atan2", "hypot"])
    expect(evaluate(`${name}(a, b)`, as, bs)).toEqual(as.map((a, i) => like(Math[name](a, bs[i]))));
  expect(evaluate("exp(a)", special)).toEqual(special.map((a) => like(Math.exp(a))));
  expect(evaluate("sin(a)", [0, Infinity, Number.NaN])).toEqual([0, Number.NaN, Number.NaN]);
});

test.each(["sin", "cos", "tan", "asin", "acos", "atan", "exp", "log"])(
  "%s is exact where ECMAScript says so",
  (name) => {
    const given = [0, -0, 1, -1, 2, -2, Infinity, -Infinity, Number.NaN];
    const fixed = given.filter((x) => [0, 1, Infinity, Number.NaN].includes(Math.abs(Math[name](x))));
    expect(evaluate(`${name}(a)`, fixed)).toEqual(fixed.map(Math[name]));
  },
);

test("so is pow", () => {
  const given = [0, -0, 1, -1, 0.25, -0.25, 2, -2, 4, -3, Infinity, -Infinity, Number.NaN];
  const pairs = given
    .flatMap((a) => given.map((b) => [a, b]))
    .filter(([a, b]) => Math.fround(a ** b) === a ** b || Number.isNaN(a ** b));
  expect(evaluate("pow(a, b)", ...[0, 1].map((i) => pairs.map((pair) => pair[i])))).toEqual(
    pairs.map(([a, b]) => a ** b),
  );
});

test("a heading that is taken again in each frame does not drift", () => {
  const bullets = new BulletPool({ capacity: 100 });
  for (let i = 0; i < 100; i++) bullets.spawn(0, 0, 3 * Math.cos(i), 3 * Math.sin(i));
  const program = new Program(bullets, "const a = atan2(vy, vx); vx = 3 * cos(a); vy = 3 * sin(a); x += vx");
  for (let frame = 0; frame < 200; frame++) program.run();
  expect(worst([...bullets.columns.x], (x, i) => x - 600 * Math.cos(i))).toBeLessThan(0.05);
});

test("a pool with no id has random numbers of its own, until it is given a seed", () => {
  const [a, b] = [0, 1].map(() => {
    const pool = new BulletPool({ capacity: 1 });
    const program = new Program(pool, "x = random()");
    return { pool, draw: () => [pool.acquire(), program.run(), pool.columns.x[0]][2] };
  });
  const [saved, bytes, first] = [a.pool.checkpoint(), a.pool.snapshot(), a.draw()];
  expect(b.draw()).not.toBe(first);
  for (const { pool } of [a, b]) pool.seed = 0;
  expect(a.draw()).toBe(b.draw());
  a.pool.rewind(saved);
  b.pool.restore(bytes);
  expect([a.draw(), b.draw()]).toEqual([first, first]);
});

test("a string that is one function runs as that, and one that only defines several is refused", () => {
  const pool = new BulletPool({ capacity: 1 });
  pool.acquire();
  for (const source of [
    "(b) => { b.radius += 3 }",
    "function grow(b) { b.radius += 3 }",
    "const grow = (b) => (b.radius += 3);",
  ])
    new Program(pool, source).run();
  expect(pool.columns.radius[0]).toBe(9);
  expect(() => new Program(pool, "function a() {} function b() {}")).toThrow("only defines");
});

test("noise is spread evenly, also over whole numbers in a row", () => {
  const values = evaluate(
    "noise(index)",
    times(100_000, () => 0),
  );
  const counts = new Array(100).fill(0);
  for (let i = 0; i < values.length; i += 2) counts[Math.floor(values[i] * 10) * 10 + Math.floor(values[i + 1] * 10)]++;
  expect([counts.length, worst(counts, (count) => count - 500) < 90]).toEqual([100, true]);
});

test("every function gives the stored checksum, and the same bits for a constant as for a column", () => {
  expect(playFunctions(library)).toBe(FUNCTIONS_CHECKSUM);
  expect(evaluate("sin(2.5) + exp(2.5) * noise(2.5)", [0])).toEqual(evaluate("sin(a) + exp(a) * noise(a)", [2.5]));
});

test("a program takes kinds, and survives grow and restore", () => {
  const bullets = new BulletPool({ capacity: 2, fields: { owner: "handle" } });
  const bosses = new BulletPool({ capacity: 1 });
  const kind = bullets.defineKind({ owner: bosses.spawn(7, 0, 0, 0) });
  const program = new Program(bullets, "x = y = owner.x + kind + x", { links: { owner: bosses } });
  for (const each of [kind, 0]) bullets.spawn(1, 0, 0, 0, each);
  for (const pool of [bullets, bosses]) pool.grow(150_000);
  const saved = bullets.snapshot();
  for (let i = 0; i < 2; i++) {
    bullets.restore(saved);
    program.run(kind);
    expect([...bullets.columns.x.subarray(0, 2), bullets.columns.y[0]]).toEqual([9, 1, 9]);
  }
});

test("onNotify may do anything, and the releases follow it even if it throws", () => {
  const log = [];
  const pool = new Pool({ capacity: 4, onRelease: (index, reason) => log.push(`${reason} ${index}`) });
  pool.acquireMany(4);
  const program = new Program(pool, "if (index != 2) release(); notify(); notify()", {
    onNotify(index) {
      log.push(
        `notify ${index}`,
        codeOf(() => pool.snapshot()),
      );
      if (index > 0) return;
      pool.releaseAt(1);
      pool.acquire();
      pool.grow(200_000);
      throw new Error("boom");
    },
  });
  expect(() => program.run()).toThrow("boom");
  expect(log.join()).toBe("notify 0,BUSY,released 1,notify 2,BUSY,notify 3,BUSY,released 0,released 3");
  expect([pool.size, pool.snapshot().length > 0]).toEqual([2, true]);
});

test("bad options and uniforms are refused", () => {
  const pool = new BulletPool({ capacity: 1, fields: { owner: "handle" } });
  for (const options of [
    ...[{ x: 1 }, { index: 1 }, { rate: "1" }, { rate: Number.NaN }, null].map((uniforms) => ({ uniforms })),
    ...[{ x: pool }, { ownr: pool }, { owner: {} }].map((links) => ({ links })),
    { onNotify: 1 },
    { uniform: {} },
  ]) {
    expect(codeOf(() => new Program(pool, "", options))).toBe("INVALID_OPTION");
  }
  const { uniforms } = new Program(pool, "", { uniforms: { rate: 0.1 } });
  for (const attempt of [
    () => new Program({}, ""),
    () => new Program(pool),
    () => Object.assign(uniforms, { rate: undefined }),
  ]) {
    expect(codeOf(attempt)).toBe("INVALID_ARGUMENT");
  }
  expect(() => Object.assign(uniforms, { rat: 1 })).toThrow(TypeError);
  expect({ ...uniforms }).toEqual({ rate: 0.1 });
});

test("a run makes no garbage, with links to another memory", () => {
  const bytesPerRun = runInNode(
    `import { BulletPool, Program } from "wasm-bullet-pool";
    import { getHeapStatistics } from "node:v8";
    const [bullets, bosses] = [500, 150_000].map((capacity) => new BulletPool({ capacity, fields: { owner: "handle" } }));
    const kind = bullets.defineKind({ owner: bosses.acquire() });
    bullets.spawnRing({ x: 0, y: 0, count: 500, speed: 1, kind });
    const source = "x = owner.x + sin(y * rate); if (index < 3) notify()";
    const program = new Program(bullets, source, { uniforms: { rate: 0.5 }, links: { owner: bosses }, onNotify() {} });
    const kinds = [kind, 0];
    function play(runs) {
      for (let i = 0; i < runs; i++) {
        program.uniforms.rate = i & 7;
        program.run(i % 2 ? kind : kinds);
      }
    }
    for (let i = 0; i < 5; i++) play(10_000);
    gc();
    const before = getHeapStatistics().used_heap_size;
    play(20_000);
    console.log((getHeapStatistics().used_heap_size - before) / 20_000);`,
    ["--expose-gc", "--min-semi-space-size=64", "--max-semi-space-size=64"],
  );
  expect(bytesPerRun).toBeLessThan(12);
});

test("a name may have any letter, and a program follows its pool when that grows", () => {
  const pool = new Pool({ capacity: 1, fields: { hp: "f32" } });
  const program = new Program(pool, "const größe = 2, 𝑥1 = 3, 速さ = 4; hp += größe + 𝑥1 + 速さ");
  pool.acquire();
  for (let i = 0; i < 2; i++) program.run();
  pool.grow(100_000);
  for (let i = 0; i < 2; i++) program.run();
  expect(pool.columns.hp[0]).toBe(36);
  expect(codeOf(() => new Program(pool, "const a€ = 1"))).toBe("INVALID_PROGRAM");
});
