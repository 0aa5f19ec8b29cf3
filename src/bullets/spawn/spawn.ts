import { NIL } from "../../../assembly/abi/constants";
import { INBOX } from "../../../assembly/abi/memory";
import { checkFinite, F32_MAX } from "../../common/checks";
import { type Handle, NONE } from "../../common/handle";
import { LAUNCH } from "../../wasm/exports.generated";
import { kernelsOf } from "../../wasm/load";
import { checkColumns, MOTION } from "../columns";
import type { BulletState } from "../state";

function checkLaunch(x: number, y: number, vx: number, vy: number): void {
  checkFinite("x", x);
  checkFinite("y", y);
  checkFinite("vx", vx);
  checkFinite("vy", vy);
}

export function spawn(
  { core, kinds }: BulletState,
  x: number,
  y: number,
  vx: number,
  vy: number,
  kind: number,
): Handle {
  // One test passes nearly every call. The others are looked at one by one.
  const areNumbers = typeof x === "number" && typeof y === "number" && typeof vx === "number" && typeof vy === "number";
  if (!(areNumbers && x * x + y * y + vx * vx + vy * vy <= F32_MAX)) checkLaunch(x, y, vx, vy);
  if (core.columnGuard) checkColumns(core, MOTION);
  for (;;) {
    kinds.load(kind);
    if (kinds.namesLaunches) kinds.checkLaunch(kind, x, y, vx, vy);
    const inbox = core.arena.floats;
    inbox[(INBOX + LAUNCH.x) >> 2] = x;
    inbox[(INBOX + LAUNCH.y) >> 2] = y;
    inbox[(INBOX + LAUNCH.vx) >> 2] = vx;
    inbox[(INBOX + LAUNCH.vy) >> 2] = vy;
    const slot = kernelsOf(core.arena).spawn(core.address, kind);
    if (slot !== NIL) return core.handleOf(slot);
    if (!core.makeRoom(1)) return NONE;
  }
}
