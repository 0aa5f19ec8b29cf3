// This library's algorithm in plain JavaScript: objects on a free list and a doubly linked used list.
import { Bullet, clean, Point } from "./bullet.js";

class Linked {
  free = null;

  constructor(capacity, Class) {
    class Node extends Class {
      next = null;
      prev = null;
    }
    this.ring = new Node();
    this.ring.next = this.ring.prev = this.ring;
    for (const node of Array.from({ length: capacity }, () => new Node()).reverse()) {
      node.next = this.free;
      this.free = node;
    }
  }

  take() {
    const { free: node, ring } = this;
    this.free = node.next;
    node.prev = ring.prev;
    node.next = ring;
    ring.prev.next = node;
    ring.prev = node;
    return node;
  }

  release(node) {
    node.prev.next = node.next;
    node.next.prev = node.prev;
    node.next = this.free;
    this.free = node;
  }
}

export class World extends Linked {
  hits = 0;

  constructor(capacity, kinds, { packs }) {
    super(capacity, Bullet);
    this.kinds = kinds;
    this.data = new Float32Array(packs ? capacity * 3 : 0);
  }

  get size() {
    let size = 0;
    for (let bullet = this.ring.next; bullet !== this.ring; bullet = bullet.next) size++;
    return size;
  }

  spawn(x, y, vx, vy, kind) {
    this.take().launch(x, y, vx, vy, this.kinds[kind]);
  }

  advance(dt, x, y) {
    const ring = this.ring;
    let deaths = 0;
    for (let bullet = ring.next, next; bullet !== ring; bullet = next) {
      next = bullet.next;
      if (!bullet.move(dt)) {
        this.release(bullet);
        deaths++;
      } else if (bullet.touches(x, y)) {
        this.hits++;
      }
    }
    return deaths;
  }

  pack() {
    const { ring, data } = this;
    let at = 0;
    for (let bullet = ring.next; bullet !== ring; bullet = bullet.next) {
      data[at++] = bullet.x;
      data[at++] = bullet.y;
      data[at++] = bullet.radius;
    }
    return at / 3;
  }

  sum() {
    const ring = this.ring;
    let sum = 0;
    for (let bullet = ring.next; bullet !== ring; bullet = bullet.next) sum += bullet.x + bullet.y;
    return sum;
  }
}

export class Store extends Linked {
  constructor(capacity) {
    super(capacity, Point);
  }

  acquire() {
    return clean(this.take());
  }
}
