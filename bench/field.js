// The scene that every contender plays. All of its numbers are multiples of 1/64, so f32 and f64 arithmetic give
// the same results and the contenders must agree exactly.
import { seededRandom } from "./random.js";

export const DT = 1 / 64;
export const SIDE = 1024;
export const BOUNDS = { left: 0, top: 0, right: SIDE, bottom: SIDE };
export const PLAYER_RADIUS = 12;

/** A quarter of the field. */
export const VIEW = { left: 256, top: 256, right: 768, bottom: 768 };

export const layerOf = (kind) => kind % 3;

/** Lives are in frames here. The last kind is a filler that dies at once. */
export function createKinds(meanLife) {
  const kinds = Array.from({ length: 13 }, (_, i) => ({
    ax: i % 4 === 1 ? -64 : 0,
    ay: i % 3 === 0 ? 64 : 0,
    life: Math.round(meanLife * (0.4 + i / 10)) * DT,
    radius: 2 + (i % 4),
  }));
  return [...kinds, { ax: 0, ay: 0, life: DT, radius: 1 }];
}

export const FILLER = 13;
const SHOTS = 8191;

/** Spawns the same endless series of bullets into any world. */
export class Gun {
  shots = new Int16Array(SHOTS * 5);
  at = 0;

  constructor() {
    const random = seededRandom(1);
    for (let i = 0; i < SHOTS; i++) {
      this.shots.set(
        [random(0, SIDE), random(0, SIDE), random(-128, 128), random(-128, 128), random(0, FILLER)],
        i * 5,
      );
    }
  }

  fire(world, count) {
    const shots = this.shots;
    let at = this.at;
    for (let i = 0; i < count; i++) {
      // The quarters make these fractions, as a game's are. Engines pass whole numbers more cheaply.
      world.spawn(shots[at] + 0.25, shots[at + 1] + 0.25, shots[at + 2], shots[at + 3], shots[at + 4]);
      at = at + 5 === shots.length ? 0 : at + 5;
    }
    this.at = at;
    world.finishSpawning?.();
  }
}
