// bitECS as its docs advise: typed-array components, and a system that loops over a query.
import { addComponent, addEntity, createWorld, query, removeEntity } from "bitecs";
import { PLAYER_RADIUS, SIDE } from "../field.js";

// Entity ids start at 1.
const component = (capacity, names) => Object.fromEntries(names.map((name) => [name, new Float32Array(capacity + 1)]));

export class World {
  world = createWorld();
  hits = 0;

  constructor(capacity, kinds) {
    this.kinds = kinds;
    this.bullet = component(capacity, ["x", "y", "vx", "vy", "ax", "ay", "life", "radius"]);
    this.terms = [this.bullet];
  }

  get size() {
    return query(this.world, this.terms).length;
  }

  spawn(x, y, vx, vy, kindIndex) {
    const { bullet } = this;
    const kind = this.kinds[kindIndex];
    const id = addEntity(this.world);
    addComponent(this.world, id, bullet);
    bullet.x[id] = x;
    bullet.y[id] = y;
    bullet.vx[id] = vx;
    bullet.vy[id] = vy;
    bullet.ax[id] = kind.ax;
    bullet.ay[id] = kind.ay;
    bullet.life[id] = kind.life;
    bullet.radius[id] = kind.radius;
  }

  advance(dt, playerX, playerY) {
    const { x, y, vx, vy, ax, ay, life, radius } = this.bullet;
    const ids = query(this.world, this.terms);
    let deaths = 0;
    for (let i = ids.length - 1; i >= 0; i--) {
      const id = ids[i];
      vx[id] += ax[id] * dt;
      vy[id] += ay[id] * dt;
      const px = x[id] + vx[id] * dt;
      const py = y[id] + vy[id] * dt;
      x[id] = px;
      y[id] = py;
      life[id] -= dt;
      if (life[id] > 0 && px >= 0 && px <= SIDE && py >= 0 && py <= SIDE) {
        const reach = radius[id] + PLAYER_RADIUS;
        if ((px - playerX) * (px - playerX) + (py - playerY) * (py - playerY) <= reach * reach) this.hits++;
      } else {
        removeEntity(this.world, id);
        deaths++;
      }
    }
    return deaths;
  }
}

export class Store {
  world = createWorld();

  constructor(capacity) {
    this.point = component(capacity, ["x", "y"]);
  }

  acquire() {
    const id = addEntity(this.world);
    addComponent(this.world, id, this.point);
    this.point.x[id] = 0;
    this.point.y[id] = 0;
    return id;
  }

  release(id) {
    removeEntity(this.world, id);
  }
}
