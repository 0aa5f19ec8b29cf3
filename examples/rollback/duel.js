// A small game for two, all of whose state is in one World: objects, a class, programs with random(), homing and walls.
import { BulletPool, ClassPool, Grid, ObjectPool, PooledBullet, Program, World } from "wasm-bullet-pool";

export const SIDE = 320;
const COLUMNS = 16;
const isWall = (column, row) =>
  Math.min(column, row) === 0 || Math.max(column, row) === COLUMNS - 1 || (column % 5 === 0 && row % 5 === 0);
export const MAP = {
  tiles: Array.from({ length: COLUMNS ** 2 }, (_, i) => +isWall(i % COLUMNS, Math.floor(i / COLUMNS))),
  columns: COLUMNS,
  size: SIDE / COLUMNS,
};
/** The bits of an input. */
export const [LEFT, RIGHT, UP, DOWN] = [1, 2, 4, 8];

class Ship extends PooledBullet {
  cooldown = 0;
  score = 0;
}

class Spark {
  constructor(x, y, colour) {
    this.x = x;
    this.y = y;
    this.life = 30;
    this.colour = colour;
  }

  update() {
    this.x += Math.random() * 6 - 3;
    this.y += Math.random() * 6 - 3;
    this.life--;
  }
}

export const COLOURS = ["#5de4ff", "#ff7ac8"];

export class Duel {
  bodies = new BulletPool({ id: "ships", capacity: 2, trackPrevious: true });
  ships = new ObjectPool({ pool: this.bodies, create: () => new Ship() });
  shots = new BulletPool({ id: "shots", capacity: 200, trackPrevious: true, fields: { target: "handle" } });
  sparks = new ClassPool(Spark, { id: "sparks", methods: ["update"], releaseIf: (spark) => spark.life <= 0 });
  world = new World([this.ships, this.shots, this.sparks], { state: { frame: 0 } });
  wander = new Program(this.shots, (b) => {
    b.vx += Math.random() * 0.2 - 0.1;
    b.vy += Math.random() * 0.2 - 0.1;
  });

  constructor() {
    this.players = [0, 1].map((player) => {
      const kind = this.bodies.defineKind({ radius: 7 });
      this.bodies.spawn(60 + 200 * player, 160, 0, 0, kind);
      return { shot: this.shots.defineKind({ radius: 2, life: 150 }), self: new Grid(this.bodies, kind) };
    });
  }

  /** `inputs` has each player's. */
  step(inputs) {
    const { bodies, ships, shots, sparks, players } = this;
    this.world.state.frame++;
    for (const [player, input] of inputs.entries()) {
      const ship = ships.at(player);
      ship.vx = 2 * (!!(input & RIGHT) - !!(input & LEFT));
      ship.vy = 2 * (!!(input & DOWN) - !!(input & UP));
      if (--ship.cooldown > 0) continue;
      ship.cooldown = input ? 25 : 15;
      shots.spawnRing({
        x: ship.x,
        y: ship.y,
        count: 3,
        speed: 2.5,
        angle: this.world.state.frame,
        kind: players[player].shot,
      });
    }
    bodies.move(1);
    bodies.collideTiles(MAP, "slide");
    this.wander.run();
    shots.steerTowardTargets(bodies, "target", 0.04);
    shots.move(1);
    shots.collideTiles(MAP, "bounce");
    for (const [player, { shot }] of players.entries()) {
      const rival = players[1 - player].self;
      rival.update();
      shots.findTargets(rival, "target", { range: 150, keep: true, filter: shot });
      shots.collide(rival, (index) => this.hit(player, index), shot);
    }
    shots.cull();
    sparks.run("update");
  }

  hit(player, shot) {
    const { x, y } = this.shots.columns;
    this.ships.at(player).score++;
    for (let i = 0; i < 20; i++) this.sparks.acquire(x[shot], y[shot], COLOURS[player]);
    this.shots.releaseAt(shot);
  }
}
