import { DT, HEIGHT, HUE, SHAPE, WIDTH } from "../../common/field.js";
import { createSprites } from "./sprites.js";

/** Stars, sparks and shock waves. When there are too many, the oldest make way. */
export class Effects {
  stars = createSprites({ capacity: 140, features: ["edge"] });
  sparks = createSprites({ capacity: 3000, whenFull: "evict", features: ["drag"], fields: { growth: "f32" } });

  constructor() {
    const { pool } = this.stars;
    const depths = [1.2, 1.7, 2.4].map((radius) =>
      pool.defineKind({ radius, edge: "wrap", look: SHAPE.glow + HUE.blue }),
    );
    for (let i = 0; i < pool.capacity; i++)
      pool.spawn(Math.random() * WIDTH, Math.random() * HEIGHT, 0, 15 + 25 * (i % 3), depths[i % 3]);
  }

  burst(x, y, count, hue) {
    for (const speed of [90, 170, 260]) {
      const set = { radius: 6, growth: -11, life: 0.5, drag: 4, look: SHAPE.glow + hue };
      this.sparks.pool.spawnRing({ x, y, count, speed, angle: Math.random() * 7, set });
    }
  }

  shockWave(x, y, radius, hue) {
    const set = { radius: 4, growth: radius / 0.35, life: 0.35, look: SHAPE.wave + hue };
    this.sparks.pool.spawnRing({ x, y, count: 1, speed: 0, set });
  }

  step() {
    const { pool } = this.sparks;
    const { radius, growth } = pool.columns;
    this.stars.pool.step(DT);
    pool.step(DT);
    pool.forEach((index) => {
      radius[index] += growth[index] * DT;
    });
  }
}
