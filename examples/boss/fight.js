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

const BEHAVIOURS = {
  plain: "",
  wobble: `
    const sway = cos(age * 0.15 + phase) * 0.9;
    x -= vy * sway;
    y += vx * sway;`,
  // It is carried round the boss, and keeps the velocity that it was fired with for when it is let go.
  orbit: `
    if (owner && age < 90) {
      const turnedX = vx * 0.99955 - vy * 0.03;
      vy = vx * 0.03 + vy * 0.99955;
      vx = turnedX;
      x = owner.x + vx * age;
      y = owner.y + vy * age;
    }`,
  emitter: "if (age % 40 == 0) notify();",
  delayed: `
    if (age > 30) {
      const gain = 0.96 + 0.04 * 1.8 / sqrt(vx * vx + vy * vy);
      vx *= gain;
      vy *= gain;
    }`,
  laser: `
    const turn = sin(age * 0.06 + phase) * 0.035;
    const kept = 1 - turn * turn * 0.5;
    const turnedX = vx * kept - vy * turn;
    vy = vx * turn + vy * kept;
    vx = turnedX;`,
};

/** Near the player, a bullet gives back half of its move. */
const SLOW_ZONE = `
  if ((x - playerX) ** 2 + (y - playerY) ** 2 < ${SLOW_RADIUS ** 2}) {
    x -= vx * 0.5;
    y -= vy * 0.5;
  }`;

const ATTRIBUTES = ["radius", "look", "x", "y", "heading", "age"];
/** Each behaviour's pool, as a share of the usual load. */
const SHARES = { plain: 0.5, wobble: 0.6, orbit: 0.6, emitter: 0.05, delayed: 0.4, laser: 0.3, item: 0.7 };

/** Some of the fight's bullets: a pool, and what is needed to hit and draw them. */
class Flock {
  constructor(fight, names, capacity) {
    const isMixed = names.length > 1;
    const fields = {
      age: "f32",
      phase: "f32",
      look: "f32",
      layer: "u8",
      ...(names.includes("orbit") && { owner: "handle" }),
    };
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
      uniforms: { playerX: 0, playerY: 0 },
      links: names.includes("orbit") ? { owner: fight.bosses } : {},
      onNotify: (index) => fight.ring("plain", x[index], y[index], 6, 1.2, age[index] * 0.1, 0),
    };
    // A pool of one behaviour runs one program. A mixed one runs each on its kind, between the parts that they share.
    const sources = isMixed
      ? [
          ["age++"],
          ...hostile.filter((name) => BEHAVIOURS[name]).map((name) => [BEHAVIOURS[name], this.kinds[name]]),
          [`if (kind != ${this.kinds.item}) { ${SLOW_ZONE} }`],
        ]
      : [[`age++; ${this.isHostile ? BEHAVIOURS[names[0]] + SLOW_ZONE : ""}`]];
    this.programs = sources.map(([source, filter]) => ({ program: new Program(pool, source, options), filter }));

    this.hit = (i) => {
      if (kind[i] === this.kinds.item) return;
      const isOval = kind[i] === this.kinds.delayed;
      if (!isOval || touchesOval(x[i] - fight.playerX, y[i] - fight.playerY, vx[i], vy[i], radius[i])) fight.hits++;
    };
    this.leaveItem = (i) => fight.items.pool.spawn(x[i], y[i], 0, -ITEM_SPEED, fight.items.kinds.item);
  }

  step(playerX, playerY) {
    this.pool.step(1);
    for (const { program, filter } of this.programs) {
      program.uniforms.playerX = playerX;
      program.uniforms.playerY = playerY;
      program.run(filter);
    }
    if (this.isHostile) this.pool.queryCircle(playerX, playerY, PLAYER_RADIUS, this.hit);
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
