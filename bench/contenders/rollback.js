// Saving and rewinding a pool after churn.
import { ObjectPool, World } from "wasm-bullet-pool";
import { prepare } from "../drivers/frame.js";
import * as library from "./wasm.js";

export function wasm({ size }) {
  const { bullets } = prepare(library, { size }).world;
  let saved = bullets.snapshot();
  const tick = () => {
    saved = bullets.snapshot(saved);
    bullets.restore(saved);
  };
  return { tick, units: size, census: () => [bullets.size, size], work: {} };
}

export function checkpoint({ size, capacity = size }) {
  const { bullets } = prepare(library, { size }).world;
  bullets.grow(capacity);
  const saved = bullets.checkpoint();
  const tick = () => bullets.rewind(bullets.checkpoint(saved));
  return { tick, units: size, census: () => [bullets.size, size], work: {} };
}

export function world({ size }) {
  const { bullets } = prepare(library, { size }).world;
  const whole = new World([bullets], { state: { frame: 0 } });
  const saved = whole.checkpoint();
  return {
    tick: () => whole.rewind(whole.checkpoint(saved)),
    units: size,
    census: () => [bullets.size, size],
    work: {},
  };
}

const createEnemy = () => ({ x: 0.5, y: 0.5, hp: 3, cooldown: 0, isAngry: false, name: "grunt" });

class Vec {
  x = 0.5;
  y = 0.5;
}
const createDeep = () => ({ pos: new Vec(), vel: new Vec(), hp: 3, trail: [1, 2, 3, 4] });

export function objects({ size, isDeep }) {
  const enemies = new ObjectPool({ id: "enemies", create: isDeep ? createDeep : createEnemy });
  for (let i = 0; i < size; i++) enemies.acquire();
  const whole = new World([enemies]);
  const saved = whole.checkpoint();
  return {
    tick: () => whole.rewind(whole.checkpoint(saved)),
    units: size,
    census: () => [enemies.size, size],
    work: {},
  };
}

function copyEnemies(from, to) {
  for (let i = 0; i < from.length; i++) {
    const source = from[i];
    const target = to[i];
    target.x = source.x;
    target.y = source.y;
    target.hp = source.hp;
    target.cooldown = source.cooldown;
    target.isAngry = source.isAngry;
    target.name = source.name;
  }
}

export function objectsByHand({ size }) {
  const [enemies, saved] = [0, 1].map(() => Array.from({ length: size }, createEnemy));
  const tick = () => {
    copyEnemies(enemies, saved);
    copyEnemies(saved, enemies);
  };
  return { tick, units: size, census: () => [enemies.length, size], work: {} };
}

export function checksum({ size }) {
  const { bullets } = prepare(library, { size }).world;
  return { tick: () => bullets.checksum(), units: size, census: () => [bullets.size, size], work: {} };
}

/** The floor: two copies of the typed-array contender's records, with no format, no check and no handles. */
export function copy({ size }) {
  const records = new Float64Array(size * 8).fill(1);
  const saved = records.slice();
  const tick = () => {
    saved.set(records);
    records.set(saved);
  };
  return { tick, units: size, census: () => [records.length / 8, size], work: {} };
}
