// A graze is marked as it is reported, so a callback that throws loses none of the rest.

import { checkInteger } from "../../common/checks";
import type { Core } from "../../pool/core/core";
import { emittingKernels, type Gate, visitEmitted } from "../../pool/core/results";
import { BULLETS } from "../../wasm/exports.generated";
import { bulletsWord } from "../record";
import type { BulletState } from "../state";
import { findCircle, ignore, type Visit } from "./queries";

export class Grazer implements Gate {
  constructor(
    private readonly core: Core,
    readonly bit: number,
  ) {}

  admits(slot: number): boolean {
    const { bytes } = this.core.arena;
    const at = bulletsWord(this.core, BULLETS.grazed) + slot;
    const isNew = (bytes[at] & this.bit) === 0;
    bytes[at] |= this.bit;
    return isNew;
  }
}

export function graze(
  { core, standard, grazers }: BulletState,
  x: number,
  y: number,
  radius: number,
  visit: Visit | undefined,
  filter: unknown,
  player: number,
): number {
  standard.demand("graze", "graze");
  checkInteger("player", player, 0, 7);
  findCircle(core, x, y, radius, visit, filter);
  grazers[player] ??= new Grazer(core, 1 << player);
  emittingKernels(core).emitUngrazed(core.address, 1 << player);
  return visitEmitted(core, visit ?? ignore, false, grazers[player]);
}
