// The survivors game in plain JavaScript: packed typed arrays, and one grid a frame for all of its searches.
// It uses what only a game can know: that enemies are one size, and that nothing moves fast enough to need a sweep.
import { HUE, SHAPE } from "../../examples/common/field.js";
import {
  Arena,
  AURA,
  aimCamera,
  ENEMY,
  GEM,
  LIGHTNING,
  loadAt,
  NUMBER,
  PLAYER_RADIUS,
  pickHiddenPlace,
  SHOT,
} from "../../examples/survivors/script.js";
import { fastAtan2, fastCos, fastSin } from "./fast-math.js";
import { Grid, isOnWall, slide } from "./js-grid.js";

const TURN_COS = Math.cos(SHOT.turn);
const TURN_SIN = Math.sin(SHOT.turn);
/** The grid is built before the enemies are pushed apart, which moves none further than this. */
const PUSH_SLACK = 4;

/** Removing swaps the last one in. `a`, `b` and `c` are each group's own numbers. */
class Group {
  count = 0;

  constructor(capacity, radius) {
    const floats = () => new Float64Array(capacity);
    this.capacity = capacity;
    this.radius = radius;
    this.x = floats();
    this.y = floats();
    this.vx = floats();
    this.vy = floats();
    this.life = floats();
    this.look = floats();
    this.a = new Int32Array(capacity);
    this.b = new Int32Array(capacity);
    this.c = new Int32Array(capacity);
    this.data = new Float32Array(capacity * 6);
  }

  add(x, y, vx, vy, life, look, a, b) {
    if (this.count === this.capacity) return;
    const i = this.count++;
    this.x[i] = x;
    this.y[i] = y;
    this.vx[i] = vx;
    this.vy[i] = vy;
    this.life[i] = life;
    this.look[i] = look;
    this.a[i] = a;
    this.b[i] = b;
  }

  remove(i) {
    const last = --this.count;
    this.x[i] = this.x[last];
    this.y[i] = this.y[last];
    this.vx[i] = this.vx[last];
    this.vy[i] = this.vy[last];
    this.life[i] = this.life[last];
    this.look[i] = this.look[last];
    this.a[i] = this.a[last];
    this.b[i] = this.b[last];
    this.c[i] = this.c[last];
  }

  pack(view) {
    const { x, y, vx, vy, life, look, data, radius, count } = this;
    const [middleX, middleY] = [(view.left + view.right) / 2, (view.top + view.bottom) / 2];
    const [across, down] = [view.right - middleX + radius, view.bottom - middleY + radius];
    let at = 0;
    for (let i = 0; i < count; i++) {
      if (!((Math.abs(x[i] - middleX) <= across) & (Math.abs(y[i] - middleY) <= down))) continue;
      data[at++] = radius;
      data[at++] = look[i];
      data[at++] = x[i];
      data[at++] = y[i];
      data[at++] = fastAtan2(vy[i], vx[i]);
      data[at++] = life[i];
    }
    return at / 6;
  }
}

export class Survivors {
  frame = 0;
  kills = 0;
  strikes = 0;
  collected = 0;
  bites = 0;
  serial = 0;
  view = { left: 0.5, top: 0.5, right: 0.5, bottom: 0.5 };
  struck = new Int32Array(LIGHTNING.jumps);

  constructor({ scale = 1 } = {}) {
    const load = loadAt(scale);
    this.arena = new Arena(scale);
    // An enemy's `a` is its health and `b` its serial number. A shot's are how many it may pierce, whom it last struck and when.
    this.enemies = new Group(load.enemies, ENEMY.radius);
    this.shots = new Group(load.shots, SHOT.radius);
    this.gems = new Group(load.gems, GEM.radius);
    this.effects = new Group(load.numbers, NUMBER.radius);
    this.groups = [this.gems, this.enemies, this.shots, this.effects];
    this.grid = new Grid(this.arena.side, 32, load.enemies);
    this.previousX = new Float64Array(load.enemies);
    this.previousY = new Float64Array(load.enemies);
    this.skipped = new Uint8Array(load.enemies);
    this.dead = new Int32Array(load.enemies);
    this.deaths = 0;
  }

  get size() {
    return this.enemies.count;
  }

  hurt(enemy, damage) {
    const { view, enemies } = this;
    const x = enemies.x[enemy];
    const y = enemies.y[enemy];
    if (x > view.left && x < view.right && y > view.top && y < view.bottom)
      this.effects.add(x, y, 0, NUMBER.rise, NUMBER.life, SHAPE.digit + Math.min(damage, 9) / 10 + 0.05, 0, 0);
    enemies.a[enemy] -= damage;
    if (enemies.a[enemy] > 0) return;
    this.gems.add(x, y, 0, 0, GEM.life, SHAPE.gem + HUE.green, 0, 0);
    this.skipped[enemy] = 1;
    this.dead[this.deaths++] = enemy;
    this.kills++;
  }

  reinforce() {
    const { arena, enemies, shots } = this;
    while (enemies.count < enemies.capacity) {
      pickHiddenPlace(arena, this.view);
      enemies.add(arena.x, arena.y, 0, 0, Infinity, SHAPE.enemy + HUE.red, ENEMY.hp, ++this.serial);
    }
    while (shots.count < shots.capacity) {
      arena.pickPlace();
      const angle = arena.random() * 2 * Math.PI;
      const vx = SHOT.speed * fastCos(angle);
      shots.add(arena.x, arena.y, vx, SHOT.speed * fastSin(angle), SHOT.life, SHAPE.rice + HUE.cyan, SHOT.pierce, 0);
    }
  }

  moveEnemies(playerX, playerY) {
    const { x, y, vx, vy, count } = this.enemies;
    const { previousX, previousY, grid } = this;
    const { speed } = ENEMY;
    for (let i = 0; i < count; i++) {
      const dx = playerX - x[i];
      const dy = playerY - y[i];
      const scale = speed / (Math.sqrt(dx * dx + dy * dy) + 0.01);
      previousX[i] = x[i];
      previousY[i] = y[i];
      x[i] += vx[i] = dx * scale;
      y[i] += vy[i] = dy * scale;
    }
    grid.build(x, y, count);
    grid.separate(x, y, 2 * ENEMY.radius, ENEMY.push);
    slide(this.arena.map, x, y, previousX, previousY, count, ENEMY.radius);
    for (let at = 0, { ids, x: sortedX, y: sortedY } = grid; at < count; at++) {
      sortedX[at] = x[ids[at]];
      sortedY[at] = y[ids[at]];
    }
  }

  /** Counts the enemies that touch a circle. Each is struck by `shot` if that is not -1, or else takes any `damage`. */
  touch(centreX, centreY, radius, shot, damage) {
    const { starts, ids, x, y, columns, perUnit } = this.grid;
    const touching = (radius + ENEMY.radius) ** 2;
    const reach = radius + ENEMY.radius + PUSH_SLACK;
    const left = ((centreX - reach) * perUnit + 1) | 0;
    const right = ((centreX + reach) * perUnit + 2) | 0;
    const bottom = ((centreY + reach) * perUnit + 1) | 0;
    let count = 0;
    for (let row = ((centreY - reach) * perUnit + 1) | 0; row <= bottom; row++) {
      for (let j = starts[row * columns + left], end = starts[row * columns + right]; j < end; j++) {
        const dx = x[j] - centreX;
        const dy = y[j] - centreY;
        if (dx * dx + dy * dy > touching || this.skipped[ids[j]]) continue;
        count++;
        if (shot >= 0) this.strike(shot, ids[j]);
        else if (damage) this.hurt(ids[j], damage);
      }
    }
    return count;
  }

  strike(shot, enemy) {
    const { a: pierce, b: last, c: lastAt } = this.shots;
    const serial = this.enemies.b[enemy];
    if (pierce[shot] === 0 || (serial === last[shot] && this.frame - lastAt[shot] < SHOT.cooldown)) return;
    last[shot] = serial;
    lastAt[shot] = this.frame;
    pierce[shot]--;
    this.strikes++;
    this.hurt(enemy, SHOT.damage);
  }

  moveShots() {
    const { shots, grid } = this;
    const { x, y, vx, vy, life, a: pierce } = shots;
    const { map } = this.arena;
    for (let i = shots.count - 1; i >= 0; i--) {
      const target = grid.nearest(x[i], y[i], SHOT.range, undefined);
      let dx = 0;
      let dy = 0;
      let distance = SHOT.range;
      if (target >= 0) {
        dx = grid.x[target] - x[i];
        dy = grid.y[target] - y[i];
        distance = Math.sqrt(dx * dx + dy * dy) + 1e-9;
        if (vx[i] * dx + vy[i] * dy >= TURN_COS * SHOT.speed * distance) {
          vx[i] = (dx * SHOT.speed) / distance;
          vy[i] = (dy * SHOT.speed) / distance;
        } else {
          const sine = TURN_SIN * (1 - 2 * +(vx[i] * dy < vy[i] * dx));
          const turnedX = vx[i] * TURN_COS - vy[i] * sine;
          vy[i] = vx[i] * sine + vy[i] * TURN_COS;
          vx[i] = turnedX;
        }
      }
      x[i] += vx[i];
      y[i] += vy[i];
      if (isOnWall(map, x[i], y[i], SHOT.radius)) pierce[i] = 0;
      // A shot whose nearest enemy is out of reach needs no second search.
      else if (distance <= SHOT.speed + SHOT.radius + ENEMY.radius) this.touch(x[i], y[i], SHOT.radius, i, 0);
      if (--life[i] <= 0 || pierce[i] === 0) shots.remove(i);
    }
  }

  lightning(fromX, fromY) {
    const { grid, skipped, struck } = this;
    let jumps = 0;
    for (; jumps < struck.length; jumps++) {
      const at = grid.nearest(fromX, fromY, LIGHTNING.range, skipped);
      if (at < 0) break;
      struck[jumps] = grid.ids[at];
      skipped[grid.ids[at]] = 1;
      fromX = grid.x[at];
      fromY = grid.y[at];
      this.effects.add(fromX, fromY, 0, 0, LIGHTNING.life, SHAPE.glow + HUE.violet, 0, 0);
    }
    for (let jump = 0; jump < jumps; jump++) {
      skipped[struck[jump]] = 0;
      this.hurt(struck[jump], LIGHTNING.damage);
    }
  }

  /** From the highest index down, so that no dead one is swapped in. */
  bury() {
    const { dead, skipped, enemies } = this;
    for (let k = 0; k < this.deaths; k++) {
      while (enemies.count && skipped[enemies.count - 1]) skipped[--enemies.count] = 0;
      if (!skipped[dead[k]]) continue;
      skipped[dead[k]] = 0;
      enemies.remove(dead[k]);
    }
    this.deaths = 0;
  }

  moveGems(playerX, playerY) {
    const { gems } = this;
    const { x, y, vx, vy, life } = gems;
    for (let i = gems.count - 1; i >= 0; i--) {
      const dx = playerX - x[i];
      const dy = playerY - y[i];
      const squared = dx * dx + dy * dy;
      const pull = squared < GEM.magnet * GEM.magnet ? 1 / (Math.sqrt(squared) + 1) : 0;
      x[i] += vx[i] = vx[i] * 0.85 + dx * pull;
      y[i] += vy[i] = vy[i] * 0.85 + dy * pull;
      if (--life[i] <= 0) gems.remove(i);
      else if (pull && (playerX - x[i]) ** 2 + (playerY - y[i]) ** 2 <= (GEM.reach + GEM.radius) ** 2) {
        gems.remove(i);
        this.collected++;
      }
    }
  }

  moveEffects() {
    const { effects } = this;
    const { y, vy, life } = effects;
    for (let i = effects.count - 1; i >= 0; i--) {
      y[i] += vy[i];
      if (--life[i] <= 0) effects.remove(i);
    }
  }

  step(playerX, playerY) {
    const frame = ++this.frame;
    aimCamera(this.view, playerX, playerY);
    this.reinforce();
    this.moveEnemies(playerX, playerY);
    this.bites += this.touch(playerX, playerY, PLAYER_RADIUS, -1, 0);
    this.moveShots();
    if (frame % LIGHTNING.every === 0) this.lightning(playerX, playerY);
    if (frame % AURA.every === 0) this.touch(playerX, playerY, AURA.radius, -1, AURA.damage);
    this.bury();
    this.moveGems(playerX, playerY);
    this.moveEffects();
  }

  pack(draw) {
    for (let layer = 0; layer < this.groups.length; layer++)
      draw(this.groups[layer], 0, this.groups[layer].pack(this.view), layer);
  }
}
