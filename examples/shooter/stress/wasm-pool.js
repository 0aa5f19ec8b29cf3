import { BulletPool } from "wasm-bullet-pool";
import { BOUNDS } from "../../common/field.js";

export class WasmPool {
  constructor(capacity) {
    this.bullets = new BulletPool({ capacity, bounds: BOUNDS, fields: { look: "f32" } });
    this.records = this.bullets.createPacker(["radius", "look", "x", "y"], { order: "index" });
  }

  get size() {
    return this.bullets.size;
  }

  spawnRing(x, y, count, speed, angle, radius, look) {
    this.bullets.spawnRing({ x, y, count, speed, angle, set: { radius, look } });
  }

  /** Returns how many bullets touch the circle afterwards. */
  step(dt, x, y, radius) {
    this.bullets.step(dt);
    return this.bullets.queryCircle(x, y, radius);
  }

  clear() {
    this.bullets.clear();
  }

  pack() {
    return this.records.pack();
  }
}
