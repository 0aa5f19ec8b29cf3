// A small game of four classes, which all contenders run unchanged. A frame spawns, updates, releases and draws.
import deePool from "deepool";
import { ClassPool } from "wasm-bullet-pool";
import { seededRandom } from "../random.js";
import { exerciseOtherClasses } from "./other-classes.js";

const game = { player: { x: 0.5, y: 0.5 }, bursts: 0, collected: 0 };

class Shot {
  spawn(a, b) {
    this.x = 320.5;
    this.y = 240.5;
    this.vx = a;
    this.vy = b;
    this.life = 60;
  }
  update() {
    this.x += this.vx;
    this.y += this.vy;
    this.life--;
  }
}

class Missile extends Shot {
  update({ player }) {
    const dx = player.x - this.x;
    const dy = player.y - this.y;
    const pull = 0.2 / (Math.sqrt(dx * dx + dy * dy) + 1);
    this.vx = this.vx * 0.97 + dx * pull;
    this.vy = this.vy * 0.97 + dy * pull;
    super.update();
    if (this.life === 0) this.burst();
  }
  burst() {
    game.bursts++;
  }
}

class Spark extends Shot {
  update() {
    this.vy += 0.125;
    super.update();
  }
}

class Pickup extends Shot {
  update({ player }) {
    this.y += this.vy * 0.25;
    this.life--;
    if (Math.abs(player.y - this.y) > 20) return;
    this.life = 0;
    this.collect();
  }
  collect() {
    game.collected++;
  }
}

const SHARES = [
  [Shot, 0.4],
  [Missile, 0.1],
  [Spark, 0.4],
  [Pickup, 0.1],
];
const random = seededRandom(8);
const SPEEDS = Float32Array.from({ length: 4096 }, () => Math.round(random(-64, 64)) / 16);
let turn = 0;
const nextSpeed = () => SPEEDS[turn++ & 4095];

/** A game has a loop for each class. Each gets code of its own here, with a text of its own, or engines would share it. */
let copies = 0;
const separately = (loop) => new Function("game", "nextSpeed", `return ${loop} // ${copies++}`)(game, nextSpeed);

function withStack(Class, count, positions, pool) {
  const live = [];
  let length = 0;
  return () => {
    for (let i = 0; i < count; i++) {
      live[length] = pool ? pool.use() : new Class();
      live[length++].spawn(nextSpeed(), nextSpeed());
    }
    let kept = 0;
    for (let i = 0; i < length; i++) {
      const each = live[i];
      each.update(game);
      if (each.life <= 0) {
        pool?.recycle(each);
        continue;
      }
      positions[2 * kept] = each.x;
      positions[2 * kept + 1] = each.y;
      live[kept++] = each;
    }
    length = kept;
    return kept;
  };
}

function withClassPool(pool, count, positions, packer) {
  const live = [];
  return () => {
    for (let i = 0; i < count; i++) pool.acquire(nextSpeed(), nextSpeed());
    pool.run("update", game);
    if (packer) return packer.pack();
    for (let i = 0, { length } = pool.toArray(live); i < length; i++) {
      positions[2 * i] = live[i].x;
      positions[2 * i + 1] = live[i].y;
    }
    return live.length;
  };
}

export function play({ size, from }) {
  turn = game.bursts = game.collected = 0;
  const others = exerciseOtherClasses();
  const positions = new Float32Array(4 * size);
  const loops = SHARES.map(([Class, share]) => {
    const count = Math.max(1, Math.round((size * share) / 59));
    if (from === "new" || from === "deepool")
      return separately(withStack)(
        Class,
        count,
        positions,
        from === "new" ? undefined : deePool.create(() => new Class()),
      );
    const options = { init: "spawn", methods: ["update"], defer: ["burst", "collect"] };
    // The packer needs x, which a Pickup's update does not touch.
    const pool = new ClassPool(Class, { ...options, columns: { x: "x" }, releaseIf: (each) => each.life <= 0 });
    const packer = from === "packer" && pool.pool.createPacker(["x", "y"], { order: "index" });
    return separately(withClassPool)(pool, count, positions, packer);
  });
  let [frame, drawn] = [0, 0];
  function tick() {
    game.player.x = 320.5 + (frame & 63);
    game.player.y = 290.5 + (frame++ & 15);
    drawn = 0;
    for (const loop of loops) drawn += loop();
  }
  for (let i = 0; i < 180; i++) tick();
  const work = { drawn, bursts: game.bursts, collected: game.collected };
  return { tick, units: size, work, census: () => [drawn, size], others };
}
