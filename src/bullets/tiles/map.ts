// A map's tiles, as editors export them, turned into the bytes that the module reads: 0 for empty, and else a wall.
import { checkFinite, checkInteger, checkRecord, isF32, isTypedArray } from "../../common/checks";
import { allocate, fail, reject, show } from "../../common/errors";

/** Walls on a grid, for `collideTiles`. All that is outside it is empty. */
export interface TileMap {
  /** Whole numbers, row by row, as `readTiledLayer` gives them. Tiled's flip bits are ignored. A `Uint8Array` with no `solid` is fastest. */
  readonly tiles: ArrayLike<number>;
  /** How many tiles a row has. */
  readonly columns: number;
  /** The side of a tile. */
  readonly size: number;
  /** The x of the first column's edge. The default is 0. */
  readonly left?: number;
  /** The y of the first row's edge. The default is 0. */
  readonly top?: number;
  /** The values that are walls. By default all are, but 0 and -1. */
  readonly solid?: readonly number[];
}

export const MAX_TILES = 2 ** 28;
const WITHOUT_FLIPS = 0x0fffffff;
/** Values below this are looked up in a table. */
const USUAL_VALUES = 1 << 16;

const isTile = (value: unknown): value is number =>
  typeof value === "number" && ((value | 0) === value || value >>> 0 === value);

function refuseTile(name: string, value: unknown): never {
  reject(name, value, `a whole number of 32 bits${Array.isArray(value) ? " (join the rows with flat())" : ""}`);
}

const TILED_LEFTS = ["x", "offsetx", "startx"];
const TILED_TOPS = ["y", "offsety", "starty"];

/** Tiled's own keys may be there, as long as they move nothing. */
function checkOrigin(map: object, name: string, value: unknown, tiledNames: readonly string[]): number {
  if (value === undefined) {
    for (let i = 0; i < tiledNames.length; i++)
      if (Reflect.get(map, tiledNames[i]))
        fail(
          "INVALID_ARGUMENT",
          `map.${tiledNames[i]} does not place a map. Give map.${name}, in the units of the bullets, or use readTiledLayer.`,
        );
    return 0;
  }
  checkFinite(name === "left" ? "map.left" : "map.top", value);
  return value;
}

const spares: Walls[] = [];

/** A checked copy of a map. Reading one can run a getter, which may make a call of its own, so each call takes one. */
export class Walls {
  tiles: Uint8Array = new Uint8Array();
  private given: ArrayLike<number> = this.tiles;
  private solid: readonly number[] | undefined = undefined;
  columns = 0;
  rows = 0;
  size = 0.5;
  left = 0.5;
  top = 0.5;
  private converted = new Uint8Array();
  private readonly views = new Map<number, Uint8Array<ArrayBuffer>>();
  private isSolid: Uint8Array | undefined = undefined;

  /** Checks all but the tiles themselves. */
  static measure(map: TileMap): Walls {
    checkRecord("map", map, "INVALID_ARGUMENT");
    const { tiles, columns, size, solid } = map;
    if (!(Array.isArray(tiles) || (ArrayBuffer.isView(tiles) && "length" in tiles)))
      reject("map.tiles", tiles, "an array, plain or typed (readTiledLayer makes one from Tiled's JSON)");
    checkInteger("map.columns", columns, 1, MAX_TILES);
    if (!(isF32(size) && size > 0)) reject("map.size", size, "a finite number above 0");
    if (solid !== undefined && !Array.isArray(solid)) reject("map.solid", solid, "an array");
    const { length } = tiles;
    if (Array.isArray(tiles[0])) refuseTile("map.tiles[0]", tiles[0]);
    if (length % columns || length > MAX_TILES)
      reject("map.tiles.length", length, `a multiple of map.columns (${columns}), up to ${MAX_TILES}`);
    const { height = length / columns } = map as { height?: unknown };
    if (height !== length / columns && height !== (length / columns) * size)
      fail(
        "INVALID_ARGUMENT",
        `map.tiles has ${length / columns} rows, but map.height is ${show(height)}. If they are a layer's bytes, use readTiledLayer.`,
      );

    const walls = spares.pop() ?? new Walls();
    walls.left = checkOrigin(map, "left", map.left, TILED_LEFTS);
    walls.top = checkOrigin(map, "top", map.top, TILED_TOPS);
    walls.columns = columns;
    walls.rows = length / columns;
    walls.size = size;
    walls.given = tiles;
    walls.solid = solid;
    return walls;
  }

  /** One tile of a map that has only been measured. */
  isWall(column: number, row: number): boolean {
    const { given, solid, columns } = this;
    if (column < 0 || column >= columns || row < 0 || row >= this.rows) return false;
    const tile = given[row * columns + column];
    if (!isTile(tile)) refuseTile(`map.tiles[${row * columns + column}]`, tile);
    if (!solid) return ((tile + 1) & WITHOUT_FLIPS) > 1;
    for (let i = 0; i < solid.length; i++) {
      if (!isTile(solid[i])) refuseTile(`map.solid[${i}]`, solid[i]);
      if (((solid[i] ^ tile) & WITHOUT_FLIPS) === 0) return true;
    }
    return false;
  }

  static read(map: TileMap): Walls {
    const walls = Walls.measure(map);
    const { given: tiles, solid } = walls;
    const { length } = tiles;
    if (!solid && isTypedArray(tiles, "Uint8Array")) {
      walls.tiles = tiles as Uint8Array;
      return walls;
    }
    if (walls.converted.length !== length) walls.resize(length);
    walls.tiles = walls.converted;
    if (solid) walls.convertSome(tiles, solid);
    else walls.convertAll(tiles);
    return walls;
  }

  /** A game's few maps each keep a view, so that using them in turn makes no garbage. */
  private resize(length: number): void {
    if (length > this.converted.buffer.byteLength) {
      this.converted = allocate(Uint8Array, length) as Uint8Array<ArrayBuffer>;
      this.views.clear();
    }
    if (this.views.size > 64) this.views.clear();
    this.converted = this.views.get(length) ?? new Uint8Array(this.converted.buffer, 0, length);
    this.views.set(length, this.converted);
  }

  private convertAll(tiles: ArrayLike<unknown>): void {
    const { converted } = this;
    for (let i = 0; i < converted.length; i++) {
      const tile = tiles[i];
      if (!isTile(tile)) refuseTile(`map.tiles[${i}]`, tile);
      // Adding 1 turns -1 and 0 into 0 and 1.
      converted[i] = +(((tile + 1) & WITHOUT_FLIPS) > 1);
    }
  }

  private convertSome(tiles: ArrayLike<unknown>, solid: readonly unknown[]): void {
    const { converted } = this;
    this.isSolid ??= new Uint8Array(USUAL_VALUES);
    const isSolid = this.isSolid.fill(0);
    let rare: Set<number> | undefined;
    for (let i = 0; i < solid.length; i++) {
      const value = solid[i];
      if (!isTile(value)) refuseTile(`map.solid[${i}]`, value);
      const id = value & WITHOUT_FLIPS;
      if (id < USUAL_VALUES) isSolid[id] = 1;
      else rare = (rare ?? new Set<number>()).add(id);
    }
    for (let i = 0; i < converted.length; i++) {
      const tile = tiles[i];
      if (!isTile(tile)) refuseTile(`map.tiles[${i}]`, tile);
      const id = tile & WITHOUT_FLIPS;
      converted[i] = id < USUAL_VALUES ? isSolid[id] : +(rare?.has(id) ?? false);
    }
  }

  giveBack(): void {
    this.tiles = this.given = this.converted;
    if (this.converted.buffer.byteLength <= 1 << 24) spares.push(this);
  }
}
