import { BulletPool } from "wasm-bullet-pool";
import { seededRandom, visited } from "./helpers.js";

/** On both sides of a group of 4, a block of 16 and a bitmap word of 64. */
export const COUNTS = [1, 3, 4, 5, 15, 16, 17, 63, 64, 65, 127, 128, 129, 1000];

export const FIELD = { left: 0, top: 0, right: 100, bottom: 100 };

/** A pool with different values in every lane. A share of its slots are holes, free or retained. */
export function scatteredBullets(count, holes, options, seed = count) {
  const random = seededRandom(seed);
  const bullets = new BulletPool({ capacity: count, ...options });
  const { ax, ay, life, radius } = bullets.columns;
  for (let i = 0; i < count; i++) {
    bullets.spawn(random(0, 100), random(0, 100), random(-90, 90), random(-90, 90));
    [ax[i], ay[i], life[i], radius[i]] = [random(-9, 9), random(-9, 9), random(0, 2), random(0, 4)];
  }
  for (let i = 0; i < count; i++) {
    if (random() >= holes) continue;
    if (i % 2) bullets.addRef(bullets.handleAt(i));
    bullets.releaseAt(i);
  }
  return { bullets, random };
}

export const activeIndices = (pool) => visited((visit) => pool.forEach(visit)).sort((a, b) => a - b);

export const copyColumns = (pool) =>
  Object.fromEntries(Object.entries(pool.columns).map(([name, column]) => [name, column.slice()]));
