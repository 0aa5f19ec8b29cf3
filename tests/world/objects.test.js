// What goes back in time with a pool, beyond its columns.
import { describe, expect, test } from "vitest";
import { BulletPool, ClassPool, findDesync, ObjectPool, Pool, PooledBullet, World } from "wasm-bullet-pool";
import { codeOf, runInNode, seededRandom } from "../support/helpers.js";

class Vec {
  x = 0;
  y = 0;
}
const CONFIG = { speed: 1 };
const createEnemy = () => ({ hp: 1, name: "", pos: new Vec(), config: CONFIG, sprite: () => {}, target: null });

function game(options, state = { frame: 0, rng: { a: 1 } }) {
  const enemies = new ObjectPool({ create: createEnemy, id: "enemies", ...options });
  return { enemies, world: new World([enemies], { state }) };
}

const WAYS = {
  checkpoint: (world) =>
    (
      (saved) => () =>
        world.rewind(saved)
    )(world.checkpoint()),
  snapshot: (world) =>
    (
      (saved) => () =>
        world.restore(saved)
    )(world.snapshot()),
};

describe.each(Object.keys(WAYS))("by a %s", (way) => {
  test("an object's fields, and the state, come back in place", () => {
    const { enemies, world } = game();
    const enemy = Object.assign(enemies.acquire(), {
      hp: -0,
      name: "a",
      odd: Number.NaN,
      far: Infinity,
      none: undefined,
    });
    Object.defineProperty(enemy, "__proto__", { value: 5, enumerable: true, writable: true, configurable: true });
    enemy.pos.x = 3;
    const { pos, sprite } = enemy;
    const [entries, checksum, goBack] = [Object.entries(enemy), world.checksum(), WAYS[way](world)];
    enemies.release(enemy);
    Object.assign(enemies.acquire(), { hp: 9, added: 1, sprite: null }).pos.x = 4;
    for (const key of ["odd", "__proto__"]) delete enemy[key];
    world.state.rng.a++;
    expect(world.checksum()).not.toBe(checksum);
    goBack();
    expect(new Map(Object.entries(enemy))).toEqual(new Map(entries));
    expect([enemy.pos === pos, pos.x, enemy.sprite === sprite, world.state.rng.a]).toEqual([true, 3, true, 1]);
    expect([world.checksum(), enemies.toArray()[0] === enemy]).toEqual([checksum, true]);
  });

  test("the bounds and the target come back", () => {
    const bullets = new BulletPool({ capacity: 2, bounds: { left: 0, top: 0, right: 9, bottom: 9 } });
    const [checksum, goBack] = [bullets.checksum(), WAYS[way](bullets)];
    for (const change of [() => bullets.setTarget(1, 2), () => bullets.setBounds()]) {
      change();
      expect(bullets.checksum()).not.toBe(checksum);
      goBack();
      expect(bullets.checksum()).toBe(checksum);
    }
    bullets.spawn(20, 0, 0, 0);
    expect(bullets.cull()).toBe(1);
  });

  test.each([
    ["stats.seen", () => ({ stats: { seen: new WeakSet() } })],
    ["sprite", () => ({ sprite: Object.assign(new Vec(), { events: { onLoad() {} } }) })],
    ["scene", (scene = new Vec()) => ({ scene: Object.assign(scene, { children: [{ scene }] }) })],
    ["#hp", () => new (new Function("return class { #hp = 1; hit() { this.#hp--; } }")())()],
  ])("%s makes saving throw", (field, create) => {
    const { enemies, world } = game({ create });
    enemies.acquire();
    expect(() => WAYS[way](world)).toThrow(new RegExp(`${field} .*save and load`));
  });

  test("save and load replace the rule, and a load that throws changes no pool", () => {
    let fails = 0;
    const load = (enemy, saved) => {
      if (fails-- > 0) throw new Error("boom");
      enemy.trail = saved;
    };
    const enemies = new ObjectPool({ id: "z", create: () => ({ trail: [1] }), save: (enemy) => enemy.trail, load });
    const others = new Pool({ id: "a", capacity: 2 });
    const world = new World([enemies, others]);
    const enemy = enemies.acquire();
    const goBack = WAYS[way](world);
    enemy.trail.push(2);
    others.acquire();
    const checksum = world.checksum();
    fails = 1;
    expect(goBack).toThrow("boom");
    expect(world.checksum()).toBe(checksum);
    goBack();
    expect([enemy.trail, others.size]).toEqual([[1], 0]);
  });

  test("instances, frozen objects, arrays and the order of keys go back, and count in the checksum", () => {
    class Timer {
      left = 3;
      running = false;
    }
    const state = {
      timer: new Timer(),
      players: Object.freeze([{ hp: 5 }]),
      scores: [0, 0],
      effects: { double: 1, fast: 1 },
    };
    const { world } = game({}, state);
    const [text, checksum, goBack] = [JSON.stringify(state), world.checksum(), WAYS[way](world)];
    for (const change of [
      () => Object.assign(state.timer, { running: true }),
      () => state.players[0].hp--,
      () => state.scores.push(1),
      () => delete state.effects.double && Object.assign(state.effects, { double: 1 }),
    ]) {
      change();
      expect(world.checksum()).not.toBe(checksum);
      goBack();
      expect([JSON.stringify(state), world.checksum()]).toEqual([text, checksum]);
    }
  });

  test("a field in references is not entered, and a getter is left alone", () => {
    const sprite = Object.assign(new Vec(), { draw() {} });
    const create = () => ({
      sprite,
      hp: 1,
      get isDead() {
        throw new Error("read");
      },
    });
    expect(() => [game({ create })].map(({ enemies, world }) => enemies.acquire() && WAYS[way](world))).toThrow(
      'references: ["sprite"]',
    );
    const { enemies, world } = game({ create, references: ["sprite"] });
    const enemy = enemies.acquire();
    const goBack = WAYS[way](world);
    Object.assign(enemy, { hp: 0, sprite: null });
    sprite.x = 9;
    goBack();
    expect([enemy.hp, enemy.sprite === sprite, sprite.x]).toEqual([1, true, 9]);
  });

  test("what save returns is data, and load gets a copy", () => {
    const loaded = [];
    const trail = [Infinity, new Set([1n]), new Vec(), { toJSON: () => "short" }];
    const { enemies, world } = game({ save: () => trail, load: (_, saved) => loaded.push(saved) });
    enemies.acquire();
    const goBack = WAYS[way](world);
    trail.pop();
    goBack();
    expect(loaded).toStrictEqual([[Infinity, new Set([1n]), { x: 0, y: 0 }, "short"]]);
  });

  test("an inner object that has been frozen since stops it all", () => {
    const { enemies, world } = game();
    const [first, second] = [enemies.acquire(), enemies.acquire()];
    const goBack = WAYS[way](world);
    first.hp = 7;
    Object.freeze(Object.assign(second.pos, { x: 1 }));
    enemies.acquire();
    const checksum = world.checksum();
    expect(goBack).toThrow("frozen");
    expect([world.checksum(), enemies.size]).toEqual([checksum, 3]);
  });

  test("no reset of an undone life touches the replay, and no hook runs", () => {
    let released = 0;
    const beams = new Pool({ id: "beams", capacity: 4, onRelease: () => released++ });
    const ships = new ObjectPool({ id: "ships", create: () => ({}), reset: (ship) => beams.release(ship.beam) });
    const goBack = WAYS[way](new World([beams, ships]));
    for (let play = 0; play < 3; play++) {
      goBack();
      const beam = beams.acquire();
      ships.acquire().beam = beam;
    }
    expect([beams.size, released]).toEqual([1, 0]);
  });

  test("it is refused inside init, a constructor and create", () => {
    let action;
    class Spark {
      constructor() {
        action?.();
      }
      spawn() {
        action?.();
      }
    }
    const pools = [
      new ClassPool(Spark, { id: 1, init: "spawn" }),
      new ClassPool(Spark, { id: 2 }),
      new ObjectPool({ id: 3, create: () => new Spark() }),
    ];
    pools[0].prewarm(1);
    action = WAYS[way](new World(pools));
    expect(pools.map((pool) => codeOf(() => pool.acquire()))).toEqual(["BUSY", "BUSY", "BUSY"]);
  });

  test("nesting beyond the limit is refused", () => {
    const { world } = game({}, { list: Array.from({ length: 100_000 }).reduce((next) => ({ next }), null) });
    expect(() => WAYS[way](world)).toThrow("500 deep");
  });

  test("a PooledBullet's own fields come back", () => {
    class Shot extends PooledBullet {
      name = "";
    }
    const pool = new BulletPool({ capacity: 1 });
    const shots = new ObjectPool({ pool, create: () => new Shot() });
    const shot = Object.assign(shots.acquire(), { name: "first", x: 3 });
    const goBack = WAYS[way](pool);
    shots.release(shot);
    shots.acquire().name = "second";
    goBack();
    expect([shots.at(0).name, shot.x]).toEqual(["first", 3]);
  });
});

test("a snapshot opens in a new world, which keeps its own references", () => {
  const [first, second] = [game(), game()];
  for (let i = 0; i < 100; i++) first.enemies.acquire().pos.x = i;
  second.world.restore(first.world.snapshot());
  const last = second.enemies.at(99);
  expect([last.pos instanceof Vec, last.pos.x, last.config === CONFIG]).toEqual([true, 99, true]);
  expect(second.world.checksum()).toBe(first.world.checksum());
  last.target = second.enemies.at(0);
  first.world.restore(second.world.snapshot());
  expect(first.enemies.at(99).target).toBe(first.enemies.at(0));
  last.target = Math.abs;
  expect(() => second.world.snapshot()).toThrow(/target .*handle/);
});

test.each([undefined, "spawn"])("a ClassPool with init: %s opens in a new world", (init) => {
  class Spark {
    pos = { x: 1, tag: "a" };
    isHot = true;
    colour = "gold";
    spawn() {}
    update() {
      if (this.isHot === true) this.pos.x++;
    }
  }
  const make = () => new ClassPool(Spark, { id: 1, init, methods: ["update"], columns: { x: "pos.x" } });
  const [first, second] = [make(), make()];
  first.acquire().colour = "red";
  second.pool.restore(first.pool.snapshot());
  expect(second.pool.checksum()).toBe(first.pool.checksum());
  second.run("update");
  expect(JSON.parse(JSON.stringify(second.toArray()))).toEqual([
    { pos: { x: 2, tag: "a" }, isHot: true, colour: "red" },
  ]);
  expect(second.at(0)).toBeInstanceOf(Spark);
});

test("a bad snapshot, or bad ids, are refused, and no pool changes", () => {
  const make = (...ids) => ids.map((id) => new Pool({ id, capacity: 4, fields: { hp: "f32" } }));
  const pools = make("a", "b");
  const world = new World(pools);
  const bytes = world.snapshot();
  for (const pool of pools) pool.acquire();
  const checksum = world.checksum();
  for (let at = 0; at < bytes.length; at++) {
    expect(codeOf(() => world.restore(bytes.with(at, bytes[at] ^ 1)))).toMatch(/^SNAPSHOT_/);
    expect(codeOf(() => world.restore(bytes.subarray(0, at)))).toBe("SNAPSHOT_DAMAGED");
  }
  expect(codeOf(() => world.restore(bytes.with(4, 99)))).toBe("SNAPSHOT_VERSION");
  expect(() => world.restore(pools[0].snapshot())).toThrow("single pool");
  expect(() => pools[0].restore(bytes)).toThrow("World");
  const other = new World(make("b", "c")).snapshot();
  expect(() => world.restore(other)).toThrow('lacks the pool "a"');
  expect(world.checksum()).toBe(checksum);
  world.restore(other, { adapt: true });
  expect(pools.map(({ size }) => size)).toEqual([0, 0]);
  for (const ids of [
    ["a", undefined],
    [1, "1"],
  ])
    expect(codeOf(() => new World(make(...ids)))).toBe("INVALID_ARGUMENT");
});

test("findDesync names the pool, the element and the field", () => {
  const [a, b] = [0, 1].map(() => {
    const { enemies } = game();
    const shots = new BulletPool({ id: "shots", capacity: 9 });
    for (let i = 0; i < 3; i++) for (const pool of [enemies, shots]) pool.acquire();
    return { enemies, shots, world: new World([shots, enemies], { state: { frame: 0 } }) };
  });
  const found = () => findDesync(a.world.snapshot(), b.world.snapshot());
  expect(found()).toBeUndefined();
  b.world.state.frame = 1;
  expect(found()).toEqual({ pool: undefined, index: undefined, field: "frame", values: [0, 1] });
  b.shots.seed = 4;
  expect(found()).toMatchObject({ pool: "shots", field: "(seed)" });
  b.shots.columns.vy[1] = 2;
  expect(found()).toEqual({ pool: "shots", index: 1, field: "vy", values: [0, 2] });
  b.enemies.at(2).pos.y = 7;
  expect(found()).toEqual({ pool: "enemies", index: 2, field: "pos.y", values: [0, 7] });
});

test("with adapt, a pool that the snapshot lacks is emptied, objects too, and no hook runs", () => {
  let released = 0;
  const sparks = new ClassPool(Vec, { id: "sparks", columns: { x: "x" }, onRelease: () => released++ });
  sparks.pool.defineKind({}, "named");
  sparks.acquire();
  new World([sparks]).restore(new World([]).snapshot(), { adapt: true });
  sparks.pool.validate();
  expect([sparks.toArray(), released, { ...sparks.acquire() }]).toEqual([[], 0, { x: 0, y: 0 }]);
});

test("a new instance needs its class, and comes back in it", () => {
  class Box extends Vec {}
  class Body {
    constructor(Shape) {
      this.shape = new Shape();
    }
  }
  const make = (classes) => new ClassPool(Body, { classes });
  const [first, fresh, lacking] = [make({ Vec, Box }), make({ Vec, Box }), make({ Vec })];
  for (const Shape of [Vec, Box]) first.acquire(Shape);
  fresh.pool.restore(first.pool.snapshot());
  expect(fresh.toArray().map(({ shape }) => shape.constructor)).toEqual([Vec, Box]);
  expect(() => lacking.pool.restore(first.pool.snapshot())).toThrow('Add "Box" to classes');
  lacking.acquire(Box);
  expect(() => lacking.pool.snapshot()).toThrow("classes: { Box }");
  first.at(0).draw = () => {};
  expect(() => first.pool.snapshot()).toThrow("use init");
});

test("a field that has become a boolean is refused", () => {
  const make = (body) => new ClassPool(new Function(`return class { ${body} }`)(), { methods: ["update"] });
  const [before, after] = [
    make("on = 5; update() { this.on++; }"),
    make("on = false; update() { this.on = !this.on; }"),
  ];
  before.acquire();
  expect([codeOf(() => after.pool.restore(before.pool.snapshot())), after.size]).toEqual(["SNAPSHOT_MISMATCH", 0]);
  after.pool.restore(before.pool.snapshot(), { adapt: true });
  expect(after.at(0).on).toBe(true);
});

test("a load that throws undoes another pool's growing", () => {
  const make = (capacity, load) => {
    const { enemies } = game({ save: () => 0, load });
    const shots = new BulletPool({ id: "a", capacity });
    return { enemies, shots, world: new World([enemies, shots]) };
  };
  const [large, small] = [make(5000, () => {}), make(2, () => JSON.parse("{"))];
  large.enemies.acquire();
  const { x } = small.shots.columns;
  small.shots.spawn(3, 0, 1, 0);
  expect(() => small.world.restore(large.world.snapshot(), { adapt: true })).toThrow(SyntaxError);
  small.shots.step(1);
  expect([small.shots.capacity, x[0], small.enemies.size]).toEqual([2, 4, 0]);
});

test("destroy waits while a checkpoint can bring the object back, and rollbacks pile nothing up", () => {
  const destroyed = [];
  let made = 0;
  const { enemies, world } = game({ create: () => ({ id: made++ }), destroy: ({ id }) => destroyed.push(id) });
  const first = enemies.acquire();
  const saved = world.checkpoint();
  for (let i = 0; i < 1000; i++) {
    enemies.discard(first);
    enemies.acquire();
    world.rewind(saved);
  }
  enemies.discard(first);
  expect([made, destroyed]).toEqual([2, []]);
  world.checkpoint(saved);
  expect(destroyed).toEqual([0]);
});

test("destroy runs once a checkpoint has been collected", () => {
  const source = `import { ObjectPool, World } from "wasm-bullet-pool";
    const log = [];
    const pool = new ObjectPool({ id: 1, create: () => ({}), destroy: () => log.push("destroyed") });
    const object = pool.acquire();
    (() => void new World([pool]).checkpoint())();
    pool.discard(object);
    log.push("discarded");
    for (let i = 0; i < 5; i++) await new Promise((resolve) => setTimeout(resolve, gc()));
    console.log(JSON.stringify([log, pool.size]));`;
  expect(runInNode(source, ["--expose-gc"])).toEqual([["discarded", "destroyed"], 0]);
});

test("a checkpoint and rewind of flat objects makes no garbage", () => {
  const source = `import { ObjectPool, World } from "wasm-bullet-pool";
    const pool = new ObjectPool({ id: 1, create: () => ({ hp: 1, name: "a" }) });
    const all = Array.from({ length: 100 }, () => pool.acquire());
    const world = new World([pool], { state: { frame: 0 } });
    const saved = world.checkpoint();
    const frame = () => (world.checkpoint(saved), all[5].hp++, world.rewind(saved));
    for (let i = 0; i < 20_000; i++) frame();
    gc();
    const before = process.memoryUsage().heapUsed;
    for (let i = 0; i < 10_000; i++) frame();
    console.log((process.memoryUsage().heapUsed - before) / 10_000);`;
  expect(runInNode(source, ["--expose-gc", "--no-concurrent-recompilation", "--min-semi-space-size=64"])).toBeLessThan(
    12,
  );
});

test("findDesync compares two pools' snapshots", () => {
  const [a, b] = [0, 1].map(() => new Pool({ id: 1, capacity: 2, fields: { hp: "u8" } }));
  for (const pool of [a, b]) pool.acquire();
  b.columns.hp[0] = 3;
  expect(findDesync(a.snapshot(), b.snapshot())).toEqual({ pool: undefined, index: 0, field: "hp", values: [0, 3] });
});

test("a forged graph is refused, or gives only plain data", () => {
  const { enemies, world } = game({}, { list: [new Map([[1, {}]]), new Uint16Array(2)] });
  enemies.acquire();
  const random = seededRandom(2);
  const bytes = world.snapshot();
  const length = new DataView(bytes.buffer).getUint32(12, true);
  const words = new TextDecoder().decode(bytes.subarray(20, 20 + length)).split(/("[^"]*"|\d+)/);
  const forgeries = [
    '"__proto__"',
    '"constructor"',
    '"Function"',
    '"Array"',
    '"pooled"',
    '"node"',
    "null",
    "1",
    "2",
    "[]",
    "{}",
    "99",
  ];
  for (let i = 0; i < 1500; i++) {
    const text = words
      .with(1 + 2 * Math.floor(random(0, words.length / 2 - 1)), forgeries[i % forgeries.length])
      .join("");
    const forged = Buffer.concat([bytes.subarray(0, 20), Buffer.from(text), bytes.subarray(20 + length)]);
    const mix = (hash, word, product = Math.imul(hash ^ word, 0x9e3779b1)) =>
      (((product << 15) | (product >>> 17)) + 0x7f4a7c15) | 0;
    const hash = [...Buffer.from(text)].reduce((sum, code) => mix(sum, code), mix(0, text.length));
    for (const [at, word] of [forged.length, text.length, hash].entries()) forged.writeInt32LE(word, 8 + 4 * at);
    codeOf(() => world.restore(forged));
    world.restore(world.snapshot());
  }
  expect([Object.keys(Object.prototype), Object.keys(Vec.prototype), Object.getPrototypeOf(world.state)]).toEqual([
    [],
    [],
    Object.prototype,
  ]);
});
