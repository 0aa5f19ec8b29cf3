import { NIL } from "../../../assembly/abi/constants";
import { F32_MAX } from "../../common/checks";
import { fail, show } from "../../common/errors";
import type { Core } from "../../pool/core/core";
import { releasingKernels } from "../../pool/core/results";
import { bitmapOf, isListLike } from "../../pool/filter";
import { readList } from "../../pool/lists/list";
import { headerOf } from "../../pool/lists/members";
import { kernelsOf } from "../../wasm/load";
import { CULLED, checkColumns } from "../columns";
import { kindAt } from "../record";
import type { BulletState } from "../state";

function checkStep(dt: number): void {
  if (typeof dt === "number" && dt >= 0 && dt <= F32_MAX) return;
  const remedy = " A first animation frame's time can be earlier than performance.now(), so clamp it: Math.max(0, dt).";
  const isNegative = typeof dt === "number" && dt < 0;
  fail("INVALID_ARGUMENT", `dt must be a finite number, 0 or more, but is ${show(dt)}.${isNegative ? remedy : ""}`);
}

function runTimers({ core, kinds }: BulletState, bitmap: number, dt: number): void {
  const { wasm, address } = core;
  kernelsOf(core.arena).countDown(address, bitmap, dt);
  for (let slot = wasm.nextMark(address); slot !== NIL; slot = wasm.nextMark(address)) {
    const becomes = kinds.successorOf(kindAt(core, slot));
    if (becomes !== NIL) kinds.load(becomes);
    kernelsOf(core.arena).expireTimer(address, slot, becomes, dt);
  }
}

/** It runs no hook. Returns how many it released, which a wall had ended. */
function advance(bullets: BulletState, dt: number, filter: unknown): number {
  const { core } = bullets;
  checkColumns(core, bullets.standard.moved);
  const bitmap = isListLike(filter)
    ? core.wasm.selectList(core.address, headerOf(core, readList(core, filter)), true)
    : bitmapOf(core, filter);
  const released = releasingKernels(core).move(core.address, bitmap, dt);
  if (bullets.hasTimers && dt > 0) runTimers(bullets, bitmap, dt);
  return released;
}

export function move(bullets: BulletState, dt: number, filter: unknown): number {
  checkStep(dt);
  const released = advance(bullets, dt, filter);
  bullets.core.runHooks();
  return released;
}

export function cull(core: Core, filter: unknown): number {
  checkColumns(core, CULLED);
  const bitmap = bitmapOf(core, filter);
  const culled = releasingKernels(core).cull(core.address, bitmap);
  core.runHooks();
  return culled;
}

export function step(bullets: BulletState, dt: number, filter: unknown): number {
  checkStep(dt);
  const { core } = bullets;
  checkColumns(core, bullets.standard.moved);
  if (dt === 0) return move(bullets, dt, filter);
  if (filter !== undefined || core.events.onKindChange) return moveThenCull(bullets, dt, filter);
  if (bullets.hasTimers) return advance(bullets, dt, filter) + cull(core, filter);
  const culled = releasingKernels(core).step(core.address, dt);
  core.runHooks();
  return culled;
}

/** Hooks run between the two. If one throws, the step still finishes, and that error is the one reported. */
function moveThenCull(bullets: BulletState, dt: number, filter: unknown): number {
  const { core } = bullets;
  const list = isListLike(filter) ? readList(core, filter) : undefined;
  let released: number;
  try {
    released = move(bullets, dt, filter);
  } catch (first) {
    try {
      cull(core, filter);
    } catch {}
    throw first;
  }
  return released + (list?.disposed ? 0 : cull(core, filter));
}
