import type { Core } from "../core/core";
import { addressOf, type Place } from "../core/place";
import type { Gate } from "../core/results";
import { BULLETS } from "../wasm/exports.generated";
import type { StandardColumns, StandardName } from "./columns";
import { setBulletsWord } from "./extension";
import { Kinds } from "./kinds";
import { type Bounds, UNBOUNDED } from "./options";

/** The key under which a `BulletPool` hides its `BulletState`. */
export const BULLET_STATE: unique symbol = /* @__PURE__ */ Symbol("bullets");

/** What a `BulletPool` adds to its `Core`, and tells the module again whenever the pool moves. */
export class BulletState {
  readonly kinds: Kinds;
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
    this.kinds = new Kinds(core, standard);
    core.kinds = this.kinds;
    this.furnish(core);
    this.kinds.define({});
    core.beforeMove.push((to) => {
      this.furnish(to);
      this.kinds.placeTable(to);
    });
  }

  setBounds(left: number, top: number, right: number, bottom: number, margin: number): void {
    const { core, field } = this;
    core.wasm.setBounds(core.address, left, top, right, bottom, margin);
    field.left = left;
    field.top = top;
    field.right = right;
    field.bottom = bottom;
    this.margin = margin;
  }

  private furnish(place: Place): void {
    const { wasm, address } = place;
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
