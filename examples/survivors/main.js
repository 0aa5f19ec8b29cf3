import { BulletPool } from "wasm-bullet-pool";
import { Arcade } from "../common/arcade.js";
import { HUE, SHAPE } from "../common/field.js";
import { eachFrame, withWebGl } from "../common/page.js";
import { Pilot } from "../common/pilot.js";
import { Survivors } from "./game.js";
import { aimCamera, PLAYER_RADIUS, TILE } from "./script.js";

const RULES = "Keep away from the horde, and gather its gems. Firing is automatic: missiles, lightning and an aura.";
const BOMB_RADIUS = 260;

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

  step(command) {
    const { world, body } = this;
    const { bites } = world;
    this.obey(command);
    body.columns.vx[0] = this.dx;
    body.columns.vy[0] = this.dy;
    body.move(1);
    body.collideTiles(world.arena.map, "slide");
    if (this.isBombing) world.enemies.queryCircle(this.x, this.y, BOMB_RADIUS, (enemy) => world.hurt(enemy, 99));
    world.step(this.x, this.y);
    if (world.bites > bites) this.hit();
  }

  pack(_alpha, draw) {
    draw(this.walls, this.walls.pack());
    this.world.pack((packer, _first, count) => draw(packer, count));
    this.draw(draw, this.x, this.y);
  }
}

export const arcade = withWebGl(() => new Arcade("survivors", RULES, "kills every enemy near you", () => new Game()));
if (arcade) eachFrame((now) => arcade.frame(now));
