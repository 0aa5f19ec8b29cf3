import { HEIGHT, WIDTH } from "../../common/field.js";

/** The fastest JavaScript that we could write: the records that are drawn are the bullets, with their velocities beside them. */
export class TypedPool {
  size = 0;

  constructor(capacity) {
    this.capacity = capacity;
    this.records = { data: new Float32Array(capacity * 4), stride: 4 };
    this.velocities = new Float32Array(capacity * 2);
  }

  spawnRing(x, y, count, speed, angle, radius, look) {
    const { records, velocities } = this;
    for (let i = 0; i < count && this.size < this.capacity; i++) {
      const bullet = this.size++;
      const heading = angle + (i * 2 * Math.PI) / count;
      records.data[bullet * 4] = radius;
      records.data[bullet * 4 + 1] = look;
      records.data[bullet * 4 + 2] = x;
      records.data[bullet * 4 + 3] = y;
      velocities[bullet * 2] = Math.cos(heading) * speed;
      velocities[bullet * 2 + 1] = Math.sin(heading) * speed;
    }
  }

  /** Moves, culls and tests in one pass. A dead bullet is overwritten by the last. */
  step(dt, playerX, playerY, radius) {
    const { data } = this.records;
    const { velocities } = this;
    let end = (this.size * 4) | 0;
    let hits = 0;
    for (let at = 0; at < end; ) {
      const x = data[(at + 2) | 0] + velocities[at >> 1] * dt;
      const y = data[(at + 3) | 0] + velocities[(at >> 1) | 1] * dt;
      if (x < 0 || x > WIDTH || y < 0 || y > HEIGHT) {
        end = (end - 4) | 0;
        for (let i = 0; i < 4; i++) data[at + i] = data[end + i];
        velocities[at >> 1] = velocities[end >> 1];
        velocities[(at >> 1) | 1] = velocities[(end >> 1) | 1];
        continue;
      }
      data[(at + 2) | 0] = x;
      data[(at + 3) | 0] = y;
      const reach = data[at] + radius;
      if ((x - playerX) * (x - playerX) + (y - playerY) * (y - playerY) <= reach * reach) hits++;
      at = (at + 4) | 0;
    }
    this.size = end >> 2;
    return hits;
  }

  clear() {
    this.size = 0;
  }

  pack() {
    return this.size;
  }
}
