// Random programs against JavaScript itself. Each is written twice: as a user would, and with every rounding spelt out.
import { expect, test } from "vitest";
import { Pool, Program } from "wasm-bullet-pool";
import { copyColumns } from "../support/bullets.js";
import { seededRandom, times } from "../support/helpers.js";

const RANGES = {
  u8: [0, 255],
  i8: [-128, 127],
  u16: [0, 65535],
  i16: [-32768, 32767],
  u32: [0, 2 ** 32 - 1],
  i32: [-(2 ** 31), 2 ** 31 - 1],
};
const NUMBERS = {
  a: "f32",
  b: "f32",
  c: "f32",
  ...Object.fromEntries(Object.keys(RANGES).map((type) => [type, type])),
};
/** Adding to a 32-bit column is exact, which integers.test.js covers. Here `* 1` makes each an f32. */
const isWide = (name) => name.endsWith("32");
const PRECEDENCE = {
  "||": 1,
  "&&": 2,
  "==": 3,
  "!=": 3,
  "===": 3,
  "!==": 3,
  "<": 4,
  "<=": 4,
  ">": 4,
  ">=": 4,
  "+": 5,
  "-": 5,
  "*": 6,
  "/": 6,
  "%": 6,
};

class Writer {
  serial = 0;

  constructor(random) {
    this.pick = (items) => items[Math.floor(random(0, items.length))];
  }

  /** Returns the source, the JavaScript, and how tightly the source binds. */
  expression(names, depth) {
    const { pick } = this;
    const inner = (least = 0) => {
      const [source, js, binding] = this.expression(names, depth - 1);
      return [binding < least ? `(${source})` : source, js];
    };
    const form =
      depth <= 0
        ? pick(["number", "name", "name", "column", "column", "link"])
        : pick(["binary", "binary", "binary", "bits", "call", "unary", "choice", "power", "leaf"]);
    if (form === "leaf") return this.expression(names, 0);
    if (form === "number")
      return ((text) => [`one * ${text}`, `f(${text})`, 6])(
        pick(["0", "1", "2", ".5", "3.", "1e-3", "0x10", "300", "7e9", "Infinity", "Math.PI"]),
      );
    if (form === "name") return ((name) => [name, name.replace("§", ""), 9])(pick([...names, "rate", "§index"]));
    if (form === "column")
      return ((name) => [isWide(name) ? `(§${name} * 1)` : `§${name}`, `f(own.${name}[index])`, 9])(
        pick(Object.keys(NUMBERS)),
      );
    if (form === "link") {
      const [link, name] = [pick(["peer", "owner"]), pick(["", "a", "u8", "i32"])];
      return [name ? `(§${link}.${name} * 1)` : `(!!§${link})`, `follow("${link}", "${name}", index)`, 9];
    }
    if (form === "bits")
      return ((symbol, a, b) => [`((${a[0]} ${symbol} ${b[0]}) * 1)`, `f(${a[1]} ${symbol} ${b[1]})`, 9])(
        pick(["&", "|", "^", "<<", ">>", ">>>"]),
        inner(9),
        inner(9),
      );
    if (form === "unary")
      return ((sign, [source, js]) => [`${sign}${source}`, sign === "-" ? `(-${js})` : `(!${js})`, 7])(
        pick("-!"),
        inner(9),
      );
    if (form === "power")
      return ((n, [source, js]) => [`${source} ** ${n}`, `f(${js} ** ${n})`, 8])(pick([0, 1, 2, 2, -1]), inner(9));
    if (form === "choice")
      return ((c, a, b) => [`${c[0]} ? ${a[0]} : ${b[0]}`, `(${c[1]} ? ${a[1]} : ${b[1]})`, 0])(
        inner(1),
        inner(),
        inner(),
      );
    if (form === "call") {
      const [name, count] = pick(
        Object.entries({
          sqrt: 1,
          abs: 1,
          floor: 1,
          ceil: 1,
          trunc: 1,
          round: 1,
          sign: 1,
          hypot: 2,
          min: 2,
          max: 3,
          clamp: 3,
          mix: 3,
        }),
      );
      const operands = times(count, () => inner());
      const owner = name in Math ? "Math." : "";
      return [
        `${owner}${name}(${operands.map(([source]) => source).join(", ")})`,
        `f(${owner}${name}(${operands.map(([, js]) => js)}))`,
        9,
      ];
    }
    const symbol = pick([...Object.keys(PRECEDENCE), "+", "+", "*", "*", "-"]);
    const [a, b] = [inner(PRECEDENCE[symbol]), inner(PRECEDENCE[symbol] + 1)];
    const js = `${PRECEDENCE[symbol] < 5 ? "" : "f"}(${a[1]} ${symbol} ${b[1]})`;
    return [`${a[0]} ${symbol} ${b[0]}`, js, PRECEDENCE[symbol]];
  }

  block(outerNames, depth) {
    const { pick } = this;
    const names = [...outerNames];
    const lines = times(pick([1, 2, 4, 6]), () => {
      const [source, js] = this.expression(names, pick([0, 1, 2, 3]));
      const form = pick([
        "assign",
        "assign",
        "assign",
        "declare",
        "declare",
        "effect",
        ...(depth ? ["if", "if"] : ["return"]),
      ]);
      if (form === "declare") {
        const keyword = pick(["let", "const"]);
        names.push(`${keyword}${this.serial++}`);
        return [source, js].map((value) => `${keyword} ${names.at(-1)} = ${value}`);
      }
      if (form === "effect")
        return ((name) => [`if (${source}) ${name}()`, `if (${js}) ${name}(index)`])(pick(["notify", "release"]));
      if (form === "return") return [source, js].map((condition) => `if (${condition}) return;`);
      if (form === "if") {
        const [yes, no] = [this.block(names, depth - 1), pick([0, 1]) && this.block(names, depth - 1)];
        return [source, js].map(
          (condition, i) => `if (${condition}) {\n${yes[i]}\n}${no ? ` else {\n${no[i]}\n}` : ""}`,
        );
      }
      const target = pick([...Object.keys(NUMBERS), "a", "b", ...names.filter((name) => name.startsWith("let"))]);
      const symbol = pick(["=", "=", "*=", "/=", "%=", ...(isWide(target) ? [] : ["+=", "-=", "++", "--"])]);
      const written = target in NUMBERS ? `§${target}` : target;
      const isStep = symbol[0] === symbol[1];
      const place = target in NUMBERS ? `own.${target}[index]` : target;
      const value = symbol === "=" ? js : `f(f(${place}) ${symbol[0]} ${isStep ? 1 : js})`;
      return [
        isStep ? `${written}${symbol}` : `${written} ${symbol} ${source}`,
        `${place} = ${target in RANGES ? `whole(${value}, "${target}")` : value}`,
      ];
    });
    return [
      lines.map(([source]) => source + pick(["", ";", " // note"])).join(pick(["\n", "\r\n\t"])),
      lines.map(([, js]) => `${js};`).join("\n"),
    ];
  }
}

function createScene(random, pick) {
  const count = pick([1, 15, 64, 65, 300, 1100]);
  const [capacity, otherCapacity] = pick([
    [count, 40],
    [count, 40],
    [count, 90_000],
    [70_000, 40],
    [70_000, 9000],
  ]);
  const pool = new Pool({ capacity, fields: { ...NUMBERS, peer: "handle", owner: "handle" } });
  const others = new Pool({ capacity: otherCapacity, fields: NUMBERS });
  const sizes = [count, Math.min(otherCapacity, 9000)];
  const handles = [pool, others].map((each, i) => times(sizes[i], () => each.acquire()));
  for (const [i, each] of [pool, others].entries()) {
    for (const name in NUMBERS) {
      const values = [0, -0, 1, 2, 3, 2 ** 24 + 1, Number.NaN, Infinity];
      each.columns[name].set(times(sizes[i], () => pick([pick(values), random(-9, 9), random(-300, 300)])));
    }
  }
  pool.columns.peer.set(times(count, () => pick([0, pick(handles[0]), pick(handles[0]), handles[1][0]])));
  pool.columns.owner.set(times(count, () => pick([handles[1][1], pick(handles[1]), pick(handles[1]), 0.5])));
  const [holes, listed] = [pick([0, 0.3]), pick([undefined, undefined, 0.05, 0.8])];
  const list = listed && pool.createList({ counted: true });
  for (const handle of handles[0]) if (random() < listed) list.push(handle);
  for (const [i, each] of [pool, others].entries()) each.releaseMany(handles[i].filter(() => random() < holes));
  others.acquireMany(3);
  return { pool, others, list, count };
}

test.each(times(6, (i) => i))("random programs do what JavaScript does (seed %i)", (seed) => {
  const random = seededRandom(seed);
  const writer = new Writer(random);
  const totals = { notified: 0, released: 0 };
  for (let round = 0; round < 60; round++) {
    const { pool, others, list, count } = createScene(random, writer.pick);
    const [source, js] = writer.block([], 2);
    const links = { peer: pool, owner: others };
    const [own, before] = [copyColumns(pool), { peer: copyColumns(pool), owner: others.columns }];
    const asked = { notify: new Set(), release: new Set() };
    const f = Math.fround;
    const helpers = {
      ...{ f, own, rate: f(0.3), notify: (i) => asked.notify.add(i), release: (i) => asked.release.add(i) },
      clamp: (value, low, high) => Math.min(Math.max(value, low), high),
      mix: (a, b, share) => +a + f(f(b - a) * share),
      whole: (value, type) => Math.min(Math.max(Math.trunc(value) || 0, RANGES[type][0]), RANGES[type][1]),
      follow(link, name, index) {
        const handle = before.peer[link][index];
        if (handle < 1 || !links[link].isActive(handle)) return name ? 0 : false;
        return name ? f(before[link][name][links[link].indexOf(handle)]) : true;
      },
    };
    const model = new Function(...Object.keys(helpers), "index", js);
    const indices = new Int32Array(count);
    for (const index of indices.subarray(0, pool.indices(indices, list))) model(...Object.values(helpers), index);

    const notified = [];
    const code =
      round % 4 < 2
        ? source.replaceAll("§", "")
        : new Function("b", "{ rate, one }", "{ notify, release, clamp, mix }", source.replaceAll("§", "b."));
    const program = new Program(pool, code, {
      uniforms: { rate: 9, one: 1 },
      compile: round % 2 === 0,
      links,
      onNotify: (index) => notified.push(index),
    });
    expect(program.isCompiled).toBe(round % 2 === 0 && !globalThis.usesScalarBuild);
    program.uniforms.rate = 0.3;
    const doomed = [...asked.release].map((index) => pool.handleAt(index));
    expect([program.run(list), notified, doomed.some((handle) => pool.isActive(handle))], source).toEqual([
      doomed.length,
      [...asked.notify],
      false,
    ]);
    for (const name in own) {
      const wrong = own[name].subarray(0, count + 70).findIndex((value, i) => !Object.is(value, pool.columns[name][i]));
      expect(wrong, `${name} after\n${source}`).toBe(-1);
    }
    pool.validate();
    totals.notified += notified.length;
    totals.released += doomed.length;
  }
  expect(Math.min(totals.notified, totals.released)).toBeGreaterThan(300);
});
