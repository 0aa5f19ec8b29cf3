// A tile layer of Tiled's JSON as a map. The format is at doc.mapeditor.org/en/stable/reference/json-map-format.
import { fromBase64 } from "../../common/base64";
import { checkInteger, checkRecord, isF32 } from "../../common/checks";
import { allocate, fail, reject, show } from "../../common/errors";
import { MAX_TILES, type TileMap } from "./map";

interface Chunk {
  readonly x?: number;
  readonly y?: number;
  readonly width: number;
  readonly height: number;
  readonly data?: unknown;
}

interface Layer extends Chunk {
  readonly name?: string;
  readonly type?: string;
  readonly offsetx?: number;
  readonly offsety?: number;
  readonly compression?: string;
  readonly chunks?: readonly Chunk[];
  readonly layers?: readonly Layer[];
}

interface Placed {
  readonly layer: Layer;
  /** With its groups, as in `level/walls`. */
  readonly path: string;
  readonly left: number;
  readonly top: number;
}

const INVALID = "INVALID_ARGUMENT";

function findLayer(map: Layer, name: string): Placed {
  const all: Placed[] = [{ layer: map, path: "", left: 0, top: 0 }];
  for (const { layer: group, path, left, top } of all) {
    if (all.length > 100_000) fail(INVALID, "The map has more than 100,000 layers.");
    for (const layer of Array.isArray(group.layers) ? group.layers : []) {
      checkRecord("Each layer", layer, INVALID);
      const { offsetx = 0, offsety = 0, name } = layer as Layer;
      all.push({
        layer: layer as Layer,
        path: path ? `${path}/${name}` : `${name}`,
        left: left + offsetx,
        top: top + offsety,
      });
    }
  }
  const layers = all.filter(({ layer }) => layer.type === "tilelayer");
  const byPath = layers.filter(({ path }) => path === name);
  const found = byPath.length > 0 ? byPath : layers.filter(({ layer }) => layer.name === name);
  const list = (some: Placed[]): string => some.map(({ path }) => show(path)).join(", ") || "none";
  if (found.length === 0) fail(INVALID, `The map has no tile layer ${show(name)}. It has ${list(layers)}.`);
  if (found.length > 1)
    fail(INVALID, `The map has several tile layers ${show(name)}: ${list(found)}. Give one's path, or rename it.`);
  return found[0];
}

/** It stops as soon as there are more than `expected` bytes. */
async function inflate(
  bytes: Uint8Array<ArrayBuffer>,
  format: CompressionFormat,
  expected: number,
): Promise<Uint8Array[]> {
  const reader = new Blob([bytes]).stream().pipeThrough(new DecompressionStream(format)).getReader();
  const parts = [];
  for (let length = 0; length <= expected; ) {
    const { value } = await reader.read();
    if (!value) return parts;
    parts.push(value);
    length += value.length;
  }
  await reader.cancel();
  return parts;
}

async function tilesOf({ data, width, height }: Chunk, compression: string, where: string): Promise<ArrayLike<number>> {
  const count = width * height;
  const refuse = (problem: string): never => fail(INVALID, `The data of ${where} ${problem}. Export the map again.`);
  if (Array.isArray(data)) {
    if (data.length !== count) refuse(`has ${data.length} tiles, not ${width} by ${height}`);
    return data.every((tile) => tile >>> 0 === tile) ? data : refuse("has a tile that is not a whole number");
  }
  if (typeof data !== "string") refuse("is missing");
  let parts: Uint8Array[];
  try {
    const bytes = fromBase64(data as string);
    parts = compression ? await inflate(bytes, compression === "zlib" ? "deflate" : "gzip", 4 * count) : [bytes];
  } catch (error) {
    return refuse(`can't be decoded (${error})`);
  }
  if (parts.reduce((sum, { length }) => sum + length, 0) !== 4 * count)
    refuse(`does not have ${width} by ${height} tiles`);
  // Tiled's words are little-endian, as WebAssembly's are.
  return new Uint32Array(await new Blob(parts as BlobPart[]).arrayBuffer());
}

function checkMap(map: Readonly<Record<string, unknown>>): number {
  const { layers, orientation = "orthogonal", tilewidth, tileheight } = map;
  if (!Array.isArray(layers)) fail(INVALID, "This is not a map from Tiled, since it has no layers. Export it as JSON.");
  if (orientation !== "orthogonal")
    fail(INVALID, `The map is ${show(orientation)}. Only an orthogonal one has square walls.`);
  if (!(isF32(tilewidth) && tilewidth > 0 && tilewidth === tileheight))
    fail(INVALID, `The map's tiles are ${show(tilewidth)} by ${show(tileheight)}. They must be square.`);
  return tilewidth;
}

/** The map of a tile layer in Tiled's parsed JSON, in any encoding but zstd. A layer in a group can be named as `"group/layer"`. */
export async function readTiledLayer(json: object, name: string): Promise<TileMap & { readonly tiles: Uint32Array }> {
  if (typeof json === "string") reject("json", json, "an object, from JSON.parse or response.json()");
  checkRecord("json", json, INVALID);
  const size = checkMap(json as Record<string, unknown>);
  const { layer, path, left, top } = findLayer(json as Layer, name);
  const where = `the layer ${show(path)}`;
  const { compression = "" } = layer;
  if (!["", "zlib", "gzip"].includes(compression))
    fail(
      INVALID,
      `The compression of ${where} is ${show(compression)}. In the map's properties, choose zlib, gzip or none.`,
    );
  if (!isF32(left + top)) fail(INVALID, `The offset of ${where} is not a number.`);

  const chunks = (Array.isArray(layer.chunks) ? layer.chunks : [layer]).map((chunk) => ({ x: 0, y: 0, ...chunk }));
  let [first, upper, last, lower, total] =
    chunks.length > 0 ? [Infinity, Infinity, -Infinity, -Infinity, 0] : [0, 0, 1, 0, 0];
  for (const { x, y, width, height } of chunks) {
    for (const [side, value] of Object.entries({ x, y, width, height }))
      checkInteger(`The ${side} of ${where}`, value, side.length > 1 ? 1 : -(2 ** 31), 2 ** 31);
    [first, upper, last, lower] = [
      Math.min(first, x),
      Math.min(upper, y),
      Math.max(last, x + width),
      Math.max(lower, y + height),
    ];
    total += width * height;
  }
  const [columns, rows] = [last - first, lower - upper];
  if (Math.max(columns * rows, total) > MAX_TILES)
    fail(INVALID, `The tiles of ${where} span ${columns} by ${rows}, and a map has at most ${MAX_TILES}. Split it.`);

  const decoded = [];
  for (const chunk of chunks) decoded.push(await tilesOf(chunk, compression, where));
  const tiles = allocate(Uint32Array, columns * rows);
  for (const [i, { x, y, width, height }] of chunks.entries())
    for (let at = 0; at < width * height; at++)
      tiles[(y - upper + Math.floor(at / width)) * columns + x - first + (at % width)] = decoded[i][at];
  return { tiles, columns, size, left: left + first * size, top: top + upper * size };
}
