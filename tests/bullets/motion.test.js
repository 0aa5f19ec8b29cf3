import { expect, test } from "vitest";
import { BulletPool, Edge } from "wasm-bullet-pool";
import { activeIndices, copyColumns, FIELD, scatteredBullets } from "../support/bullets.js";
import { times } from "../support/helpers.js";

const velocityAt = ({ vx, vy }, i) => ({ speed: Math.hypot(vx[i], vy[i]), angle: Math.atan2(vy[i], vx[i]) });

function expectVelocity({ vx, vy }, i, speed, angle) {
  expect(Math.hypot(vx[i] - speed * Math.cos(angle), vy[i] - speed * Math.sin(angle))).toBeLessThan(
    1e-4 + speed * 2e-5,
  );
}

const ALL = ["turn", "drag", "accel", "speedLimit"];

test.each(times(15, (bits) => [ALL.filter((_, i) => (bits + 1) & (1 << i))]))(
  "%j follows a model in polar form",
  (features) => {
    for (const holes of [0, 0.3]) {
      const { bullets, random } = scatteredBullets(150, holes, { features });
      const { columns } = bullets;
      const ranges = { turn: [-3, 3], drag: [0, 3], accel: [-2000, 500], minSpeed: [0, 50], maxSpeed: [60, 120] };
      for (const [name, range] of Object.entries(ranges)) columns[name]?.set(times(150, () => random(...range)));
      columns.turn?.set([500, -77, 0, 4.1]);
      const before = copyColumns(bullets);
      const dt = 1 / 32;
      const active = activeIndices(bullets);
      bullets.move(dt);
      for (let i = 0; i < 150; i++) {
        if (!active.includes(i)) {
          for (const name in columns) expect(columns[name][i]).toBe(before[name][i]);
          continue;
        }
        const value = (name, otherwise = 0) => before[name]?.[i] ?? otherwise;
        const [vx, vy] = [value("vx") + value("ax") * dt, value("vy") + value("ay") * dt];
        const free = Math.max(0, Math.hypot(vx, vy) * (1 - value("drag") * dt) + value("accel") * dt);
        const speed = Math.min(Math.max(free, value("minSpeed")), value("maxSpeed", Infinity));
        expectVelocity(columns, i, speed, Math.atan2(vy, vx) + value("turn") * dt);
        expect(columns.x[i]).toBeCloseTo(value("x") + columns.vx[i] * dt, 4);
        expect(columns.life[i]).toBe(Math.fround(value("life") - dt));
      }
    }
  },
);

test("features at their defaults change no result", () => {
  const [plain, featured] = [[], ALL].map((features) => scatteredBullets(100, 0.2, { features }).bullets);
  for (let i = 0; i < 50; i++) for (const bullets of [plain, featured]) bullets.move(1 / 60);
  expect(copyColumns(featured)).toMatchObject(copyColumns(plain));
});

test("a pool without features has none of their columns", () => {
  const bullets = new BulletPool({ capacity: 100_000 });
  expect(Object.keys(bullets.columns)).toEqual(["x", "y", "vx", "vy", "ax", "ay", "life", "radius", "kind"]);
  expect(bullets.columns.x.buffer.byteLength / 100_000).toBeLessThanOrEqual(88);
});

test("drag ends at zero, never in denormals", () => {
  const { bullets } = scatteredBullets(10_000, 0, { features: ["drag"] });
  const { ax, ay, drag, vx, vy } = bullets.columns;
  ax.fill(0);
  ay.fill(0);
  drag.fill(10);
  const isTiny = (v) => v !== 0 && v * v < 2 ** -126;
  for (let frame = 0; frame < 600; frame++) {
    bullets.move(1 / 60);
    expect(vx.some(isTiny) || vy.some(isTiny)).toBe(false);
  }
  expect(vx.every((v) => v === 0)).toBe(true);
});

test("a bullet that has stopped, or never moved, accelerates along its heading", () => {
  const bullets = new BulletPool({ capacity: 5, features: ["accel"] });
  bullets.spawnRing({ x: 0, y: 0, count: 4, speed: 0, angle: 0.5 });
  bullets.spawn(0, 0, 0, -3, bullets.defineKind({ accel: -2 }));
  for (let i = 0; i < 5; i++) bullets.step(1);
  expect(velocityAt(bullets.columns, 4).speed).toBe(0);
  bullets.columns.accel.fill(7);
  bullets.step(1);
  for (let i = 0; i < 4; i++) expectVelocity(bullets.columns, i, 7, 0.5 + (i * Math.PI) / 2);
  expectVelocity(bullets.columns, 4, 7, -Math.PI / 2);
});

test("bullets bounce, wrap or ignore the bounds as a model says", () => {
  const { bullets } = scatteredBullets(200, 0.1, { bounds: FIELD, margin: 5, features: ["edge"], trackPrevious: true });
  const { columns } = bullets;
  columns.edge.set(times(200, (i) => i % 4));
  columns.life.fill(99);
  columns.ax.fill(0);
  columns.ay.fill(0);
  const before = copyColumns(bullets);
  const active = activeIndices(bullets);
  bullets.step(0.5);
  const survivors = active.filter((i) =>
    [
      ["x", "vx", "prevX"],
      ["y", "vy", "prevY"],
    ].every(([p, v, prev]) => {
      const free = before[p][i] + before[v][i] / 2;
      const bounced = i % 4 === Edge.bounce && (free < 0 || free > 100);
      const jump = i % 4 === Edge.wrap ? 110 * Math.floor((free + 5) / 110) : 0;
      expect(columns[p][i]).toBeCloseTo(bounced ? (free < 0 ? -free : 200 - free) : free - jump, 3);
      expect(columns[prev][i]).toBeCloseTo(before[p][i] - jump, 3);
      expect(columns[v][i]).toBe(bounced ? -before[v][i] : before[v][i]);
      return i % 4 !== Edge.cull || (free >= -5 && free <= 105);
    }),
  );
  expect(activeIndices(bullets)).toEqual(survivors);
  expect(survivors.length).toBeLessThan(active.length);
});

test.each([0, 0.05, 1, Math.PI, Infinity])(
  "steering by %f turns the short way, and no further than the target",
  (rate) => {
    const { bullets } = scatteredBullets(100, 0.2);
    const before = copyColumns(bullets);
    const active = activeIndices(bullets);
    bullets.steerToward(30, 60, rate);
    for (let i = 0; i < 100; i++) {
      const { speed, angle } = velocityAt(before, i);
      const wanted = Math.atan2(60 - before.y[i], 30 - before.x[i]) - angle;
      const turn = Math.max(-rate, Math.min(rate, Math.atan2(Math.sin(wanted), Math.cos(wanted))));
      expectVelocity(bullets.columns, i, speed, angle + (active.includes(i) ? turn : 0));
    }
  },
);

test("steering makes no NaN on the target, facing away from it, or at rest", () => {
  const bullets = new BulletPool({ capacity: 3 });
  bullets.spawn(0, 0, 3, 4);
  bullets.spawn(10, 0, 5, 0);
  bullets.spawn(10, 10, 0, 0);
  bullets.steerToward(0, 0, 0.1);
  expectVelocity(bullets.columns, 0, 5, Math.atan2(4, 3));
  expectVelocity(bullets.columns, 1, 5, 0.1);
  expectVelocity(bullets.columns, 2, 0, 0);
});

test("steering a bullet at rest turns the heading that it starts along", () => {
  const bullets = new BulletPool({ capacity: 2, features: ["accel"] });
  const kind = bullets.defineKind({ accel: 2 });
  bullets.spawn(0, 0, 0, 0, kind);
  bullets.spawn(0, 9, 0, 0, kind);
  bullets.steerToward(0, 9, 0.5);
  bullets.step(1);
  expectVelocity(bullets.columns, 0, 2, 0.5);
  expectVelocity(bullets.columns, 1, 2, 0);
});
