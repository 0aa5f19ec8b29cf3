import { DT, HEIGHT, SHAPE, WIDTH } from "../../common/field.js";

export const MAX_BULLETS = 200_000;
const EMITTERS = 3;
const ARMS = 5;

/** Keeps a pool at a number of bullets with turning spirals. It plays the same on every pool. */
export class Stress {
  steps = 0;
  hits = 0;
  /** Bullets that are due, but too few for a ring. */
  owed = 0;

  constructor(pool, wanted) {
    this.pool = pool;
    this.wanted = wanted;
  }

  get bullets() {
    return this.pool.size;
  }

  /** Empties the pool, and plays on until it holds its load. */
  fill() {
    this.pool.clear();
    while (this.steps < 600 && this.bullets < this.wanted - ARMS) this.step();
  }

  step() {
    const time = this.steps++ * DT;
    this.hits += this.pool.step(DT, WIDTH / 2, HEIGHT - 80, 12);
    // Spreading the refill over a bullet's flight keeps the spirals unbroken.
    this.owed = Math.min(this.wanted - this.pool.size, this.owed + this.wanted / 200);
    const rings = Math.max(0, Math.floor(this.owed / ARMS));
    this.owed = Math.max(0, this.owed - rings * ARMS);
    const radius = Math.min(3, 260 / Math.sqrt(this.wanted));
    for (let ring = 0; ring < rings; ring++) {
      const emitter = (ring + this.steps) % EMITTERS;
      const orbit = time * 0.25 + (emitter * 2 * Math.PI) / EMITTERS;
      const across = ring / rings;
      const angle = time * (0.55 + emitter * 0.12) + across * 0.3;
      const hue = (0.5 + emitter * 0.19 + across * 0.1) % 1;
      const speed = 64 + 9 * ((ring * 0.618) % 1);
      this.pool.spawnRing(
        WIDTH / 2 + 70 * Math.cos(orbit),
        HEIGHT / 2 + 70 * Math.sin(orbit),
        ARMS,
        speed,
        angle,
        radius,
        SHAPE.glow + hue,
      );
    }
  }

  pack(_alpha, draw) {
    draw(this.pool.records, this.pool.pack());
  }
}
