// A particle system at each step of docs/migrating.md. A frame spawns a 49th, updates all, releases the dead, and draws.
import deePool from "deepool";
import { BulletPool, ClassPool, ObjectPool, PooledBullet } from "wasm-bullet-pool";
import adapter from "wasm-bullet-pool/deepool";
import { seededRandom } from "../random.js";
import { exerciseOtherClasses } from "./other-classes.js";

const LIFE = 50;
const GRAVITY = 0.125;

class Particle {
  constructor(vx = 0.5, vy = 0.5) {
    this.spawn(vx, vy);
  }

  spawn(vx, vy) {
    this.x = 320.5;
    this.y = 240.5;
    this.vx = vx;
    this.vy = vy;
    this.life = LIFE;
  }

  update(dt, gravity) {
    this.vy += gravity * dt;
    this.x += this.vx * dt;
    this.y += this.vy * dt;
    this.life -= dt;
  }
}

/** `frame(count)` returns how many it drew, and `positions()` holds them. */
function row(size, frame, positions) {
  const others = exerciseOtherClasses();
  const count = Math.round(size / (LIFE - 1));
  let drawn = 0;
  const tick = () => {
    drawn = frame(count);
  };
  for (let i = 0; i < 2 * LIFE; i++) tick();
  const sum = positions()
    .subarray(0, 2 * drawn)
    .reduce((total, value) => total + Math.abs(value), 0);
  return { tick, units: size, work: { drawn, sum }, census: () => [drawn, size], others };
}

const random = seededRandom(8);
const SPEEDS = Float32Array.from({ length: 4096 }, () => Math.round(random(-64, 64)) / 16);
let turn = 0;
const nextSpeed = () => SPEEDS[turn++ & 4095];

/** One pass updates, releases and draws, which is the fastest way in JavaScript. */
export function stack({ size, from }) {
  const pool = from === "new" ? undefined : (from === "adapter" ? adapter : deePool).create(() => new Particle());
  const live = [];
  const positions = new Float32Array(3 * size);
  let length = 0;
  function frame(count) {
    for (let i = 0; i < count; i++) {
      const particle = pool ? pool.use() : new Particle(nextSpeed(), nextSpeed());
      if (pool) particle.spawn(nextSpeed(), nextSpeed());
      live[length++] = particle;
    }
    let kept = 0;
    for (let i = 0; i < length; i++) {
      const particle = live[i];
      particle.update(1, GRAVITY);
      if (particle.life <= 0) {
        pool?.recycle(particle);
        continue;
      }
      positions[2 * kept] = particle.x;
      positions[2 * kept + 1] = particle.y;
      live[kept++] = particle;
    }
    length = kept;
    return kept;
  }
  return row(size, frame, () => positions);
}

export function objects({ size }) {
  const pool = new ObjectPool({ create: () => new Particle() });
  const positions = new Float32Array(3 * size);
  const live = [];
  function frame(count) {
    for (let i = 0; i < count; i++) pool.acquire().spawn(nextSpeed(), nextSpeed());
    let at = 0;
    for (let i = 0, { length } = pool.toArray(live); i < length; i++) {
      const particle = live[i];
      particle.update(1, GRAVITY);
      if (particle.life <= 0) {
        pool.release(particle);
        continue;
      }
      positions[at++] = particle.x;
      positions[at++] = particle.y;
    }
    return at / 2;
  }
  return row(size, frame, () => positions);
}

function draw(live, positions) {
  for (let i = 0; i < live.length; i++) {
    const particle = live[i];
    positions[2 * i] = particle.x;
    positions[2 * i + 1] = particle.y;
  }
  return live.length;
}

export function classes({ size, init, packs, methods = ["update"] }) {
  const pool = new ClassPool(Particle, { init, methods, releaseIf: (particle) => particle.life <= 0 });
  const packer = packs && pool.pool.createPacker(["x", "y"], { order: "index" });
  const positions = new Float32Array(3 * size);
  const live = [];
  function frame(count) {
    for (let i = 0; i < count; i++) pool.acquire(nextSpeed(), nextSpeed());
    pool.run("update", 1, GRAVITY);
    return packer ? packer.pack() : draw(pool.toArray(live), positions);
  }
  return row(size, frame, () => (packer ? packer.data : positions));
}

export function pooledBullets({ size }) {
  class Bullet extends PooledBullet {
    spawn(vx, vy) {
      this.x = 320.5;
      this.y = 240.5;
      this.vx = vx;
      this.vy = vy;
      this.ay = GRAVITY;
      this.life = LIFE;
    }
  }
  const bullets = new BulletPool({ capacity: Math.ceil(size * 1.1) });
  const pool = new ObjectPool({ create: () => new Bullet(), pool: bullets });
  const positions = new Float32Array(3 * size);
  const live = [];
  function frame(count) {
    for (let i = 0; i < count; i++) pool.acquire().spawn(nextSpeed(), nextSpeed());
    bullets.step(1);
    return draw(pool.toArray(live), positions);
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
