import { HEIGHT, WIDTH } from "../../common/field.js";

class Bullet {
  // Starting as fractions tells the engine that these are doubles.
  x = 0.5;
  y = 0.5;
  vx = 0.5;
  vy = 0.5;
  radius = 0.5;
  look = 0.5;
}

/** A pool of objects as games write one: made up front, with no garbage, and a dead bullet swapped with the last. */
export class JsPool {
  size = 0;

  constructor(capacity) {
    // The live bullets come first, and the free ones after them.
    this.bullets = Array.from({ length: capacity }, () => new Bullet());
    this.records = { data: new Float32Array(capacity * 4), stride: 4 };
  }

  spawnRing(x, y, count, speed, angle, radius, look) {
    for (let i = 0; i < count && this.size < this.bullets.length; i++) {
      const bullet = this.bullets[this.size];
      const heading = angle + (i * 2 * Math.PI) / count;
      bullet.x = x;
      bullet.y = y;
      bullet.vx = Math.cos(heading) * speed;
      bullet.vy = Math.sin(heading) * speed;
      bullet.radius = radius;
      bullet.look = look;
      this.write(this.size++, bullet);
    }
  }

  /** Moves, culls, tests and packs in one pass, so that each object is fetched once. */
  step(dt, x, y, radius) {
    const bullets = this.bullets;
    let size = this.size;
    let hits = 0;
    for (let i = 0; i < size; ) {
      const bullet = bullets[i];
      bullet.x += bullet.vx * dt;
      bullet.y += bullet.vy * dt;
      if (bullet.x < 0 || bullet.x > WIDTH || bullet.y < 0 || bullet.y > HEIGHT) {
        bullets[i] = bullets[--size];
        bullets[size] = bullet;
        continue;
      }
      const reach = bullet.radius + radius;
      if ((bullet.x - x) * (bullet.x - x) + (bullet.y - y) * (bullet.y - y) <= reach * reach) hits++;
      this.write(i++, bullet);
    }
    this.size = size;
    return hits;
  }

  write(record, bullet) {
    const data = this.records.data;
    data[record * 4] = bullet.radius;
    data[record * 4 + 1] = bullet.look;
    data[record * 4 + 2] = bullet.x;
    data[record * 4 + 3] = bullet.y;
  }

  clear() {
    this.size = 0;
  }

  pack() {
    return this.size;
  }
}
