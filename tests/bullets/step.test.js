import { expect, test } from "vitest";
import { BulletPool } from "wasm-bullet-pool";
import { activeIndices, COUNTS, copyColumns, FIELD, scatteredBullets } from "../support/bullets.js";
import { codeOf } from "../support/helpers.js";

const { fround } = Math;

function stepModel({ x, y, vx, vy, ax, ay, life }, active, dt, margin) {
  return active.filter((i) => {
    vx[i] += fround(ax[i] * dt);
    vy[i] += fround(ay[i] * dt);
    x[i] += fround(vx[i] * dt);
    y[i] += fround(vy[i] * dt);
    life[i] -= dt;
    return life[i] > 0 && [x[i], y[i]].every((p) => p >= -margin && p <= 100 + margin);
  });
}

test.each(COUNTS)("%i bullets match a Math.fround model bit for bit, and holes are left alone", (count) => {
  for (const holes of [0, 0.1, 0.5, 0.97]) {
    const { bullets } = scatteredBullets(count, holes, { bounds: FIELD, margin: 3 });
    const model = copyColumns(bullets);
    let active = activeIndices(bullets);
    for (let frame = 0; frame < 12; frame++) {
      const survivors = stepModel(model, active, fround(0.07), 3);
      if (frame % 2) bullets.move(0.07);
      expect(frame % 2 ? bullets.cull() : bullets.step(0.07)).toBe(active.length - survivors.length);
      active = survivors;
      expect(activeIndices(bullets)).toEqual(active);
    }
    expect(copyColumns(bullets)).toEqual(model);
    bullets.validate();
  }
});

test("a pause changes only the previous positions, and culls no bullet that is due", () => {
  const { bullets } = scatteredBullets(40, 0, {
    bounds: FIELD,
    trackPrevious: true,
    features: ["turn", "drag", "accel"],
  });
  bullets.columns.turn.fill(2);
  bullets.move(0.5);
  const { x, y, prevX, prevY } = bullets.columns;
  const moving = bullets.checkpoint();
  bullets.forEach((i) => {
    [prevX[i], prevY[i]] = [x[i], y[i]];
  });
  const before = bullets.checksum();
  bullets.rewind(moving);
  for (let i = 0; i < 1000; i++) expect(bullets.step(0)).toBe(0);
  bullets.move(0);
  expect(bullets.checksum()).toBe(before);
  expect(bullets.cull()).toBeGreaterThan(0);
});

test.each([-1, Number.NaN, Infinity, 1e39, "1", undefined])("%s is refused as a dt or a coordinate", (value) => {
  const bullets = new BulletPool({ capacity: 1 });
  expect([codeOf(() => bullets.step(value)), codeOf(() => bullets.move(value))]).toEqual([
    "INVALID_ARGUMENT",
    "INVALID_ARGUMENT",
  ]);
  if (value === -1) return;
  for (let i = 0; i < 4; i++)
    expect(codeOf(() => bullets.spawn(...[0, 0, 0, 0].with(i, value)))).toBe("INVALID_ARGUMENT");
});

test.each([
  {},
  { bounds: FIELD, margin: 1000 },
  { features: ["turn", "drag", "speedLimit"] },
  { features: ["accel", "speedLimit"] },
  { bounds: FIELD, features: ["edge"] },
])("NaN or Infinity culls that bullet and no other (%j)", (options) => {
  for (const column of ["x", "y", "vx", "vy"]) {
    for (const value of [Number.NaN, Infinity, -Infinity]) {
      const reasons = [];
      const { bullets } = scatteredBullets(20, 0, { ...options, onRelease: (...values) => reasons.push(values) });
      bullets.columns.life.fill(9);
      bullets.columns.maxSpeed?.fill(50);
      bullets.columns.edge?.fill(2);
      bullets.columns[column][6] = value;
      bullets.step(0.01);
      expect(reasons).toEqual([[6, "notFinite"]]);
    }
  }
});

test("the margin lets a bullet enter, and its edge is inside", () => {
  const reasons = [];
  const bullets = new BulletPool({
    capacity: 3,
    bounds: FIELD,
    margin: 10,
    onRelease: (...values) => reasons.push(values),
  });
  bullets.spawn(-11, 50, 1, 0);
  bullets.spawn(109, 50, 1, 0);
  expect([bullets.step(1), bullets.step(1), reasons]).toEqual([0, 1, [[1, "outOfBounds"]]]);
});

test("bounds follow a camera, and survive grow", () => {
  const bullets = new BulletPool({ capacity: 2, bounds: FIELD, margin: 5 });
  bullets.spawn(10, 50, 0, 0);
  bullets.spawn(96, 50, 0, 0);
  bullets.setBounds({ ...FIELD, left: 100, right: 200 });
  bullets.grow(100_000);
  expect([bullets.cull(), activeIndices(bullets)]).toEqual([1, [1]]);
  bullets.setBounds(undefined);
  bullets.spawn(-1e30, 0, 0, 0);
  expect(bullets.cull()).toBe(0);
  expect(codeOf(() => bullets.setBounds({ ...FIELD, left: 101 }))).toBe("INVALID_ARGUMENT");
});

test("a life of 1 lasts 61 steps of 1/60, and a life of 60 lasts 60 steps of 1", () => {
  const stepsOf = (life, dt) => {
    const bullets = new BulletPool({ capacity: 1 });
    bullets.spawn(0, 0, 0, 0, bullets.defineKind({ life }));
    let steps = 1;
    while (bullets.step(dt) === 0) steps++;
    return steps;
  };
  expect([stepsOf(1, 1 / 60), stepsOf(60, 1)]).toEqual([61, 60]);
});

test("move with a list moves its members alone, retained ones too", () => {
  const { bullets } = scatteredBullets(200, 0);
  const list = bullets.createList({ counted: true });
  const members = [199, 3, 64, 65];
  for (const index of members) list.push(bullets.handleAt(index));
  bullets.releaseAt(64);
  const model = copyColumns(bullets);
  stepModel(model, members, 0.25, 0);
  bullets.move(0.25, list);
  expect(copyColumns(bullets)).toEqual(model);
  expect(codeOf(() => new BulletPool({ capacity: 1 }).move(1, list))).toBe("INVALID_ARGUMENT");
});
