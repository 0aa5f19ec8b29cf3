// This library's objects: spawned through their accessors, moved by the module.
import { BulletPool, ObjectPool, PooledBullet } from "wasm-bullet-pool";
import { BOUNDS, PLAYER_RADIUS } from "../field.js";
import { clean, Point } from "./bullet.js";
import { exerciseOtherPools } from "./other-pools.js";

export const others = exerciseOtherPools();

class Shot extends PooledBullet {
  launch(x, y, vx, vy, kind) {
    this.x = x;
    this.y = y;
    this.vx = vx;
    this.vy = vy;
    this.ax = kind.ax;
    this.ay = kind.ay;
    this.life = kind.life;
    this.radius = kind.radius;
  }
}

export class World {
  hits = 0;
  countHit = (index) => {
    if (this.shots.at(index)) this.hits++;
  };

  constructor(capacity, kinds) {
    this.kinds = kinds;
    this.bullets = new BulletPool({ capacity, bounds: BOUNDS });
    this.shots = new ObjectPool({ create: () => new Shot(), pool: this.bullets });
    this.linearBytes = this.bullets.stats().bytes;
  }

  get size() {
    return this.shots.size;
  }

  spawn(x, y, vx, vy, kind) {
    this.shots.acquire().launch(x, y, vx, vy, this.kinds[kind]);
  }

  advance(dt, x, y) {
    const deaths = this.bullets.step(dt);
    this.bullets.queryCircle(x, y, PLAYER_RADIUS, this.countHit);
    return deaths;
  }
}

export class Store {
  constructor(capacity, { reset }) {
    this.resets = reset;
    this.pool = new ObjectPool({ create: () => new Point(), reset: reset ? clean : undefined, capacity });
  }

  acquire() {
    return this.resets ? this.pool.acquire() : clean(this.pool.acquire());
  }

  release(point) {
    this.pool.release(point);
  }
}
