// The boss fight's bullets. The page plays it, the benchmark times it and the tests check it.
import { BulletPool, Program } from "wasm-bullet-pool";
import { BOUNDS } from "../common/field.js";
import {
  BOMB_RADIUS,
  BULLETS,
  bossX,
  bossY,
  fire,
  ITEM_SPEED,
  MARGIN,
  PLAYER_RADIUS,
  SLOW_RADIUS,
  touchesOval,
  USUAL_LOAD,
} from "./script.js";

/** What each kind of bullet does in a frame, after its move. */
const BEHAVIOURS = {
  plain: (b) => b.age++,
  item: (b) => b.age++,
  wobble(b) {
    const sway = Math.cos(++b.age * 0.15 + b.phase) * 0.9;
    b.x -= b.vy * sway;
    b.y += b.vx * sway;
  },
  // It is carried round the boss, and keeps the velocity that it was fired with for when it is let go.
  orbit(b) {
    if (++b.age < 90 && b.owner) {
      const turnedX = b.vx * 0.99955 - b.vy * 0.03;
      b.vy = b.vx * 0.03 + b.vy * 0.99955;
      b.vx = turnedX;
      b.x = b.owner.x + b.vx * b.age;
      b.y = b.owner.y + b.vy * b.age;
    }
  },
  emitter(b, _, { notify }) {
    if (++b.age % 40 === 0) notify();
  },
  delayed(b) {
    if (++b.age > 30) {
      const gain = 0.96 + (0.04 * 1.8) / Math.sqrt(b.vx * b.vx + b.vy * b.vy);
      b.vx *= gain;
      b.vy *= gain;
    }
  },
  laser(b) {
    const turn = Math.sin(++b.age * 0.06 + b.phase) * 0.035;
    const kept = 1 - turn * turn * 0.5;
    const turnedX = b.vx * kept - b.vy * turn;
    b.vy = b.vx * turn + b.vy * kept;
    b.vx = turnedX;
  },
};

const ATTRIBUTES = ["radius", "look", "x", "y", "heading", "age"];
/** Each behaviour's pool, as a share of the usual load. */
const SHARES = { plain: 0.5, wobble: 0.6, orbit: 0.6, emitter: 0.05, delayed: 0.4, laser: 0.3, item: 0.7 };

/** Some of the fight's bullets: a pool, and what is needed to hit and draw them. */
class Flock {
  constructor(fight, names, capacity) {
    const isMixed = names.length > 1;
    const orbits = names.includes("orbit");
    const fields = { age: "f32", phase: "f32", look: "f32", layer: "u8", ...(orbits && { owner: "handle" }) };
    const pool = new BulletPool({ capacity: Math.ceil(capacity), bounds: BOUNDS, margin: MARGIN, fields });
    this.pool = pool;
    this.packer = pool.createPacker(ATTRIBUTES, { order: "index", groupBy: isMixed ? "layer" : undefined });
    this.layer = isMixed ? undefined : BULLETS[names[0]].layer;
    this.kinds = Object.fromEntries(
      names.map((name) => [
        name,
        pool.defineKind({ ...BULLETS[name], ...(name === "orbit" && { owner: fight.boss }) }),
      ]),
    );
    const hostile = names.filter((name) => name !== "item");
    this.isHostile = hostile.length > 0;
    this.hostile = isMixed ? hostile.map((name) => this.kinds[name]) : undefined;

    const { x, y, vx, vy, radius, kind, age } = pool.columns;
    const options = {
      links: orbits ? { owner: fight.bosses } : {},
      onNotify: (index) => fight.ring("plain", x[index], y[index], 6, 1.2, age[index] * 0.1, 0),
    };
    this.programs = names.map((name) => ({
      program: new Program(pool, BEHAVIOURS[name], options),
      filter: isMixed ? this.kinds[name] : undefined,
    }));

    // Near the player, a bullet gives back half of its move.
    const { item, delayed } = this.kinds;
    this.approach = (i) => {
      const { playerX, playerY } = fight;
      if (kind[i] === item || (x[i] - playerX) ** 2 + (y[i] - playerY) ** 2 >= SLOW_RADIUS ** 2) return;
      x[i] -= vx[i] * 0.5;
      y[i] -= vy[i] * 0.5;
      const dx = x[i] - playerX;
      const dy = y[i] - playerY;
      if (dx * dx + dy * dy > (radius[i] + PLAYER_RADIUS) ** 2) return;
      if (kind[i] !== delayed || touchesOval(dx, dy, vx[i], vy[i], radius[i])) fight.hits++;
    };
    this.leaveItem = (i) => fight.items.pool.spawn(x[i], y[i], 0, -ITEM_SPEED, fight.items.kinds.item);
  }

  step(playerX, playerY) {
    this.pool.step(1);
    for (const { program, filter } of this.programs) program.run(filter);
    if (this.isHostile) this.pool.queryCircle(playerX, playerY, SLOW_RADIUS, this.approach);
  }
}

export class BossFight {
  frame = 0;
  hits = 0;
  collected = 0;
  playerX = 0.5;
  playerY = 0.5;
  bosses = new BulletPool({ capacity: 1 });
  boss = this.bosses.acquire();
  options = { x: 0.5, y: 0.5, count: 0, speed: 0.5, angle: 0.5, kind: 0, set: { phase: 0.5 } };

  /** The manual advises a pool for each behaviour. `onePool` puts every bullet in one instead. */
  constructor({ density = 1, onePool = false } = {}) {
    const names = Object.keys(BULLETS);
    const load = USUAL_LOAD * Math.max(density, 0.5);
    this.density = density;
    this.flocks = onePool
      ? [new Flock(this, names, 2 * load)]
      : names.map((name) => new Flock(this, [name], SHARES[name] * load));
    this.flockOf = Object.fromEntries(names.map((name, i) => [name, this.flocks[onePool ? 0 : i]]));
    this.items = this.flockOf.item;
    this.itemFilter = onePool ? this.items.kinds.item : undefined;
  }

  get size() {
    let size = 0;
    for (const { pool } of this.flocks) size += pool.size;
    return size;
  }

  ring(name, x, y, count, speed, angle, phase) {
    const { pool, kinds } = this.flockOf[name];
    const { options } = this;
    options.x = x;
    options.y = y;
    options.count = count;
    options.speed = speed;
    options.angle = angle;
    options.kind = kinds[name];
    options.set.phase = phase;
    pool.spawnRing(options);
  }

  step(playerX, playerY, bombs) {
    this.playerX = playerX;
    this.playerY = playerY;
    const frame = ++this.frame;
    this.bosses.columns.x[0] = bossX(frame);
    this.bosses.columns.y[0] = bossY(frame);
    fire(this, frame, this.density);
    for (const flock of this.flocks) {
      if (bombs && flock.isHostile)
        flock.pool.clearCircle(playerX, playerY, BOMB_RADIUS, flock.leaveItem, flock.hostile);
    }
    this.items.pool.steerToward(playerX, playerY, 0.35, this.itemFilter);
    for (const flock of this.flocks) flock.step(playerX, playerY);
    this.collected += this.items.pool.clearCircle(playerX, playerY, 20, undefined, this.itemFilter);
  }

  /** Calls `draw(packer, first, count, layer)` for each run of records, back to front. */
  pack(draw) {
    for (const { packer, layer } of this.flocks) {
      const count = packer.pack();
      if (layer !== undefined) draw(packer, 0, count, layer);
      else
        for (let each = 0; each < 3; each++)
          draw(packer, packer.starts[each], packer.starts[each + 1] - packer.starts[each], each);
    }
  }
}
