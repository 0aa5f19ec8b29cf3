import {
  BEND_BYTES,
  RESPONSE_BOUNCE,
  RESPONSE_RELEASE,
  RESPONSE_SLIDE,
  RESPONSE_STOP,
} from "../../assembly/abi/constants";
import { INBOX } from "../../assembly/abi/memory";
import { checkChoice } from "../common/checks";
import { notifyAndRelease } from "../core/aftermath";
import { lend, lentBytes, usedSlots, workspaceBeside } from "../core/lend";
import { emitting } from "../core/results";
import { bitmapOf } from "../pool/filter";
import { BULLETS, SLOT } from "../wasm/exports.generated";
import { bulletsWord, setBulletsWord } from "./extension";
import { lendArray, lendFloats, returnArray, returnFloats } from "./lent-columns";
import { checkVisitor } from "./queries";
import type { BulletState } from "./state";
import { type TileMap, Walls } from "./tile-map";

const RESPONSES = { stop: RESPONSE_STOP, slide: RESPONSE_SLIDE, bounce: RESPONSE_BOUNCE, release: RESPONSE_RELEASE };
const RESPONSE_NAMES = /* @__PURE__ */ Object.keys(RESPONSES);

/** What a bullet does at a wall. `"release"` stops it there, and the next `cull`, `move` or `step` releases it. */
export type TileResponse = "stop" | "slide" | "bounce" | "release";

export type TileVisit = (index: number, tile: number, normalX: number, normalY: number) => void;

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
  const walls = Walls.read(map);
  checkChoice("response", response, RESPONSE_NAMES, "INVALID_ARGUMENT");
  checkVisitor(visit);
  const bitmap = bitmapOf(core, filter);
  const { tiles, columns, rows, size, left, top } = walls;
  walls.giveBack();
  const { length } = tiles;
  if (length === 0 || core.size === 0) return 0;

  const lent = lentBytes(core, 12, 28 + BEND_BYTES + SLOT.BYTES + 2 / 8);
  const workspace = workspaceBeside(core, length + 64, length + lent);
  const copy = workspace.claim(length);
  workspace.bytes.set(tiles, copy);
  lendFloats(workspace, core, CHANGED);
  lendArray(workspace, core, BULLETS.radius, 4);
  lendArray(workspace, core, BULLETS.bent, 1 / 8);
  lendArray(workspace, core, BULLETS.bends, BEND_BYTES);
  const hasBends = (INBOX + BULLETS.hasBends) >> 2;
  workspace.ints[hasBends] = bulletsWord(core, BULLETS.hasBends);
  const hasSpent = (INBOX + BULLETS.hasSpent) >> 2;
  workspace.ints[hasSpent] = bulletsWord(core, BULLETS.hasSpent);
  const records = lend(
    workspace,
    core,
    response === "release" ? core.wasm.slotAddress(core.address, 0) : 0,
    SLOT.BYTES,
  );
  const selected = lend(workspace, core, bitmap, 1 / 8);
  const met = emitting(core, workspace).collideTiles(
    selected,
    usedSlots(core),
    records,
    copy,
    columns,
    rows,
    size,
    left,
    top,
    RESPONSES[response],
    !!visit,
  );
  setBulletsWord(core, BULLETS.hasBends, workspace.ints[hasBends]);
  setBulletsWord(core, BULLETS.hasSpent, workspace.ints[hasSpent]);
  returnFloats(workspace, core, CHANGED);
  returnArray(workspace, core, BULLETS.bent, 1 / 8);
  returnArray(workspace, core, BULLETS.bends, BEND_BYTES);
  notifyAndRelease(core, workspace, visit, callVisit);
  return met;
}
