// deePool and PixiJS's Pool, used as their docs advise: filled up front, with the live objects in an array.
// Our adapters have the same methods, so they run this same code.
import { ArrayWorld, Bullet, clean, Point } from "./bullet.js";

export function withDeePool(create) {
  function filled(Class, capacity) {
    const pool = create(() => new Class());
    pool.grow(capacity);
    return pool;
  }

  class World extends ArrayWorld {
    constructor(capacity, kinds) {
      super(capacity, kinds);
      this.pool = filled(Bullet, capacity);
    }
    take() {
      return this.pool.use();
    }
    giveBack(bullet) {
      this.pool.recycle(bullet);
    }
  }

  class Store {
    constructor(capacity) {
      this.pool = filled(Point, capacity);
    }
    acquire() {
      return clean(this.pool.use());
    }
    release(point) {
      this.pool.recycle(point);
    }
  }
  return { World, Store };
}

export function withPixiPool(Pool) {
  class World extends ArrayWorld {
    constructor(capacity, kinds) {
      super(capacity, kinds);
      this.pool = new Pool(Bullet, capacity);
    }
    take() {
      return this.pool.get();
    }
    giveBack(bullet) {
      this.pool.return(bullet);
    }
  }

  class Store {
    constructor(capacity) {
      this.pool = new Pool(Point, capacity);
    }
    acquire() {
      return clean(this.pool.get());
    }
    release(point) {
      this.pool.return(point);
    }
  }
  return { World, Store };
}
