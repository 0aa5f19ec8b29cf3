// Keeping the moves that a bounce, a wrap or a wall has bent, which swept queries follow, as a pool grows and is saved.

import { BEND_BYTES } from "../../../assembly/abi/constants";
import type { Core } from "../../pool/core/core";
import type { Extension, Extras, Opened } from "../../pool/core/extension";
import { copyParts, describedParts, type Parts, type Place } from "../../pool/core/place";
import { PartCopy } from "../../pool/snapshot/part-copy";
import { BEND, BULLETS } from "../../wasm/exports.generated";
import { kernelsOf } from "../../wasm/load";
import { bulletsWord, setBulletsWord } from "../record";

const WORDS = BEND_BYTES / 4;
const ONE_AS_F32 = 0x3f800000;

const bendParts: Parts = ({ arena, address }, slots) =>
  describedParts(arena, kernelsOf(arena).describeBends(address, slots));

export const hasBends = (core: Core): boolean => bulletsWord(core, BULLETS.hasBends) !== 0;

export class Bends implements Extension<PartCopy | undefined> {
  constructor(private readonly core: Core) {}

  beforeMove(to: Place): void {
    if (hasBends(this.core)) copyParts(this.core, to, this.core.touchedSlots, bendParts);
  }

  checkpoint(into: PartCopy | undefined): PartCopy | undefined {
    const copy = into ?? (hasBends(this.core) ? new PartCopy(this.core, bendParts) : undefined);
    copy?.save(this.core.touchedSlots);
    return copy;
  }

  rewind(saved: PartCopy | undefined): void {
    if (hasBends(this.core)) kernelsOf(this.core.arena).straightenAll(this.core.address);
    saved?.load();
  }

  private bendOf(slot: number): Int32Array {
    const at = (bulletsWord(this.core, BULLETS.bends) >> 2) + slot * WORDS;
    return this.core.arena.ints.subarray(at, at + WORDS);
  }

  write({ records }: Extras): void {
    const { core } = this;
    const bitmap = bulletsWord(core, BULLETS.bent) >> 2;
    for (let first = 0; hasBends(core) && first < core.extent; first += 32) {
      for (let bits = core.arena.ints[bitmap + (first >> 5)]; bits; bits &= bits - 1) {
        const slot = first + 31 - Math.clz32(bits & -bits);
        if (slot < core.extent && core.exists(slot)) records.push([slot, ...this.bendOf(slot)]);
      }
    }
  }

  read({ records, version }: Opened): () => void {
    const { core } = this;
    return () => {
      this.rewind(undefined);
      for (const record of records) {
        const [slot, stamp, ...rest] = Array.from(record);
        const bend = this.bendOf(slot);
        // Version 2 has no `arrival` and no `spent`.
        bend.set(version > 2 ? [stamp, ...rest] : [stamp, ONE_AS_F32, 0, ...rest]);
        core.arena.bytes[bulletsWord(core, BULLETS.bent) + (slot >> 3)] |= 1 << (slot & 7);
        setBulletsWord(core, BULLETS.hasBends, 1);
        if (bend[BEND.spent >> 2]) setBulletsWord(core, BULLETS.hasSpent, 1);
      }
    };
  }

  hash(hash: number): number {
    return kernelsOf(this.core.arena).hashSpent(this.core.address, hash);
  }
}
