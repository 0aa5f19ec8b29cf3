// This library, through the public API of the built package.
import { BulletPool, Pool } from "wasm-bullet-pool";
import { BOUNDS, PLAYER_RADIUS } from "../field.js";
import { motionOf } from "./motion.js";
import { exerciseOtherPools } from "./other-pools.js";

export const others = exerciseOtherPools();

export class World {
  hits = 0;
  total = new Float64Array(1);
  countHit = () => this.hits++;

  constructor(capacity, kinds, { packs, motion }) {
    const bullets = new BulletPool({
      capacity,
      bounds: BOUNDS,
      features: motion ? ["turn", "drag", "speedLimit"] : [],
    });
    this.bullets = bullets;
    this.kinds = kinds.map((kind, i) => bullets.defineKind(motion ? { ...kind, ...motionOf(i) } : kind));
    this.packer = packs ? bullets.createPacker(["x", "y", "radius"]) : undefined;
    this.data = this.packer?.data;
    this.linearBytes = bullets.stats().bytes;
    const { x, y } = bullets.columns;
    const total = this.total;
    this.addUp = (index) => {
      total[0] += x[index] + y[index];
    };
  }

  spawn(x, y, vx, vy, kind) {
    this.bullets.spawn(x, y, vx, vy, this.kinds[kind]);
  }

  advance(dt, x, y) {
    const deaths = this.bullets.step(dt);
    this.bullets.queryCircle(x, y, PLAYER_RADIUS, this.countHit);
    return deaths;
  }

  pack() {
    return this.packer.pack();
  }

  sum() {
    this.total[0] = 0;
    this.bullets.forEach(this.addUp);
    return this.total[0];
  }
}

export class Store {
  constructor(capacity) {
    this.pool = new Pool({ capacity, fields: { x: "f32", y: "f32" } });
  }

  acquire() {
    return this.pool.acquire();
  }

  release(handle) {
    this.pool.release(handle);
  }

  cycleBatch(handles) {
    this.pool.acquireMany(handles.length, handles);
    return this.pool.releaseMany(handles);
  }
}
