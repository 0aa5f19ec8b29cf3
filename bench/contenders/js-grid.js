// A counting-sort grid for a known square field, with the positions copied out in its order, and what a game does on it.

export class Grid {
  constructor(side, cellSize, capacity) {
    this.perUnit = 1 / cellSize;
    this.cellSize = cellSize;
    // A rim of empty cells spares the tests of a neighbour's cell.
    this.columns = Math.ceil(side / cellSize) + 3;
    this.starts = new Int32Array(this.columns ** 2 + 2);
    this.cells = new Int32Array(capacity);
    this.ids = new Int32Array(capacity);
    this.x = new Float64Array(capacity);
    this.y = new Float64Array(capacity);
    this.pushX = new Float64Array(capacity);
    this.pushY = new Float64Array(capacity);
    this.count = 0;
  }

  build(xs, ys, count) {
    const { starts, cells, ids, x, y, columns, perUnit } = this;
    starts.fill(0);
    for (let i = 0; i < count; i++) {
      const cell = (Math.imul((ys[i] * perUnit + 1) | 0, columns) + ((xs[i] * perUnit + 1) | 0)) | 0;
      cells[i] = cell;
      starts[cell + 2]++;
    }
    for (let cell = 2, sum = 0, end = starts.length; cell < end; cell++) starts[cell] = sum = (sum + starts[cell]) | 0;
    for (let i = 0; i < count; i++) {
      const at = starts[cells[i] + 1]++;
      ids[at] = i;
      x[at] = xs[i];
      y[at] = ys[i];
    }
    this.count = count;
  }

  /** For bodies of one size, no wider than a cell. It looks at each pair once. */
  separate(xs, ys, diameter, strength) {
    const { starts, cells, ids, x, y, pushX, pushY, columns, count } = this;
    const squaredDiameter = diameter * diameter;
    pushX.fill(0);
    pushY.fill(0);
    for (let i = 0; i < count; i++) {
      const id = ids[i];
      const cell = cells[id];
      const ownX = x[i];
      const ownY = y[i];
      let sumX = pushX[i];
      let sumY = pushY[i];
      let j = i + 1;
      let end = starts[cell + 2];
      for (let row = 0; row < 2; row++) {
        for (; j < end; j++) {
          const dx = ownX - x[j];
          const dy = ownY - y[j];
          const squared = dx * dx + dy * dy;
          if (squared >= squaredDiameter || squared === 0) continue;
          const scale = diameter / Math.sqrt(squared) - 1;
          sumX += dx * scale;
          sumY += dy * scale;
          pushX[j] -= dx * scale;
          pushY[j] -= dy * scale;
        }
        j = starts[cell + columns - 1];
        end = starts[cell + columns + 2];
      }
      xs[id] = ownX + sumX * strength * 0.5;
      ys[id] = ownY + sumY * strength * 0.5;
    }
  }

  /** A place in the grid's order, or -1. A box widens until its nearest is within it. Bodies marked in `skipped` don't count. */
  nearest(fromX, fromY, range, skipped) {
    const { starts, ids, x, y, columns, perUnit } = this;
    let least = range * range;
    let nearest = -1;
    for (let reach = this.cellSize; ; ) {
      const left = Math.max(((fromX - reach) * perUnit + 1) | 0, 0);
      const right = Math.min(((fromX + reach) * perUnit + 1) | 0, columns - 1) + 1;
      const bottom = Math.min(((fromY + reach) * perUnit + 1) | 0, columns - 1);
      for (let row = Math.max(((fromY - reach) * perUnit + 1) | 0, 0); row <= bottom; row++) {
        const base = Math.imul(row, columns);
        for (let j = starts[base + left], end = starts[base + right]; j < end; j++) {
          const dx = x[j] - fromX;
          const dy = y[j] - fromY;
          const squared = dx * dx + dy * dy;
          if (squared < least && (skipped === undefined || skipped[ids[j]] === 0)) {
            least = squared;
            nearest = j;
          }
        }
      }
      if (least <= reach * reach * 1.000001) return nearest;
      reach = Math.min(Math.sqrt(least), reach * 2);
    }
  }
}

/** Whether a square, smaller than a tile and inside the map, is on a wall. */
export function isOnWall({ tiles, columns, size }, x, y, radius) {
  const perUnit = 1 / size;
  const left = ((x - radius) * perUnit) | 0;
  const right = ((x + radius - 1e-6) * perUnit) | 0;
  const top = Math.imul(((y - radius) * perUnit) | 0, columns);
  const bottom = Math.imul(((y + radius - 1e-6) * perUnit) | 0, columns);
  return (tiles[top + left] | tiles[top + right] | tiles[bottom + left] | tiles[bottom + right]) !== 0;
}

/** Slides along walls, one axis at a time. It is not swept, so it is right only for moves shorter than a tile. */
export function slide(map, xs, ys, previousX, previousY, count, radius) {
  const { size } = map;
  let met = 0;
  for (let i = 0; i < count; i++) {
    let x = xs[i];
    const y = ys[i];
    if (!isOnWall(map, x, y, radius)) continue;
    met++;
    if (isOnWall(map, x, previousY[i], radius)) {
      x =
        x > previousX[i]
          ? (((x + radius) / size) | 0) * size - radius
          : (((x - radius) / size + 1) | 0) * size + radius;
      xs[i] = x;
      if (!isOnWall(map, x, y, radius)) continue;
    }
    ys[i] =
      y > previousY[i] ? (((y + radius) / size) | 0) * size - radius : (((y - radius) / size + 1) | 0) * size + radius;
  }
  return met;
}
