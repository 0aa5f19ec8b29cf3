import { INBOX } from "../../../assembly/abi/memory";
import {
  checkCount,
  checkFinite,
  checkNonNegative,
  checkOptionNames,
  checkPoint,
  checkRecord,
  type OptionTypes,
} from "../../common/checks";
import type { Fields } from "../../common/fields";
import { checkHandleOutput } from "../../common/handle";
import { emittingKernels } from "../../pool/core/results";
import type { Kind } from "../../pool/filter";
import { type List, readList } from "../../pool/lists/list";
import { ARC } from "../../wasm/exports.generated";
import { checkColumns, MOTION } from "../columns";
import type { BulletState } from "../state";
import { Batch, handOut } from "./batch";
import type { BulletValues } from "./kinds";

/** A ring of bullets, for `spawnRing`. Angles are radians from +x toward +y. */
export interface RingOptions<F extends Fields = Fields> {
  /** The centre's x. */
  readonly x: number;
  /** The centre's y. */
  readonly y: number;
  /** How many bullets. */
  readonly count: number;
  /** How fast each flies away from the centre. */
  readonly speed: number;
  /** The heading of a ring's first bullet, or of a fan's middle. The default is 0. */
  readonly angle?: number;
  /** A point to aim at. `angle` is then added to the direction of that point. */
  readonly aim?: { readonly x: number; readonly y: number };
  /** How far from the centre the bullets start. The default is 0. */
  readonly startRadius?: number;
  /** Added to each bullet's own, as the shooter's velocity is. The default is 0. */
  readonly vx?: number;
  /** The same for y. */
  readonly vy?: number;
  /** The bullets' kind. */
  readonly kind?: Kind;
  /** Column values for this call, which replace the kind's. */
  readonly set?: BulletValues<F>;
  /** Receives the bullets' handles. */
  readonly out?: Float64Array;
  /** A list that the bullets are pushed on. */
  readonly list?: List;
}

/** An arc of bullets, for `spawnFan`. */
export interface FanOptions<F extends Fields = Fields> extends RingOptions<F> {
  /** The whole arc, centred on `angle`, with a bullet at each end. */
  readonly spread: number;
}

const RING_OPTIONS: OptionTypes = {
  x: "",
  y: "",
  count: "",
  speed: "",
  angle: "",
  aim: "",
  startRadius: "",
  vx: "",
  vy: "",
  kind: "",
  set: "",
  out: "",
  list: "",
};
const FAN_OPTIONS: OptionTypes = /* @__PURE__ */ Object.assign({ spread: "" as const }, RING_OPTIONS);

type AnyPattern = Omit<FanOptions, "set" | "spread"> & { readonly set?: object; readonly spread?: number };

export function spawnPattern(
  bullets: BulletState,
  options: AnyPattern,
  isFan: boolean,
  caller: (options: never) => number,
): number {
  const { core } = bullets;
  checkOptionNames(options, isFan ? FAN_OPTIONS : RING_OPTIONS);
  const {
    x,
    y,
    count,
    speed,
    angle = 0,
    aim,
    startRadius = 0,
    vx = -0,
    vy = -0,
    kind = 0,
    set,
    out,
    list,
    spread,
  } = options;
  checkPoint(x, y);
  checkCount(count);
  checkFinite("speed", speed);
  checkFinite("angle", angle);
  checkNonNegative("startRadius", startRadius);
  checkFinite("vx", vx);
  checkFinite("vy", vy);
  checkHandleOutput(out, count);
  const members = list === undefined ? undefined : readList(core, list);
  if (isFan) checkFinite("spread", spread);
  let aimX = NaN;
  let aimY = NaN;
  if (aim !== undefined) {
    checkRecord("aim", aim);
    aimX = aim.x;
    aimY = aim.y;
    checkFinite("aim.x", aimX);
    checkFinite("aim.y", aimY);
  }
  bullets.kinds.checkPattern(kind);
  checkColumns(core, MOTION);
  const batch = Batch.take();
  batch.read(bullets, set);

  const granted = batch.prepare(bullets, count, kind, members);
  const inbox = core.arena.doubles;
  inbox[(INBOX + ARC.x) >> 3] = x;
  inbox[(INBOX + ARC.y) >> 3] = y;
  inbox[(INBOX + ARC.count) >> 3] = count;
  inbox[(INBOX + ARC.speed) >> 3] = speed;
  inbox[(INBOX + ARC.angle) >> 3] = angle;
  inbox[(INBOX + ARC.startRadius) >> 3] = startRadius;
  inbox[(INBOX + ARC.vx) >> 3] = vx;
  inbox[(INBOX + ARC.vy) >> 3] = vy;
  inbox[(INBOX + ARC.spread) >> 3] = isFan ? (spread as number) : NaN;
  inbox[(INBOX + ARC.aimX) >> 3] = aimX;
  inbox[(INBOX + ARC.aimY) >> 3] = aimY;
  emittingKernels(core).spawnArc(core.address, granted);
  batch.giveBack();
  handOut(core, out, 0, members, caller);
  return granted;
}
