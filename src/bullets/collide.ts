import { BODY_WORDS, PAIR_WORDS } from "../../assembly/abi";
import type { Core } from "../core/core";
import { type Workspace, workspaceOf } from "../core/workspace";
import { sortImpacts } from "./impacts";

/** Room for both pools' bodies, and for a grid as large as the targets'. */
export function collisionWorkspace(shots: Core, targets: Core): Workspace {
  return workspaceOf(shots, (shots.size + 2 * targets.size + 1) * BODY_WORDS * 4);
}

/** Adds a pool's bodies to the workspace, and returns where they end. */
export function addBodies(workspace: Workspace, { wasm, address, arena }: Core, selected: 0 | 1): number {
  wasm.findAll(address, selected);
  arena.sink = workspace.words;
  wasm.emitBodies(address);
  arena.collect();
  return workspace.end;
}

/** Visits the pairs that `collide` emitted, earliest first, and returns how many were still both active. */
export function visitPairs(
  workspace: Workspace,
  shots: Core,
  targets: Core,
  visit: ((shot: number, target: number) => void) | undefined,
): number {
  const stack = workspace.arena.collect();
  const { data, floor, length } = stack;
  if (visit) sortImpacts(stack, PAIR_WORDS);
  let visited = 0;
  stack.floor = length;
  shots.loops++;
  targets.loops++;
  try {
    for (let at = floor; at < length; at += PAIR_WORDS) {
      const shot = data[at + 1];
      const target = data[at + 3];
      if (shots.wordOf(shot) !== data[at + 2] || targets.wordOf(target) !== data[at + 4]) continue;
      if (shots === targets && shot === target) continue;
      visited++;
      visit?.(shot, target);
    }
  } finally {
    shots.loops--;
    targets.loops--;
    stack.drop(floor);
  }
  return visited;
}
