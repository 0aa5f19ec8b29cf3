import { expect, test } from "vitest";
import { BulletPool, Program } from "wasm-bullet-pool";
import { BUILD_TOOLS, built } from "../support/build-tools.js";
import { seededRandom } from "../support/helpers.js";

const FUNCTIONS = `[
  (b, { dt, rate }, { release, clamp }) => {
    b.life -= dt;
    if (b.x > 80) return release();
    if (b.owner) b.x = b.owner.x + Math.cos(b.y * rate) * clamp(b.vx, 0, 90);
  },
  function (b, uniforms, tools) {
    const speed = Math.hypot(b.vx, b.vy) || 1;
    b.vx /= speed;
    b.vy = b.vy / speed + tools.random() * uniforms.dt;
    if (b.x < 0 && b.y < 0) tools.notify(b.index);
    else if (!(b.x > 50) || b.y === Infinity) b.flags |= 1 << 31;
  },
  (b, { path }) => {
    const { x, y } = b;
    let at = Math.floor(Math.abs(x)) % path.length;
    { const x = y ** 2; b.radius = x; }
    b.y = path[at++] + at;
  },
  (b, { dt }) => {
    const ease = (value, power = 2) => value ** power;
    function wrap(value) {
      if (value > 20) return value - 40;
      return value < -20 ? value + 40 : value;
    }
    let isFast = false;
    if (b.vx > 0) isFast = true;
    b.x = wrap(b.x + ease(dt)) + ease(b.vy, 3);
    b.flags += isFast ? 3 : 1;
    b.radius ||= 1 / 3;
  },
]`;

function play(code) {
  const pool = new BulletPool({ capacity: 200, id: 1, fields: { owner: "handle", flags: "u32" } });
  const random = seededRandom(4);
  for (let i = 0; i < 200; i++) pool.columns.owner[199 - i] = pool.spawn(...[100, 100, 3, 3].map((n) => random(-n, n)));
  const notified = [];
  const before = pool.checksum();
  new Program(pool, code, {
    uniforms: { dt: 0.5, rate: 0.03 },
    links: { owner: pool },
    tables: { path: Float32Array.of(4, 5, 6) },
    onNotify: (_, value) => notified.push(value),
  }).run();
  expect(pool.checksum()).not.toBe(before);
  return [pool.checksum(), notified];
}

test.each(Object.keys(BUILD_TOOLS).slice(1))("functions give the same bits after %s", (tool) => {
  expect(built(tool, FUNCTIONS).map(play)).toEqual(built("no tool", FUNCTIONS).map(play));
});
