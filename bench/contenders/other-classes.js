import deePool from "deepool";
import { BulletPool, ClassPool, ObjectPool, PooledBullet } from "wasm-bullet-pool";

/** No game has only one class, and a pool's code is slower once it has seen several. Returns the pools, to be kept alive. */
export function exerciseOtherClasses() {
  return ["hp", "angle", "score", "delay", "charge", "spin"].map((name) => {
    class Other {
      constructor() {
        this.name = name;
        this.x = 0.5;
        this.y = 0.5;
      }
      spawn() {}
      update(dt) {
        this.x += this.y * dt;
      }
    }
    class Bullet extends PooledBullet {}
    const pools = [
      new ClassPool(Other, { methods: ["update"] }),
      new ClassPool(Other, { methods: ["update"], init: "spawn" }),
      new ClassPool(Other, { init: "spawn", releaseIf: (other) => other.x < 0 }),
      new ObjectPool({ create: () => ({ x: 0.5, [name]: 1 }) }),
      new ObjectPool({ create: () => new Bullet(), pool: new BulletPool({ capacity: 8 }) }),
    ];
    const stack = deePool.create(() => new Other());
    for (let i = 0; i < 300; i++) {
      stack.recycle(stack.use());
      for (const pool of pools) {
        pool.acquire().x += 1.5;
        pool.run?.("update", 0.5);
        pool.release(pool.toArray()[0]);
      }
    }
    return [stack, pools];
  });
}
