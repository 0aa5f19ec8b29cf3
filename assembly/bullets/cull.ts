// Releasing the bullets that have expired, left the bounds or stopped being numbers.
import { atMost, below, bitsOfFour, both, Lanes, Mask, read, splat } from "lanes";
import { EDGE_CULL, NIL, REASON_EXPIRED, REASON_NOT_FINITE, REASON_OUT_OF_BOUNDS } from "../abi";
import { Pool } from "../pool/layout";
import { release } from "../pool/release";
import { Bullets, bulletsOf, get } from "./layout";
import { GROUP, nextMark, sweep } from "./sweep";

/** The base of the kernels that test against a box. */
@unmanaged
export class Boxed extends Bullets {
  minX: Lanes;
  minY: Lanes;
  maxX: Lanes;
  maxY: Lanes;

  /** Every comparison with NaN is false, so NaN is never inside. */
  @inline static inside(x: Lanes, y: Lanes, minX: Lanes, minY: Lanes, maxX: Lanes, maxY: Lanes): Mask {
    return both(both(atMost(minX, x), atMost(x, maxX)), both(atMost(minY, y), atMost(y, maxY)));
  }

  @inline survives(x: Lanes, y: Lanes, life: Lanes): Mask {
    return both(below(splat(0), life), Boxed.inside(x, y, this.minX, this.minY, this.maxX, this.maxY));
  }

  setBox(left: f32, top: f32, right: f32, bottom: f32): void {
    this.minX = splat(left);
    this.minY = splat(top);
    this.maxX = splat(right);
    this.maxY = splat(bottom);
  }

  useOuterBounds(): void {
    this.setBox(this.outerLeft, this.outerTop, this.outerRight, this.outerBottom);
  }
}

@unmanaged
class Survival extends Boxed {
  @inline group(at: usize, _live: Mask): Mask {
    return this.survives(read(this.x + at), read(this.y + at), read(this.life + at));
  }

  @inline fourGroups(at: usize): u32 {
    const x = this.x + at;
    const y = this.y + at;
    const life = this.life + at;
    return bitsOfFour(
      this.survives(read(x), read(y), read(life)),
      this.survives(read(x + GROUP), read(y + GROUP), read(life + GROUP)),
      this.survives(read(x + GROUP * 2), read(y + GROUP * 2), read(life + GROUP * 2)),
      this.survives(read(x + GROUP * 3), read(y + GROUP * 3), read(life + GROUP * 3)),
    );
  }
}

/** Releases the bullets that the last sweep marked as not surviving. Returns how many. */
export function releaseCasualties(pool: Pool): i32 {
  const bullets = bulletsOf(pool);
  const before = pool.size;
  for (let slot = nextMark(pool); slot !== NIL; slot = nextMark(pool)) {
    let reason = REASON_OUT_OF_BOUNDS;
    if (!(get(bullets.life, slot) > 0)) reason = REASON_EXPIRED;
    if (!isFinite(get(bullets.x, slot)) || !isFinite(get(bullets.y, slot))) reason = REASON_NOT_FINITE;
    if (bullets.edge && reason === REASON_OUT_OF_BOUNDS && load<u8>(bullets.edge + slot) !== EDGE_CULL) continue;
    release(pool, slot, reason);
  }
  return before - pool.size;
}

export function cull(pool: Pool): i32 {
  const kernel = changetype<Survival>(bulletsOf(pool));
  kernel.useOuterBounds();
  sweep<Survival>(pool, pool.active, kernel, false);
  return releaseCasualties(pool);
}
