import type { Arena, Region } from "../wasm/arena";
import { place } from "../wasm/load";
import { Words } from "../wasm/words";
import type { Core } from "./core";

/** Linear memory for work too large for the scratch: snapshots and `collide`. It may be in any arena. */
export class Workspace implements Region {
  readonly arena: Arena;
  readonly address: number;
  readonly words: Words;

  constructor(readonly bytes: number) {
    const { arena, address } = place(bytes);
    this.arena = arena;
    this.address = address;
    this.words = new Words(new Int32Array(arena.buffer, address, bytes >> 2));
  }

  /** The address after the last word written. */
  get end(): number {
    return this.address + this.words.length * 4;
  }
}

const workspaces = new WeakMap<Core, Workspace>();

/** A pool's workspace, emptied. It is made when first needed and collected with the pool. */
export function workspaceOf(core: Core, bytes: number): Workspace {
  let workspace = workspaces.get(core);
  if (!workspace || workspace.bytes < bytes) {
    workspace = new Workspace(Math.ceil(bytes * 1.5));
    workspaces.set(core, workspace);
  }
  workspace.words.drop(0);
  return workspace;
}
