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

export function move(core: Core, dt: number, filter: unknown): void {
  checkStep(dt);
  const bitmap = isListLike(filter)
    ? core.wasm.selectList(core.address, headerOf(core, readList(core, filter)), true)
    : bitmapOf(core, filter);
  if (dt === 0) return;
  core.reporting().move(core.address, bitmap, dt);
  core.settle();
}

export function cull(core: Core): number {
  const culled = core.reporting().cull(core.address);
  core.settle();
  return culled;
}

export function step(core: Core, dt: number): number {
  checkStep(dt);
  if (dt === 0) return 0;
  if (core.events.onKindChange) return stepAroundHooks(core, dt);
  const culled = core.reporting().step(core.address, dt);
  core.settle();
  return culled;
}

/** `onKindChange` runs between the move and the cull. If it throws, the step still finishes, and that error is the one reported. */
function stepAroundHooks(core: Core, dt: number): number {
  try {
    move(core, dt, undefined);
  } catch (first) {
    try {
      cull(core);
    } catch {}
    throw first;
  }
  return cull(core);
}
