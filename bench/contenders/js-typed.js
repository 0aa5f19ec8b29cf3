// The fastest JavaScript that we could write. It gives up what the library offers: there are no handles and no
// order, a dead bullet is overwritten by the last, and step, query and pack are one loop.
//
// The records are doubles, side by side in one array that is a constant of the module. That measured faster than
// floats, which cost a conversion each, and than a column each.
import { DT } from "../field.js";
import { motionOf } from "./motion.js";

/** Called once in a worker, so the engine compiles these closures with their arrays as constants. */
export function World(capacity, kinds, { packs, motion }) {
  const stride = motion ? 12 : 8;
  const storage = new Float64Array(capacity * stride);
  const data = new Float32Array(packs ? capacity * 3 : 0);
  // With a fixed step, a turn and a drag are one constant matrix.
  const extras = kinds.map((_, kind) => {
    const { turn, drag, minSpeed, maxSpeed } = motionOf(kind);
    const kept = 1 - drag * DT;
    return Float64Array.of(Math.cos(turn * DT) * kept, Math.sin(turn * DT) * kept, minSpeed ** 2, maxSpeed ** 2);
  });
  const world = {
    hits: 0,
    count: 0,
    data,
    spawn,
    advance: motion ? advanceWithMotion : advance,
    pack: () => world.count,
    sum,
  };

  function spawn(x, y, vx, vy, kindIndex) {
    const records = storage;
    const kind = kinds[kindIndex];
    const index = world.count++;
    const at = index * stride;
    records[at] = x;
    records[at + 1] = y;
    records[at + 2] = vx;
    records[at + 3] = vy;
    records[at + 4] = kind.ax;
    records[at + 5] = kind.ay;
    records[at + 6] = kind.life;
    records[at + 7] = kind.radius;
    if (motion) for (let i = 0; i < 4; i++) records[at + 8 + i] = extras[kindIndex][i];
    if (!packs) return;
    data[index * 3] = x;
    data[index * 3 + 1] = y;
    data[index * 3 + 2] = kind.radius;
  }

  function overwrite(at, last) {
    const records = storage;
    for (let i = 0; i < stride; i++) records[at + i] = records[last + i];
  }

  function finish(end, hits) {
    const deaths = world.count - end / stride;
    world.count -= deaths;
    world.hits += hits;
    return deaths;
  }

  // `| 0` spares an overflow check on each index. Firefox reloads in the loop whatever is not a local.
  // The field's side (1024) and the player's radius (12) are literals, and `fround` types the player's position as a
  // float, since V8 would otherwise convert each from an integer for every bullet.
  function advance(dt, playerX, playerY) {
    const px = Math.fround(playerX),
      py = Math.fround(playerY);
    const records = storage;
    let end = (world.count * 8) | 0;
    let hits = 0;
    const draws = packs;
    const floats = data;
    for (let at = 0, out = 0; at < end; ) {
      const vx = records[(at + 2) | 0] + records[(at + 4) | 0] * dt;
      const vy = records[(at + 3) | 0] + records[(at + 5) | 0] * dt;
      const x = records[at] + vx * dt;
      const y = records[(at + 1) | 0] + vy * dt;
      const life = records[(at + 6) | 0] - dt;
      if (!(life > 0 && x >= 0 && x <= 1024 && y >= 0 && y <= 1024)) {
        end = (end - 8) | 0;
        overwrite(at, end);
        continue;
      }
      const radius = records[(at + 7) | 0];
      records[at] = x;
      records[(at + 1) | 0] = y;
      records[(at + 2) | 0] = vx;
      records[(at + 3) | 0] = vy;
      records[(at + 6) | 0] = life;
      if ((x - px) * (x - px) + (y - py) * (y - py) <= (radius + 12) * (radius + 12)) hits++;
      if (draws) {
        floats[out] = x;
        floats[(out + 1) | 0] = y;
        floats[(out + 2) | 0] = radius;
        out = (out + 3) | 0;
      }
      at = (at + 8) | 0;
    }
    return finish(end, hits);
  }

  function advanceWithMotion(dt, playerX, playerY) {
    const px = Math.fround(playerX),
      py = Math.fround(playerY);
    const records = storage;
    let end = (world.count * 12) | 0;
    let hits = 0;
    for (let at = 0; at < end; ) {
      const freeX = records[(at + 2) | 0] + records[(at + 4) | 0] * dt;
      const freeY = records[(at + 3) | 0] + records[(at + 5) | 0] * dt;
      const cos = records[(at + 8) | 0];
      const sin = records[(at + 9) | 0];
      let vx = freeX * cos - freeY * sin;
      let vy = freeX * sin + freeY * cos;
      const squared = vx * vx + vy * vy;
      const least = records[(at + 10) | 0];
      const most = records[(at + 11) | 0];
      if (squared > most || (squared < least && squared > 0)) {
        const scale = Math.sqrt((squared > most ? most : least) / squared);
        vx *= scale;
        vy *= scale;
      }
      const x = records[at] + vx * dt;
      const y = records[(at + 1) | 0] + vy * dt;
      const life = records[(at + 6) | 0] - dt;
      if (!(life > 0 && x >= 0 && x <= 1024 && y >= 0 && y <= 1024)) {
        end = (end - 12) | 0;
        overwrite(at, end);
        continue;
      }
      const reach = records[(at + 7) | 0] + 12;
      records[at] = x;
      records[(at + 1) | 0] = y;
      records[(at + 2) | 0] = vx;
      records[(at + 3) | 0] = vy;
      records[(at + 6) | 0] = life;
      if ((x - px) * (x - px) + (y - py) * (y - py) <= reach * reach) hits++;
      at = (at + 12) | 0;
    }
    return finish(end, hits);
  }

  function sum() {
    const records = storage;
    let total = 0;
    for (let at = 0, end = world.count * stride; at < end; at += stride) total += records[at] + records[at + 1];
    return total;
  }

  return world;
}
