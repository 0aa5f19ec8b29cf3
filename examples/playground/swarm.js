import { BulletPool, Program } from "wasm-bullet-pool";
import { BOUNDS, HEIGHT, SHAPE, WIDTH } from "../common/field.js";
import { Meter } from "../common/page.js";

const COUNT = 50_000;
const ARMS = 7;
/** Enough to keep the pool full while bullets fly straight out. */
const RINGS_A_FRAME = 40;

/** Spirals from a drifting emitter, and the program that they follow. */
export class Swarm {
  time = 0;
  playerX = WIDTH / 2;
  playerY = HEIGHT * 0.7;
  emitters = new BulletPool({ capacity: 1 });
  bullets = new BulletPool({
    capacity: COUNT,
    bounds: BOUNDS,
    fields: { age: "f32", phase: "f32", look: "f32", owner: "handle" },
  });
  kind = this.bullets.defineKind({ radius: 1.2, life: 900, owner: this.emitters.spawn(WIDTH / 2, HEIGHT / 2, 0, 0) });
  packer = this.bullets.createPacker(["radius", "look", "x", "y"], { order: "index" });
  ageing = new Program(this.bullets, (b) => {
    if (b.age++ === 0) b.phase = Math.atan2(b.vy, b.vx);
  });

  constructor() {
    this.follow("");
  }

  restart() {
    this.bullets.clear();
    this.time = this.bullets.seed = 0;
  }

  /** A source with a mistake throws, and leaves the last program running. */
  follow(source) {
    const { bullets, kind } = this;
    const { x, y, look } = bullets.columns;
    const options = {
      uniforms: { time: 0, playerX: 0, playerY: 0 },
      links: { owner: this.emitters },
      onNotify(i) {
        const ring = { x: x[i] || 0, y: y[i] || 0, count: 6, speed: 1, kind, set: { age: 99, look: look[i] || 0 } };
        bullets.releaseAt(i);
        if (Math.abs(ring.x + ring.y + ring.set.look) < 1e9) bullets.spawnRing(ring);
      },
    };
    this.programs = [true, false].map((compile) => new Program(bullets, source, { ...options, compile }));
    this.meters = [new Meter(), new Meter()];
  }

  step() {
    const { bullets, kind, playerX, playerY } = this;
    const time = this.time++;
    // The two give the same bits, so they can take turns.
    const turn = time % 8 === 7 ? 1 : 0;
    const program = this.programs[turn];
    const x = WIDTH / 2 + 50 * Math.sin(time * 0.01);
    this.emitters.columns.x[0] = x;
    bullets.step(1);
    for (let ring = 0; ring < RINGS_A_FRAME; ring++) {
      const across = ring / RINGS_A_FRAME;
      const set = { look: SHAPE.glow + 0.5 + 0.4 * across };
      bullets.spawnRing({ x, y: HEIGHT / 2, count: ARMS, speed: 1.3, angle: time * 0.01 + across * 0.3, kind, set });
    }
    this.ageing.run();
    Object.assign(program.uniforms, { time, playerX, playerY });
    const start = performance.now();
    program.run();
    this.meters[turn].add(performance.now() - start);
  }

  pack(_alpha, draw) {
    draw(this.packer, this.packer.pack());
  }
}
