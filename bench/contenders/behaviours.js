// One behaviour alone, as a program and as the same loop in JavaScript.
import { BulletPool, Program } from "wasm-bullet-pool";
import { seededRandom } from "../random.js";
import { fastSin } from "./fast-math.js";

const PATH = Float32Array.from({ length: 100 }, (_, i) => Math.sin(i) * 500);

const SOURCES = {
  wobble(b) {
    b.age += 1;
    const sway = Math.sin(b.age * 0.15 + b.phase) * 0.9;
    b.x -= b.vy * sway;
    b.y += b.vx * sway;
  },
  magnet(b, { playerX, playerY }) {
    const dx = playerX - b.x;
    const dy = playerY - b.y;
    const distance = Math.sqrt(dx * dx + dy * dy);
    if (distance < 400) {
      const pull = 2 / (distance + 1);
      b.vx = b.vx * 0.9 + dx * pull;
      b.vy = b.vy * 0.9 + dy * pull;
    }
  },
  magnetText: `
    const dx = playerX - x, dy = playerY - y;
    const distance = sqrt(dx * dx + dy * dy);
    if (distance < 400) {
      const pull = 2 / (distance + 1);
      vx = vx * 0.9 + dx * pull;
      vy = vy * 0.9 + dy * pull;
    }`,
  random(b) {
    b.vx = Math.random() * 4 - 2;
  },
  table(b, { path }) {
    b.x = path[Math.floor(b.age)];
  },
};
const NAMES = ["x", "y", "vx", "vy", "age", "phase"];

function startingValues(size) {
  const random = seededRandom(6);
  const ranges = [
    [0, 1024],
    [0, 1024],
    [-2, 2],
    [-2, 2],
    [0, 99],
    [0, 6],
  ];
  return ranges.map((range) => Float32Array.from({ length: size }, () => random(...range)));
}

/** The player jumps about, so no two ticks pull the same bullets. Ages start again, so that angles stay small. */
function row(size, run, ages, valueAt, count) {
  let ticks = 0;
  const tick = () => {
    if (++ticks % 4096 === 0) ages();
    run(((ticks * 397) % 1024) + 0.5, ((ticks * 691) % 1024) + 0.5);
  };
  for (let i = 0; i < 8; i++) tick();
  let sum = 0;
  for (let i = 0; i < size; i++) for (let column = 0; column < 4; column++) sum += Math.abs(valueAt(i, column));
  return { tick, units: size || 1, work: { sum }, census: () => [count(), size] };
}

export function wasm({ size, behaviour, compile }) {
  const pool = new BulletPool({ capacity: size || 10_000, fields: { age: "f32", phase: "f32" } });
  pool.acquireMany(size);
  for (const [i, values] of startingValues(size).entries()) pool.columns[NAMES[i]].set(values);
  const program = new Program(pool, SOURCES[behaviour], {
    uniforms: { playerX: 0, playerY: 0 },
    tables: { path: PATH },
    compile,
  });
  function run(x, y) {
    program.uniforms.playerX = x;
    program.uniforms.playerY = y;
    program.run();
  }
  return row(
    size,
    run,
    () => pool.columns.age.fill(0),
    (i, column) => pool.columns[NAMES[column]][i],
    () => pool.size,
  );
}

/** Doubles side by side, as in the other scenes' typed arrays. */
export function js({ size, behaviour, polynomial }) {
  const values = startingValues(size);
  const storage = Float64Array.from({ length: size * 6 }, (_, at) => values[at % 6][Math.floor(at / 6)]);
  const sine = polynomial ? fastSin : Math.sin;

  function wobble() {
    const records = storage;
    for (let at = 0, end = records.length | 0; at < end; at = (at + 6) | 0) {
      const age = records[(at + 4) | 0] + 1;
      const sway = sine(age * 0.15 + records[(at + 5) | 0]) * 0.9;
      records[(at + 4) | 0] = age;
      records[at] -= records[(at + 3) | 0] * sway;
      records[(at + 1) | 0] += records[(at + 2) | 0] * sway;
    }
  }

  function magnet(playerX, playerY) {
    const records = storage;
    for (let at = 0, end = records.length | 0; at < end; at = (at + 6) | 0) {
      const dx = playerX - records[at];
      const dy = playerY - records[(at + 1) | 0];
      const squared = dx * dx + dy * dy;
      if (squared >= 160_000) continue;
      const pull = 2 / (Math.sqrt(squared) + 1);
      records[(at + 2) | 0] = records[(at + 2) | 0] * 0.9 + dx * pull;
      records[(at + 3) | 0] = records[(at + 3) | 0] * 0.9 + dy * pull;
    }
  }

  function random() {
    const records = storage;
    for (let at = 2, end = records.length | 0; at < end; at = (at + 6) | 0) records[at] = Math.random() * 4 - 2;
  }

  function table() {
    const records = storage;
    for (let at = 0, end = records.length | 0; at < end; at = (at + 6) | 0)
      records[at] = PATH[records[(at + 4) | 0] | 0];
  }

  function ages() {
    for (let at = 4; at < storage.length; at += 6) storage[at] = 0;
  }
  return row(
    size,
    { wobble, magnet, random, table }[behaviour],
    ages,
    (i, column) => storage[i * 6 + column],
    () => storage.length / 6,
  );
}
