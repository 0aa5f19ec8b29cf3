// Work that needs a workspace runs in that memory's instance, which can read a pool in another only through copies.
import { type Arena, copyBytes } from "../wasm/arena";
import { POOL } from "../wasm/exports.generated";
import { workspaceFor } from "../wasm/placement";
import type { Core } from "./core";
import { headerWord, roundedSlots } from "./place";

/** How many of a pool's slots a kernel may look at. */
export function usedSlots(core: Core): number {
  return headerWord(core, POOL.extent);
}

/** How many a copy covers, which is more. */
function lentSlots(core: Core): number {
  return roundedSlots(headerWord(core, POOL.extent), core.capacity);
}

/** The most that `arrays` copies of `bytesPerSlot` in all take from a workspace. */
export function lentBytes(core: Core, arrays: number, bytesPerSlot: number): number {
  return lentSlots(core) * bytesPerSlot + 64 * arrays;
}

/** The pool's own memory if that has `beside` bytes to spare, and else a workspace for `all`, the pool's copies included. */
export function workspaceBeside(core: Core, beside: number, all: number): Arena {
  return workspaceFor(core, beside <= core.arena.room ? beside : all);
}

/** A copy in the workspace of one of the pool's arrays. */
export function copyInto(workspace: Arena, core: Core, address: number, bytesPerSlot: number): number {
  const bytes = lentSlots(core) * bytesPerSlot;
  const copy = workspace.claim(bytes);
  copyBytes(core.arena, address, workspace, copy, bytes);
  return copy;
}

/** Where the workspace's instance finds one of the pool's arrays. An address of 0 stays so. */
export function lend(workspace: Arena, core: Core, address: number, bytesPerSlot: number): number {
  return address === 0 || workspace === core.arena ? address : copyInto(workspace, core, address, bytesPerSlot);
}

/** Writes back what the workspace's instance did to what `lend` gave it. */
export function copyBack(workspace: Arena, copy: number, core: Core, address: number, bytesPerSlot: number): void {
  if (address !== 0 && workspace !== core.arena)
    copyBytes(workspace, copy, core.arena, address, lentSlots(core) * bytesPerSlot);
}
