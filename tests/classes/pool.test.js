import { describe, expect, test } from "vitest";
import { BulletPool, ClassPool, Grid, PooledBullet, Program, World } from "wasm-bullet-pool";
import { codeOf, runInNode } from "../support/helpers.js";

const classOf = (body) => new Function(`return class Shot { constructor(x = 1) { this.x = x; } ${body} }`)();
const poolOf = (body, options) => new ClassPool(classOf(body), { methods: ["update"], ...options });
const MOVES = "update(dt) { this.x += dt; }";

test("all of a method's obstacles are reported at once, each with its place and its edit", () => {
  const body =
    "update(context) {\n  this.x += GRAVITY;\n  this.x = this.target.x;\n  context.fillRect(0, 0);\n  playSound();\n}";
  const { obstacles, isCompiled } = poolOf(body);
  expect([isCompiled, Object.isFrozen(obstacles), obstacles[0].method]).toEqual([false, true, "update"]);
  expect(() => poolOf(body, { strict: true })).toThrow(obstacles.map(({ message }) => message).join("\n\n"));
  expect(obstacles.map(({ message }) => message)).toEqual([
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
  ["update() { this.x = sin(this.x); }", "write Math.sin"],
  ["update() { this.position.x += this.velocity.x; }", /positionX.*velocityX/s],
  ["update() { this.x = this.game.speed; }", "A shared object can't be listed"],
  ["update() { this.x |= 1 << 25; }", "32 bits"],
  ["update(colour) { this.x = colour >>> 0; }", "24 bits"],
  ["target = null; update() { if (this.target) this.x++; }", "not a number or a boolean"],
])("%s is an obstacle", (body, remedy) => {
  expect(poolOf(body, { defer: ["hit"] }).isCompiled).toBe(false);
  expect(() => poolOf(body, { defer: ["hit"], strict: true })).toThrow(remedy);
});

test("a misspelt method, and options that can't work, are refused", () => {
  expect(() => poolOf("updat() {}")).toThrow("Did you mean updat?");
  expect(() => poolOf(MOVES, { releaseIf: (shot, height) => shot.x > height })).toThrow("second parameter");
  expect(() => poolOf(MOVES, { create: () => ({}) })).toThrow("needs init");
});

test("an obstacle in inherited code is shown at the line of the class's own that leads to it", () => {
  const Shot = new Function(`class Engine { move() { tick(); } }
    return class Shot extends Engine { update() {\nthis.move(); } }`)();
  expect(new ClassPool(Shot, { methods: ["update"] }).obstacles[0].message).toMatch(
    /^Shot.update, line 2, column 1: This leads to Engine.move, where: tick/,
  );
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

test("a run that compiled code would get wrong is JavaScript, or with strict is refused", () => {
  const body = "update(dt, world) { this.x += +dt + world.wind; }";
  const [shots, strict] = [poolOf(body), poolOf(body, { strict: true })];
  const [shot, still] = [shots.acquire(), strict.acquire()];
  for (const values of [
    ["1", { wind: 1 }],
    [1, { wind: null }],
    [2 ** 40 + 1, { wind: -(2 ** 40) }],
    [[1], { wind: 0 }],
  ]) {
    shots.run("update", ...values);
    expect(codeOf(() => strict.run("update", ...values))).toBe("INVALID_ARGUMENT");
  }
  expect([codeOf(() => shots.run("draw")), shot.x, still.x]).toEqual(["INVALID_ARGUMENT", 6, 1]);
  strict.run("update", 2 ** 24 + 1, { wind: -(2 ** 24) });
  expect(still.x).toBe(1);
});

test("an object that is an argument stays an object, and may be one of the pool's", () => {
  const hits = [];
  const shots = poolOf("update(a, b) { if (a === b) this.x = 9; this.hit(a); } hit(a) { a.push(this.x); }", {
    defer: ["hit"],
  });
  shots.acquire();
  shots.run("update", hits, []);
  const chain = poolOf("update(leader) { if (leader) this.x += leader.x; }");
  const links = [chain.acquire(), chain.acquire()];
  chain.run("update", links[0]);
  expect([hits, links.map(({ x }) => x), chain.isCompiled]).toEqual([[1], [2, 3], true]);
});

test("a method or a getter that is replaced, on an instance or on the class, is the one that runs", () => {
  const Shot = classOf("get speed() { return 1; } update() { this.x += this.speed; }");
  const [shots, strict] = [false, true].map((strict) => new ClassPool(Shot, { methods: ["update"], strict }));
  const [odd, usual] = [shots.acquire(), shots.acquire()];
  odd.update = () => odd.x--;
  shots.run("update");
  expect(() => Object.assign(strict.acquire(), { update() {} })).toThrow("its own update");
  shots.release(odd);
  Object.defineProperty(Shot.prototype, "speed", { get: () => 10 });
  shots.run("update");
  expect(() => strict.run("update")).toThrow("replaced speed");
  Shot.prototype.update = function () {
    this.x *= 2;
  };
  shots.run("update");
  expect([odd.x, usual.x, shots.obstacles[0].message]).toEqual([0, 24, expect.stringContaining("its own update")]);
});

test("a constructor may throw, acquire or give another object, but not a living one", () => {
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
  class Fast extends Shot {
    update() {
      this.x += 5;
    }
  }
  const shots = new ClassPool(Shot, { methods: ["update"], capacity: 1 });
  expect(() => shots.acquire(() => JSON.parse("{"))).toThrow(SyntaxError);
  const fast = shots.acquire(() => new Fast());
  expect(() => shots.acquire(() => fast)).toThrow("already");
  shots.acquire(() => void shots.acquire());
  shots.run("update");
  expect(shots.toArray().map(({ x }) => x)).toEqual([6, 2, 2]);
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

test("a field that has not been assigned is undefined, in compiled code too", () => {
  const body = `update(speed) {
    this.a = this.a === undefined ? 7 : this.a + 1; this.b = -this.c; this.d = this.c; this.e ??= 2; this.x = speed || 5;
  }`;
  for (const compile of [true, false]) {
    const shots = poolOf(body, { strict: true, compile });
    const shot = shots.acquire();
    expect(shot.a).toBeUndefined();
    shots.run("update");
    shots.run("update");
    expect({ ...shot }).toEqual({ x: 5, a: 8, b: Number.NaN, c: undefined, d: undefined, e: 2 });
  }
});

test("without init, each life has its own object, which is destroyed once and keeps its values", () => {
  const destroyed = [];
  const shots = poolOf(MOVES, { destroy: (shot) => destroyed.push(shot) });
  for (let i = 0; i < 100; i++) shots.release(Object.freeze(shots.acquire(i)));
  shots.pool.spawn(-1, 0, 0, 0);
  shots.dispose();
  expect(destroyed.map(({ x }) => x)).toEqual(Array.from({ length: 100 }, (_, i) => i));
});

describe.each([[[]], [["update"]]])("with init and the methods %j", (methods) => {
  const body = "hits = 0; target = null; trail = []; spawn(y) { this.y = y; } update() { this.y += this.x++; }";
  const secondLife = (options, text = body) => {
    const shots = poolOf(text, { init: "spawn", methods, ...options });
    const shot = Object.assign(shots.acquire(1), { hits: 3, grazed: true, target: Math, trail: 5 });
    shots.run("update");
    shots.release(shot);
    return { ...shots.acquire(2) };
  };

  test("a life starts with the primitives that the constructor left", () => {
    expect(secondLife()).toStrictEqual({ hits: 0, target: Math, trail: 5, x: 1, y: 2 });
  });

  test("a reset is in charge of them, and what it assigns stays", () => {
    expect(secondLife({ reset: (shot) => Object.assign(shot, { x: 7 }) })).toMatchObject({
      hits: 3,
      grazed: true,
      x: 7,
    });
  });

  test("so is a constructor that hands this out", () => {
    expect(secondLife({}, `self = this; ${body}`)).toMatchObject({ hits: 3, grazed: true });
  });

  test("create makes the objects, and a frozen one is replaced", () => {
    const Shot = classOf(body);
    const shots = new ClassPool(Shot, { init: "spawn", methods, create: () => new Shot(4) });
    shots.release(Object.freeze(Object.assign(shots.acquire(1), { hits: 1 })));
    expect(shots.acquire(2)).toMatchObject({ x: 4, y: 2, hits: 0 });
  });
});

test.each([undefined, "spawn"])("an acquire that is refused evicts nothing, with init: %s", (init) => {
  const shots = poolOf(`${MOVES} spawn(x) { this.x = x; }`, { init, capacity: 2, whenFull: "evict" });
  const xs = () => shots.toArray().map(({ x }) => x);
  for (const x of [1, 2]) shots.acquire(x);
  expect([codeOf(() => shots.acquire("3")), xs()]).toEqual(["INVALID_OBJECT", [1, 2]]);
  for (const x of [4, 5, 6]) shots.acquire(x);
  shots.run("update", 1);
  expect(xs()).toEqual([6, 7]);
});

test("a long method runs, and a spare takes no more than a living object", () => {
  for (const line of ["if (this.x < 7) this.x += d;", "if (x < 7) x += d;"]) {
    const lines = line.repeat(line.length > 20 ? 1700 : 2000);
    const shots = poolOf(`update(d) { let x = 0; ${lines} this.x += x; }`);
    const shot = shots.acquire(0);
    shots.run("update", 1);
    expect(shot.x).toBe(7);
  }
  const bytes = runInNode(
    `import { ClassPool } from "wasm-bullet-pool";
    const each = (text) => Array.from({ length: 60 }, (_, i) => text.replace("#", i)).join("");
    const Wide = new Function("return class {" + each("f# = 1;") + "spawn() {} update() {" + each("this.f#++;") + "} }")();
    const pool = new ClassPool(Wide, { init: "spawn", methods: ["update"], capacity: 2000 });
    const used = () => (gc(), process.memoryUsage().heapUsed);
    const before = used();
    pool.prewarm(2000);
    console.log((used() - before) / pool.capacity);`,
    ["--expose-gc"],
  );
  expect(bytes).toBeLessThan(1900);
});

test.each(['["update"]', "[]"])("with init and the methods %s, a frame makes no garbage", (methods) => {
  const bytesPerFrame = runInNode(
    `import { ClassPool } from "wasm-bullet-pool";
    import { getHeapStatistics } from "node:v8";
    class Spark {
      x = 0.5; life = 20;
      spawn(x) { this.x = x; }
      update(dt) { this.x += 0.5 * dt; if ((this.life -= dt) <= 0) this.burst(8); }
      burst() {}
    }
    const sparks = new ClassPool(Spark, { init: "spawn", methods: ${methods}, defer: ["burst"], releaseIf: (s) => s.life <= 0 });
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

test.each([
  ["queryCircle", (pool) => pool.queryCircle(0, 0, 1)],
  ["collide", (pool) => new BulletPool({ capacity: 1 }).collide(pool)],
  ["a Grid", (pool) => new Grid(pool).queryCircle(0, 0, 1)],
  ["a Program", (pool) => new Program(pool, "x += radius").run()],
  ["columns", (pool) => pool.columns.radius],
])("%s refuses a radius that is not in its column", (_, use) => {
  const [shots, pointLike] = [poolOf(`radius = 4; ${MOVES}`), poolOf(MOVES)];
  for (const pool of [shots, pointLike]) pool.acquire();
  expect(() => use(shots.pool)).toThrow('columns: { radius: "radius" }');
  expect(codeOf(() => use(pointLike.pool))).toBe("nothing thrown");
});

test("a position in an inner object is named", () => {
  const shots = new ClassPool(Object);
  shots.acquire().pos = { x: 1, y: 2 };
  expect(() => shots.pool.nearest(0, 0, 9)).toThrow('columns: { x: "pos.x" }');
});

test("with trackPrevious a run is a move, and spawning into the pool grows it", () => {
  const shots = poolOf(MOVES, { trackPrevious: true });
  shots.acquire(0);
  shots.run("update", 100);
  expect(shots.pool.querySweptCircle(50, 0, 1)).toBe(1);
  expect([shots.pool.spawnRing({ x: 0, y: 0, count: 200, speed: 1 }), [...shots].length]).toEqual([200, 201]);
});

test("in a World, a method that draws random numbers must be compiled", () => {
  const make = (rest) =>
    poolOf(`update(dt) { this.shake(dt); ${rest} } shake(dt) { this.x += Math.random() * dt; }`, { id: 1 });
  expect(() => new World([make("for (;;) break;")])).toThrow(/Math.random.*no loops/s);
  const shots = make("");
  new World([shots]).checksum();
  expect(() => shots.run("update", "1")).toThrow("Math.random");
});

test("a loop over a pool follows forEach's rules", () => {
  const shots = poolOf(MOVES, { capacity: 4 });
  const all = [0, 1, 2, 3].map((x) => shots.acquire(x));
  const seen = [];
  for (const { x } of shots) {
    seen.push(x);
    shots.release(all[x + 1]);
    for (const _ of shots) break;
    for (let i = 0; i < 3; i++) shots.acquire(9);
  }
  expect(seen).toEqual([0, 2]);
});

test.each([8, 16, 20])("a method takes %i arguments", (count) => {
  const names = Array.from({ length: count }, (_, i) => `a${i}`);
  const shots = poolOf(`update(${names}) { this.x = arguments.length + 100 * a${count - 1}; }`);
  const shot = shots.acquire();
  shots.run("update", ...names.map((_, i) => i));
  expect(shot.x).toBe(count + 100 * (count - 1));
});

test("a field can't have two columns, nor a class two bindings", () => {
  expect(() => poolOf("hp = 1; update() { this.hp--; }", { fields: { hp: "u8" } })).toThrow("fields.hp");
  expect(() => new ClassPool(class extends PooledBullet {})).toThrow("ObjectPool");
});
