import {
  BEND_BYTES,
  RESPONSE_BOUNCE,
  RESPONSE_RELEASE,
  RESPONSE_SLIDE,
  RESPONSE_STOP,
} from "../../assembly/abi/constants";
import { INBOX } from "../../assembly/abi/memory";
import { checkChoice, checkFinite, checkInteger, checkRecord, isF32, isTypedArray } from "../common/checks";
import { reject } from "../common/errors";
import { notifyAndRelease } from "../core/aftermath";
import { lend, lentBytes, usedSlots, workspaceBeside } from "../core/lend";
import { emitting } from "../core/results";
import { bitmapOf } from "../pool/filter";
import { BULLETS } from "../wasm/exports.generated";
import { bulletsWord, setBulletsWord } from "./extension";
import { lendArray, lendFloats, returnArray, returnFloats } from "./lent-columns";
import { checkVisitor } from "./queries";
import type { BulletState } from "./state";

/** Walls on a grid, for `collideTiles`. All that is outside it is empty. */
export interface TileMap {
  /** Row by row. 0 is empty, and anything else is a wall. */
  readonly tiles: Uint8Array;
  /** How many tiles a row has. */
  readonly columns: number;
  /** The side of a tile. */
  readonly size: number;
  /** The x of the first column's edge. The default is 0. */
  readonly left?: number;
  /** The y of the first row's edge. The default is 0. */
  readonly top?: number;
}

const RESPONSES = { stop: RESPONSE_STOP, slide: RESPONSE_SLIDE, bounce: RESPONSE_BOUNCE, release: RESPONSE_RELEASE };
const RESPONSE_NAMES = /* @__PURE__ */ Object.keys(RESPONSES);

/** What a bullet does at a wall. */
export type TileResponse = "stop" | "slide" | "bounce" | "release";

export type TileVisit = (index: number, tile: number, normalX: number, normalY: number) => void;

const MAX_TILES = 2 ** 28;
const CHANGED = [BULLETS.x, BULLETS.y, BULLETS.vx, BULLETS.vy, BULLETS.prevX, BULLETS.prevY];

/** The detail is the tile, then whether the wall faces along y, then whether it faces the positive way. */
function callVisit(visit: TileVisit, slot: number, detail: number): void {
  const facing = detail & 1 ? 1 : -1;
  visit(slot, detail >> 2, detail & 2 ? 0 : facing, detail & 2 ? facing : 0);
}

export function collideTiles(
  { core, standard }: BulletState,
  map: TileMap,
  response: TileResponse,
  visit: TileVisit | undefined,
  filter: unknown,
): number {
  standard.demand("trackPrevious", "collideTiles");
  checkRecord("map", map, "INVALID_ARGUMENT");
  const { tiles, columns, size, left = 0, top = 0 } = map;
  if (!isTypedArray(tiles, "Uint8Array")) reject("map.tiles", tiles, "a Uint8Array");
  checkInteger("map.columns", columns, 1, MAX_TILES);
  if (!(isF32(size) && size > 0)) reject("map.size", size, "a finite number above 0");
  checkFinite("map.left", left);
  checkFinite("map.top", top);
  checkChoice("response", response, RESPONSE_NAMES, "INVALID_ARGUMENT");
  checkVisitor(visit);
  const bitmap = bitmapOf(core, filter);
  const { length } = tiles;
  if (length % columns || length > MAX_TILES)
    reject("map.tiles.length", length, `a multiple of map.columns (${columns}), up to ${MAX_TILES}`);
  if (length === 0 || core.size === 0) return 0;

  const workspace = workspaceBeside(core, length + 64, length + lentBytes(core, 11, 28 + BEND_BYTES + 2 / 8));
  const copy = workspace.claim(length);
  workspace.bytes.set(tiles, copy);
  lendFloats(workspace, core, CHANGED);
  lendArray(workspace, core, BULLETS.radius, 4);
  lendArray(workspace, core, BULLETS.bent, 1 / 8);
  lendArray(workspace, core, BULLETS.bends, BEND_BYTES);
  const hasBends = (INBOX + BULLETS.hasBends) >> 2;
  workspace.ints[hasBends] = bulletsWord(core, BULLETS.hasBends);
  const selected = lend(workspace, core, bitmap, 1 / 8);
  const met = emitting(core, workspace).collideTiles(
    selected,
    usedSlots(core),
    copy,
    columns,
    length / columns,
    size,
    left,
    top,
    RESPONSES[response],
    !!visit,
  );
  setBulletsWord(core, BULLETS.hasBends, workspace.ints[hasBends]);
  returnFloats(workspace, core, CHANGED);
  returnArray(workspace, core, BULLETS.bent, 1 / 8);
  returnArray(workspace, core, BULLETS.bends, BEND_BYTES);
  notifyAndRelease(core, workspace, visit, callVisit);
  return met;
}
