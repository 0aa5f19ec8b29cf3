// v += a·dt, p += v·dt, life -= dt. The same pass marks who did not survive, so `step` reads the columns once.
import { bitsOf, invert, LANES, Lanes, Mask, maskOf, mul, read, splat, sub, write, zeroUnless } from "lanes";
import { Bullets, bulletsOf } from "../abi/bullets";
import { pop, push } from "../memory/scratch";
import { Pool } from "../pool/layout";
import { markGroup } from "../pool/marks";
import { Box } from "../simd/box";
import { ALL_LANES, GROUP, sweep, WORD } from "../simd/sweep";
import { survives } from "./cull";

/**
 * Taking away +0 changes no number, not even -0. So a hole costs one AND, and needs no blend and no branch.
 * `masked` is a constant wherever this is inlined.
 */
function lower(at: usize, amount: Lanes, masked: bool, live: Mask): Lanes {
  const value = sub(read(at), masked ? zeroUnless(live, amount) : amount);
  write(at, value);
  return value;
}

@unmanaged
class Flight extends Box {
  dt: Lanes;
  /** The steps for the position and for the velocity, negated. */
  back: Lanes;
  pull: Lanes;

  @inline group(bullets: Bullets, at: usize, live: Mask): Mask {
    const vx = lower(bullets.vx + at, mul(read(bullets.ax + at), this.pull), true, live);
    const vy = lower(bullets.vy + at, mul(read(bullets.ay + at), this.pull), true, live);
    const x = lower(bullets.x + at, mul(vx, this.back), true, live);
    const y = lower(bullets.y + at, mul(vy, this.back), true, live);
    const life = lower(bullets.life + at, this.dt, true, live);
    return invert(survives(x, y, life, this.minX, this.minY, this.maxX, this.maxY));
  }

  // Everything is read into locals first: the engine can't know that writing a column leaves these fields alone.
  // Taking several groups a turn measured slower, since V8 then runs out of registers.
  @inline fly(pool: Pool, at: usize, end: usize, masked: bool, word: u64): u64 {
    const bullets = bulletsOf(pool);
    const xs = bullets.x;
    const ys = bullets.y;
    const vxs = bullets.vx;
    const vys = bullets.vy;
    const axs = bullets.ax;
    const ays = bullets.ay;
    const lives = bullets.life;
    const dt = this.dt;
    const back = this.back;
    const pull = this.pull;
    const minX = this.minX;
    const minY = this.minY;
    const maxX = this.maxX;
    const maxY = this.maxY;
    let survivors: u64 = 0;
    for (; at < end; at += GROUP, word >>>= LANES) {
      const live = maskOf(masked ? u32(word) : 0);
      const x = lower(xs + at, mul(lower(vxs + at, mul(read(axs + at), pull), masked, live), back), masked, live);
      const y = lower(ys + at, mul(lower(vys + at, mul(read(ays + at), pull), masked, live), back), masked, live);
      const alive = bitsOf(survives(x, y, lower(lives + at, dt, masked, live), minX, minY, maxX, maxY));
      if (masked) survivors = rotr<u64>(survivors | alive, LANES);
      // Where there are no holes few are dead, so a branch costs less than gathering bits.
      else if (alive !== ALL_LANES) markGroup(pool, at, alive ^ ALL_LANES);
    }
    return ~survivors;
  }

  @inline dense(pool: Pool, at: usize, word: u64): u64 {
    return this.fly(pool, at, at + WORD, true, word);
  }

  @inline run(pool: Pool, at: usize, end: usize): void {
    this.fly(pool, at, end, false, 0);
  }
}

/** `pull` is the step for ax and ay: 0 if a feature has applied them already. */
export function applyFlight(pool: Pool, bitmap: usize, dt: f32, pull: f32): void {
  const bullets = bulletsOf(pool);
  const kernel = push<Flight>();
  kernel.setBox(bullets.outerLeft, bullets.outerTop, bullets.outerRight, bullets.outerBottom);
  kernel.dt = splat(dt);
  kernel.back = splat(-dt);
  kernel.pull = splat(-pull);
  sweep<Flight>(pool, bitmap, kernel);
  pop(kernel);
}
