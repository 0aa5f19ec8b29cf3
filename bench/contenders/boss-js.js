// The boss fight in the fastest JavaScript that we could write: one loop that moves, behaves, hits and packs.
// Each behaviour has an array of its own, so that the loop's branch on it is always predicted. There are no handles.
import {
  BOMB_RADIUS,
  BULLETS,
  bossX,
  bossY,
  fire,
  ITEM_SPEED,
  PLAYER_RADIUS,
  touchesOval,
  USUAL_LOAD,
} from "../../examples/boss/script.js";
import { fastAtan2, fastCos, fastSin } from "./fast-math.js";

const NAMES = Object.keys(BULLETS);
const [PLAIN, WOBBLE, ORBIT, EMITTER, DELAYED, LASER, ITEM] = NAMES.keys();
const STEER_COS = Math.cos(0.35);
const STEER_SIN = Math.sin(0.35);

/** Called once in a worker, so the engine compiles these closures with their arrays as constants. */
export function BossFight({ density }) {
  const room = Math.ceil(USUAL_LOAD * Math.max(density, 1)) * 6;
  // Records of x, y, vx, vy, age and phase. Each behaviour has `room` numbers, and as many of `data`.
  const storage = new Float64Array(room * NAMES.length);
  const data = new Float32Array(room * NAMES.length);
  const ends = Int32Array.from(NAMES, (_, kind) => kind * room);
  const looks = Float64Array.from(NAMES.flatMap((name) => [BULLETS[name].radius, BULLETS[name].look]));
  const records = { data, stride: 6 };
  const kindOf = Object.fromEntries(NAMES.map((name, kind) => [name, kind]));
  const fight = { frame: 0, hits: 0, collected: 0, size: 0, ring, step, pack };

  function spawn(kind, x, y, vx, vy, phase) {
    const at = ends[kind];
    ends[kind] = at + 6;
    storage[at] = x;
    storage[at + 1] = y;
    storage[at + 2] = vx;
    storage[at + 3] = vy;
    storage[at + 4] = 0;
    storage[at + 5] = phase;
    draw(at, looks[2 * kind], looks[2 * kind + 1], x, y, vx, vy, 0);
  }

  function draw(at, radius, look, x, y, vx, vy, age) {
    data[at] = radius;
    data[(at + 1) | 0] = look;
    data[(at + 2) | 0] = x;
    data[(at + 3) | 0] = y;
    data[(at + 4) | 0] = fastAtan2(vy, vx);
    data[(at + 5) | 0] = age;
  }

  function ring(name, x, y, count, speed, angle, phase) {
    for (let i = 0; i < count; i++) {
      const heading = angle + (i * 2 * Math.PI) / count;
      spawn(kindOf[name], x, y, fastCos(heading) * speed, fastSin(heading) * speed, phase);
    }
  }

  function remove(at, last) {
    for (let i = 0; i < 6; i++) storage[at + i] = storage[last + i];
  }

  function bomb(kind, px, py) {
    const reach = looks[2 * kind] + BOMB_RADIUS;
    for (let at = kind * room; at < ends[kind]; at += 6) {
      if ((storage[at] - px) ** 2 + (storage[at + 1] - py) ** 2 > reach * reach) continue;
      spawn(ITEM, storage[at], storage[at + 1], 0, -ITEM_SPEED, 0);
      ends[kind] -= 6;
      remove(at, ends[kind]);
      at -= 6;
    }
  }

  // The bounds with their margin, and the slow zone's radius, are literals.
  function advance(kind, px, py, ownerX, ownerY) {
    const bullets = storage;
    const radius = looks[2 * kind];
    const look = looks[2 * kind + 1];
    const reach = radius + (kind === ITEM ? 20 : PLAYER_RADIUS);
    let end = ends[kind] | 0;
    for (let at = (kind * room) | 0; at < end; ) {
      let x = bullets[at];
      let y = bullets[(at + 1) | 0];
      let vx = bullets[(at + 2) | 0];
      let vy = bullets[(at + 3) | 0];
      if (kind === ITEM) {
        const scale = ITEM_SPEED / Math.sqrt((px - x) * (px - x) + (py - y) * (py - y));
        const aimedX = (px - x) * scale;
        const aimedY = (py - y) * scale;
        const isAimed = vx * aimedX + vy * aimedY >= ITEM_SPEED * ITEM_SPEED * STEER_COS;
        const sin = vx * aimedY < vy * aimedX ? -STEER_SIN : STEER_SIN;
        const turnedX = isAimed ? aimedX : vx * STEER_COS - vy * sin;
        vy = isAimed ? aimedY : vx * sin + vy * STEER_COS;
        vx = turnedX;
      }
      x += vx;
      y += vy;
      const isCollected = kind === ITEM && (x - px) * (x - px) + (y - py) * (y - py) <= reach * reach;
      if (isCollected || !(x >= -40 && x <= 520 && y >= -40 && y <= 680)) {
        if (isCollected) fight.collected++;
        end = (end - 6) | 0;
        remove(at, end);
        continue;
      }
      const age = bullets[(at + 4) | 0] + 1;
      if (kind === WOBBLE) {
        const sway = fastCos(age * 0.15 + bullets[(at + 5) | 0]) * 0.9;
        x -= vy * sway;
        y += vx * sway;
      } else if (kind === ORBIT && age < 90) {
        const turnedX = vx * 0.99955 - vy * 0.03;
        vy = vx * 0.03 + vy * 0.99955;
        vx = turnedX;
        x = ownerX + vx * age;
        y = ownerY + vy * age;
      } else if (kind === DELAYED && age > 30) {
        const gain = 0.96 + (0.04 * 1.8) / Math.sqrt(vx * vx + vy * vy);
        vx *= gain;
        vy *= gain;
      } else if (kind === LASER) {
        const turn = fastSin(age * 0.06 + bullets[(at + 5) | 0]) * 0.035;
        const kept = 1 - turn * turn * 0.5;
        const turnedX = vx * kept - vy * turn;
        vy = vx * turn + vy * kept;
        vx = turnedX;
      }
      if ((x - px) * (x - px) + (y - py) * (y - py) < 4096 && kind !== ITEM) {
        x -= vx * 0.5;
        y -= vy * 0.5;
        const isNear = (x - px) * (x - px) + (y - py) * (y - py) <= reach * reach;
        if (isNear && (kind !== DELAYED || touchesOval(x - px, y - py, vx, vy, radius))) fight.hits++;
      }
      if (kind === EMITTER && (age | 0) % 40 === 0) ring(NAMES[PLAIN], x, y, 6, 1.2, age * 0.1, 0);
      bullets[at] = x;
      bullets[(at + 1) | 0] = y;
      bullets[(at + 2) | 0] = vx;
      bullets[(at + 3) | 0] = vy;
      bullets[(at + 4) | 0] = age;
      draw(at, radius, look, x, y, vx, vy, age);
      at = (at + 6) | 0;
    }
    ends[kind] = end;
  }

  function step(px, py, bombs) {
    const frame = ++fight.frame;
    fire(fight, frame, density);
    for (let kind = 0; bombs && kind < ITEM; kind++) bomb(kind, px, py);
    for (let kind = 0; kind < NAMES.length; kind++) advance(kind, px, py, bossX(frame), bossY(frame));
    let size = 0;
    for (let kind = 0; kind < NAMES.length; kind++) size += ends[kind] - kind * room;
    fight.size = size / 6;
  }

  function pack(drawRun) {
    for (let kind = 0; kind < NAMES.length; kind++) {
      drawRun(records, (kind * room) / 6, (ends[kind] - kind * room) / 6, BULLETS[NAMES[kind]].layer);
    }
  }

  return fight;
}
