// v += a·dt, p += v·dt, life -= dt. The same pass marks who did not survive, so `step` reads the columns once.
import { add, bitsOf, choose, Lanes, Mask, mul, negate, read, splat, sub, write } from "lanes";
import { Pool } from "../pool/layout";
import { Boxed, cull, releaseCasualties } from "./cull";
import { applyEdges } from "./edges";
import { Bullets, bulletsOf } from "./layout";
import { mark } from "./marks";
import { applyMotion } from "./motion";
import { bitmapOf } from "./select";
import { ALL_LANES, GROUP, sweep, writeWhere } from "./sweep";

@unmanaged
class Flight extends Boxed {
  dt: Lanes;
  /** The step for ax and ay: 0 if the motion features have applied them already. */
  pull: Lanes;

  /** Advances one axis of a full group, and returns its position. */
  @inline static axis(position: usize, velocity: usize, acceleration: usize, pull: Lanes, dt: Lanes): Lanes {
    const v = add(read(velocity), mul(read(acceleration), pull));
    const p = add(read(position), mul(v, dt));
    write(velocity, v);
    write(position, p);
    return p;
  }

  /** Adds `change` to the live lanes of a group. */
  @inline static shift(live: Mask, at: usize, change: Lanes): Lanes {
    const before = read(at);
    const after = add(before, change);
    write(at, choose(live, after, before));
    return after;
  }

  @inline group(at: usize, live: Mask): Mask {
    const dt = this.dt;
    const vx = Flight.shift(live, this.vx + at, mul(read(this.ax + at), this.pull));
    const vy = Flight.shift(live, this.vy + at, mul(read(this.ay + at), this.pull));
    const x = Flight.shift(live, this.x + at, mul(vx, dt));
    const y = Flight.shift(live, this.y + at, mul(vy, dt));
    return this.survives(x, y, Flight.shift(live, this.life + at, negate(dt)));
  }

  // Everything is read into locals first: the engine can't know that writing a column leaves these fields alone.
  run(at: usize, end: usize): void {
    const xs = this.x;
    const ys = this.y;
    const vxs = this.vx;
    const vys = this.vy;
    const axs = this.ax;
    const ays = this.ay;
    const lives = this.life;
    const dt = this.dt;
    const pull = this.pull;
    const minX = this.minX;
    const minY = this.minY;
    const maxX = this.maxX;
    const maxY = this.maxY;
    for (; at < end; at += GROUP) {
      const x = Flight.axis(xs + at, vxs + at, axs + at, pull, dt);
      const y = Flight.axis(ys + at, vys + at, ays + at, pull, dt);
      const life = sub(read(lives + at), dt);
      write(lives + at, life);
      // Few die, so a branch costs less than gathering bits. It also stops V8 from putting off the tests and spilling.
      const casualties = bitsOf(Boxed.alive(x, y, life, minX, minY, maxX, maxY)) ^ ALL_LANES;
      if (casualties) inline.always(mark(this, at, casualties));
    }
  }
}

@unmanaged
class Remembering extends Bullets {
  @inline group(at: usize, live: Mask): Mask {
    writeWhere(live, this.prevX + at, read(this.x + at));
    writeWhere(live, this.prevY + at, read(this.y + at));
    return live;
  }
}

/** Moves the active bullets, or the selected ones. */
export function move(pool: Pool, dt: f32, selected: bool): void {
  const bitmap = bitmapOf(pool, selected);
  const kernel = changetype<Flight>(bulletsOf(pool));
  if (kernel.prevX) sweep<Remembering>(pool, bitmap, changetype<Remembering>(kernel), false);
  const pull: f32 = applyMotion(pool, bitmap, dt) ? 0 : dt;
  kernel.setBox(kernel.outerLeft, kernel.outerTop, kernel.outerRight, kernel.outerBottom);
  kernel.dt = splat(dt);
  kernel.pull = splat(pull);
  sweep<Flight>(pool, bitmap, kernel, false);
  if (kernel.edge) applyEdges(pool, bitmap);
}

export function step(pool: Pool, dt: f32): i32 {
  move(pool, dt, false);
  return bulletsOf(pool).edge ? cull(pool) : releaseCasualties(pool);
}
