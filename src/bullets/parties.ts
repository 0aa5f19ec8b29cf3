// Telling the module which pools take part in a call on the grid, wherever they are.
import { BEND_BYTES } from "../../assembly/abi/constants";
import { INBOX } from "../../assembly/abi/memory";
import type { Core } from "../core/core";
import { copyInto, lend, lentBytes, usedSlots } from "../core/lend";
import { type CheckedFilter, select } from "../pool/filter";
import type { Arena } from "../wasm/arena";
import { BULLETS, PARTY } from "../wasm/exports.generated";
import { bulletsWord } from "./extension";

/** How much of each bullet counts: its centre, its circle, or its circle along its last move. */
export const CENTRES = 0;
export const CIRCLES = 1;
export const MOVES = 2;

export function partyBytes(core: Core): number {
  return lentBytes(core, 8, 20 + 2 / 8 + (core.hasBends ? BEND_BYTES : 0));
}

export function partyField(position: number, field: number): number {
  return (INBOX + position * PARTY.BYTES + field) >> 2;
}

/** Writes the inbox's first or second `Party`. The bitmap is always a copy, since both may be one pool's. */
export function addParty(workspace: Arena, position: 0 | 1, core: Core, filter: CheckedFilter, detail: number): void {
  const { ints } = workspace;
  ints[partyField(position, PARTY.bitmap)] = copyInto(workspace, core, select(core, filter), 1 / 8);
  ints[partyField(position, PARTY.slots)] = usedSlots(core);
  ints[partyField(position, PARTY.size)] = core.size;
  ints[partyField(position, PARTY.x)] = lendColumn(workspace, core, BULLETS.x);
  ints[partyField(position, PARTY.y)] = lendColumn(workspace, core, BULLETS.y);
  ints[partyField(position, PARTY.radius)] = detail >= CIRCLES ? lendColumn(workspace, core, BULLETS.radius) : 0;
  ints[partyField(position, PARTY.prevX)] = detail >= MOVES ? lendColumn(workspace, core, BULLETS.prevX) : 0;
  ints[partyField(position, PARTY.prevY)] = detail >= MOVES ? lendColumn(workspace, core, BULLETS.prevY) : 0;
  const isBent = detail >= MOVES && core.hasBends;
  ints[partyField(position, PARTY.bent)] = isBent ? lend(workspace, core, bulletsWord(core, BULLETS.bent), 1 / 8) : 0;
  ints[partyField(position, PARTY.bends)] = isBent
    ? lend(workspace, core, bulletsWord(core, BULLETS.bends), BEND_BYTES)
    : 0;
}

function lendColumn(workspace: Arena, core: Core, field: number): number {
  return lend(workspace, core, bulletsWord(core, field), 4);
}
