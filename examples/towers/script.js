// The rules of the tower defence game, which its twin in plain JavaScript shares. Time is in frames.
import { HEIGHT, WIDTH } from "../common/field.js";

export const USUAL_LOAD = 3000;
export const CREEP = { radius: 2, hp: 400, speed: 1, slowed: 0.5, spread: 14 };
export const TOWER = { radius: 5, cooldown: 30, leastRange: 30, mostRange: 70 };
export const SHOT = { speed: 4, turn: 0.5, life: 40, reach: 4, splash: 8, damage: 1, slow: 20 };
const LANE = 64;
const RIM = 24;

/** A path that winds down a field, as a point for each unit of its length, and the places of the towers beside it. */
export class Course {
  seed = 777;

  constructor(scale) {
    const side = Math.sqrt(scale);
    const across = Math.max(64, Math.round(WIDTH * side - 2 * RIM));
    const lanes = Math.max(2, Math.round((HEIGHT * side) / LANE));
    const points = [];
    for (let lane = 0; lane < lanes; lane++) {
      const xAt = (step) => RIM + (lane % 2 ? across - step : step);
      for (let step = 0; step < across; step++) points.push([xAt(step), (lane + 0.5) * LANE]);
      for (let step = 0; step < LANE && lane < lanes - 1; step++)
        points.push([xAt(across), (lane + 0.5) * LANE + step]);
    }
    this.pathX = Float32Array.from(points, ([x]) => x);
    this.pathY = Float32Array.from(points, ([, y]) => y);
    this.side = Math.max(across + 2 * RIM, lanes * LANE);
    this.creeps = Math.round(USUAL_LOAD * scale);
    this.sites = Array.from({ length: Math.round(500 * scale) }, (_, i) => ({
      x: RIM + 16 + this.random() * (across - 32),
      y: (1 + (i % (lanes - 1))) * LANE + (this.random() - 0.5) * 20,
      range: TOWER.leastRange + this.random() * (TOWER.mostRange - TOWER.leastRange),
      charge: i % TOWER.cooldown,
      aimsAtWeakest: this.random() < 0.5,
    }));
  }

  random() {
    this.seed = (Math.imul(this.seed, 1664525) + 1013904223) | 0;
    return (this.seed >>> 8) / 2 ** 24;
  }

  /** Calls `add(progress, offset, hp)` for `count` creeps: all along the path at first, and later at its start. */
  send(count, isFirst, add) {
    for (let i = 0; i < count; i++) {
      const share = isFirst ? this.random() : 0;
      add(
        Math.floor(share * (this.pathX.length - 2)),
        (this.random() - 0.5) * CREEP.spread,
        Math.ceil(CREEP.hp * (1 - share)),
      );
    }
  }
}
