import { expect, test } from "vitest";
import { BulletPool } from "wasm-bullet-pool";
import { codeOf, seededRandom, times } from "../support/helpers.js";

const mapOf = (rows, size = 10, more) => ({
  tiles: Uint8Array.from(rows.join(""), (c) => c === "#"),
  columns: rows[0].length,
  size,
  ...more,
});
const ROOM = ["########", "#......#", "#......#", "#......#", "########"];
const RESPONSES = ["stop", "slide", "bounce", "release"];

/** One bullet's move. Returns its position and velocity, and what the callback saw. */
function play(response, [x, y, vx, vy], { radius = 2, map = mapOf(ROOM), edge, ...options } = {}) {
  const pool = new BulletPool({ capacity: 1, trackPrevious: true, features: ["edge"], ...options });
  pool.spawn(x, y, vx, vy, pool.defineKind({ radius, edge }));
  pool.move(1);
  const seen = [];
  const met = pool.collideTiles(map, response, (...values) => seen.push(...values.slice(1), pool.size));
  expect(met).toBe(Math.sign(seen.length));
  return { pool, seen, state: ["x", "y", "vx", "vy"].map((name) => pool.columns[name][0]) };
}

test.each([
  ["stop", [68, 24.5, 0, 0], 1],
  ["slide", [68, 30, 0, 10], 1],
  ["bounce", [46, 30, -40, 10], 1],
  ["release", [68, 24.5, 40, 10], 0],
])("a bullet that must %s", (response, state, size) => {
  const played = play(response, [50, 20, 40, 10]);
  played.pool.cull();
  expect([played.state, played.seen, played.pool.size]).toEqual([state, [23, -1, 0, 1], size]);
});

test("in a corner it responds on both axes, and each wall is reported", () => {
  expect(play("slide", [60, 30, 20, 10])).toMatchObject({ state: [68, 38, 0, 0], seen: [31, -1, 0, 1, 38, 0, -1, 1] });
  expect(play("bounce", [60, 30, 20, 10]).state).toEqual([56, 36, -20, -10]);
});

test("touching a wall is not meeting it, and all outside the map is empty", () => {
  expect(play("stop", [12, 38, 56, 0])).toMatchObject({ state: [68, 38, 56, 0], seen: [] });
  expect(play("stop", [-5, -99, 0, 500]).seen).toEqual([]);
  expect(play("stop", [-3e9, 25, 9e9, 0]).state).toEqual([-2, 25, 0, 0]);
  expect(play("stop", [5, 5, 99, 0], { map: mapOf(ROOM, 10, { left: -20, top: -20 }) }).state[0]).toBe(48);
});

test.each([
  [
    [40, 9],
    [40, 12],
    [0, 1],
  ],
  [
    [11.5, 11],
    [12, 12],
    [0, 1],
  ],
  [
    [77, 25],
    [82, 25],
    [1, 0],
  ],
])("one that begins inside at %j is put out the shortest way", (from, to, normal) => {
  const { state, seen } = play("slide", [...from, 0, 0]);
  expect([state.slice(0, 2), seen.slice(1, 3)]).toEqual([to, normal]);
});

test("swept queries follow a move that a wall bent, and a wall before the bounds undoes a bounce or a wrap", () => {
  const { pool } = play("bounce", [50, 20, 36, 0]);
  expect([pool.querySweptCircle(66, 20, 1), pool.querySweptCircle(75, 20, 1)]).toEqual([1, 0]);
  const bounds = { left: 0, top: 0, right: 80, bottom: 50 };
  for (const edge of ["bounce", "wrap"]) {
    const played = play("release", [50, 20, 60, 0], { bounds, edge });
    expect([played.state, played.pool.columns.prevX[0]]).toEqual([[68, 20, 60, 0], 50]);
  }
  const map = mapOf(["........", "........", "..#....."]);
  for (const [edge, x] of [
    ["bounce", 32],
    ["wrap", 18],
  ])
    expect(play("stop", [70, 25, 70, 0], { bounds, edge, map }).state[0]).toBe(x);
});

test.each(RESPONSES.slice(0, 3))("nothing that must %s leaves a closed room, or ends in a wall", (response) => {
  const random = seededRandom(1);
  const pick = (items) => items[Math.floor(random(0, items.length))];
  for (const [size, left, capacity] of [
    [16, 0, 300],
    [0.1, -0.35, 300],
    [7.3, 1e4, 300],
    [16, -64, 70_000],
  ]) {
    // The large map has no room beside the large pool.
    const side = capacity > 300 ? 500 : 12;
    const isWall = (column, row) => [column, row].some((n) => n === 0 || n >= 11) || (column * 7 + row * 3) % 11 === 0;
    const tiles = Uint8Array.from({ length: side * side }, (_, i) => isWall(i % side, Math.floor(i / side)));
    const map = { tiles, columns: side, size, left, top: left };
    const pool = new BulletPool({ capacity, trackPrevious: true });
    const { x, y, vx, vy, radius } = pool.columns;
    for (let i = 0; i < 300; i++) {
      pool.spawn(left + 5.5 * size, left + 5.5 * size, 0, 0);
      radius[i] = size * pick([0, 1e-9, 0.25, 0.49, random(0, 0.49)]);
    }
    const overlaps = (centre, half, cell) =>
      centre + half > left + size * cell && centre - half < left + size * (cell + 1);
    let met = 0;
    for (let frame = 0; frame < 150; frame++) {
      for (let i = 0; i < 300; i++) {
        const speed = size * pick([0.01, 0.5, 1, 3, 40, 1e9, 1e30]);
        if (random() < 0.5) [vx[i], vy[i]] = times(2, () => speed * pick([0, 1, -1, random(-1, 1)]));
      }
      pool.move(1);
      met += pool.collideTiles(map, response);
      const isAstray = (i) =>
        [x[i], y[i]].some((value) => !(value >= left + size && value <= left + 11 * size)) ||
        times(144, (n) => n).some(
          (n) =>
            isWall(n % 12, (n / 12) | 0) &&
            overlaps(x[i], radius[i], n % 12) &&
            overlaps(y[i], radius[i], (n / 12) | 0),
        );
      if (frame % 10 === 9) expect(times(300, (i) => i).filter(isAstray)).toEqual([]);
    }
    expect(met).toBeGreaterThan(10_000);
  }
});

test("a bullet stops where a fine walk along its move first meets a wall", () => {
  const random = seededRandom(2);
  const map = { tiles: Uint8Array.from({ length: 400 }, () => random() < 0.08), columns: 20, size: 10 };
  const isInWall = (x, y, r) =>
    map.tiles.some(
      (wall, i) => wall && Math.abs(x - (i % 20) * 10 - 5) < 5 + r && Math.abs(y - Math.floor(i / 20) * 10 - 5) < 5 + r,
    );
  for (let round = 0; round < 150; round++) {
    const [x, y, vx, vy, radius] = [
      random(0, 200),
      random(0, 200),
      random(-60, 60),
      random(-60, 60),
      random(0, 14),
    ].map(Math.fround);
    if (isInWall(x, y, radius)) continue;
    const { state, seen } = play("stop", [x, y, vx, vy], { map, radius });
    const time = (state[0] - x) / vx;
    expect(times(100, (i) => (time * i) / 100).some((t) => isInWall(x + vx * t, y + vy * t, radius))).toBe(false);
    expect(state[1]).toBeCloseTo(y + vy * time, 1);
    if (seen.length) expect([map.tiles[seen[0]], isInWall(state[0], state[1], radius + 1e-3)]).toEqual([1, true]);
    else expect(time).toBeCloseTo(1, 3);
  }
});

test.each([0, 0.3, 4, 5])("sliding along a flat wall never snags on a seam (radius %f)", (radius) => {
  for (const [size, speed] of [
    [10, 2.5],
    [10, 10],
    [7.3, 0.73],
    [10, 33],
  ]) {
    const map = mapOf([".".repeat(400), "#".repeat(400)], size);
    const pool = new BulletPool({ capacity: 2, trackPrevious: true });
    const kind = pool.defineKind({ radius, ay: speed });
    for (const direction of [1, -1]) pool.spawn(200 * size, size - radius - 0.1, direction * speed, 0, kind);
    for (let frame = 0; frame < 50; frame++) {
      pool.move(1);
      expect(pool.collideTiles(map, "slide", (_index, _tile, ...normal) => expect(normal).toEqual([0, -1]))).toBe(2);
    }
    expect(pool.columns.x[0] - pool.columns.x[1]).toBeCloseTo(100 * speed, 1);
  }
});

test("bad maps and responses are refused, and a bullet that is nowhere meets nothing", () => {
  const pool = new BulletPool({ capacity: 1, trackPrevious: true });
  const map = mapOf(ROOM);
  for (const change of [
    { columns: 7 },
    { columns: 0 },
    { size: 0 },
    { size: Number.NaN },
    { tiles: new DataView(new ArrayBuffer(8)) },
    { left: Infinity },
  ]) {
    expect(codeOf(() => pool.collideTiles({ ...map, ...change }, "stop"))).toBe("INVALID_ARGUMENT");
  }
  expect(codeOf(() => pool.collideTiles(map, "stick"))).toBe("INVALID_ARGUMENT");
  expect(codeOf(() => new BulletPool({ capacity: 1 }).collideTiles(map, "stop"))).toBe("FEATURE_OFF");
  pool.spawn(5, 5, 0, 0);
  pool.columns.x[0] = Number.NaN;
  expect(pool.collideTiles(map, "release")).toBe(0);
});
