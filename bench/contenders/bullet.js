// What the contenders that use JavaScript objects share. Each runs in its own worker, so each has its own copy.
import { PLAYER_RADIUS, SIDE } from "../field.js";

export class Bullet {
  constructor() {
    // Starting as fractions tells the engine that these are doubles, so it never has to change the shape.
    this.x = this.y = this.vx = this.vy = this.ax = this.ay = this.life = this.radius = 0.5;
  }

  launch(x, y, vx, vy, kind) {
    this.x = x;
    this.y = y;
    this.vx = vx;
    this.vy = vy;
    this.ax = kind.ax;
    this.ay = kind.ay;
    this.life = kind.life;
    this.radius = kind.radius;
    return this;
  }

  /** Returns whether it survives. */
  move(dt) {
    this.vx += this.ax * dt;
    this.vy += this.ay * dt;
    this.x += this.vx * dt;
    this.y += this.vy * dt;
    this.life -= dt;
    return this.life > 0 && this.x >= 0 && this.x <= SIDE && this.y >= 0 && this.y <= SIDE;
  }

  touches(x, y) {
    const dx = this.x - x;
    const dy = this.y - y;
    const reach = this.radius + PLAYER_RADIUS;
    return dx * dx + dy * dy <= reach * reach;
  }
}

/** Live bullets in an array with swap-remove. A subclass says where they come from and go. */
export class ArrayWorld {
  live = [];
  hits = 0;

  constructor(_capacity, kinds) {
    this.kinds = kinds;
  }

  get size() {
    return this.live.length;
  }

  spawn(x, y, vx, vy, kind) {
    this.live.push(this.take().launch(x, y, vx, vy, this.kinds[kind]));
  }

  advance(dt, x, y) {
    const live = this.live;
    const before = live.length;
    for (let i = before - 1; i >= 0; i--) {
      const bullet = live[i];
      if (bullet.move(dt)) {
        if (bullet.touches(x, y)) this.hits++;
      } else {
        live[i] = live[live.length - 1];
        live.pop();
        this.giveBack(bullet);
      }
    }
    return before - live.length;
  }
}

export class Point {
  x = 0.5;
  y = 0.5;
}

export function clean(point) {
  point.x = 0;
  point.y = 0;
  return point;
}
