// A bullet's last move as legs. A bounce, a wrap or a wall bends it, once on each axis at most:
//
//   start ────────► before │ after ────────► end ········ end        after = before, unless it wrapped
//   time 0               `time`           `arrival`      time 1      arrival = 1, unless a wall ended the move
//
// Pools that track previous positions keep a `Bend` for each slot, and a bitmap of the few that have one.
import { Bullets, bulletsOf, get, previous } from "../abi/bullets";
import { BEND_BYTES } from "../abi/constants";
import { push } from "../memory/scratch";
import { flipBit, hasBit } from "../pool/bitmap";
import { bitmapBytes, Pool } from "../pool/layout";
import { describePart } from "../pool/parts";
import { BodyColumns } from "./body-columns";
import { comesWithin, timeOfImpact } from "./impact";

export const MISSED: f32 = -1;
/** The latest time of a `Turn` that is one. */
export const LAST_MOMENT: f32 = 0.99999994;

@unmanaged
export class Turn {
  /** 1 if this axis goes straight. */
  time: f32;
  before: f32;
  /** How far a wrap moved the bullet, and its previous position with it. */
  jump: f32;
}

@unmanaged
export class Bend {
  /** Of the previous position, so that a bend ends when a user, or an `acquire`, writes another. */
  stamp: u32;
  arrival: f32;
  /** The slot's word if a wall has ended this bullet, which then waits to be released. Else 0. */
  spent: u32;
  // A `Turn` for x and one for y follow.
}

/** @inline */
export function bendAt(bends: usize, slot: i32): Bend {
  return changetype<Bend>(bends + slot * BEND_BYTES);
}

/** @inline */
export function turnAt(bends: usize, slot: i32, axis: i32): Turn {
  return changetype<Turn>(bends + slot * BEND_BYTES + offsetof<Bend>() + axis * offsetof<Turn>());
}

/** @inline */
function stampOf(prevX: usize, prevY: usize, slot: i32): u32 {
  return load<u32>(prevX + (slot << 2)) * 0x9e3779b1 + load<u32>(prevY + (slot << 2));
}

/** Starts a straight `Bend` for a bullet. `closeBend` makes it count, once the previous position is final. */
export function openBend(bullets: Bullets, slot: i32): void {
  assert(offsetof<Bend>() + 2 * offsetof<Turn>() === BEND_BYTES);
  bendAt(bullets.bends, slot).arrival = 1;
  bendAt(bullets.bends, slot).spent = 0;
  for (let axis = 0; axis < 2; axis++) {
    const turn = turnAt(bullets.bends, slot, axis);
    turn.time = 1;
    turn.before = 0;
    turn.jump = 0;
  }
}

export function closeBend(bullets: Bullets, slot: i32): void {
  const bend = bendAt(bullets.bends, slot);
  const turns = turnAt(bullets.bends, slot, 0).time < 1 || turnAt(bullets.bends, slot, 1).time < 1;
  const isBent = turns || bend.arrival < 1 || bend.spent !== 0;
  bend.stamp = stampOf(bullets.prevX, bullets.prevY, slot);
  if (i32(isBent) !== hasBit(bullets.bent, slot)) flipBit(bullets.bent, slot);
  bullets.hasBends |= i32(isBent);
}

/** A new move starts straight. */
export function straighten(pool: Pool, bitmap: usize): void {
  const bullets = bulletsOf(pool);
  if (!bullets.hasBends) return;
  let left: u64 = 0;
  for (let byte = 0, end = bitmapBytes(pool.extent); byte < end; byte += 8) {
    const bent = load<u64>(bullets.bent + byte) & ~load<u64>(bitmap + byte);
    store<u64>(bullets.bent + byte, bent);
    left |= bent;
  }
  bullets.hasBends = i32(left !== 0 || pool.formerExtent > pool.extent);
}

export function straightenAll(pool: Pool): void {
  const bullets = bulletsOf(pool);
  if (bullets.bent) memory.fill(bullets.bent, 0, bitmapBytes(pool.capacity));
  bullets.hasBends = 0;
  bullets.hasSpent = 0;
}

/** As `describeParts`. */
export function describeBends(pool: Pool, slots: i32): i32 {
  const bullets = bulletsOf(pool);
  let count = describePart(0, changetype<usize>(bullets) + offsetof<Bullets>("hasBends"), 2 * sizeof<i32>());
  count = describePart(count, bullets.bent, bitmapBytes(slots));
  return describePart(count, bullets.bends, slots * BEND_BYTES);
}

/** @inline */
export function isBent(source: BodyColumns, slot: i32): bool {
  if (!source.bent || !hasBit(source.bent, slot)) return false;
  return bendAt(source.bends, slot).stamp === stampOf(source.prevX, source.prevY, slot);
}

/** One coordinate during a move. */
@unmanaged
export class Course {
  start: f64;
  time: f64;
  before: f64;
  after: f64;
  end: f64;
  arrival: f64;

  setStraight(start: f64, end: f64, arrival: f64): void {
    this.start = start;
    this.time = arrival;
    this.arrival = arrival;
    this.before = end;
    this.after = end;
    this.end = end;
  }

  bend(turn: Turn): void {
    if (!(turn.time < 1)) return;
    this.start += turn.jump;
    this.time = turn.time;
    this.before = turn.before;
    this.after = f64(turn.before) - turn.jump;
  }

  /** Where it is at `time`, on the leg that began at or before `from`. */
  at(time: f64, from: f64): f64 {
    if (from >= this.arrival) return this.end;
    // The line below gives the same, after a division.
    if (time === 0 && this.time > 0) return this.start;
    if (from < this.time)
      return time === this.time ? this.before : this.start + ((this.before - this.start) * time) / this.time;
    if (time === this.arrival) return this.end;
    return this.after + ((this.end - this.after) * (time - this.time)) / (this.arrival - this.time);
  }

  /** When the leg that is under way at `from` ends, or else `limit`. */
  legEnd(from: f64, limit: f64): f64 {
    const next = this.time > from ? this.time : this.arrival;
    return next > from && next < limit ? next : limit;
  }

  get low(): f64 {
    return min(min(this.start, this.before), min(this.after, this.end));
  }

  get high(): f64 {
    return max(max(this.start, this.before), max(this.after, this.end));
  }
}

@unmanaged
export class Path {
  x: Course;
  y: Course;
  /** When it is over: at 1, or at the wall that ended the bullet. */
  until: f64;

  standAt(x: f64, y: f64): void {
    this.x.setStraight(x, x, 1);
    this.y.setStraight(y, y, 1);
    this.until = 1;
  }

  follow(source: BodyColumns, slot: i32): void {
    const bends = isBent(source, slot);
    const arrival = bends ? bendAt(source.bends, slot).arrival : f32(1);
    this.x.setStraight(previous(source.prevX, source.x, slot), get(source.x, slot), arrival);
    this.y.setStraight(previous(source.prevY, source.y, slot), get(source.y, slot), arrival);
    this.until = bends && bendAt(source.bends, slot).spent ? arrival : f32(1);
    if (!bends) return;
    this.x.bend(turnAt(source.bends, slot, 0));
    this.y.bend(turnAt(source.bends, slot, 1));
  }

  legEnd(from: f64, limit: f64): f64 {
    return this.y.legEnd(from, this.x.legEnd(from, limit));
  }
}

export function pushPath(): Path {
  const path = push<Path>();
  path.x = push<Course>();
  path.y = push<Course>();
  return path;
}

/** When in the step two paths first come within reach, or MISSED. */
export function firstTouch(a: Path, b: Path, reach: f64): f32 {
  const until = min(a.until, b.until);
  let from = 0.0;
  do {
    const to = b.legEnd(from, a.legEnd(from, until));
    const x = a.x.at(from, from) - b.x.at(from, from);
    const y = a.y.at(from, from) - b.y.at(from, from);
    const dx = a.x.at(to, from) - b.x.at(to, from) - x;
    const dy = a.y.at(to, from) - b.y.at(to, from) - y;
    if (comesWithin(x, y, dx, dy, reach)) return f32(from + (to - from) * timeOfImpact(x, y, dx, dy, reach));
    from = to;
  } while (from < until);
  return MISSED;
}
