// What one bullet does about the walls along its last move.
import { Bullets, get, put, radiusAt } from "../abi/bullets";
import {
  RESPONSE_BOUNCE,
  RESPONSE_RELEASE,
  RESPONSE_SLIDE,
  RESPONSE_STOP,
  SIGNAL_NOTIFY,
  SLOT_BITS,
} from "../abi/constants";
import { reserve } from "../memory/outbox";
import { Slot } from "../pool/layout";
import { BodyColumns } from "../spatial/body-columns";
import { bendAt, Course, closeBend, isBent, LAST_MOMENT, openBend, Path, Turn, turnAt } from "../spatial/path";
import { Contact, Travel } from "./contact";

@unmanaged
export class Responder {
  bullets: Bullets;
  source: BodyColumns;
  path: Path;
  contact: Contact;
  response: i32;
  /** The pool's slot records, for a response that releases. */
  records: usize;
  slot: i32;

  @inline get isDeflected(): bool {
    return this.response === RESPONSE_SLIDE || this.response === RESPONSE_BOUNCE;
  }

  /** Returns whether the bullet met a wall. */
  respond(slot: i32): bool {
    const path = this.path;
    const contact = this.contact;
    this.slot = slot;
    path.follow(this.source, slot);
    contact.radius = contact.map.snug(radiusAt(this.source.radius, slot));
    if (!isFinite(path.x.start + path.x.end + path.y.start + path.y.end + contact.radius)) return false;
    for (let from = 0.0; from < path.until; ) {
      const to = path.legEnd(from, 1);
      contact.x.begin(f32(path.x.at(from, from)), f32(path.x.at(to, from)), contact.radius);
      contact.y.begin(f32(path.y.at(from, from)), f32(path.y.at(to, from)), contact.radius);
      const isInside = contact.isInWall && (this.isDeflected || !contact.leavesWall());
      if (isInside && this.response === RESPONSE_RELEASE) contact.stay();
      else if (isInside) contact.escape();
      if (isInside || contact.sweep()) {
        this.finish(from, from + (to - from) * contact.time, !isInside && to - from === 1);
        return true;
      }
      from = to;
    }
    return false;
  }

  /** Emits what the wrapper needs to call back: the slot, room for its word, and the tile with the normal. */
  report(): void {
    const contact = this.contact;
    if (!contact.namesTile) return;
    const entry = reserve(3);
    store<i32>(entry, (SIGNAL_NOTIFY << SLOT_BITS) | this.slot);
    store<i32>(entry, (contact.tile << 2) | (i32(contact.blocked === contact.y) << 1) | i32(contact.facing > 0), 8);
  }

  /** Undoes a bounce or a wrap at the bounds that would have come after the wall. */
  keepUpTo(course: Course, turn: Turn, previous: usize, velocities: usize, legStart: f64): void {
    if (course.time <= legStart) return;
    if (turn.time < 1 && course.after !== course.before) put(previous, this.slot, f32(course.start));
    else if (turn.time < 1)
      put(velocities, this.slot, f32(copysign(f64(get(velocities, this.slot)), course.before - course.start)));
    turn.time = 1;
    turn.jump = 0;
  }

  /** The part of a velocity that goes into the wall is turned round, or taken away. */
  deflect(): void {
    const velocities = this.contact.blocked === this.contact.x ? this.bullets.vx : this.bullets.vy;
    const velocity = get(velocities, this.slot);
    if (velocity * f32(this.contact.facing) < 0)
      put(velocities, this.slot, this.response === RESPONSE_BOUNCE ? -velocity : 0);
  }

  /** A move bends only once on each axis. So it goes on only if it was straight, and ends at a second wall on one axis. */
  finish(legStart: f64, time: f64, goesOn: bool): void {
    const bullets = this.bullets;
    const contact = this.contact;
    const slot = this.slot;
    const turnX = turnAt(bullets.bends, slot, 0);
    const turnY = turnAt(bullets.bends, slot, 1);
    this.report();
    if (!isBent(this.source, slot)) openBend(bullets, slot);
    this.keepUpTo(this.path.x, turnX, bullets.prevX, bullets.vx, legStart);
    this.keepUpTo(this.path.y, turnY, bullets.prevY, bullets.vy, legStart);

    if (this.isDeflected) this.deflect();
    for (let isFirst = true; this.isDeflected && goesOn; isFirst = false) {
      const blocked: Travel = contact.blocked;
      const turn = blocked === contact.x ? turnX : turnY;
      if (turn.time < 1) break;
      if (!isFirst) this.report();
      this.deflect();
      turn.time = min(f32(time), LAST_MOMENT);
      turn.before = blocked.stop;
      if (contact.resume(this.response === RESPONSE_BOUNCE)) {
        time += (1.0 - time) * contact.time;
      } else {
        contact.x.stop = f32(contact.x.to);
        contact.y.stop = f32(contact.y.to);
        time = 1;
        break;
      }
    }
    if (this.response === RESPONSE_STOP) {
      put(bullets.vx, slot, 0);
      put(bullets.vy, slot, 0);
    }
    put(bullets.x, slot, contact.x.stop);
    put(bullets.y, slot, contact.y.stop);
    // A turn at the move's start or its end is no turn.
    for (let axis = 0; axis < 2; axis++) {
      const turn = axis ? turnY : turnX;
      if (turn.jump === 0 && !(turn.time > 0 && turn.time < time)) turn.time = 1;
    }
    const bend = bendAt(bullets.bends, slot);
    bend.arrival = f32(time);
    bend.spent = 0;
    if (this.response === RESPONSE_RELEASE) {
      bend.spent = changetype<Slot>(this.records + slot * offsetof<Slot>()).word;
      bullets.hasSpent = 1;
    }
    closeBend(bullets, slot);
  }
}
