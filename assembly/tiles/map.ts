// A tile map, and where a square lies on it. A square that only touches a tile is not in it; a point is in the tile
// whose least corner it is at. Everything beyond a side of the map counts as one empty cell, so no distance costs time.
import { clamp } from "lanes";
import { NIL } from "../abi/constants";

/** One axis of the map. */
@unmanaged
export class Scale {
  origin: f64;
  size: f64;
  cellsPerUnit: f64;
  cells: i32;
  /** The same, as a float. */
  end: f64;

  @inline edge(cell: f64): f64 {
    return this.origin + this.size * cell;
  }

  @inline gapTo(cell: i32, coordinate: f64): f64 {
    return max(max(this.edge(cell) - coordinate, coordinate - this.edge(cell + 1)), 0);
  }

  /** 0 if f32 holds every edge and centre of a cell. */
  get rounding(): f64 {
    const furthest = f64(f32(max(abs(this.origin), abs(this.edge(this.end)))));
    const centre = furthest + this.size / 2;
    const edge = furthest + abs(this.origin);
    return f64(f32(centre)) === centre && f64(f32(edge)) === edge ? 0 : min(furthest * 2.4e-7, this.size / 16);
  }

  /**
   * The cell, from -1 to `cells`, that a square's side is in: its high side if `direction` is 1, and its low one if -1.
   * The product only guesses, and the edges decide.
   */
  cellOf(centre: f64, radius: f64, direction: i32): i32 {
    const side = centre + radius * direction;
    let cell = floor(clamp((side - this.origin) * this.cellsPerUnit, -1, this.end));
    if (side < this.edge(cell) && cell >= 0) cell--;
    else if (side >= this.edge(cell + 1) && cell < this.end) cell++;
    return max(i32(cell) - (i32(side === this.edge(cell)) & i32(centre - radius < side)), -1);
  }

  /** The f32 nearest to `centre` at which the square is within the cells from `low` to `high`, or NaN if there is none. */
  fit(centre: f64, radius: f64, low: i32, high: i32): f32 {
    const least = low >= 0 ? this.edge(low) : -Infinity;
    const most = high < this.cells ? this.edge(high + 1) : Infinity;
    let fitted = f64(f32(clamp(centre, least + radius, most - radius)));
    for (let tries = 0; tries < 3; tries++) {
      const isBefore = i32(fitted - radius < least);
      const isBeyond = i32(fitted + radius > most) | (i32(fitted - radius >= most) & i32(high < this.cells));
      if (isBefore === isBeyond) return isBefore ? f32(NaN) : f32(fitted);
      // Near 0, an f32's next value is too close to show beside the radius.
      fitted = f32(fitted + f64(isBefore - isBeyond) * max(abs(fitted) * 0.9e-7, radius * 1.0e-15 + 1.0e-44));
    }
    return f32(NaN);
  }
}

@unmanaged
export class TileMap {
  tiles: usize;
  x: Scale;
  y: Scale;
  /** How far f32 may misplace a square on this map. */
  slack: f64;

  /** A square that is a whole number of tiles wide, but for rounding, is made to fit a gap of that width. */
  @inline snug(radius: f64): f64 {
    if (this.slack === 0) return radius;
    const exact = nearest(2.0 * radius * this.x.cellsPerUnit) * this.x.size * 0.5;
    return exact > 0 && abs(radius - exact) <= this.slack ? exact - this.slack : radius;
  }

  /** Of the walls in a box of cells, the one nearest to a point. Ties go to the first. */
  nearestWall(left: i32, right: i32, top: i32, bottom: i32, x: f64, y: f64): i32 {
    let nearest = NIL;
    let least = Infinity;
    for (let row = max(top, 0); row <= min(bottom, this.y.cells - 1); row++) {
      const dy = this.y.gapTo(row, y);
      for (let column = max(left, 0); column <= min(right, this.x.cells - 1); column++) {
        const dx = this.x.gapTo(column, x);
        const tile = row * this.x.cells + column;
        if (!load<u8>(this.tiles + tile) || dx * dx + dy * dy >= least) continue;
        nearest = tile;
        least = dx * dx + dy * dy;
      }
    }
    return nearest;
  }

  /** The first wall in a box of cells, or NIL. */
  wallIn(left: i32, right: i32, top: i32, bottom: i32): i32 {
    const columns = this.x.cells;
    left = max(left, 0);
    right = min(right, columns - 1);
    top = max(top, 0);
    bottom = min(bottom, this.y.cells - 1);
    if (u32((right - left) | (bottom - top)) <= 1) {
      // The usual box, with no loop whose length could be mispredicted.
      const upper = top * columns;
      const lower = bottom * columns;
      return this.wallOr(
        upper + left,
        this.wallOr(upper + right, this.wallOr(lower + left, this.wallOr(lower + right, NIL))),
      );
    }
    for (let row = top; row <= bottom; row++) {
      for (let tile = row * columns + left; tile <= row * columns + right; tile++)
        if (load<u8>(this.tiles + tile)) return tile;
    }
    return NIL;
  }

  @inline wallOr(tile: i32, otherwise: i32): i32 {
    return select<i32>(tile, otherwise, load<u8>(this.tiles + tile));
  }

  wallUnder(x: f64, y: f64, radius: f64): i32 {
    return this.wallIn(
      this.x.cellOf(x, radius, -1),
      this.x.cellOf(x, radius, 1),
      this.y.cellOf(y, radius, -1),
      this.y.cellOf(y, radius, 1),
    );
  }
}
