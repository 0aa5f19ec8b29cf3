// A `Bullets` record in a workspace's inbox, for a kernel that may have to run outside the pool's memory.
import { INBOX } from "../../assembly/abi/memory";
import type { Core } from "../core/core";
import { copyBack, lend } from "../core/lend";
import type { Arena } from "../wasm/arena";
import { bulletsWord } from "./extension";

export function lendArray(workspace: Arena, core: Core, field: number, bytesPerSlot: number): void {
  workspace.ints[(INBOX + field) >> 2] = lend(workspace, core, bulletsWord(core, field), bytesPerSlot);
}

export function returnArray(workspace: Arena, core: Core, field: number, bytesPerSlot: number): void {
  copyBack(workspace, workspace.ints[(INBOX + field) >> 2], core, bulletsWord(core, field), bytesPerSlot);
}

export function lendFloats(workspace: Arena, core: Core, fields: readonly number[]): void {
  for (let i = 0; i < fields.length; i++) lendArray(workspace, core, fields[i], 4);
}

export function returnFloats(workspace: Arena, core: Core, fields: readonly number[]): void {
  for (let i = 0; i < fields.length; i++) returnArray(workspace, core, fields[i], 4);
}
