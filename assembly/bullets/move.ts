// v += a·dt, p += v·dt, life -= dt. The same pass marks who did not survive, so `step` reads the columns once.
import { add, choose, Lanes, Mask, maskOf, mul, read, splat, sub, write } from "lanes";
import { Pool } from "../pool/layout";
import { Boxed, cull, releaseCasualties } from "./cull";
import { applyEdges } from "./edges";
import { bulletsOf } from "./layout";
import { hasMotion, moveWithMotion } from "./motion";
import { bitmapOf } from "./select";
import { ALL_LANES, GROUP, sweep, writeWhere } from "./sweep";

@unmanaged
class Flight extends Boxed {
  dt: Lanes;

  /** Adds `rate · dt` to a column. `masked` is a constant wherever this is inlined. */
  @inline static integrate(at: usize, rate: Lanes, dt: Lanes, masked: bool, live: Mask): Lanes {
    const before = read(at);
    const after = add(before, mul(rate, dt));
    write(at, masked ? choose(live, after, before) : after);
    return after;
  }

  @inline group(at: usize, live: Mask): Mask {
    const dt = this.dt;
    const vx = Flight.integrate(this.vx + at, read(this.ax + at), dt, true, live);
    const vy = Flight.integrate(this.vy + at, read(this.ay + at), dt, true, live);
    const x = Flight.integrate(this.x + at, vx, dt, true, live);
    const y = Flight.integrate(this.y + at, vy, dt, true, live);
    const lifeAt = this.life + at;
    const life = sub(read(lifeAt), dt);
    writeWhere(live, lifeAt, life);
    return this.survives(x, y, life);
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
    const minX = this.minX;
    const minY = this.minY;
    const maxX = this.maxX;
    const maxY = this.maxY;
    const all = maskOf(ALL_LANES);
    do {
      const vx = Flight.integrate(vxs + at, read(axs + at), dt, false, all);
      const vy = Flight.integrate(vys + at, read(ays + at), dt, false, all);
      const x = Flight.integrate(xs + at, vx, dt, false, all);
      const y = Flight.integrate(ys + at, vy, dt, false, all);
      const life = sub(read(lives + at), dt);
      write(lives + at, life);
      this.markCasualties(at, Boxed.alive(x, y, life, minX, minY, maxX, maxY));
      at += GROUP;
    } while (at < end);
  }
}

@unmanaged
class Remembering extends Boxed {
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
  kernel.useOuterBounds();
  if (hasMotion(kernel)) {
    moveWithMotion(pool, bitmap, dt);
  } else {
    kernel.dt = splat(dt);
    sweep<Flight>(pool, bitmap, kernel, false);
  }
  if (kernel.edge) applyEdges(pool, bitmap);
}

export function step(pool: Pool, dt: f32): i32 {
  move(pool, dt, false);
  return bulletsOf(pool).edge ? cull(pool) : releaseCasualties(pool);
}
