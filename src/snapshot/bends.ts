// The section of a snapshot for moves that a bounce, a wrap or a wall has bent, which swept queries follow.
import { BEND_BYTES } from "../../assembly/abi/constants";
import { bulletsWord, setBulletsWord } from "../bullets/extension";
import type { Core } from "../core/core";
import { BEND, BULLETS } from "../wasm/exports.generated";

const RECORD_WORDS = BEND_BYTES / 4;
/** A slot, then its record. */
export const BEND_WORDS = 1 + RECORD_WORDS;
/** Version 2 has no `arrival` and no `spent`. */
export const OLD_BEND_WORDS = BEND_WORDS - 2;
const ONE_AS_F32 = 0x3f800000;

export function upgradeBends(old: Uint32Array): Uint32Array {
  const words = new Uint32Array((old.length / OLD_BEND_WORDS) * BEND_WORDS);
  for (let from = 0, to = 0; from < old.length; from += OLD_BEND_WORDS, to += BEND_WORDS)
    words.set([old[from], old[from + 1], ONE_AS_F32, 0, ...old.subarray(from + 2, from + OLD_BEND_WORDS)], to);
  return words;
}

export function bentSlots(core: Core, extent: number): number[] {
  const slots: number[] = [];
  if (!core.hasBends) return slots;
  const bitmap = bulletsWord(core, BULLETS.bent) >> 2;
  for (let first = 0; first < extent; first += 32) {
    for (let bits = core.arena.ints[bitmap + (first >> 5)]; bits; bits &= bits - 1) {
      const slot = first + 31 - Math.clz32(bits & -bits);
      if (slot < extent && core.exists(slot)) slots.push(slot);
    }
  }
  return slots;
}

export function bendOf(core: Core, slot: number): Int32Array {
  const at = (bulletsWord(core, BULLETS.bends) >> 2) + slot * RECORD_WORDS;
  return core.arena.ints.subarray(at, at + RECORD_WORDS);
}

export function loadBends(core: Core, words: Uint32Array): void {
  if (core.hasBends) core.wasm.straightenAll(core.address);
  if (core.extension !== "tracked bullets") return;
  for (let at = 0; at < words.length; at += BEND_WORDS) {
    const slot = words[at];
    bendOf(core, slot).set(words.subarray(at + 1, at + BEND_WORDS));
    core.arena.bytes[bulletsWord(core, BULLETS.bent) + (slot >> 3)] |= 1 << (slot & 7);
    setBulletsWord(core, BULLETS.hasBends, 1);
    if (bendOf(core, slot)[BEND.spent >> 2]) setBulletsWord(core, BULLETS.hasSpent, 1);
  }
}
