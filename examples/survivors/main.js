import { BulletPool } from "wasm-bullet-pool";
import { Arcade, withControls } from "../common/arcade.js";
import { HUE, SHAPE } from "../common/field.js";
import { eachFrame, withWebGl } from "../common/page.js";
import { Pilot } from "../common/pilot.js";
import { Survivors } from "./game.js";
import { aimCamera, ENEMY, PLAYER_RADIUS, TILE } from "./script.js";

const RULES =
  "Keep away from the horde, and gather its gems. It grows tougher. Firing is automatic: missiles, lightning and an aura.";
const BOMB_RADIUS = 260;
/** Every so many frames, newcomers get as much health again as the first had, and all get a little faster. */
const TOUGHER_EVERY = 300;
const MOST_HEALTH = 9000;

/** The walls as bullets that never move, so that a packer's view picks those to draw. */
function wallsOf({ tiles, columns }) {
  const walls = new BulletPool({ capacity: tiles.length, fields: { look: "f32" } });
  const block = walls.defineKind({ radius: TILE / 2, look: SHAPE.wall + HUE.blue });
  for (const [i, tile] of tiles.entries())
    if (tile) walls.spawn(((i % columns) + 0.5) * TILE, (Math.floor(i / columns) + 0.5) * TILE, 0, 0, block);
  return walls.createPacker(["radius", "look", "x", "y"], { order: "index" });
}

class Game extends Pilot {
  world = new Survivors();
  view = this.world.view;
  walls = Object.assign(wallsOf(this.world.arena.map), { view: this.view });
  body = new BulletPool({ capacity: 1, trackPrevious: true });

  constructor() {
    super();
    const middle = this.world.arena.side / 2;
    this.body.spawn(middle, middle, 0, 0, this.body.defineKind({ radius: PLAYER_RADIUS }));
    aimCamera(this.view, middle, middle);
    this.world.reinforce();
  }

  get x() {
    return this.body.columns.x[0];
  }

  get y() {
    return this.body.columns.y[0];
  }

  get score() {
    return 10 * this.world.collected;
  }

  get bullets() {
    return this.world.enemies.size + this.world.shots.size + this.world.gems.size;
  }

  toughen(level) {
    const { world } = this;
    const hp = ENEMY.hp * (1 + level);
    if (hp > MOST_HEALTH) return;
    world.walker = world.enemies.defineKind({ radius: ENEMY.radius, hp, look: SHAPE.enemy + HUE.red });
    world.chase.uniforms.speed = Math.min(ENEMY.speed + 0.1 * level, 2);
  }

  step(command) {
    const { world, body } = this;
    const { bites } = world;
    this.obey(command);
    if (this.frames % TOUGHER_EVERY === 0) this.toughen(this.frames / TOUGHER_EVERY);
    body.columns.vx[0] = this.dx;
    body.columns.vy[0] = this.dy;
    body.move(1);
    body.collideTiles(world.arena.map, "slide");
    if (this.isBombing)
      world.enemies.queryCircle(this.x, this.y, BOMB_RADIUS, (enemy) => world.hurt(enemy, MOST_HEALTH));
    world.step(this.x, this.y);
    if (world.bites > bites) this.hit();
  }

  pack(_alpha, draw) {
    draw(this.walls, this.walls.pack());
    this.world.pack((packer, _first, count) => draw(packer, count));
    this.draw(draw, this.x, this.y);
  }
}

export const arcade = withWebGl(
  () => new Arcade("survivors", withControls(RULES, "kills every enemy near you"), () => new Game()),
);
if (arcade) eachFrame((now) => arcade.frame(now));
