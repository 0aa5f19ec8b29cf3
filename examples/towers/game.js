// A tower defence game with no loop over a pool. The page plays it, the benchmark times it and the tests check it.
import { BulletPool, Grid, Program } from "wasm-bullet-pool";
import { HUE, SHAPE } from "../common/field.js";
import { Course, CREEP, SHOT, TOWER } from "./script.js";

function walk(b, { pathX, pathY, speed, slowed }, { release }) {
  b.progress += b.slow-- > 0 ? slowed : speed;
  const at = Math.floor(b.progress);
  if (at >= pathX.length) return release();
  b.x = pathX[at] + b.offset;
  b.y = pathY[at] + b.offset;
}

function fire(b, { cooldown }, { notify }) {
  if (++b.charge < cooldown || !b.target) return;
  b.charge = 0;
  notify();
}

function strike(b, { reach }, { notify, release }) {
  if (!b.target) return release();
  if ((b.target.x - b.x) ** 2 + (b.target.y - b.y) ** 2 > reach * reach) return;
  notify();
  release();
}

const AT_FIRST = [{ range: "range", highest: "progress" }];
const AT_WEAKEST = [{ range: "range", lowest: "hp" }];

export class Towers {
  fired = 0;
  splashed = 0;
  kills = 0;
  leaks = 0;

  /** `built` is the share of the towers that stand at the start. If it `isCrowded`, the path starts full of creeps. */
  constructor({ scale = 1, built = 1, isCrowded = true } = {}) {
    const course = new Course(scale);
    const { pathX, pathY, sites } = course;
    const look = "f32";
    const creeps = new BulletPool({
      capacity: course.creeps,
      fields: { look, progress: "f32", offset: "f32", slow: "f32", hp: "f32" },
    });
    const towers = new BulletPool({
      capacity: sites.length,
      fields: { look, range: "f32", charge: "f32", target: "handle" },
    });
    const shots = new BulletPool({ capacity: 2 * sites.length, fields: { look, target: "handle" } });
    Object.assign(this, { course, creeps, towers, shots, grid: new Grid(creeps) });
    this.creep = creeps.defineKind({ radius: CREEP.radius, look: SHAPE.orb + HUE.red });
    this.shot = shots.defineKind({ radius: 2, life: SHOT.life, look: SHAPE.glow + HUE.gold });
    const [first, weakest] = [HUE.cyan, HUE.green].map((hue) =>
      towers.defineKind({ radius: TOWER.radius, look: SHAPE.gem + hue }),
    );
    this.towerKinds = [first, weakest];
    this.aims = [
      { ...AT_FIRST[0], filter: first },
      { ...AT_WEAKEST[0], filter: weakest },
    ];

    const links = { target: creeps };
    this.walk = new Program(creeps, walk, {
      tables: { pathX, pathY },
      uniforms: { speed: CREEP.speed, slowed: CREEP.slowed },
    });
    this.fire = new Program(towers, fire, { links, uniforms: { cooldown: TOWER.cooldown }, onNotify: this.launch });
    this.strike = new Program(shots, strike, { links, uniforms: { reach: SHOT.reach }, onNotify: this.explode });
    this.packers = [creeps, towers, shots].map((pool) =>
      pool.createPacker(["radius", "look", "x", "y"], { order: "index" }),
    );
    [this.creepColumns, this.towerColumns, this.shotColumns] = [creeps, towers, shots].map(({ columns }) => columns);
    for (const site of sites.slice(0, built * sites.length)) this.build(site);
    if (isCrowded) course.send(course.creeps, true, this.addCreep);
  }

  get size() {
    return this.creeps.size;
  }

  /** Returns whether there was room. */
  build({ x, y, range, charge, aimsAtWeakest }) {
    return (
      this.towers.spawnMany({
        count: 1,
        x,
        y,
        vx: 0,
        vy: 0,
        kind: this.towerKinds[+aimsAtWeakest],
        set: { range, charge },
      }) > 0
    );
  }

  addCreep = (progress, offset, hp) => {
    const { creeps, creepColumns } = this;
    const creep = creeps.indexOf(creeps.spawn(0, 0, 0, 0, this.creep));
    creepColumns.progress[creep] = progress;
    creepColumns.offset[creep] = offset;
    creepColumns.hp[creep] = hp;
  };

  launch = (tower) => {
    const { x, y, target } = this.towerColumns;
    const creep = this.creeps.indexOf(target[tower]);
    const dx = this.creepColumns.x[creep] - x[tower];
    const dy = this.creepColumns.y[creep] - y[tower];
    const scale = SHOT.speed / (Math.sqrt(dx * dx + dy * dy) + 0.01);
    this.shotColumns.target[
      this.shots.indexOf(this.shots.spawn(x[tower], y[tower], dx * scale, dy * scale, this.shot))
    ] = target[tower];
    this.fired++;
  };

  explode = (shot) => this.grid.queryCircle(this.shotColumns.x[shot], this.shotColumns.y[shot], SHOT.splash, this.hurt);

  hurt = (creep) => {
    const { hp, slow } = this.creepColumns;
    this.splashed++;
    slow[creep] = SHOT.slow;
    hp[creep] -= SHOT.damage;
    if (hp[creep] <= 0) this.kills += this.creeps.releaseAt(creep);
  };

  /** Makes every tower aim the same way, whatever its kind. */
  aimAll(atWeakest) {
    this.aims = atWeakest ? AT_WEAKEST : AT_FIRST;
  }

  /** A frame in which newcomers keep the path full. */
  step() {
    this.course.send(this.course.creeps - this.creeps.size, false, this.addCreep);
    this.advance();
  }

  advance() {
    const { creeps, towers, shots, grid } = this;
    this.leaks += this.walk.run();
    grid.update();
    for (const aim of this.aims) towers.findTargets(grid, "target", aim);
    this.fire.run();
    shots.steerTowardTargets(creeps, "target", SHOT.turn);
    shots.step(1);
    this.strike.run();
  }

  pack(draw) {
    for (const packer of this.packers) draw(packer, packer.pack());
  }
}
