import { expect, test } from "vitest";
import { ClassPool, PooledBullet } from "wasm-bullet-pool";
import { codeOf, runInNode } from "../support/helpers.js";

const classOf = (body) => new Function(`return class Shot { constructor(x = 1) { this.x = x; } ${body} }`)();
const poolOf = (body, options) => new ClassPool(classOf(body), { methods: ["update"], ...options });
const MOVES = "update(dt) { this.x += dt; }";

test("all of a method's obstacles are reported at once, each with its place and its edit", () => {
  const body =
    "update(context) {\n  this.x += GRAVITY;\n  this.x = this.target.x;\n  context.fillRect(0, 0);\n  playSound();\n}";
  let message;
  try {
    poolOf(body);
  } catch (error) {
    ({ message } = error);
  }
  expect(message.split("\n\n")).toEqual([
    "Shot.update, line 2, column 13: GRAVITY is outside the class, and compiled code sees no outer name. Pass it as an argument, or make it a field.\n  this.x += GRAVITY;\n            ^",
    expect.stringContaining('columns: { targetX: "target.x" }'),
    expect.stringContaining("defer"),
    expect.stringContaining("playSound is other code"),
  ]);
});

test.each([
  ["update() { this.hit(); this.x++; } hit() {}", "Move the call of hit last"],
  ["update() { this.x = this.hit(); } hit() {}", "hit is deferred"],
  ["update() { this.hit(this); } hit() {}", "hand this out"],
  ["update() { this.again(); } again() { this.update(); }", "recursion"],
  ["#age = 0; update() { this.#age++; }", "private"],
  ["update() { this.x = this.x > 1 ? true : 2; }", "a number at some times"],
  ["update() { this.x = this.maybe(); } maybe() { if (this.x) return 1; }", "undefined"],
  ["update() { this.trail.push(this.x); }", "trail.push is other code"],
  ["update() { this.x = Shot.SPEED; }", "argument"],
  ["update() { for (;;); }", "no loops"],
  ["updat() {}", "Did you mean updat?"],
])("%s is refused", (body, remedy) => {
  expect(() => poolOf(body, { defer: ["hit"] })).toThrow(remedy);
});

test.each([[null], ["3"], [true], [Date.UTC(2020, 0, 1, 0, 0, 0, 1)]])(
  "a field of %j is refused, and no slot is lost",
  (value) => {
    const shots = poolOf(MOVES);
    const shot = shots.acquire(1e9);
    expect([codeOf(() => shots.acquire(value)), codeOf(() => Object.assign(shot, { x: value }))]).toEqual([
      "INVALID_OBJECT",
      "INVALID_OBJECT",
    ]);
    shots.acquire(Number.MAX_VALUE);
    expect([shots.size, shot.x, shots.pool.stats().free]).toEqual([2, 1e9, 62]);
  },
);

test("bad arguments change nothing", () => {
  const shots = poolOf("update(dt, world) { this.x += dt + world.wind; }");
  const shot = shots.acquire();
  for (const values of [["1", { wind: 1 }], [1], [1, { wind: null }], [2 ** 40 + 1, { wind: 1 }]])
    expect(codeOf(() => shots.run("update", ...values))).toBe("INVALID_ARGUMENT");
  expect([codeOf(() => shots.run("draw")), shot.x]).toEqual(["INVALID_ARGUMENT", 1]);
});

test("a compiled method can't be replaced, on an instance or on the class", () => {
  const Shot = classOf(MOVES);
  const shots = new ClassPool(Shot, { methods: ["update"] });
  expect(() => Object.assign(shots.acquire(), { update() {} })).toThrow("update is compiled");
  Shot.prototype.update = () => {};
  expect(() => shots.run("update", 1)).toThrow("has changed");
});

test("a constructor may throw or acquire, but not give a subclass", () => {
  class Shot {
    constructor(action) {
      this.x = 1;
      // biome-ignore lint/correctness/noConstructorReturn: the case in point
      return action?.();
    }
    update() {
      this.x++;
    }
  }
  const shots = new ClassPool(Shot, { methods: ["update"], capacity: 1 });
  expect(() => shots.acquire(() => shots.run("nothing"))).toThrow("not compiled");
  expect(() => shots.acquire(() => new (class extends Shot {})())).toThrow("subclass");
  shots.acquire(() => void shots.acquire());
  shots.run("update");
  expect(shots.toArray().map(({ x }) => x)).toEqual([2, 2]);
  shots.pool.validate();
});

test("deferred methods go by index, and may throw, acquire and release", () => {
  const log = [];
  class Shot {
    constructor(x) {
      this.x = x;
    }
    update() {
      this.hit(1);
      this.hit(2);
    }
    hit(turn) {
      log.push(`${this.x}.${turn}`);
      if (this.x !== 0 || turn === 2) return;
      shots.release(second);
      shots.acquire(9);
      shots.pool.grow(100_000);
      throw new Error("boom");
    }
  }
  const shots = new ClassPool(Shot, { methods: ["update"], defer: ["hit"], releaseIf: (shot) => shot.x === 2 });
  const [, second] = [0, 1, 2].map((x) => shots.acquire(x));
  expect(() => shots.run("update")).toThrow("boom");
  expect([log.join(" "), shots.toArray().map(({ x }) => x)]).toEqual(["0.1 0.2 2.1 2.2", [0, 9]]);
});

test("an object keeps its values after its release, and the next life has none of them", () => {
  const shots = poolOf(MOVES);
  const shot = Object.assign(shots.acquire(5), { target: {} });
  expect([shots.release(shot), shots.release(shot), shot.x]).toEqual([true, false, 5]);
  expect({ ...shots.acquire(7) }).toEqual({ x: 7 });
});

test("an inner object that is replaced keeps its values, and can't be another's", () => {
  const shots = poolOf("pos = { x: 1 }; update() { this.pos.x++; }", { columns: { y: "pos.x" } });
  const [shot, other] = [shots.acquire(), shots.acquire()];
  const [former, next] = [shot.pos, { x: 10 }];
  shot.pos = next;
  shots.run("update");
  expect([former.x, next.x, shots.pool.columns.y[0]]).toEqual([1, 11, 11]);
  expect(() => Object.assign(other, { pos: next })).toThrow("another element's");
});

test("an init that throws, or leaves a field unset, loses no slot", () => {
  const shots = poolOf("spawn(y) { if (y) this.y = y.value; } update() { this.y++; }", { init: "spawn" });
  expect(() => shots.acquire()).toThrow("neither the constructor nor spawn");
  expect(() => shots.acquire({})).toThrow("is undefined");
  expect([shots.acquire({ value: 3 }).y, shots.size]).toEqual([3, 1]);
});

test("with init, a frame makes no garbage", () => {
  const bytesPerFrame = runInNode(
    `import { ClassPool } from "wasm-bullet-pool";
    import { getHeapStatistics } from "node:v8";
    class Spark {
      x = 0; life = 20;
      spawn(x) { this.x = x; }
      update(dt) { this.x += 0.5 * dt; if ((this.life -= dt) <= 0) this.burst(8); }
      burst() {}
    }
    const sparks = new ClassPool(Spark, { init: "spawn", methods: ["update"], defer: ["burst"], releaseIf: (s) => s.life <= 0 });
    const live = [];
    const drawn = new Float32Array(999);
    function frame() {
      for (let i = 0; i < 10; i++) sparks.acquire(i);
      sparks.run("update", 1);
      sparks.toArray(live);
      for (let i = 0; i < live.length; i++) drawn[i] = live[i].x;
    }
    for (let i = 0; i < 40_000; i++) frame();
    gc();
    const before = getHeapStatistics().used_heap_size;
    for (let i = 0; i < 50_000; i++) frame();
    console.log((getHeapStatistics().used_heap_size - before) / 50_000);`,
    [
      "--expose-gc",
      "--no-concurrent-recompilation",
      "--no-concurrent-osr",
      "--min-semi-space-size=64",
      "--max-semi-space-size=64",
    ],
  );
  expect(bytesPerFrame).toBeLessThan(12);
});

test("a field that is in no column can't be drawn by mistake", () => {
  const body = "y = 2; update() { this.y++; }";
  expect(() => poolOf(body).pool.createPacker(["x", "y"])).toThrow('columns: { x: "x" }');
  const shots = poolOf(body, { columns: { x: "x" } });
  const packer = shots.pool.createPacker(["x", "y"]);
  shots.acquire(7);
  expect([...packer.data.subarray(0, 2 * packer.pack())]).toEqual([7, 2]);
});

test("a method takes up to eight arguments", () => {
  const shots = poolOf(
    "update(a, b, c, d, e, f, g, h) { this.x = ((((((a * 8 + b) * 8 + c) * 8 + d) * 8 + e) * 8 + f) * 8 + g) * 8 + h; }",
  );
  const shot = shots.acquire();
  shots.run("update", 1, 2, 3, 4, 5, 6, 7, 0);
  expect([shot.x, codeOf(() => shots.run("update", ...Array(9).fill(1)))]).toEqual([0o12345670, "INVALID_ARGUMENT"]);
});

test("a field can't have two columns, nor a class two bindings", () => {
  expect(() => poolOf("hp = 1; update() { this.hp--; }", { fields: { hp: "u8" } })).toThrow("fields.hp");
  expect(() => new ClassPool(class extends PooledBullet {})).toThrow("ObjectPool");
});
