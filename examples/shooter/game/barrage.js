import { DT, HUE, SHAPE } from "../../common/field.js";
import { createSprites } from "./sprites.js";

/** The enemies' bullets, and the gems that a bomb makes of them. */
export class Barrage {
  sprites = createSprites({ capacity: 20_000, features: ["turn", "drag", "accel", "speedLimit", "timer", "graze"] });
  pool = this.sprites.pool;

  constructor() {
    const define = (values) => this.pool.defineKind(values);
    const dart = define({ aim: true, speed: 60, accel: 160, maxSpeed: 240, look: SHAPE.rice + HUE.red });
    const spent = define({ look: SHAPE.rice + HUE.orange });
    const petal = (hue, turn) => define({ radius: 3.2, turn, life: 9, look: SHAPE.rice + hue });
    this.kinds = {
      orb: define({ radius: 4.5, look: SHAPE.orb + HUE.blue }),
      leftPetal: petal(HUE.pink, 0.45),
      rightPetal: petal(HUE.violet, -0.45),
      lurker: define({ radius: 3.2, drag: 2.2, timer: 1.3, becomes: dart, look: SHAPE.orb + HUE.red }),
      seeker: define({ radius: 4, timer: 2.5, becomes: spent, look: SHAPE.rice + HUE.green }),
    };
    this.harmful = [...Object.values(this.kinds), dart, spent];
    this.gem = define({ radius: 4, speed: 40, accel: 700, maxSpeed: 520, look: SHAPE.gem + HUE.gold });
  }

  /** What a commander can order a member to fire, and every how many steps. */
  attacks = [
    {
      every: 44,
      fire: (x, y, clock) =>
        this.pool.spawnRing({ x, y, count: 26, speed: 85, angle: clock, startRadius: 12, kind: this.kinds.orb }),
    },
    {
      every: 9,
      soloist: true,
      fire: (x, y, clock) => {
        this.pool.spawnRing({ x, y, count: 9, speed: 105, angle: clock / 45, kind: this.kinds.leftPetal });
        this.pool.spawnRing({ x, y, count: 9, speed: 105, angle: -clock / 45, kind: this.kinds.rightPetal });
      },
    },
    {
      every: 36,
      fire: (x, y, _, aim) =>
        this.pool.spawnFan({ x, y, count: 3, spread: 2.4, speed: 130, aim, kind: this.kinds.seeker }),
    },
    {
      every: 40,
      fire: (x, y, clock) =>
        this.pool.spawnRing({ x, y, count: 12, speed: 170, angle: clock, kind: this.kinds.lurker }),
    },
  ];

  /** Moves the bullets, and reports what they did to the ship. */
  step(ship, { onHit, onGraze, onGem }) {
    const { pool } = this;
    pool.setTarget(ship.x, ship.y);
    pool.steerToward(ship.x, ship.y, 1.1 * DT, this.kinds.seeker);
    pool.steerToward(ship.x, ship.y, 14 * DT, this.gem);
    pool.move(DT);
    pool.querySweptCircle(ship.x, ship.y, 1.5, onHit, this.harmful);
    pool.graze(ship.x, ship.y, 18, onGraze, this.harmful);
    onGem(pool.clearCircle(ship.x, ship.y, 20, undefined, this.gem));
    pool.cull();
  }

  turnToGems(x, y, radius) {
    const { pool } = this;
    pool.queryCircle(x, y, radius, (index) => pool.setKind(pool.handleAt(index), this.gem), this.harmful);
  }
}
