import {
  BEND_BYTES,
  RESPONSE_BOUNCE,
  RESPONSE_RELEASE,
  RESPONSE_SLIDE,
  RESPONSE_STOP,
} from "../../../assembly/abi/constants";
import { INBOX } from "../../../assembly/abi/memory";
import { checkChoice } from "../../common/checks";
import { notifyAndRelease } from "../../pool/core/pending";
import { emittingKernels } from "../../pool/core/results";
import { bitmapOf } from "../../pool/filter";
import { BULLETS, SLOT } from "../../wasm/exports.generated";
import { planWork } from "../../wasm/workspace";
import { CIRCLE, checkColumns, MOTION } from "../columns";
import { bulletsWord, declareColumns, setBulletsWord } from "../record";
import { checkVisitor } from "../spatial/queries";
import type { BulletState } from "../state";
import { type TileMap, Walls } from "./map";

const RESPONSES = { stop: RESPONSE_STOP, slide: RESPONSE_SLIDE, bounce: RESPONSE_BOUNCE, release: RESPONSE_RELEASE };
const RESPONSE_NAMES = /* @__PURE__ */ Object.keys(RESPONSES);

/** What a bullet does at a wall. `"release"` stops it there, and the next `cull`, `move` or `step` releases it. */
export type TileResponse = "stop" | "slide" | "bounce" | "release";

export type TileVisit = (index: number, tile: number, normalX: number, normalY: number) => void;

const FLAGS = [BULLETS.hasBends, BULLETS.hasSpent];
const CHANGED = [BULLETS.x, BULLETS.y, BULLETS.vx, BULLETS.vy, BULLETS.prevX, BULLETS.prevY];

/** The detail is the tile, then whether the wall faces along y, then whether it faces the positive way. */
function callVisit(visit: TileVisit, slot: number, entries: Int32Array, at: number): void {
  const detail = entries[at];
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
  checkColumns(core, CIRCLE);
  if (response !== "release") checkColumns(core, MOTION);
  const walls = Walls.read(map);
  checkChoice("response", response, RESPONSE_NAMES, "INVALID_ARGUMENT");
  checkVisitor(visit);
  const bitmap = bitmapOf(core, filter);
  const { tiles, columns, rows, size, left, top } = walls;
  walls.giveBack();
  const { length } = tiles;
  if (length === 0 || core.size === 0) return 0;

  const work = planWork(core);
  declareColumns(work, core, "changes", CHANGED);
  work.reads(core, bulletsWord(core, BULLETS.radius), 4, INBOX + BULLETS.radius);
  work.changes(core, bulletsWord(core, BULLETS.bent), 1 / 8, INBOX + BULLETS.bent);
  work.changes(core, bulletsWord(core, BULLETS.bends), BEND_BYTES, INBOX + BULLETS.bends);
  for (const flag of FLAGS) work.value(bulletsWord(core, flag), INBOX + flag);
  const records = work.reads(core, response === "release" ? core.records : 0, SLOT.BYTES);
  const selected = work.reads(core, bitmap, 1 / 8);
  const copy = work.room(length);
  const arena = work.open();
  arena.bytes.set(tiles, work.addressOf(copy));
  const met = emittingKernels(core, arena).collideTiles(
    work.addressOf(selected),
    core.extent,
    work.addressOf(records),
    work.addressOf(copy),
    columns,
    rows,
    size,
    left,
    top,
    RESPONSES[response],
    !!visit,
  );
  for (const flag of FLAGS) setBulletsWord(core, flag, arena.ints[(INBOX + flag) >> 2]);
  work.close();
  notifyAndRelease(core, arena, 3, visit, callVisit);
  return met;
}
