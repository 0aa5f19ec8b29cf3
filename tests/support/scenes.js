// Scenes that use every feature. They take the library as an argument, so that browsers can play them too.
import { seededRandom } from "../../bench/random.js";

export const EVERYTHING_CHECKSUM = 3340779184;

export function createEverything({ BulletPool, sin, cos, atan2 }, capacity = 1500) {
  const bullets = new BulletPool({
    capacity,
    id: "everything",
    whenFull: "evict",
    bounds: { left: 0, top: 0, right: 640, bottom: 480 },
    margin: 16,
    trackPrevious: true,
    features: ["turn", "drag", "accel", "speedLimit", "edge", "timer", "graze"],
    fields: { hits: "u8", parent: "handle", weight: "f64", tilt: "i16" },
  });
  const fading = bullets.createList({ counted: true });
  const squad = bullets.createList();
  const aimed = bullets.defineKind({ radius: 2, aim: true, speed: 150, accel: 40, maxSpeed: 220 });
  const kinds = [
    bullets.defineKind({ radius: 3, drag: 4, timer: 0.7, becomes: aimed }),
    bullets.defineKind({ radius: 4, turn: 1.5, life: 5, minSpeed: 70, weight: 0.1 }),
    bullets.defineKind({ radius: 5, ay: 90, edge: "bounce", life: 6, tilt: -3 }),
    bullets.defineKind({ radius: 1, turn: 40, accel: -20, edge: "wrap", life: 4 }),
    bullets.defineKind({ radius: 2, edge: "ignore", life: 3 }),
  ];
  const hit = (index) => bullets.columns.hits[index]++;

  function play(frame) {
    const random = seededRandom(frame);
    const [px, py] = [320 + 200 * cos(frame / 30), 300 + 120 * sin(frame / 17)];
    const origin = { x: random(0, 640), y: random(0, 240), speed: random(40, 200), kind: kinds[frame % 5] };
    bullets.setTarget(px, py);
    bullets.spawnRing({ ...origin, count: 9, angle: atan2(py, px) * frame, startRadius: 5 });
    bullets.spawnFan({
      ...origin,
      count: 3,
      spread: 1,
      aim: { x: px, y: py },
      set: { parent: squad.last },
      list: squad,
    });
    bullets.steerToward(px, py, 0.02, kinds[4]);
    bullets.move(1 / 60);
    bullets.move(1 / 60, fading);
    bullets.querySweptCircle(px, py, 6, (index) => {
      fading.push(bullets.handleAt(index));
      bullets.releaseAt(index);
    });
    bullets.cull();
    bullets.graze(px, py, 30, hit);
    bullets.queryRect(100, 100, 130, 400, hit);
    bullets.queryCapsule(0, 0, px, py, 3, (index) => bullets.setKind(bullets.handleAt(index), kinds[1]), kinds[2]);
    bullets.collide(bullets, (shot, target) => hit(target) + bullets.releaseAt(shot), aimed, kinds[2]);
    if (frame % 97 === 96) bullets.clearCircle(px, py, 150);
    while (fading.size > 10) fading.remove(fading.first);
  }
  return { bullets, play };
}

/** Folds in the checksum of every 50th frame, so that a difference can't heal unseen. */
export function playEverything(library) {
  const { bullets, play } = createEverything(library);
  let checksum = 0;
  for (let frame = 1; frame <= 1500; frame++) {
    play(frame);
    if (frame % 50 === 0) checksum = (Math.imul(checksum, 31) + bullets.checksum()) >>> 0;
  }
  bullets.validate();
  return checksum;
}

export const CROWD_CHECKSUM = 569132882;

/** The calls on neighbours and walls, and programs, with and without filters. The large pool has a memory of its own. */
export function playCrowd({ BulletPool, Program, sin, cos }) {
  const random = seededRandom(5);
  const isWall = (i) => i < 32 || i >= 736 || (i + 1) % 32 < 2 || (i * 7) % 23 === 0;
  const map = { tiles: Array.from({ length: 768 }, (_, i) => +isWall(i)), columns: 32, size: 20.1 };
  const enemies = new BulletPool({ capacity: 60_000, id: "enemies", trackPrevious: true, fields: { hp: "i16" } });
  const shots = new BulletPool({
    capacity: 400,
    id: "shots",
    trackPrevious: true,
    whenFull: "evict",
    fields: { target: "handle", age: "f32", walls: "u16" },
  });
  const [walker, giant] = [4, 10.05].map((radius) => enemies.defineKind({ radius, hp: radius > 5 ? 30 : 3 }));
  const [homing, bouncing] = [1, 2].map((radius) => shots.defineKind({ radius, life: 90 }));
  const frozen = enemies.createList();
  const chase = new Program(enemies, "const d = hypot(px - x, py - y) + 0.01; vx = (px - x) / d; vy = (py - y) / d", {
    uniforms: { px: 0, py: 0 },
  });
  const wobble = new Program(shots, "age++; x += sin(age) * 0.5; if (target && target.hp < 2 && age > 60) release()", {
    links: { target: enemies },
  });
  const noteWall = (shot, tile) => (shots.columns.walls[shot] += tile);
  function strike(shot, enemy) {
    shots.releaseAt(shot);
    if (--enemies.columns.hp[enemy] === 0) enemies.releaseAt(enemy);
    else if (enemies.columns.hp[enemy] === 1) frozen.push(enemies.handleAt(enemy));
  }

  let checksum = 0;
  for (let frame = 1; frame <= 300; frame++) {
    const [px, py] = [320 + 200 * cos(frame / 30), 240 + 120 * sin(frame / 17)];
    while (enemies.size < 500) enemies.spawn(random(30, 600), random(30, 450), 0, 0, random() < 0.05 ? giant : walker);
    shots.spawnRing({ x: px, y: py, count: 7, speed: 9, angle: frame, kind: frame % 2 ? homing : bouncing });
    Object.assign(chase.uniforms, { px, py });
    chase.run([walker, giant]);
    enemies.steerToward(0, 0, 1, frozen);
    enemies.move(1);
    enemies.separate(0.7, frame % 3 ? undefined : walker);
    enemies.collideTiles(map, frame % 10 ? "slide" : "stop");
    shots.findTargets(enemies, "target", 120, homing, frame % 2 ? giant : undefined);
    shots.steerTowardTargets(enemies, "target", 0.1, homing);
    shots.move(1);
    wobble.run(homing);
    shots.collideTiles(map, "release", noteWall, homing);
    shots.collideTiles(map, "bounce", noteWall, bouncing);
    shots.collide(enemies, strike);
    shots.cull();
    if (frame % 20 === 0)
      for (const pool of [enemies, shots]) checksum = (Math.imul(checksum, 31) + pool.checksum()) >>> 0;
  }
  return checksum;
}

export const FUNCTIONS_CHECKSUM = 3090983788;

/** Every function and operator of the language, over a wide range of numbers. */
export function playFunctions({ Pool, Program }) {
  const results = [
    ...["sin", "cos", "exp", "sqrt", "abs", "floor", "ceil", "trunc", "sign", "noise"].map((name) => `${name}(a)`),
    ...["atan2", "hypot", "min", "max"].map((name) => `${name}(a, b)`),
    ...["clamp(a, -3, b)", "mix(a, b, 0.3)", "a % b", "a ** 5", "a ** -3", "a / b - a * b + a"],
  ];
  const fields = Object.fromEntries(["a", "b", ...results.map((_, i) => `r${i}`)].map((name) => [name, "f32"]));
  const pool = new Pool({ capacity: 3000, fields: { ...fields, whole: "i16" } });
  pool.acquireMany(3000);
  const random = seededRandom(9);
  const scales = [1e-40, 1e-3, 1, 10, 1000, 1e9, 1e38, 0, Infinity];
  for (const name of ["a", "b"]) {
    pool.columns[name].set(Array.from({ length: 3000 }, () => random(-1, 1) * scales[Math.floor(random(0, 9))]));
  }
  new Program(pool, `${results.map((result, i) => `r${i} = ${result}`).join("\n")}; whole = a`).run();
  return pool.checksum();
}

/** The integrity check, as docs/format.md gives it. */
export function seal(bytes) {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const absorb = (lane, word) => {
    const product = BigInt.asUintN(64, (lane ^ word) * 0x9e3779b97f4a7c15n);
    return BigInt.asUintN(64, product << 29n) | (product >> 35n);
  };
  const lanes = [1n, 2n, 3n, 4n];
  for (let i = 0; 24 + i * 8 <= bytes.length; i++)
    lanes[i % 4] = absorb(lanes[i % 4], view.getBigUint64(16 + i * 8, true));
  view.setBigUint64(8, lanes.reduce(absorb, 0n), true);
  return bytes;
}

/** What the fixtures from version 2 on were written from: named kinds and lists, and a move that bounced. */
export function createSave({ BulletPool }) {
  const bullets = new BulletPool({
    capacity: 8,
    id: "save",
    trackPrevious: true,
    features: ["edge"],
    bounds: { left: 0, top: 0, right: 100, bottom: 100 },
    fields: { hp: "f32", owner: "handle", dropped: "i16" },
  });
  const [bat, boss] = ["bat", "boss", "retired"].map((name) => bullets.defineKind({ edge: "bounce" }, name));
  const handles = [boss, bat, bat, 0].map((kind, i) => bullets.spawn(90, 50 + 10 * i, i ? 0 : 30, 0, kind));
  bullets.columns.hp.set([1000, 2.9, -5, 0.5]);
  bullets.columns.owner[1] = handles[0];
  const escort = bullets.createList({ name: "escort" });
  for (const handle of handles.slice(1, 3)) escort.push(handle);
  bullets.createList({ name: "fallen", counted: true });
  bullets.move(1);
  return { bullets, handles };
}
