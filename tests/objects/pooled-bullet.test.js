import { expect, test, vi } from "vitest";
import { BulletPool, ObjectPool, PooledBullet, withColumns } from "wasm-bullet-pool";
import { acquireAll, codeOf, visited } from "../support/helpers.js";

class Shot extends PooledBullet {
  damage = 5;

  constructor() {
    super();
    this.radius = 3;
    this.life = this.radius - 1;
  }
}

const NAMES = ["x", "y", "vx", "vy", "ax", "ay", "life", "radius", "kind"];

function shotsOf(options, capacity = 4) {
  const bullets = new BulletPool({ capacity, fields: { extra: "f32", wide: "f64" } });
  return { bullets, shots: new ObjectPool({ create: () => new Shot(), pool: bullets, ...options }) };
}

test("each accessor is its column, also after grow", () => {
  const { bullets, shots } = shotsOf();
  const [, shot] = acquireAll(shots, 2);
  for (const capacity of [4, 100_000]) {
    bullets.grow(capacity);
    for (const [i, name] of NAMES.entries()) {
      shot[name] = i + 1;
      expect(bullets.columns[name][1]++).toBe(i + 1);
      expect(shot[name]).toBe(i + 2);
    }
  }
});

test("step moves and culls the objects, and a culled one is reset and comes back", () => {
  const reset = vi.fn();
  const { bullets, shots } = shotsOf({ reset });
  const shot = shots.acquire();
  shot.vx = 10;
  bullets.step(1);
  expect([shot.x, shots.size]).toEqual([10, 1]);
  bullets.step(1);
  expect([shots.size, reset.mock.calls.length, shots.acquire() === shot]).toEqual([0, 1, true]);
});

test("every acquire has what the constructor assigned, and nothing from the last flight", () => {
  const { shots } = shotsOf();
  for (let flight = 0; flight < 3; flight++) {
    const shot = shots.acquire();
    expect([NAMES.map((name) => shot[name]), { ...shot }]).toEqual([[0, 0, 0, 0, 0, 0, 2, 3, 0], { damage: 5 }]);
    for (const name of [...NAMES, "damage", "target"]) shot[name] = 9;
    expect(shots.at(0).damage).toBe(9);
    shots.release(shot);
  }
});

test("a reset is in charge of the object's own fields", () => {
  const { shots } = shotsOf({ reset: (shot) => shot.damage++ });
  shots.release(shots.acquire());
  expect(shots.acquire().damage).toBe(6);
});

test("queries reach the objects, also of bullets that a pattern spawned", () => {
  const { bullets, shots } = shotsOf();
  const shot = shots.acquire();
  bullets.spawnRing({ x: 1, y: 0, count: 5, speed: 7 });
  const hit = visited((visit) => bullets.queryCircle(0, 0, 1, visit)).map((index) => shots.at(index));
  expect([hit[0] === shot, hit[1] instanceof Shot, hit[1].vx, shots.acquire()]).toEqual([true, true, 7, undefined]);
});

test("a frozen one still flies", () => {
  const { bullets, shots } = shotsOf({ create: () => Object.freeze(new Shot()) });
  const shot = shots.acquire();
  shot.vy = 4;
  bullets.step(1);
  expect([shot.y, shots.release(shot), shots.acquire().y]).toEqual([4, true, 0]);
});

test("a field that hides an accessor is reported at the first acquire, with the remedy", () => {
  class Hiding extends PooledBullet {
    vx = 0;
  }
  const { bullets, shots } = shotsOf({ create: () => new Hiding() });
  expect(codeOf(() => shots.acquire())).toBe("INVALID_OBJECT");
  expect(() => shots.acquire()).toThrow("this.vx");
  expect(bullets.stats().free).toBe(4);
});

test("one without a BulletPool is reported", () => {
  expect(codeOf(() => new ObjectPool({ create: () => new Shot() }).acquire())).toBe("INVALID_OBJECT");
});

test("objects follow a pool that moves to make room for a packer, even inside a loop", () => {
  const { bullets, shots } = shotsOf({}, 100_000);
  const all = acquireAll(shots, 3);
  let packer;
  shots.forEach((shot) => {
    packer ??= bullets.createPacker(["x"]);
    shot.x = all.indexOf(shot) + 1;
  });
  expect([...packer.data.subarray(0, packer.pack())]).toEqual([1, 2, 3]);
  expect(packer.data.buffer).toBe(bullets.columns.x.buffer);
});

test("a kind that the constructor assigns is there at every acquire", () => {
  const { bullets, shots } = shotsOf({ create: () => Object.assign(new Shot(), { kind: rice }) });
  const rice = bullets.defineKind({});
  shots.release(Object.assign(shots.acquire(), { kind: 0 }));
  expect([shots.acquire().kind, bullets.queryCircle(0, 0, 1, undefined, rice)]).toEqual([rice, 1]);
});

test.each([undefined, (shot) => Object.assign(shot, { damage: 5, x: 0 })])(
  "a rollback leaves no object dirty (reset: %#)",
  (reset) => {
    const { bullets, shots } = shotsOf({ reset });
    const kept = Object.assign(shots.acquire(), { damage: 6 });
    const reused = Object.assign(shots.acquire(), { x: 40 });
    const saved = bullets.snapshot();
    for (const spawn of [() => shots.acquire(), () => shots.get(bullets.spawn(1, 1, 0, 0))]) {
      shots.release(reused);
      for (let i = 0; i < 2; i++) spawn().damage += 10;
      bullets.restore(saved);
      expect([shots.at(0) === kept, kept.damage, shots.at(1).damage, reused.x, spawn().damage]).toEqual([
        true,
        6,
        5,
        40,
        5,
      ]);
      bullets.restore(saved);
    }
  },
);

test.each([
  ["a Set", () => new Set()],
  ["an array", () => []],
  ["a plain object", () => ({ hits: 0 })],
  [
    "a vector",
    () =>
      new (class Vector {
        x = 0;
      })(),
  ],
])("%s of an object's own needs a reset, and one that all share does not", (_, make) => {
  const destroy = vi.fn();
  const own = () => Object.assign(new Shot(), { struck: make() });
  const { shots } = shotsOf({ create: own, destroy });
  expect(() => shots.acquire()).toThrow(/struck .* reset/);
  shots.dispose();
  expect(destroy).toHaveBeenCalledTimes(2);
  expect(shotsOf({ create: own, reset() {} }).shots.acquire()).toBeDefined();
  const struck = make();
  const create = vi.fn(() => Object.assign(new Shot(), { struck }));
  expect([acquireAll(shotsOf({ create }).shots, 4).length, create.mock.calls.length]).toEqual([4, 4]);
});

test("so does a private field, and a private method does not", () => {
  class Counting extends Shot {
    #hits = 0;
    hit = () => this.#hits++;
  }
  class Tidy extends Shot {
    colour = "#ff0000";
    hit = () => this.#flash();
    #flash() {}
  }
  expect(() => shotsOf({ create: () => new (class extends Counting {})() }).shots.acquire()).toThrow(/#hits .* reset/);
  expect(shotsOf({ create: () => new Tidy() }).shots.acquire().life).toBe(2);
});

test("a symbol's field goes back too", () => {
  const HITS = Symbol("hits");
  const { shots } = shotsOf({ create: () => Object.assign(new Shot(), { [HITS]: 0 }) });
  shots.release(Object.assign(shots.acquire(), { [HITS]: 3 }));
  expect(shots.acquire()[HITS]).toBe(0);
});

test("what reset assigns to the columns is there at the next acquire, even if it changed nothing", () => {
  const { shots } = shotsOf({ reset: (shot) => shot.damage++ < 7 && Object.assign(shot, { life: 60, vy: shot.x }) });
  const lives = [1, 2, 3, 4].map((x) => {
    const shot = shots.acquire();
    const values = [shot.life, shot.radius, shot.vy];
    shots.release(Object.assign(shot, { x }));
    return values;
  });
  // biome-ignore format: a row for each life
  expect(lives).toEqual([[2, 3, 0], [60, 3, 1], [60, 3, 2], [2, 3, 0]]);
});

test("a field with the name of a column is refused, as is a value that no column can hold", () => {
  expect(() => shotsOf({ create: () => Object.assign(new Shot(), { extra: 5 }) }).shots.acquire()).toThrow(
    'withColumns("extra")',
  );
  const shot = shotsOf({ create: () => new (withColumns("extra"))() }).shots.acquire();
  const assignments = [{ kind: "rice" }, { kind: 1.5 }, { x: undefined }, { extra: "5" }];
  expect(assignments.map((values) => codeOf(() => Object.assign(shot, values)))).toEqual([
    ...["UNKNOWN_KIND", "UNKNOWN_KIND", "INVALID_ARGUMENT", "INVALID_ARGUMENT"],
  ]);
});

test("a field of your own with a standard column's name keeps what the constructor assigns", () => {
  const pool = new BulletPool({ capacity: 1, fields: { maxSpeed: "f32" } });
  const create = () => Object.assign(new (withColumns("maxSpeed"))(), { maxSpeed: Infinity });
  expect(new ObjectPool({ create, pool }).acquire().maxSpeed).toBe(Infinity);
});
