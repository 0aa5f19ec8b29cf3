// Telling the module which pools take part in a call on the grid, wherever they are.
import { BEND_BYTES } from "../../../assembly/abi/constants";
import { INBOX } from "../../../assembly/abi/memory";
import type { Core } from "../../pool/core/core";
import { BODY_COLUMNS, BULLETS } from "../../wasm/exports.generated";
import type { Workspace } from "../../wasm/workspace";
import { bulletsWord } from "../record";
import { hasBends } from "../saving/bends";

/** How much of each bullet counts: its centre, its circle along its last move, or its circle, which the call pushes. */
export const CENTRES = 0;
export const MOVES = 1;
export const PUSHED = 2;

/** Declares the inbox's first or second `BodyColumns`. */
export function declareBodies(work: Workspace, position: 0 | 1, core: Core, bitmap: number, detail: number): void {
  const at = INBOX + position * BODY_COLUMNS.BYTES;
  const moves = detail === MOVES;
  const isBent = moves && hasBends(core);
  const use = detail === PUSHED ? "changes" : "reads";
  work.reads(core, bitmap, 1 / 8, at + BODY_COLUMNS.bitmap);
  work.value(core.extent, at + BODY_COLUMNS.slots);
  work.value(core.size, at + BODY_COLUMNS.size);
  work[use](core, bulletsWord(core, BULLETS.x), 4, at + BODY_COLUMNS.x);
  work[use](core, bulletsWord(core, BULLETS.y), 4, at + BODY_COLUMNS.y);
  work.reads(core, detail === CENTRES ? 0 : bulletsWord(core, BULLETS.radius), 4, at + BODY_COLUMNS.radius);
  work.reads(core, moves ? bulletsWord(core, BULLETS.prevX) : 0, 4, at + BODY_COLUMNS.prevX);
  work.reads(core, moves ? bulletsWord(core, BULLETS.prevY) : 0, 4, at + BODY_COLUMNS.prevY);
  work.reads(core, isBent ? bulletsWord(core, BULLETS.bent) : 0, 1 / 8, at + BODY_COLUMNS.bent);
  work.reads(core, isBent ? bulletsWord(core, BULLETS.bends) : 0, BEND_BYTES, at + BODY_COLUMNS.bends);
}
