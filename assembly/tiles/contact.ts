// Where a square first meets a wall: along a straight move, or at once because it starts in one.
import { NIL } from "../abi/constants";
import { Scale, TileMap } from "./map";

/** One axis of a straight move. */
@unmanaged
export class Travel {
  scale: Scale;
  from: f64;
  to: f64;
  /** The cell that the square's front is in, the one that it ends in, and which way that is. */
  front: i32;
  last: i32;
  direction: i32;
  /** Where the contact leaves it. */
  stop: f32;

  begin(radius: f64): void {
    this.direction = this.to < this.from ? -1 : 1;
    this.front = this.direction < 0 ? this.scale.low(this.from, radius) : this.scale.high(this.from, radius);
    this.last = this.direction < 0 ? this.scale.low(this.to, radius) : this.scale.high(this.to, radius);
  }

  /** When the front enters its next cell. */
  nextTime(radius: f64): f64 {
    if (this.front === this.last) return Infinity;
    const centre = this.direction < 0 ? this.scale.edge(this.front) + radius : this.scale.edge(this.front + 1) - radius;
    return min(max((centre - this.from) / (this.to - this.from), 0.0), 1.0);
  }

  @inline at(time: f64): f64 {
    return this.from + (this.to - this.from) * time;
  }

  /** The cells that the square is in at `time`. The front is counted, not worked out, so that rounding can't make it snag. */
  low(time: f64, radius: f64): i32 {
    return this.direction < 0 ? this.front : min(this.scale.low(this.at(time), radius), this.front);
  }

  high(time: f64, radius: f64): i32 {
    return this.direction > 0 ? this.front : max(this.scale.high(this.at(time), radius), this.front);
  }

  halt(time: f64, radius: f64): void {
    this.stop = this.scale.fit(this.at(time), radius, this.low(time, radius), this.high(time, radius));
  }
}

@unmanaged
export class Contact {
  map: TileMap;
  x: Travel;
  y: Travel;
  radius: f64;
  // What was found.
  tile: i32;
  time: f64;
  /** The axis on which it is blocked, and the way that the wall faces on it. */
  blocked: Travel;
  facing: i32;

  /** Takes the move one cell edge at a time. It must start outside every wall. Returns whether it meets one. */
  sweep(): bool {
    const radius = this.radius;
    this.x.begin(radius);
    this.y.begin(radius);
    while (true) {
      const timeX = this.x.nextTime(radius);
      const timeY = this.y.nextTime(radius);
      const time = min(timeX, timeY);
      if (!(time <= 1)) return false;
      const moving = timeX <= timeY ? this.x : this.y;
      const other = timeX <= timeY ? this.y : this.x;
      const next = moving.front + moving.direction;
      this.tile = this.map.firstWall(
        moving.scale,
        next,
        next,
        other.scale,
        other.low(time, radius),
        other.high(time, radius),
      );
      if (this.tile === NIL) {
        moving.front = next;
        continue;
      }
      this.time = time;
      this.blocked = moving;
      this.facing = -moving.direction;
      const outside = moving.direction < 0 ? moving.front : -1;
      moving.stop = moving.scale.fit(
        f64(moving.direction) * Infinity,
        radius,
        outside,
        moving.direction < 0 ? moving.scale.cells : moving.front,
      );
      other.halt(time, radius);
      // Rounded to f32, the square may not fit where it is. It did where it started.
      if (isNaN(moving.stop + other.stop) || this.map.wallUnder(this.x.stop, this.y.stop, radius) !== NIL) {
        this.x.stop = f32(this.x.from);
        this.y.stop = f32(this.y.from);
      }
      return true;
    }
  }

  /** The `step`th place in a direction at which the square's back has just left a cell. 0 is where it is. */
  exit(travel: Travel, direction: i32, step: i32): f32 {
    const scale = travel.scale;
    if (step === 0) return f32(travel.from);
    if (direction > 0) {
      const cell = max(scale.low(travel.from, this.radius), 0) + step;
      return cell > scale.cells ? f32(NaN) : scale.fit(-Infinity, this.radius, cell, scale.cells);
    }
    const cell = min(scale.high(travel.from, this.radius), scale.cells - 1) - step;
    return cell < -1 ? f32(NaN) : scale.fit(Infinity, this.radius, -1, cell);
  }

  /** Returns whether the move starts in a wall, and then finds the nearest place that is not. In a corner, that is on both axes. */
  escape(): bool {
    this.tile = this.map.wallUnder(this.x.from, this.y.from, this.radius);
    if (this.tile === NIL) return false;
    this.x.stop = f32(this.x.from);
    this.y.stop = f32(this.y.from);
    let least = Infinity;
    for (let way = 0; way < 4; way++) {
      for (let column = 0; ; column++) {
        const x = this.exit(this.x, way & 1 ? 1 : -1, column);
        const dx = x - this.x.from;
        if (!(dx * dx < least)) break;
        for (let row = 0; ; row++) {
          const y = this.exit(this.y, way & 2 ? 1 : -1, row);
          const dy = y - this.y.from;
          if (!(dx * dx + dy * dy < least)) break;
          if (this.map.wallUnder(x, y, this.radius) !== NIL) continue;
          least = dx * dx + dy * dy;
          this.x.stop = x;
          this.y.stop = y;
        }
      }
    }
    this.time = 0;
    this.blocked = abs(this.x.stop - this.x.from) >= abs(this.y.stop - this.y.from) ? this.x : this.y;
    this.facing = this.blocked.stop < this.blocked.from ? -1 : 1;
    return true;
  }
}
