import { BulletPool, Pool } from "wasm-bullet-pool";

/**
 * A game has several pools and several callbacks, which makes the wrapper's call sites slower than a benchmark with
 * one of each would show. So each of our contenders first runs these. Returns them, to be kept alive.
 */
export function exerciseOtherPools() {
  const shots = new BulletPool({ capacity: 64 });
  const enemies = new Pool({ capacity: 64, fields: { hp: "f32" } });
  for (let i = 0; i < 300; i++) {
    shots.spawn(i + 0.5, 0.5, 1.5, 1.5);
    shots.step(0.5);
    shots.queryCircle(i, 0, 9, (index) => shots.releaseAt(index));
    enemies.release(enemies.acquire());
    enemies.acquire();
    enemies.forEach((index) => {
      enemies.releaseAt(index);
    });
  }
  return [shots, enemies];
}
