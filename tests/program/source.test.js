// Source as people type it, and as they get it wrong.
import { expect, test } from "vitest";
import { BulletPool, PoolError, Program } from "wasm-bullet-pool";
import { seededRandom, times } from "../support/helpers.js";

const fields = { age: "u16", mass: "f64", owner: "handle", stray: "handle" };

function compile(source, pool = new BulletPool({ capacity: 1, fields })) {
  return new Program(pool, source, { uniforms: { rate: 2 }, links: { owner: pool } });
}

function errorOf(source) {
  try {
    compile(source);
  } catch (error) {
    return error;
  }
}

test.each([
  "x = 3",
  "\ufeff\tx\u00a0=\r\n\t\t.5 + 25e-1;\r\n",
  "/* a\n b */ x = 1 // one\rx++\n++x",
  "if (y) x = 1\nelse if (rate == 1) x = 2\nelse { x = 3 }",
  "let größe, b = 1_0; größe = 0x3\n;;x = größe",
  "const y = 1\n{ const y = 3; x = y }",
  "x = 4\n-1",
  "x = Math.max(1, 3, Math.PI - 1,)",
  "let a = 1; const b = a; a = 2; x = a + b",
  "x = 2; const old = x; x = 1; x += old",
  "age = 3.9; x = age",
  "x = -(1 ** 2) + 2 ** 2",
  `x = ${"(".repeat(190)}3${")".repeat(190)}`,
  `${times(150, (i) => `if (y == ${i + 1}) x = 0; else `).join("")} x = 3`,
  `${"x += 0 * y\n".repeat(1500)}x = 3`,
])("source %# sets x to 3", (source) => {
  const pool = new BulletPool({ capacity: 1, fields });
  pool.acquire();
  compile(source, pool).run();
  expect(pool.columns.x[0]).toBe(3);
});

test("an error has a code, a place, the line, a caret and a remedy", () => {
  const error = errorOf("x = 1\r\n\tif (raduis > 2) y = 0\n");
  expect(error).toMatchObject({ code: "INVALID_PROGRAM", line: 2, column: 6 });
  expect(error.message).toBe(
    "Line 2, column 6: There is no name raduis. Did you mean radius?\n\tif (raduis > 2) y = 0\n\t    ^",
  );
});

test.each([
  ["for (;;) x++", 1, "no loops"],
  ["while (x) x--", 1, "no loops"],
  ["x = π", 5, "PI"],
  ["x = \u200b1", 5, "U+200B"],
  ["x = sine(1)", 5, "Did you mean sin?"],
  ["x = rat", 5, "Did you mean rate?"],
  ["x = owner.radios", 11, "Did you mean radius?"],
  ["x = math.sin(1)", 5, "Math"],
  ["x = constructor", 5, "no name constructor"],
  ["__proto__ = 1", 1, "no name __proto__"],
  ["x = toString(1)", 5, "no name toString"],
  ["x = constructor.name", 5, "no name constructor"],
  ["x = y[index]", 7, "no index"],
  ["x = \u22121", 5, "ASCII minus"],
  ["x = 1 y = 2", 7, "; or a new line"],
  ["x = 3px", 6, "not a number"],
  ["x = 010", 5, "not a number"],
  ["x = (1 + 2\n\n", 11, "ends"],
  ["x = 1 }", 7, "closes nothing"],
  ["x = 1 /* ", 7, "never ends"],
  ["x = -y ** 2", 8, "sign before **"],
  ["x = atan2(y)", 5, "takes 2"],
  ["x = Math.clamp(x, 0, 1)", 10, "no member of Math called clamp"],
  ["x = sin", 1, "Call it"],
  ["kind = 1", 1, "read-only"],
  ["rate++", 1, "read-only"],
  ["owner.x = 1", 1, "read-only"],
  ["owner = 0", 1, "read-only"],
  ["const a = 1; a = 2", 14, "let"],
  ["let a; let a", 12, "twice"],
  ["const x = x + 1", 11, "before its declaration"],
  ["{ let a = 1 } x = a", 19, "no name a"],
  ["x = mass", 5, "f64"],
  ["x = stray.x", 5, "links: { stray"],
  ["x = owner.owner", 11, "only once"],
])("%j is refused at column %i", (source, column, remedy) => {
  expect(errorOf(source)).toMatchObject({
    code: "INVALID_PROGRAM",
    line: 1,
    column,
    message: expect.stringContaining(remedy),
  });
});

test.each([
  ["characters", " ".repeat(1e7)],
  ["nested", `x = ${"(".repeat(40_000)}`],
  ["nested", `x = ${"-!".repeat(20_000)}1`],
  ["nested", `x = 1${"+y".repeat(20_000)}`],
  ["nested", `x = ${"2**".repeat(10_000)}1`],
  ["nested", "{".repeat(40_000)],
  ["nested", "if (x) ".repeat(7000)],
  [
    "operations",
    `const f0 = () => x++;${times(30, (i) => `const f${i + 1} = () => f${i}() + f${i}();`).join("")} f30()`,
  ],
])("a program beyond the limit on %s is refused (%#)", (limit, source) => {
  expect(errorOf(source)).toMatchObject({ code: "INVALID_PROGRAM", message: expect.stringContaining(limit) });
});

test("a program at the limits runs", () => {
  const pool = new BulletPool({ capacity: 700, fields });
  pool.acquireMany(700);
  const names = times(190, (i) => `a${i}`);
  const source = [
    ...names.map((name) => `const ${name} = y + 1`),
    ...times(790, (i) => `vx = ${i}`),
    ...names.map((name) => `x += ${name}`),
    "vy++\n".repeat(2800),
  ];
  compile(source.join("\n"), pool).run();
  expect([pool.columns.x[699], pool.columns.vx[0], pool.columns.vy[64]]).toEqual([190, 789, 2800]);
  pool.validate();
});

test("any text gives a program that runs, or a PoolError", () => {
  const random = seededRandom(3);
  const pick = (items) => items[Math.floor(random(0, items.length))];
  const valid =
    "const a = sin ( x ) * rate ; let b \n if ( owner && age < 9 ) { b = owner . x ** 2 ; release ( ) } else y -= a ? - b : 1e3".split(
      " ",
    );
  const noise = [
    ...valid,
    ..."\0\ud800😀#@`'\\,[!%/>=",
    "/*",
    "//",
    "++",
    "Math",
    "__proto__",
    "1e",
    "0x",
    "else",
    "index",
  ];
  const pool = new BulletPool({ capacity: 70, fields });
  const outcomes = { ran: 0, refused: 0 };
  for (let round = 0; round < 6000; round++) {
    const tokens = [...valid];
    for (let n = pick([1, 1, 1, 2, 30]); n > 0; n--)
      tokens.splice(random(0, tokens.length), pick([0, 1, 1]), ...times(pick([0, 1]), () => pick(noise)));
    pool.acquireMany(70);
    try {
      compile(tokens.join(pick([" ", " ", " ", ""])), pool).run();
      outcomes.ran++;
    } catch (error) {
      if (!(error instanceof PoolError && error.line >= 1 && error.column >= 1)) throw error;
      outcomes.refused++;
    }
  }
  pool.validate();
  expect(Math.min(outcomes.ran, outcomes.refused)).toBeGreaterThan(500);
});

test("4,000 locals and 3,000 assignments compile and run", () => {
  const pool = new BulletPool({ capacity: 1, fields });
  pool.acquire();
  const names = times(4000, (i) => `_${i.toString(36)}`);
  compile(`let ${names}\n${"if(!y)x++\n".repeat(3000)}`, pool).run();
  expect(pool.columns.x[0]).toBe(3000);
});

test("?? replaces what is beyond a table's end, and keeps a 0", () => {
  const pool = new BulletPool({ capacity: 1 });
  pool.spawn(0, 0, 0, 0);
  new Program(pool, "x = path[0] ?? 7; y = path[1] ?? 7", { tables: { path: Float32Array.of(0) } }).run();
  expect([pool.columns.x[0], pool.columns.y[0]]).toEqual([0, 7]);
});
