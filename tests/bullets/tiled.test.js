import { deflateSync, gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { castRay, readTiledLayer } from "wasm-bullet-pool";
import { seededRandom, times } from "../support/helpers.js";

const random = seededRandom(6);
const FLIPPED = 0x80000005;
const WALLS = times(8 * 4, () => (random() < 0.3 ? [1, 300, FLIPPED][Math.floor(random(0, 3))] : 0));
const bytesOf = (tiles) => Buffer.from(Uint32Array.from(tiles).buffer);
const ENCODINGS = {
  csv: [{}, (tiles) => tiles],
  base64: [{ encoding: "base64", compression: "" }, (tiles) => bytesOf(tiles).toString("base64")],
  zlib: [{ encoding: "base64", compression: "zlib" }, (tiles) => deflateSync(bytesOf(tiles)).toString("base64")],
  gzip: [{ encoding: "base64", compression: "gzip" }, (tiles) => gzipSync(bytesOf(tiles)).toString("base64")],
};

const mapOf = (layer, more) => ({
  ...{ type: "map", orientation: "orthogonal", tilewidth: 16, tileheight: 16, ...more },
  layers: [
    { type: "objectgroup", name: "spawns", objects: [] },
    { type: "tilelayer", name: "floor", width: 1, height: 1, data: [1] },
    {
      type: "group",
      name: "level",
      offsetx: 3,
      layers: [
        { type: "tilelayer", name: "walls", x: 0, y: 0, width: 8, height: 4, offsetx: 2, offsety: -1, ...layer },
      ],
    },
  ],
});

test.each(Object.keys(ENCODINGS))("a layer in %s is the plain array's walls, whole or in chunks", async (name) => {
  const [keys, encode] = ENCODINGS[name];
  const half = (side) => ({
    x: 4 * side - 4,
    y: -8,
    width: 4,
    height: 4,
    data: encode(WALLS.filter((_, i) => (i & 4) === 4 * side)),
  });
  for (const [layer, left, top] of [
    [{ data: encode(WALLS) }, 5, -1],
    [{ chunks: [half(1), half(0)], startx: -4, starty: -8 }, -59, -129],
  ]) {
    const map = await readTiledLayer(mapOf({ ...keys, ...layer }), "walls");
    const plain = { tiles: WALLS, columns: 8, size: 16, left, top };
    const rays = times(50, () => [left + random(0, 128), top - 9, left + random(0, 128), top + 70]);
    expect({ ...map, tiles: [...map.tiles] }).toEqual(plain);
    expect(rays.map((ray) => castRay(map, ...ray))).toEqual(rays.map((ray) => castRay(plain, ...ray)));
  }
});

test("an infinite layer with nothing in it has no walls", async () => {
  expect(castRay(await readTiledLayer(mapOf({ chunks: [], width: 0, height: 0 }), "level/walls"), 0, 0, 99, 99)).toBe(
    1,
  );
});

const zlib = ENCODINGS.zlib[0];
const at = (x) => ({ x, y: x, width: 1, height: 1, data: [1] });

test.each([
  ['It has "floor", "level/walls"', mapOf({ data: WALLS }), "wall"],
  ["several", mapOf({ data: WALLS }, {}), "walls", (map) => map.layers.push(map.layers[2])],
  ["zstd", mapOf({ compression: "zstd", data: "" })],
  ["isometric", mapOf({ data: WALLS }, { orientation: "isometric" })],
  ["square", mapOf({ data: WALLS }, { tileheight: 8 })],
  ["31 tiles", mapOf({ data: WALLS.slice(1) })],
  ["whole number", mapOf({ data: WALLS.with(3, "1") })],
  ["decoded", mapOf({ data: "not base64!" })],
  ["decoded", mapOf({ ...zlib, data: ENCODINGS.zlib[1](WALLS).slice(0, 20) })],
  ["8 by 4", mapOf({ ...zlib, data: deflateSync(Buffer.alloc(2 ** 26)).toString("base64") })],
  ["at most", mapOf({ chunks: [at(-20_000), at(20_000)] })],
  ["no layers", { tiles: [] }],
  ["JSON.parse", "{}"],
])("it refuses with: %s", async (words, json, name = "walls", change = () => {}) => {
  change(json);
  await expect(readTiledLayer(json, name)).rejects.toMatchObject({
    code: "INVALID_ARGUMENT",
    message: expect.stringContaining(words),
  });
});

test.each([
  [{ tiles: ENCODINGS.base64[1](WALLS) }, "readTiledLayer"],
  [{ tiles: bytesOf(WALLS), height: 4 }, "map.height"],
  [{ tiles: WALLS, startx: -16 }, "map.startx"],
])("a layer that has not been through it is not misread (%#)", (layer, words) => {
  expect(() => castRay({ columns: 8, size: 16, ...layer }, 0, 0, 1, 1)).toThrow(words);
});
