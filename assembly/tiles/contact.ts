// Where a square first meets a wall: along a straight move, or at once because it starts in one.
// Each axis counts off the cells that the square is in, and the box of those is always clear. So rounding can neither
// make it snag on a seam nor put it in a wall.
import { clamp } from "lanes";
import { NIL } from "../abi/constants";
import { Scale, TileMap } from "./map";

/** How many cells deep in a wall the nearest way out is looked for in every direction. */
const NEAR: i32 = 8;

/** One axis of a straight move. */
@unmanaged
export class Travel {
  scale: Scale;
  from: f64;
  to: f64;
  direction: i32;
  /** The cells that the square's back and front are in, and the one that its front ends in. */
  back: i32;
  front: i32;
  last: i32;
  /** Where the contact leaves it. */
  stop: f32;

  begin(from: f64, to: f64, radius: f64): void {
    const direction = 1 - 2 * i32(to < from);
    this.from = from;
    this.to = to;
    this.direction = direction;
    this.back = this.scale.cellOf(from, radius, -direction);
    this.front = this.scale.cellOf(from, radius, direction);
    this.last = this.scale.cellOf(to, radius, direction);
  }

  @inline get low(): i32 {
    return min(this.back, this.front);
  }

  @inline get high(): i32 {
    return max(this.back, this.front);
  }

  @inline get isDone(): i32 {
    return i32(this.front === this.last);
  }

  /** When the front enters its next cell. */
  @inline nextTime(radius: f64): f64 {
    const centre = this.scale.edge(this.front + i32(this.direction > 0)) - radius * this.direction;
    return clamp((centre - this.from) / (this.to - this.from), 0, 1);
  }

  @inline at(time: f64): f64 {
    return this.from + (this.to - this.from) * time;
  }

  /** Lets go of the cells that the back has left by `time`. */
  @inline advance(time: f64, radius: f64): void {
    this.back = min(max(this.scale.cellOf(this.at(time), radius, -this.direction), this.low), this.high);
  }

  /** Where `back` would be without the cells that the centre is outside of and moving away from. */
  get trimmedBack(): i32 {
    if (this.to === this.from) return this.back;
    const cell = this.scale.cellOf(this.from, 0, 1);
    const isOnEdge = this.direction < 0 && this.from === this.scale.edge(cell);
    return min(max(cell - i32(isOnEdge), this.low), this.high);
  }

  @inline halt(centre: f64, radius: f64): void {
    this.stop = this.scale.fit(centre, radius, this.low, this.high);
  }
}

@unmanaged
export class Contact {
  map: TileMap;
  x: Travel;
  y: Travel;
  radius: f64;
  /** Whether anybody asks which tile it met. */
  namesTile: bool;
  // What was found.
  tile: i32;
  time: f64;
  /** The axis on which it is blocked, and the way that the wall faces on it. */
  blocked: Travel;
  facing: i32;

  @inline across(travel: Travel): Travel {
    return select<Travel>(this.y, this.x, travel === this.x);
  }

  /** Takes the move one cell edge at a time. It must start outside every wall. Returns whether it meets one. */
  sweep(): bool {
    const x = this.x;
    const y = this.y;
    const radius = this.radius;
    while (!(x.isDone & y.isDone)) {
      const isAlongX = x.isDone | y.isDone ? y.isDone : i32(x.nextTime(radius) <= y.nextTime(radius));
      const moving = select<Travel>(x, y, isAlongX);
      const other = this.across(moving);
      const time = moving.nextTime(radius);
      other.advance(time, radius);
      const next = moving.front + moving.direction;
      const left = select<i32>(next, x.low, isAlongX);
      const right = select<i32>(next, x.high, isAlongX);
      const top = select<i32>(y.low, next, isAlongX);
      const bottom = select<i32>(y.high, next, isAlongX);
      if (this.map.wallIn(left, right, top, bottom) === NIL) {
        moving.front = next;
        continue;
      }
      if (this.namesTile) this.tile = this.map.nearestWall(left, right, top, bottom, x.at(time), y.at(time));
      this.time = time;
      this.blocked = moving;
      this.facing = -moving.direction;
      moving.halt(Infinity * moving.direction, radius);
      other.halt(other.at(time), radius);
      // Rounded to f32, the square may not fit where it is. It did where it started.
      if (isNaN(x.stop + y.stop)) {
        x.stop = f32(x.from);
        y.stop = f32(y.from);
        x.begin(x.from, x.to, radius);
        y.begin(y.from, y.to, radius);
      }
      return true;
    }
    return false;
  }

  /** Goes on from where `sweep` stopped: along the wall, or mirrored in it. Returns whether that meets another. */
  resume(bounces: bool): bool {
    const blocked = this.blocked;
    const other = this.across(blocked);
    other.from = other.stop;
    if (bounces) {
      blocked.begin(
        blocked.stop,
        f32(clamp(2.0 * blocked.stop - blocked.to, -f32.MAX_VALUE, f32.MAX_VALUE)),
        this.radius,
      );
    } else {
      blocked.from = blocked.stop;
      blocked.to = blocked.stop;
      blocked.last = blocked.front;
    }
    return this.sweep();
  }

  /** The `step`th place in a direction at which the square's back has just left a cell. 0 is where it is. */
  exit(travel: Travel, direction: i32, step: i32): f32 {
    const scale = travel.scale;
    if (step === 0) return f32(travel.from);
    if (direction > 0) {
      const cell = max(travel.low, 0) + step;
      return cell > scale.cells ? f32(NaN) : scale.fit(-Infinity, this.radius, cell, scale.cells);
    }
    const cell = min(travel.high, scale.cells - 1) - step;
    return cell < -1 ? f32(NaN) : scale.fit(Infinity, this.radius, -1, cell);
  }

  @inline get isInWall(): bool {
    return this.map.wallIn(this.x.low, this.x.high, this.y.low, this.y.high) !== NIL;
  }

  /** Whether every wall that the square starts in lies behind its centre. The move then goes on without those. */
  leavesWall(): bool {
    const backX = this.x.back;
    const backY = this.y.back;
    this.x.back = this.x.trimmedBack;
    this.y.back = this.y.trimmedBack;
    if (!this.isInWall) return true;
    this.x.back = backX;
    this.y.back = backY;
    return false;
  }

  /** Meets the wall that it starts in, where it is. */
  stay(): void {
    const x = this.x;
    const y = this.y;
    this.time = 0;
    x.stop = f32(x.from);
    y.stop = f32(y.from);
    if (!this.namesTile) return;
    this.tile = this.map.nearestWall(x.low, x.high, y.low, y.high, x.from, y.from);
    const dx = x.from - x.scale.edge(f64(this.tile % x.scale.cells) + 0.5);
    const dy = y.from - y.scale.edge(f64(this.tile / x.scale.cells) + 0.5);
    this.blocked = abs(dx) >= abs(dy) ? x : y;
    this.facing = (abs(dx) >= abs(dy) ? dx : dy) < 0 ? -1 : 1;
  }

  /** Stops at a place if that is clear, and nearer than `least`. Returns the least squared distance so far. */
  tryExit(x: f32, y: f32, least: f64): f64 {
    const squared = (x - this.x.from) * (x - this.x.from) + (y - this.y.from) * (y - this.y.from);
    if (!(squared < least) || this.map.wallUnder(x, y, this.radius) !== NIL) return least;
    this.x.stop = x;
    this.y.stop = y;
    return squared;
  }

  /** Finds the nearest place outside the wall. In a corner, that is on both axes; from deep in a wall, on one. */
  escape(): void {
    this.stay();
    let least = Infinity;
    for (let way = 0; way < 4; way++) {
      for (let column = 0; column <= NEAR; column++) {
        const x = this.exit(this.x, way & 1 ? 1 : -1, column);
        const dx = x - this.x.from;
        if (!(dx * dx < least)) break;
        for (let row = 0; row <= NEAR; row++) {
          const y = this.exit(this.y, way & 2 ? 1 : -1, row);
          const dy = y - this.y.from;
          if (!(dx * dx + dy * dy < least)) break;
          least = this.tryExit(x, y, least);
        }
      }
    }
    const lastStep = max(this.x.scale.cells, this.y.scale.cells);
    for (let step = NEAR + 1; step <= lastStep && f64(step - 2) * this.x.scale.size < sqrt(least); step++) {
      for (let direction = -1; direction <= 1; direction += 2) {
        least = this.tryExit(f32(this.x.from), this.exit(this.y, direction, step), least);
        least = this.tryExit(this.exit(this.x, direction, step), f32(this.y.from), least);
      }
    }
    this.blocked = abs(this.x.stop - this.x.from) >= abs(this.y.stop - this.y.from) ? this.x : this.y;
    this.facing = this.blocked.stop < this.blocked.from ? -1 : 1;
  }
}
