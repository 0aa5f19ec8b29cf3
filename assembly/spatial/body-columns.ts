import { Bullets } from "../abi/bullets";
import { push } from "../memory/scratch";

/** Where one pool's bullets are, for a call that takes them as circles. The pools may be in other memories, so these can be copies that the wrapper made. */
@unmanaged
export class BodyColumns {
  bitmap: usize;
  /** How many slots the bitmap covers. */
  slots: i32;
  /** No fewer than the bitmap has. */
  size: i32;
  x: usize;
  y: usize;
  /** 0 if only centres count. */
  radius: usize;
  /** 0 unless the last move counts. */
  prevX: usize;
  prevY: usize;
  /** 0 unless some of those moves are bent. */
  bent: usize;
  bends: usize;
}

export function pushBodyColumns(bullets: Bullets): BodyColumns {
  const source = push<BodyColumns>();
  source.x = bullets.x;
  source.y = bullets.y;
  source.radius = bullets.radius;
  source.prevX = bullets.prevX;
  source.prevY = bullets.prevY;
  source.bent = bullets.hasBends ? bullets.bent : 0;
  source.bends = bullets.bends;
  return source;
}
