// v += a·dt, p += v·dt, life -= dt. The same pass marks who did not survive, so `step` reads the columns once.
import { add, bitsOfFour, Lanes, Mask, mul, read, splat, sub, write } from "lanes";
import { Pool } from "../pool/layout";
import { Boxed, cull, releaseCasualties } from "./cull";
import { applyEdges } from "./edges";
import { bulletsOf } from "./layout";
import { hasMotion, moveWithMotion } from "./motion";
import { bitmapOf } from "./select";
import { GROUP, sweep, writeWhere } from "./sweep";

@unmanaged
class Flight extends Boxed {
  dt: Lanes;

  @inline group(at: usize, live: Mask): Mask {
    const dt = this.dt;
    const vx = add(read(this.vx + at), mul(read(this.ax + at), dt));
    const vy = add(read(this.vy + at), mul(read(this.ay + at), dt));
    const x = add(read(this.x + at), mul(vx, dt));
    const y = add(read(this.y + at), mul(vy, dt));
    const life = sub(read(this.life + at), dt);
    writeWhere(live, this.vx + at, vx);
    writeWhere(live, this.vy + at, vy);
    writeWhere(live, this.x + at, x);
    writeWhere(live, this.y + at, y);
    writeWhere(live, this.life + at, life);
    return this.survives(x, y, life);
  }

  @inline static axis(position: usize, velocity: usize, acceleration: usize, dt: Lanes): Lanes {
    const v = add(read(velocity), mul(read(acceleration), dt));
    const p = add(read(position), mul(v, dt));
    write(velocity, v);
    write(position, p);
    return p;
  }

  @inline static age(life: usize, dt: Lanes): Lanes {
    const left = sub(read(life), dt);
    write(life, left);
    return left;
  }

  @inline fourGroups(at: usize): u32 {
    const dt = this.dt;
    const x = this.x + at;
    const y = this.y + at;
    const vx = this.vx + at;
    const vy = this.vy + at;
    const ax = this.ax + at;
    const ay = this.ay + at;
    const life = this.life + at;
    const G = GROUP;
    return bitsOfFour(
      this.survives(Flight.axis(x, vx, ax, dt), Flight.axis(y, vy, ay, dt), Flight.age(life, dt)),
      this.survives(
        Flight.axis(x + G, vx + G, ax + G, dt),
        Flight.axis(y + G, vy + G, ay + G, dt),
        Flight.age(life + G, dt),
      ),
      this.survives(
        Flight.axis(x + G * 2, vx + G * 2, ax + G * 2, dt),
        Flight.axis(y + G * 2, vy + G * 2, ay + G * 2, dt),
        Flight.age(life + G * 2, dt),
      ),
      this.survives(
        Flight.axis(x + G * 3, vx + G * 3, ax + G * 3, dt),
        Flight.axis(y + G * 3, vy + G * 3, ay + G * 3, dt),
        Flight.age(life + G * 3, dt),
      ),
    );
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
