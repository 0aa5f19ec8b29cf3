// The page's game: waves, gold, and where a tower may stand.
import { HUE, SHAPE } from "../common/field.js";
import { Towers } from "./game.js";
import { CREEP, TOWER } from "./script.js";

export const COST = 20;
export const WAVES = [100, 300, 700, 1500, 3000];
/** In frames: how long a wave takes to come in, the rest before it, and how long a notice stays. */
const [ARRIVAL, REST, NOTICE] = [480, 180, 120];
const PATH_HALF_WIDTH = CREEP.spread / 2 + CREEP.radius;

/** The path as squares, a ring at its entrance and a block for its gate. */
function sceneryOf({ pathX, pathY }) {
  const at = (step, radius, look) => [radius, look, pathX.at(step), pathY.at(step)];
  const squares = Array.from({ length: pathX.length / 16 }, (_, i) => at(16 * i, 8, SHAPE.wall + HUE.blue));
  const ends = [at(0, 18, SHAPE.wave + HUE.green), at(0, 9, SHAPE.orb + HUE.green), at(-1, 16, SHAPE.wall + HUE.gold)];
  return { data: Float32Array.from([...squares, ...ends].flat()), stride: 4 };
}

export class Defence {
  world = new Towers({ built: 0, isCrowded: false });
  scenery = sceneryOf(this.world.course);
  wave = 1;
  /** How far the wave is. It is below 0 during the rest. */
  frame = -REST;
  spent = -10 * COST;
  notice = "";
  noticeLeft = 0;

  constructor() {
    Object.assign(this.world.walk.uniforms, { speed: 2, slowed: 1.25 });
  }

  get score() {
    return this.world.kills;
  }

  get gold() {
    return this.world.kills - this.spent;
  }

  get lives() {
    return Math.max(100 - this.world.leaks, 0);
  }

  get isCleared() {
    return this.frame >= ARRIVAL && this.world.size === 0;
  }

  get isWon() {
    return this.lives > 0 && this.wave === WAVES.length && this.isCleared;
  }

  get hud() {
    const { world, lives, gold, wave } = this;
    return { lives, gold, wave: `${wave}/${WAVES.length}`, towers: world.towers.size, bullets: world.size };
  }

  /** Why no tower can stand there, if none can. */
  objectionTo(x, y) {
    const { course, towers } = this.world;
    const isNear = (pathX, i) => Math.hypot(pathX - x, course.pathY[i] - y) < PATH_HALF_WIDTH + TOWER.radius;
    if (course.pathX.some(isNear)) return "A tower can't stand on the path.";
    if (towers.queryCircle(x, y, TOWER.radius) > 0) return "There is a tower there already.";
    if (towers.size === towers.capacity) return "You have all the towers that there can be.";
    return this.gold < COST ? `A tower costs ${COST} gold, and you have ${this.gold}.` : "";
  }

  build({ x, y }) {
    this.notice = this.objectionTo(x, y);
    this.noticeLeft = NOTICE;
    if (this.notice) return;
    this.world.build({ x, y, range: TOWER.mostRange, charge: 0, aimsAtWeakest: false });
    this.spent += COST;
  }

  step({ taps }) {
    const { world } = this;
    if (--this.noticeLeft <= 0) this.notice = "";
    for (const tap of taps) this.build(tap);
    if (this.isCleared) [this.wave, this.frame] = [this.wave + 1, -REST];
    const sentBy = (frame) => Math.floor((WAVES[this.wave - 1] * Math.min(Math.max(frame, 0), ARRIVAL)) / ARRIVAL);
    for (let due = sentBy(this.frame + 1) - sentBy(this.frame++); due > 0; due--)
      world.addCreep(0, (world.course.random() - 0.5) * CREEP.spread, 2 * this.wave ** 2);
    world.advance();
  }

  pack(_alpha, draw) {
    draw(this.scenery, this.scenery.data.length / 4);
    this.world.pack(draw);
  }
}
