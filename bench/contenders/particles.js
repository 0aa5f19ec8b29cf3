// A particle system at each step of docs/migrating.md. A frame spawns a 49th, moves all, and reads each back to draw it.
import deePool from "deepool";
import { BulletPool, ObjectPool, PooledBullet } from "wasm-bullet-pool";
import adapter from "wasm-bullet-pool/deepool";
import { seededRandom } from "../random.js";

const LIFE = 50;
const GRAVITY = 0.125;

/** `frame(count)` returns how many it drew, and `positions()` holds them. */
function row(size, frame, positions) {
  const count = Math.round(size / (LIFE - 1));
  let drawn = 0;
  const tick = () => {
    drawn = frame(count);
  };
  for (let i = 0; i < 2 * LIFE; i++) tick();
  const sum = positions()
    .subarray(0, 2 * drawn)
    .reduce((total, value) => total + Math.abs(value), 0);
  return { tick, units: size, work: { drawn, sum }, census: () => [drawn, size] };
}

const random = seededRandom(8);
const SPEEDS = Float32Array.from({ length: 4096 }, () => Math.round(random(-64, 64)) / 16);
let turn = 0;
const nextSpeed = () => SPEEDS[turn++ & 4095];

function launch(particle) {
  particle.x = 320.5;
  particle.y = 240.5;
  particle.vx = nextSpeed();
  particle.vy = nextSpeed();
  particle.life = LIFE;
}

const createParticle = () => ({ x: 0.5, y: 0.5, vx: 0.5, vy: 0.5, life: 0 });

export function stack({ size, from }) {
  const pool = (from === "adapter" ? adapter : deePool).create(createParticle);
  const live = [];
  const positions = new Float32Array(3 * size);
  let length = 0;
  function frame(count) {
    for (let i = 0; i < count; i++) {
      live[length] = pool.use();
      launch(live[length++]);
    }
    let kept = 0;
    for (let i = 0; i < length; i++) {
      const particle = live[i];
      if (--particle.life <= 0) {
        pool.recycle(particle);
        continue;
      }
      positions[2 * kept] = particle.x += particle.vx;
      positions[2 * kept + 1] = particle.y += particle.vy += GRAVITY;
      live[kept++] = particle;
    }
    length = kept;
    return kept;
  }
  return row(size, frame, () => positions);
}

export function objects({ size }) {
  const pool = new ObjectPool({ create: createParticle });
  const positions = new Float32Array(3 * size);
  let at = 0;
  function update(particle) {
    if (--particle.life <= 0) {
      pool.release(particle);
      return;
    }
    positions[at++] = particle.x += particle.vx;
    positions[at++] = particle.y += particle.vy += GRAVITY;
  }
  function frame(count) {
    for (let i = 0; i < count; i++) launch(pool.acquire());
    at = 0;
    pool.forEach(update);
    return at / 2;
  }
  return row(size, frame, () => positions);
}

export function pooledBullets({ size }) {
  class Particle extends PooledBullet {}
  const bullets = new BulletPool({ capacity: Math.ceil(size * 1.1) });
  const pool = new ObjectPool({ create: () => new Particle(), pool: bullets });
  const positions = new Float32Array(3 * size);
  let at = 0;
  function draw(particle) {
    positions[at++] = particle.x;
    positions[at++] = particle.y;
  }
  function frame(count) {
    for (let i = 0; i < count; i++) {
      const particle = pool.acquire();
      launch(particle);
      particle.ay = GRAVITY;
    }
    bullets.step(1);
    at = 0;
    pool.forEach(draw);
    return at / 2;
  }
  return row(size, frame, () => positions);
}

export function columns({ size }) {
  const bullets = new BulletPool({ capacity: Math.ceil(size * 1.1) });
  const spark = bullets.defineKind({ life: LIFE, ay: GRAVITY });
  const packer = bullets.createPacker(["x", "y"], { order: "index" });
  function frame(count) {
    for (let i = 0; i < count; i++) bullets.spawn(320.5, 240.5, nextSpeed(), nextSpeed(), spark);
    bullets.step(1);
    return packer.pack();
  }
  return row(size, frame, () => packer.data);
}
