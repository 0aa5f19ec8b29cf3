// A point's walk over a map, as assembly/tiles/contact.ts takes it. It is here because the module could read the map only
// as a copy, which would cost its size.
import { checkFinite } from "../../common/checks";
import { type TileMap, Walls } from "./map";

/** From -1 to `cells`: all that is beyond a side counts as one cell. The division only guesses, and the edges decide. */
function cellOf(at: number, origin: number, size: number, cells: number): number {
  const cell = Math.floor(Math.min(Math.max((at - origin) / size, -1), cells)) | 0;
  if (at < origin + size * cell && cell >= 0) return cell - 1;
  return at >= origin + size * (cell + 1) && cell < cells ? cell + 1 : cell;
}

function walk(walls: Walls, x0: number, y0: number, x1: number, y1: number): number {
  const { left, top, size, columns, rows } = walls;
  let column = cellOf(x0, left, size, columns);
  let row = cellOf(y0, top, size, rows);
  const lastColumn = cellOf(x1, left, size, columns);
  const lastRow = cellOf(y1, top, size, rows);
  if (walls.isWall(column, row)) return 0;
  while (column !== lastColumn || row !== lastRow) {
    const across = column === lastColumn ? 2 : Math.min((left + size * (column + +(x1 > x0)) - x0) / (x1 - x0), 1);
    const down = row === lastRow ? 2 : Math.min((top + size * (row + +(y1 > y0)) - y0) / (y1 - y0), 1);
    const share = Math.max(Math.min(across, down), 0);
    // On an edge that it has just crossed backwards, it is still in the cell behind too.
    if (across <= down) {
      column += x1 > x0 ? 1 : -1;
      if (walls.isWall(column, row)) return share;
      if (y1 < y0 && cellOf(y0 + (y1 - y0) * share, top, size, rows) > row && walls.isWall(column, row + 1))
        return share;
    } else {
      row += y1 > y0 ? 1 : -1;
      if (walls.isWall(column, row)) return share;
      if (x1 < x0 && cellOf(x0 + (x1 - x0) * share, left, size, columns) > column && walls.isWall(column + 1, row))
        return share;
    }
  }
  return 1;
}

/** The share of a segment that lies before the first wall, from 0 to 1. It is 1 if there is none, and 0 from inside one. */
export function castRay(map: TileMap, x0: number, y0: number, x1: number, y1: number): number {
  checkFinite("x0", x0);
  checkFinite("y0", y0);
  checkFinite("x1", x1);
  checkFinite("y1", y1);
  const walls = Walls.measure(map);
  const share = walk(walls, Math.fround(x0), Math.fround(y0), Math.fround(x1), Math.fround(y1));
  walls.giveBack();
  return share;
}
