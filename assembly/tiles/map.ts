// A tile map, and where a square lies on it. A square that only touches a tile is not in it; a point is in the tile
// whose least corner it is at. Everything beyond a side of the map counts as one empty cell, so no distance costs time.
import { NIL } from "../abi/constants";

/** One axis of the map. */
@unmanaged
export class Scale {
  origin: f64;
  size: f64;
  cellsPerUnit: f64;
  cells: i32;
  /** How far apart its neighbouring tiles are in the array. */
  stride: i32;

  @inline edge(cell: i32): f64 {
    return this.origin + this.size * f64(cell);
  }

  /** From -1 to `cells`. The product only guesses, and the edges decide. */
  cellOf(coordinate: f64): i32 {
    const guess = (coordinate - this.origin) * this.cellsPerUnit;
    let cell = guess < 0 ? -1 : guess < this.cells ? i32(guess) : this.cells;
    if (cell >= 0 && coordinate < this.edge(cell)) cell--;
    else if (cell < this.cells && coordinate >= this.edge(cell + 1)) cell++;
    return cell;
  }

  low(centre: f64, radius: f64): i32 {
    return this.cellOf(centre - radius);
  }

  high(centre: f64, radius: f64): i32 {
    const cell = this.cellOf(centre + radius);
    return cell >= 0 && centre + radius === this.edge(cell) && centre - radius < centre + radius ? cell - 1 : cell;
  }

  /** The f32 nearest to `centre` at which the square is within the cells from `low` to `high`, or NaN if there is none. */
  fit(centre: f64, radius: f64, low: i32, high: i32): f32 {
    if (low >= 0) centre = max(centre, this.edge(low) + radius);
    if (high < this.cells) centre = min(centre, this.edge(high + 1) - radius);
    let fitted = f32(centre);
    for (let tries = 0; tries < 3; tries++) {
      const direction = i32(this.low(fitted, radius) < low) - i32(this.high(fitted, radius) > high);
      if (direction === 0) return this.low(fitted, radius) < low ? f32(NaN) : fitted;
      // Near 0, an f32's next value is too close to show beside the radius.
      fitted = f32(fitted + f64(direction) * max(abs(f64(fitted)) * 0.9e-7, radius * 1.0e-15 + 1.0e-44));
    }
    return f32(NaN);
  }
}

@unmanaged
export class TileMap {
  tiles: usize;
  x: Scale;
  y: Scale;

  /** The first wall among some cells, given along one axis and across it, or NIL. */
  firstWall(along: Scale, low: i32, high: i32, across: Scale, first: i32, last: i32): i32 {
    for (let a = max(low, 0); a <= min(high, along.cells - 1); a++) {
      for (let b = max(first, 0); b <= min(last, across.cells - 1); b++) {
        const tile = a * along.stride + b * across.stride;
        if (load<u8>(this.tiles + tile)) return tile;
      }
    }
    return NIL;
  }

  wallUnder(x: f64, y: f64, radius: f64): i32 {
    return this.firstWall(
      this.y,
      this.y.low(y, radius),
      this.y.high(y, radius),
      this.x,
      this.x.low(x, radius),
      this.x.high(x, radius),
    );
  }
}
