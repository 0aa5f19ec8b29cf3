import type { Core } from "../pool/core/core";
import type { Extension } from "../pool/core/extension";
import { addressOf, type Place } from "../pool/core/place";
import type { Gate } from "../pool/core/results";
import { kindSelectors } from "../pool/filter";
import { BULLETS } from "../wasm/exports.generated";
import { kernelsOf } from "../wasm/load";
import type { StandardColumns, StandardName } from "./columns";
import { type Bounds, UNBOUNDED } from "./options";
import { setBulletsWord } from "./record";
import { Bends } from "./saving/bends";
import { KindNames } from "./saving/kind-names";
import { Setting } from "./saving/setting";
import { Kinds } from "./spawn/kinds";

/** The key under which a `BulletPool` hides its `BulletState`. */
export const BULLET_STATE: unique symbol = /* @__PURE__ */ Symbol("bullets");

/** What a `BulletPool` adds to its `Core`, and tells the module again whenever the pool moves. */
export class BulletState implements Extension {
  readonly kinds: Kinds;
  readonly kindNames: KindNames;
  readonly hasTimers: boolean;
  /** The bytes that its packers take for each slot. */
  packerBytes = 0;
  readonly field: { -readonly [Side in keyof Bounds]: number } = { ...UNBOUNDED };
  margin = 0;
  targetX = 0;
  targetY = 0;
  /** How many pairs `collide` first makes room for. */
  expectedPairs = 1024;
  /** By player. */
  readonly grazers: Gate[] = [];

  constructor(
    readonly core: Core,
    readonly standard: StandardColumns,
  ) {
    this.beforeMove(core);
    this.kinds = new Kinds(core, standard);
    this.kindNames = new KindNames(core, this.kinds);
    this.hasTimers = standard.rules.has("timer");
    kindSelectors.set(core, this.kinds);
    core.extensions.push(this, this.kinds, this.kindNames, new Setting(this));
    if (standard.rules.has("prevX")) core.extensions.push(new Bends(core));
  }

  roomBeside(capacity: number, bytesPerSlot = this.packerBytes): number {
    return Math.ceil(bytesPerSlot * (capacity + 256));
  }

  setBounds(left: number, top: number, right: number, bottom: number, margin: number): void {
    const { core, field } = this;
    kernelsOf(core.arena).setBounds(core.address, left, top, right, bottom, margin);
    field.left = left;
    field.top = top;
    field.right = right;
    field.bottom = bottom;
    this.margin = margin;
  }

  setTarget(x: number, y: number): void {
    kernelsOf(this.core.arena).setTarget(this.core.address, x, y);
    this.targetX = x;
    this.targetY = y;
  }

  beforeMove(place: Place): void {
    const { address } = place;
    const wasm = kernelsOf(place.arena);
    const { schema, events } = this.core;
    const { left, top, right, bottom } = this.field;
    for (const name of this.standard.rules.keys()) {
      setBulletsWord(place, BULLETS[name as StandardName], addressOf(place, this.standard.find(schema, name)));
    }
    wasm.initBullets(address);
    setBulletsWord(place, BULLETS.reportsChanges, events.onKindChange ? 1 : 0);
    wasm.setBounds(address, left, top, right, bottom, this.margin);
    wasm.setTarget(address, this.targetX, this.targetY);
  }
}
