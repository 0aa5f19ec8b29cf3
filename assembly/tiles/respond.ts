// What one bullet does about the walls along its last move.
import { Bullets, get, put } from "../abi/bullets";
import { RESPONSE_BOUNCE, RESPONSE_SLIDE, RESPONSE_STOP } from "../abi/constants";
import { Party } from "../spatial/party";
import { Course, closeBend, LAST_MOMENT, openBend, Path, Turn, turnAt } from "../spatial/path";
import { Contact, Travel } from "./contact";

@unmanaged
export class Responder {
  bullets: Bullets;
  party: Party;
  path: Path;
  contact: Contact;
  response: i32;
  slot: i32;
  // The first wall: its tile, whether it faces along y, and which way.
  tile: i32;
  isAlongY: bool;
  facing: i32;

  /** Returns whether the bullet met a wall. */
  respond(slot: i32): bool {
    const path = this.path;
    const contact = this.contact;
    this.slot = slot;
    path.follow(this.party, slot);
    contact.radius = abs(get(this.party.radius, slot));
    if (!isFinite(path.x.start + path.x.end + path.y.start + path.y.end + contact.radius)) return false;
    for (let from = 0.0; from < 1; ) {
      const to = path.legEnd(from, 1);
      contact.x.begin(f32(path.x.at(from, from)), f32(path.x.at(to, from)), contact.radius);
      contact.y.begin(f32(path.y.at(from, from)), f32(path.y.at(to, from)), contact.radius);
      const wasInside = contact.escape();
      if (wasInside || contact.sweep()) {
        this.tile = contact.tile;
        this.isAlongY = contact.blocked === contact.y;
        this.facing = contact.facing;
        this.finish(from, from + (to - from) * contact.time, !wasInside && to - from === 1);
        return true;
      }
      from = to;
    }
    return false;
  }

  /** Undoes a bounce or a wrap at the bounds that would have come after the wall. */
  keepUpTo(course: Course, turn: Turn, previous: usize, velocities: usize, legStart: f64): void {
    if (course.time <= legStart) return;
    if (course.time < 1 && course.after !== course.before) put(previous, this.slot, f32(course.start));
    else if (course.time < 1)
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
    if (this.path.legEnd(-1, 1) === 1) openBend(bullets, slot);
    this.keepUpTo(this.path.x, turnX, bullets.prevX, bullets.vx, legStart);
    this.keepUpTo(this.path.y, turnY, bullets.prevY, bullets.vy, legStart);

    const isDeflected = this.response === RESPONSE_SLIDE || this.response === RESPONSE_BOUNCE;
    if (isDeflected) this.deflect();
    while (isDeflected && goesOn) {
      const blocked: Travel = contact.blocked;
      const turn = blocked === contact.x ? turnX : turnY;
      if (turn.time < 1) break;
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
    // A move that ends early is stretched over the step. A turn at its start or its end is no turn.
    for (let axis = 0; axis < 2; axis++) {
      const turn = axis ? turnY : turnX;
      const isTurn = (turn.time > 0 || turn.jump !== 0) && turn.time < 1 && turn.time < time;
      turn.time = isTurn ? min(f32(turn.time / time), LAST_MOMENT) : 1;
    }
    closeBend(bullets, slot);
  }
}
