// One fixed array, searched for a vacant entry from where the last search ended.
import { Bullet, clean, Point } from "./bullet.js";

class Searched {
  cursor = 0;

  constructor(capacity, Class) {
    class Entry extends Class {
      inUse = false;
    }
    this.entries = Array.from({ length: capacity }, () => new Entry());
  }

  take() {
    const entries = this.entries;
    let at = this.cursor;
    while (entries[at].inUse) at = at + 1 === entries.length ? 0 : at + 1;
    this.cursor = at + 1 === entries.length ? 0 : at + 1;
    entries[at].inUse = true;
    return entries[at];
  }
}

export class World extends Searched {
  hits = 0;

  constructor(capacity, kinds) {
    super(capacity, Bullet);
    this.kinds = kinds;
  }

  get size() {
    return this.entries.filter((entry) => entry.inUse).length;
  }

  spawn(x, y, vx, vy, kind) {
    this.take().launch(x, y, vx, vy, this.kinds[kind]);
  }

  advance(dt, x, y) {
    const entries = this.entries;
    let deaths = 0;
    for (let i = 0; i < entries.length; i++) {
      const bullet = entries[i];
      if (!bullet.inUse) continue;
      if (!bullet.move(dt)) {
        bullet.inUse = false;
        deaths++;
      } else if (bullet.touches(x, y)) {
        this.hits++;
      }
    }
    return deaths;
  }
}

export class Store extends Searched {
  constructor(capacity) {
    super(capacity, Point);
  }

  acquire() {
    return clean(this.take());
  }

  release(point) {
    point.inUse = false;
  }
}
