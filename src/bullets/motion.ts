import { F32_MAX } from "../common/checks";
import { fail, show } from "../common/errors";
import type { Core } from "../core/core";
import { readList } from "../list/list";
import { headerOf } from "../list/members";
import { bitmapOf, isListLike } from "../pool/filter";

function checkStep(dt: number): void {
  if (typeof dt === "number" && dt >= 0 && dt <= F32_MAX) return;
  const remedy = " A first animation frame's time can be earlier than performance.now(), so clamp it: Math.max(0, dt).";
  const isNegative = typeof dt === "number" && dt < 0;
  fail("INVALID_ARGUMENT", `dt must be a finite number, 0 or more, but is ${show(dt)}.${isNegative ? remedy : ""}`);
}

/** Returns how many it released, which a wall had ended. */
export function move(core: Core, dt: number, filter: unknown): number {
  checkStep(dt);
  const bitmap = isListLike(filter)
    ? core.wasm.selectList(core.address, headerOf(core, readList(core, filter)), true)
    : bitmapOf(core, filter);
  const released = core.reporting().move(core.address, bitmap, dt);
  core.settle();
  return released;
}

export function cull(core: Core, filter: unknown): number {
  const bitmap = bitmapOf(core, filter);
  const culled = core.reporting().cull(core.address, bitmap);
  core.settle();
  return culled;
}

export function step(core: Core, dt: number, filter: unknown): number {
  checkStep(dt);
  if (filter !== undefined || core.events.onKindChange) return moveThenCull(core, dt, filter);
  const culled = core.reporting().step(core.address, dt);
  core.settle();
  return culled;
}

/** Hooks run between the two. If one throws, the step still finishes, and that error is the one reported. */
function moveThenCull(core: Core, dt: number, filter: unknown): number {
  if (dt === 0) return move(core, dt, filter);
  const list = isListLike(filter) ? readList(core, filter) : undefined;
  let released: number;
  try {
    released = move(core, dt, filter);
  } catch (first) {
    try {
      cull(core, filter);
    } catch {}
    throw first;
  }
  return released + (list?.disposed ? 0 : cull(core, filter));
}
