// Walls together with hits, and maps as editors export them.
import { expect, test } from "vitest";
import { BulletPool } from "wasm-bullet-pool";
import { codeOf, times, visited } from "../support/helpers.js";

const rowOf = (text, size = 10) => ({ tiles: Array.from(text, (c) => +(c === "#")), columns: text.length, size });

function fired(flight, radius = 0, options = {}) {
  const pool = new BulletPool({ capacity: 4, trackPrevious: true, ...options });
  const handle = pool.spawn(...flight, pool.defineKind({ radius }));
  pool.move(1);
  return { pool, handle, ...pool.columns };
}

function targetsAt(...flights) {
  const targets = new BulletPool({ capacity: 4, trackPrevious: true });
  for (const flight of flights) targets.spawn(...flight, targets.defineKind({ radius: 3 }));
  targets.move(1);
  return targets;
}

const hitsOn = (shots, targets) => visited((visit) => shots.collide(targets, (_, target) => visit(target)));

test.each([4, 70_000])("a shot that a wall releases still hits what lay before it (capacity %i)", (capacity) => {
  const { pool, handle, x } = fired([0, 5, 50, 0], 0, { capacity });
  expect(pool.collideTiles(rowOf("....#.."), "release")).toBe(1);
  expect([hitsOn(pool, targetsAt([20, 5, 0, 0], [48, 5, 0, 0])), pool.querySweptCircle(20, 5, 1)]).toEqual([[0], 1]);
  expect([x[0] < 40, pool.isActive(handle), pool.cull(), pool.isActive(handle)]).toEqual([true, true, 1, false]);
});

test.each([
  ["cull", (pool) => pool.cull()],
  ["move", (pool) => pool.move(1)],
  ["a pause", (pool) => pool.step(0)],
  ["step", (pool) => pool.step(1)],
  ["a move of its kind", (pool) => pool.move(1, 1)],
  ["a cull after a jump", (pool) => [pool.columns.prevX.fill(3), pool.cull()]],
  ["a cull after growing", (pool) => [pool.grow(99), pool.cull()]],
])("%s releases it, also after going back in time", (_, next) => {
  for (const [save, load] of [
    ["checkpoint", "rewind"],
    ["snapshot", "restore"],
  ]) {
    const reasons = [];
    const { pool } = fired([0, 5, 50, 0], 0, { onRelease: (_, reason) => reasons.push(reason) });
    const flying = pool.checksum();
    pool.collideTiles(rowOf("....#.."), "release");
    const saved = pool[save]();
    pool.cull();
    pool[load](saved);
    pool.move(1, 0);
    expect([pool.size, pool.checksum() === flying]).toEqual([1, false]);
    next(pool);
    expect([pool.size, reasons]).toEqual([0, ["released", "released"]]);
  }
});

test("the next bullet of its slot is not released in its place", () => {
  const { pool, handle } = fired([0, 5, 50, 0]);
  pool.collideTiles(rowOf("....#.."), "release");
  pool.release(handle);
  pool.acquire();
  expect([pool.cull(), pool.size]).toEqual([0, 1]);
});

test.each([
  ["release", [0]],
  ["stop", [0, 2]],
])("a wall does not slow down a shot that it must %s", (response, hits) => {
  const { pool, x } = fired([0, 8, 100, 0], 1);
  pool.collideTiles(rowOf("..#"), response);
  // The third comes to where the shot is, after it got there.
  expect([x[0], hitsOn(pool, targetsAt([14, 8, 0, 10], [14, -2, 0, 10], [19, -22, 0, 30]))]).toEqual([19, hits]);
});

test("of tiles met at once, the one nearest the centre is reported", () => {
  const map = { tiles: [1, 1, 0, 0, 0, 0], columns: 2, size: 16 };
  const tileAt = (x, y) =>
    visited((visit) => fired([x, y, 0, -20], 4).pool.collideTiles(map, "bounce", (_, t) => visit(t)));
  expect([tileAt(19.9, 30), tileAt(12.1, 30), tileAt(19.9, 19)]).toEqual([[1], [0], [1]]);
});

test.each([1, 2, 8])("both walls of a corner are reported, in %i steps", (steps) => {
  const pool = new BulletPool({ capacity: 1, trackPrevious: true });
  const { vx, vy } = pool.columns;
  pool.spawn(15, 14, 8, 8);
  for (let i = 0; i < steps; i++) {
    pool.move(1 / steps);
    pool.collideTiles({ tiles: [0, 0, 1, 0, 0, 1, 1, 1, 1], columns: 3, size: 10 }, "bounce", (_, __, normalX) => {
      (normalX ? vx : vy)[0] /= 2;
    });
  }
  expect([vx[0], vy[0]]).toEqual([-4, -4]);
});

test.each(["release", "stop"])("a shot does not %s on the wall that it leaves", (response) => {
  const map = { tiles: times(16, (i) => +(i % 4 === 0)), columns: 4, size: 10 };
  const after = (flight) => {
    const { pool, x } = fired(flight, 3);
    return [pool.collideTiles(map, response), x[0]];
  };
  expect([after([12, 5, 8, 0]), after([12, 5, 0.5, 25]), after([10, 5, 8, 0])]).toEqual([
    [0, 20],
    [0, 12.5],
    [0, 18],
  ]);
  expect([after([12, 5, -1, 0])[0], after([9, 5, 8, 0])[0]]).toEqual([1, 1]);
});

test.each([0.32, 0.1, 10.1, 32, Math.fround(0.1)])("a body slides along a corridor of its own width, %f", (size) => {
  for (const [row, width] of times(12, (i) => [1 + 7 * i, 1 + (i % 2)])) {
    const tiles = times(100 * 20, (i) => +!(i >= row * 20 && i < (row + width) * 20));
    const pool = new BulletPool({ capacity: 1, trackPrevious: true });
    pool.spawn(
      2 * size,
      (row + width / 2) * size,
      size / 4,
      0,
      pool.defineKind({ radius: (width * size) / 2, ay: size / 9 }),
    );
    for (let frame = 0; frame < 40; frame++) {
      pool.move(1);
      pool.collideTiles({ tiles, columns: 20, size }, "slide");
    }
    expect(pool.columns.x[0] / size).toBeCloseTo(12, 2);
    expect(pool.columns.y[0] / size).toBeCloseTo(row + width / 2, 3);
  }
});

test("one that is deep in a wall is put out along the shorter axis, unless it is released", () => {
  const map = { tiles: new Uint8Array(200 * 100).fill(1), columns: 200, size: 1 };
  const placeAfter = (response) => {
    const { pool, x, y } = fired([90, 70, 0, 0], 0.25);
    return [pool.collideTiles(map, response), x[0], y[0]];
  };
  expect([placeAfter("slide"), placeAfter("release")]).toEqual([
    [1, 90, 100.25],
    [1, 90, 70],
  ]);
});

test.each([
  ["a tile above 255", [0, 0, 512, 0], undefined, 2],
  ["flip bits", Uint32Array.of(0, 0x80000000, 0, 0xa0000001), undefined, 3],
  ["-1 for nothing", Int16Array.of(-1, -1, 7, 7), undefined, 2],
  ["floats", Float32Array.of(0, 3, 0, 0), undefined, 1],
  ["only some solid", Uint8Array.of(0, 2, 4, 3), [1, 3], 3],
  ["a flipped solid one", [2, 2, 0x40000003, 0], [3], 2],
  ["a solid 0", [-1, 5, 0, 0], [0], 2],
  ["a large solid one", [0, 5, 6, 1e6], [1e6], 3],
  ["none solid", [0, 5, 6, 7], [], undefined],
])("a map with %s", (_, tiles, solid, tile) => {
  const layer = { tiles, solid, columns: 4, size: 10, x: 0, y: 0, name: "walls", opacity: 1 };
  const { pool } = fired([1, 5, 50, 0]);
  expect(visited((visit) => pool.collideTiles(layer, "stop", (_, t) => visit(t)))[0]).toBe(tile);
});

test.each([
  [{ x: 100 }, /map\.x .* map\.left/],
  [{ offsety: 8 }, /map\.offsety .* map\.top/],
  [{ tiles: [0, 0.5] }, /map\.tiles\[1]/],
  [{ tiles: [0, "1"] }, /map\.tiles\[1]/],
  [{ tiles: [[0, 1]] }, /flat\(\)/],
  [{ tiles: "AAAA" }, /an array/],
  [{ solid: 1 }, /map\.solid/],
  [{ solid: [null] }, /map\.solid\[0]/],
])("a map with %j is refused", (change, message) => {
  const { pool } = fired([1, 5, 50, 0]);
  const collide = () => pool.collideTiles({ ...rowOf(".#"), ...change }, "stop");
  expect(collide).toThrow(message);
  expect([codeOf(collide), pool.columns.x[0]]).toEqual(["INVALID_ARGUMENT", 51]);
});
