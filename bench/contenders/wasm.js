// This library, through the public API of the built package.
import { BulletPool, Pool } from "wasm-bullet-pool";
import { BOUNDS, layerOf, PLAYER_RADIUS, VIEW } from "../field.js";
import { motionOf } from "./motion.js";
import { exerciseOtherPools } from "./other-pools.js";

export const others = exerciseOtherPools();

const BATCH = 400;

const PACKERS = {
  spawn: [["x", "y", "radius"]],
  index: [["x", "y", "radius"], { order: "index" }],
  view: [["x", "y", "radius"], { order: "index" }],
  layers: [["x", "y", "radius", "life", "heading"], { order: "index", groupBy: "layer" }],
};

export class World {
  hits = 0;
  total = new Float64Array(1);
  countHit = () => this.hits++;

  /** A `late` packer is made after `columns` was read, when the pool can no longer move to make room for it. */
  constructor(capacity, kinds, { packs, motion, late, batched, indexed }) {
    const bullets = new BulletPool({
      id: "bullets",
      capacity,
      bounds: BOUNDS,
      features: motion ? ["turn", "drag", "speedLimit"] : [],
      fields: packs === "layers" ? { layer: "u8" } : {},
    });
    this.bullets = bullets;
    this.kinds = kinds.map((kind, i) =>
      bullets.defineKind({ ...kind, ...(motion && motionOf(i)), ...(packs === "layers" && { layer: layerOf(i) }) }),
    );
    this.columns = late && bullets.columns;
    this.packer = packs ? bullets.createPacker(...PACKERS[packs]) : undefined;
    if (packs === "view") this.packer.view = VIEW;
    this.data = this.packer?.data;
    this.linearBytes = bullets.stats().bytes;
    this.columns = bullets.columns;
    this.indices = indexed && new Int32Array(capacity);
    const { x, y } = bullets.columns;
    const total = this.total;
    this.addUp = (index) => {
      total[0] += x[index] + y[index];
    };
    if (!batched) return;
    const floats = () => new Float32Array(BATCH);
    this.batch = { count: 0, x: floats(), y: floats(), vx: floats(), vy: floats(), kind: new Uint16Array(BATCH) };
  }

  get size() {
    return this.bullets.size;
  }

  spawn(x, y, vx, vy, kind) {
    const { batch } = this;
    if (!batch) {
      this.bullets.spawn(x, y, vx, vy, this.kinds[kind]);
      return;
    }
    const i = batch.count++;
    batch.x[i] = x;
    batch.y[i] = y;
    batch.vx[i] = vx;
    batch.vy[i] = vy;
    batch.kind[i] = this.kinds[kind];
    if (batch.count === BATCH) this.finishSpawning();
  }

  finishSpawning() {
    if (!this.batch) return;
    this.bullets.spawnMany(this.batch);
    this.batch.count = 0;
  }

  advance(dt, x, y) {
    const deaths = this.bullets.step(dt);
    this.bullets.queryCircle(x, y, PLAYER_RADIUS, this.countHit);
    return deaths;
  }

  pack() {
    return this.packer.pack();
  }

  /** Each layer's records. */
  layers() {
    const { data, starts, stride } = this.packer;
    return [0, 1, 2].map((layer) => data.subarray(starts[layer] * stride, starts[layer + 1] * stride));
  }

  sum() {
    if (this.indices) return this.sumByIndices();
    this.total[0] = 0;
    this.bullets.forEach(this.addUp);
    return this.total[0];
  }

  sumByIndices() {
    const { indices } = this;
    const { x, y } = this.columns;
    const count = this.bullets.indices(indices);
    let total = 0;
    for (let i = 0; i < count; i++) total += x[indices[i]] + y[indices[i]];
    return total;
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
