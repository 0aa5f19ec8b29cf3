// A survivors game with no loop over a pool. The page plays it, the benchmark times it and the tests check it.
import { BulletPool, cos, Grid, Program, sin } from "wasm-bullet-pool";
import { HUE, SHAPE } from "../common/field.js";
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
} from "./script.js";

function chase(b, { playerX, playerY, speed }) {
  const dx = playerX - b.x;
  const dy = playerY - b.y;
  const scale = speed / (Math.sqrt(dx * dx + dy * dy) + 0.01);
  b.vx = dx * scale;
  b.vy = dy * scale;
}

function magnet(b, { playerX, playerY, range }) {
  const dx = playerX - b.x;
  const dy = playerY - b.y;
  const distance = Math.sqrt(dx * dx + dy * dy);
  const pull = distance < range ? 1 / (distance + 1) : 0;
  b.vx = b.vx * 0.85 + dx * pull;
  b.vy = b.vy * 0.85 + dy * pull;
}

const ATTRIBUTES = ["radius", "look", "x", "y", "heading", "life"];

export class Survivors {
  frame = 0;
  kills = 0;
  strikes = 0;
  collected = 0;
  bites = 0;
  view = { left: 0.5, top: 0.5, right: 0.5, bottom: 0.5 };
  nearby = new Int32Array(LIGHTNING.jumps + 1);
  struck = new Int32Array(LIGHTNING.jumps);

  /** Without `keepsGrid`, each search makes a grid of its own. */
  constructor({ scale = 1, keepsGrid = true } = {}) {
    const load = loadAt(scale);
    const look = "f32";
    this.arena = new Arena(scale);
    this.enemies = new BulletPool({ capacity: load.enemies, trackPrevious: true, fields: { look, hp: "i16" } });
    this.shots = new BulletPool({
      capacity: load.shots,
      trackPrevious: true,
      fields: { look, target: "handle", last: "handle", lastAt: "u32", pierce: "u8" },
    });
    this.gems = new BulletPool({ capacity: load.gems, fields: { look } });
    this.effects = new BulletPool({ capacity: load.numbers, fields: { look } });

    this.walker = this.enemies.defineKind({ radius: ENEMY.radius, hp: ENEMY.hp, look: SHAPE.enemy + HUE.red });
    const { radius, life, pierce } = SHOT;
    this.missile = this.shots.defineKind({ radius, life, pierce, look: SHAPE.rice + HUE.cyan });
    this.gem = this.gems.defineKind({ radius: GEM.radius, life: GEM.life, look: SHAPE.gem + HUE.green });
    this.spark = this.effects.defineKind({ radius: 16, life: LIGHTNING.life, look: SHAPE.glow + HUE.violet });
    this.digits = Array.from({ length: 10 }, (_, digit) =>
      this.effects.defineKind({ radius: NUMBER.radius, life: NUMBER.life, look: SHAPE.digit + digit / 10 + 0.05 }),
    );

    this.chase = new Program(this.enemies, chase, { uniforms: { playerX: 0, playerY: 0, speed: ENEMY.speed } });
    this.magnet = new Program(this.gems, magnet, { uniforms: { playerX: 0, playerY: 0, range: GEM.magnet } });
    this.packers = [this.gems, this.enemies, this.shots, this.effects].map((pool) =>
      pool.createPacker(ATTRIBUTES, { order: "index" }),
    );
    this.grid = keepsGrid ? new Grid(this.enemies) : undefined;
    this.crowd = this.grid ?? this.enemies;
    this.enemyColumns = this.enemies.columns;
    this.shotColumns = this.shots.columns;
  }

  get size() {
    return this.enemies.size;
  }

  hurt(enemy, damage) {
    const { x, y, hp } = this.enemyColumns;
    const { view } = this;
    if (x[enemy] > view.left && x[enemy] < view.right && y[enemy] > view.top && y[enemy] < view.bottom)
      this.effects.spawn(x[enemy], y[enemy], 0, NUMBER.rise, this.digits[Math.min(damage, 9)]);
    hp[enemy] -= damage;
    if (hp[enemy] > 0) return;
    this.gems.spawn(x[enemy], y[enemy], 0, 0, this.gem);
    this.enemies.releaseAt(enemy);
    this.kills++;
  }

  scorch = (enemy) => this.hurt(enemy, AURA.damage);

  strike = (shot, enemy) => {
    const { last, lastAt, pierce } = this.shotColumns;
    const handle = this.enemies.handleAt(enemy);
    if (handle === last[shot] && this.frame - lastAt[shot] < SHOT.cooldown) return;
    last[shot] = handle;
    lastAt[shot] = this.frame;
    this.strikes++;
    this.hurt(enemy, SHOT.damage);
    if (--pierce[shot] === 0) this.shots.releaseAt(shot);
  };

  /** It jumps to the nearest enemy that it has not yet struck, and hurts them once its path is known. */
  lightning(fromX, fromY) {
    const { nearby, struck } = this;
    const { x, y } = this.enemyColumns;
    struck.fill(-1);
    for (let jump = 0; jump < struck.length; jump++) {
      const count = this.crowd.nearestMany(fromX, fromY, LIGHTNING.range, nearby);
      let at = 0;
      while (at < count && struck.includes(nearby[at])) at++;
      if (at === count) break;
      struck[jump] = nearby[at];
      fromX = x[nearby[at]];
      fromY = y[nearby[at]];
      this.effects.spawn(fromX, fromY, 0, 0, this.spark);
    }
    for (const enemy of struck) if (enemy >= 0) this.hurt(enemy, LIGHTNING.damage);
  }

  reinforce() {
    const { arena, enemies, shots } = this;
    while (enemies.size < enemies.capacity) {
      pickHiddenPlace(arena, this.view);
      enemies.spawn(arena.x, arena.y, 0, 0, this.walker);
    }
    while (shots.size < shots.capacity) {
      arena.pickPlace();
      const angle = arena.random() * 2 * Math.PI;
      shots.spawn(arena.x, arena.y, SHOT.speed * cos(angle), SHOT.speed * sin(angle), this.missile);
    }
  }

  step(playerX, playerY) {
    const { enemies, crowd, shots, gems, chase, magnet } = this;
    const { map } = this.arena;
    const frame = ++this.frame;
    aimCamera(this.view, playerX, playerY);
    this.reinforce();

    chase.uniforms.playerX = magnet.uniforms.playerX = playerX;
    chase.uniforms.playerY = magnet.uniforms.playerY = playerY;
    chase.run();
    enemies.move(1);
    this.grid?.update();
    crowd.separate(ENEMY.push);
    enemies.collideTiles(map, "slide");
    this.bites += crowd.queryCircle(playerX, playerY, PLAYER_RADIUS);

    shots.findTargets(crowd, "target", SHOT.range);
    shots.steerTowardTargets(enemies, "target", SHOT.turn);
    shots.move(1);
    shots.collideTiles(map, "release");
    shots.collide(crowd, this.strike);
    shots.cull();

    if (frame % LIGHTNING.every === 0) this.lightning(playerX, playerY);
    if (frame % AURA.every === 0) crowd.queryCircle(playerX, playerY, AURA.radius, this.scorch);

    magnet.run();
    gems.step(1);
    this.collected += gems.clearCircle(playerX, playerY, GEM.reach);
    this.effects.step(1);
  }

  /** Calls `draw(packer, first, count, layer)` with what the camera sees of each pool, back to front. */
  pack(draw) {
    for (let layer = 0; layer < this.packers.length; layer++) {
      const packer = this.packers[layer];
      packer.view = this.view;
      draw(packer, 0, packer.pack(), layer);
    }
  }
}
