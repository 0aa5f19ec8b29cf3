// The tower defence game in the fastest JavaScript that we could write: typed arrays, and one grid made for its field.
import { Course, CREEP, SHOT, TOWER } from "../../examples/towers/script.js";
import { Grid } from "./js-grid.js";

const TURN_COS = Math.cos(SHOT.turn);
const TURN_SIN = Math.sin(SHOT.turn);

/** Called once in a worker, so the engine compiles these closures with their arrays as constants. */
export function Towers({ scale }) {
  const course = new Course(scale);
  const { pathX, pathY, sites, creeps: load } = course;
  const floats = (length) => new Float64Array(length);
  // A creep keeps its slot, and a life's number tells a shot that its target has gone.
  const [x, y, progress, offset, slow, hp, sortedProgress, sortedHp] = Array.from({ length: 8 }, () => floats(load));
  const lives = new Int32Array(load);
  const free = Array.from({ length: load }, (_, i) => load - 1 - i);
  const [towerX, towerY, range, charge] = ["x", "y", "range", "charge"].map((name) =>
    Float64Array.from(sites, (site) => site[name]),
  );
  const aimsAtWeakest = Uint8Array.from(sites, (site) => site.aimsAtWeakest);
  const targets = new Int32Array(sites.length);
  // Records of x, y, vx, vy, the time left, the target and its life.
  const shots = floats(14 * sites.length);
  const records = { data: new Float32Array(4 * (load + 3 * sites.length)), stride: 4 };
  const grid = new Grid(course.side + 2 * TOWER.mostRange, 32, load);
  const game = { fired: 0, splashed: 0, kills: 0, leaks: 0, size: 0, step, pack };
  let shotsEnd = 0;

  function addCreep(along, aside, health) {
    const creep = free.pop();
    progress[creep] = along;
    offset[creep] = aside;
    hp[creep] = health;
    slow[creep] = 0;
  }

  function remove(creep) {
    hp[creep] = 0;
    lives[creep]++;
    free.push(creep);
  }

  function walk() {
    for (let i = 0; i < load; i++) {
      progress[i] += slow[i]-- > 0 ? CREEP.slowed : CREEP.speed;
      const at = progress[i] | 0;
      if (at >= pathX.length) {
        game.leaks++;
        remove(i);
        continue;
      }
      x[i] = pathX[at] + offset[i];
      y[i] = pathY[at] + offset[i];
    }
    grid.build(x, y, load);
    const { ids } = grid;
    for (let i = 0; i < load; i++) {
      const isAlive = hp[ids[i]] > 0;
      sortedProgress[i] = isAlive ? progress[ids[i]] : -Infinity;
      sortedHp[i] = isAlive ? -hp[ids[i]] : -Infinity;
    }
  }

  const cellOf = (value) => Math.max((value * grid.perUnit + 1) | 0, 0);

  function best(fromX, fromY, reach, ranks) {
    const { starts, columns, x: xs, y: ys } = grid;
    const [left, right] = [cellOf(fromX - reach), cellOf(fromX + reach) + 1];
    let most = -Infinity;
    let found = -1;
    for (let row = cellOf(fromY - reach), last = cellOf(fromY + reach); row <= last; row++) {
      for (let i = starts[row * columns + left], end = starts[row * columns + right]; i < end; i++) {
        if (ranks[i] <= most || (xs[i] - fromX) * (xs[i] - fromX) + (ys[i] - fromY) * (ys[i] - fromY) > reach * reach)
          continue;
        most = ranks[i];
        found = i;
      }
    }
    return found < 0 ? -1 : grid.ids[found];
  }

  function aimAndFire() {
    for (let i = 0; i < towerX.length; i++) {
      const creep = best(towerX[i], towerY[i], range[i], aimsAtWeakest[i] ? sortedHp : sortedProgress);
      targets[i] = creep;
      if (++charge[i] < TOWER.cooldown || creep < 0) continue;
      const dx = x[creep] - towerX[i];
      const dy = y[creep] - towerY[i];
      const scale = SHOT.speed / (Math.sqrt(dx * dx + dy * dy) + 0.01);
      charge[i] = 0;
      shots[shotsEnd++] = towerX[i];
      shots[shotsEnd++] = towerY[i];
      shots[shotsEnd++] = dx * scale;
      shots[shotsEnd++] = dy * scale;
      shots[shotsEnd++] = SHOT.life;
      shots[shotsEnd++] = creep;
      shots[shotsEnd++] = lives[creep];
      game.fired++;
    }
  }

  function explode(atX, atY) {
    const { starts, columns, ids, x: xs, y: ys } = grid;
    const reach = SHOT.splash + CREEP.radius;
    const [left, right] = [cellOf(atX - reach), cellOf(atX + reach) + 1];
    for (let row = cellOf(atY - reach), last = cellOf(atY + reach); row <= last; row++) {
      for (let i = starts[row * columns + left], end = starts[row * columns + right]; i < end; i++) {
        if ((xs[i] - atX) * (xs[i] - atX) + (ys[i] - atY) * (ys[i] - atY) > reach * reach || hp[ids[i]] <= 0) continue;
        game.splashed++;
        slow[ids[i]] = SHOT.slow;
        hp[ids[i]] -= SHOT.damage;
        if (hp[ids[i]] > 0) continue;
        game.kills++;
        remove(ids[i]);
      }
    }
  }

  /** Returns whether the shot flies on. */
  function fly(at) {
    const creep = shots[at + 5] | 0;
    if (lives[creep] !== shots[at + 6] || --shots[at + 4] <= 0) return false;
    const dx = x[creep] - shots[at];
    const dy = y[creep] - shots[at + 1];
    const vx = shots[at + 2];
    const vy = shots[at + 3];
    const scale = SHOT.speed / Math.sqrt(dx * dx + dy * dy);
    const isAimed = (vx * dx + vy * dy) * scale >= SHOT.speed * SHOT.speed * TURN_COS;
    const sin = vx * dy < vy * dx ? -TURN_SIN : TURN_SIN;
    shots[at] += shots[at + 2] = isAimed ? dx * scale : vx * TURN_COS - vy * sin;
    shots[at + 1] += shots[at + 3] = isAimed ? dy * scale : vx * sin + vy * TURN_COS;
    if ((x[creep] - shots[at]) ** 2 + (y[creep] - shots[at + 1]) ** 2 > SHOT.reach * SHOT.reach) return true;
    explode(shots[at], shots[at + 1]);
    return false;
  }

  function step() {
    course.send(free.length, false, addCreep);
    walk();
    aimAndFire();
    for (let at = 0; at < shotsEnd; ) {
      if (fly(at)) {
        at += 7;
        continue;
      }
      shotsEnd -= 7;
      for (let i = 0; i < 7; i++) shots[at + i] = shots[shotsEnd + i];
    }
    game.size = load - free.length;
  }

  function write(at, radius, atX, atY) {
    const { data } = records;
    data[at] = radius;
    data[at + 1] = 0.5;
    data[at + 2] = atX;
    data[at + 3] = atY;
    return at + 4;
  }

  function pack(draw) {
    let at = 0;
    for (let i = 0; i < load; i++) if (hp[i] > 0) at = write(at, CREEP.radius, x[i], y[i]);
    for (let i = 0; i < towerX.length; i++) at = write(at, TOWER.radius, towerX[i], towerY[i]);
    for (let i = 0; i < shotsEnd; i += 7) at = write(at, 2, shots[i], shots[i + 1]);
    draw(records, at / 4);
  }

  course.send(load, true, addCreep);
  return game;
}
