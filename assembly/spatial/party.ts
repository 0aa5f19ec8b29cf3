import { Bullets } from "../abi/bullets";
import { push } from "../memory/scratch";

/** One pool's part in a call. The pools may be in other memories, so these can be copies that the wrapper made. */
@unmanaged
export class Party {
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

export function pushParty(bullets: Bullets): Party {
  const party = push<Party>();
  party.x = bullets.x;
  party.y = bullets.y;
  party.radius = bullets.radius;
  party.prevX = bullets.prevX;
  party.prevY = bullets.prevY;
  party.bent = bullets.hasBends ? bullets.bent : 0;
  party.bends = bullets.bends;
  return party;
}
