// What goes back in time with a pool, beyond its columns.
import { describe, expect, test } from "vitest";
import { BulletPool, ClassPool, findDesync, ObjectPool, Pool, PooledBullet, World } from "wasm-bullet-pool";
import { codeOf } from "../support/helpers.js";

class Vec {
  x = 0;
  y = 0;
}
const CONFIG = { speed: 1 };
const createEnemy = () => ({ hp: 1, name: "", pos: new Vec(), config: CONFIG, sprite: new Date(), target: null });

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
    ["trail", () => ({ trail: [] })],
    ["stats.seen", () => ({ stats: { seen: new Set() } })],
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
