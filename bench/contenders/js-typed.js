// The fastest JavaScript that we could write. It gives up what the library offers: there are no handles and no
// order, a dead bullet is overwritten by the last, and step, query and pack are one loop.
//
// The records are doubles, side by side in one array that is a constant of the module. That measured faster than
// floats, which cost a conversion each, and than a column each.
import { DT, layerOf } from "../field.js";
import { fastAtan2 } from "./fast-math.js";
import { motionOf } from "./motion.js";

/** Called once in a worker, so the engine compiles these closures with their arrays as constants. */
export function World(capacity, kinds, { packs, motion }) {
  const isLayered = packs === "layers";
  const stride = motion ? 12 : isLayered ? 9 : 8;
  const storage = new Float64Array(capacity * stride);
  const data = new Float32Array(packs ? capacity * (isLayered ? 15 : 3) + 5 : 0);
  /** Where each layer's records end, in its own third of `data`; or where those in view do. */
  const ends = new Int32Array(3);
  // With a fixed step, a turn and a drag are one constant matrix.
  const extras = kinds.map((_, kind) => {
    const { turn, drag, minSpeed, maxSpeed } = motionOf(kind);
    const kept = 1 - drag * DT;
    return Float64Array.of(Math.cos(turn * DT) * kept, Math.sin(turn * DT) * kept, minSpeed ** 2, maxSpeed ** 2);
  });
  const world = {
    hits: 0,
    size: 0,
    data,
    spawn,
    advance: motion ? advanceWithMotion : isLayered ? advanceInLayers : packs === "view" ? advanceInView : advance,
    pack: () => (packs === "view" ? ends[0] / 3 : world.size),
    layers: () => [0, 1, 2].map((layer) => data.subarray(layer * capacity * 5, ends[layer])),
    sum,
  };

  function spawn(x, y, vx, vy, kindIndex) {
    const records = storage;
    const kind = kinds[kindIndex];
    const index = world.size++;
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
    if (isLayered) {
      records[at + 8] = layerOf(kindIndex);
      drawInLayer(layerOf(kindIndex), x, y, kind.radius, kind.life, vx, vy);
    } else if (packs === "view") {
      ends[0] = drawInView(ends[0], x, y, kind.radius);
    } else {
      data[index * 3] = x;
      data[index * 3 + 1] = y;
      data[index * 3 + 2] = kind.radius;
    }
  }

  // It always writes, and moves on only if the bullet is seen, since a branch on that can't be predicted.
  function drawInView(out, x, y, radius) {
    const pastX = Math.abs(x - 512) - 256;
    const pastY = Math.abs(y - 512) - 256;
    const dx = pastX + Math.abs(pastX);
    const dy = pastY + Math.abs(pastY);
    data[out] = x;
    data[(out + 1) | 0] = y;
    data[(out + 2) | 0] = radius;
    return (out + 3 * +(dx * dx + dy * dy <= 4 * radius * radius)) | 0;
  }

  function drawInLayer(layer, x, y, radius, life, vx, vy) {
    const out = ends[layer];
    ends[layer] = (out + 5) | 0;
    data[out] = x;
    data[(out + 1) | 0] = y;
    data[(out + 2) | 0] = radius;
    data[(out + 3) | 0] = life;
    data[(out + 4) | 0] = fastAtan2(vy, vx);
  }

  function overwrite(at, last) {
    const records = storage;
    for (let i = 0; i < stride; i++) records[at + i] = records[last + i];
  }

  function finish(end, hits) {
    const deaths = world.size - end / stride;
    world.size -= deaths;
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
    let end = (world.size * 8) | 0;
    let hits = 0;
    const draws = Boolean(packs);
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

  // Each scene has a loop of its own, so that none pays for another's tests.
  function advanceInView(dt, playerX, playerY) {
    const px = Math.fround(playerX),
      py = Math.fround(playerY);
    const records = storage;
    let end = (world.size * 8) | 0;
    let hits = 0;
    let out = 0;
    for (let at = 0; at < end; ) {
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
      out = drawInView(out, x, y, radius);
      at = (at + 8) | 0;
    }
    ends[0] = out;
    return finish(end, hits);
  }

  function advanceInLayers(dt, playerX, playerY) {
    const px = Math.fround(playerX),
      py = Math.fround(playerY);
    const records = storage;
    let end = (world.size * 9) | 0;
    let hits = 0;
    for (let layer = 0; layer < 3; layer++) ends[layer] = layer * capacity * 5;
    for (let at = 0; at < end; ) {
      const vx = records[(at + 2) | 0] + records[(at + 4) | 0] * dt;
      const vy = records[(at + 3) | 0] + records[(at + 5) | 0] * dt;
      const x = records[at] + vx * dt;
      const y = records[(at + 1) | 0] + vy * dt;
      const life = records[(at + 6) | 0] - dt;
      if (!(life > 0 && x >= 0 && x <= 1024 && y >= 0 && y <= 1024)) {
        end = (end - 9) | 0;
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
      drawInLayer(records[(at + 8) | 0] | 0, x, y, radius, life, vx, vy);
      at = (at + 9) | 0;
    }
    return finish(end, hits);
  }

  function advanceWithMotion(dt, playerX, playerY) {
    const px = Math.fround(playerX),
      py = Math.fround(playerY);
    const records = storage;
    let end = (world.size * 12) | 0;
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
    for (let at = 0, end = world.size * stride; at < end; at += stride) total += records[at] + records[at + 1];
    return total;
  }

  return world;
}
