// The bounds, the margin and the target, which go back in time with the bullets.
import { mixNumber } from "../../common/hash";
import type { Extension, Extras, Opened } from "../../pool/core/extension";
import { damaged, textOf } from "../../pool/snapshot/format";
import type { Bounds } from "../options";

/** Left, top, right, bottom, the margin, and the target's x and y. */
const NUMBERS = 7;
const TARGET_AT = 5;

interface Owner {
  readonly field: Bounds;
  readonly margin: number;
  readonly targetX: number;
  readonly targetY: number;
  setBounds(left: number, top: number, right: number, bottom: number, margin: number): void;
  setTarget(x: number, y: number): void;
}

export class Setting implements Extension<Float64Array> {
  private readonly now = new Float64Array(NUMBERS);

  constructor(private readonly bullets: Owner) {}

  checkpoint(into: Float64Array = new Float64Array(NUMBERS)): Float64Array {
    const { field, margin, targetX, targetY } = this.bullets;
    into[0] = field.left;
    into[1] = field.top;
    into[2] = field.right;
    into[3] = field.bottom;
    into[4] = margin;
    into[5] = targetX;
    into[6] = targetY;
    return into;
  }

  rewind(saved: Float64Array = this.checkpoint()): void {
    const now = this.checkpoint(this.now);
    for (let i = 0; i < NUMBERS; i++) {
      if (Object.is(now[i], saved[i])) continue;
      this.bullets.setBounds(saved[0], saved[1], saved[2], saved[3], saved[4]);
      this.bullets.setTarget(saved[5], saved[6]);
      return;
    }
  }

  write({ notes }: Extras): void {
    notes.setting = Array.from(this.checkpoint(this.now), textOf);
  }

  read({ notes: { setting }, adapt }: Opened): () => void {
    const saved = this.checkpoint();
    if (setting !== undefined) {
      const numbers = Array.isArray(setting) ? setting.map((each) => (typeof each === "string" ? +each : NaN)) : [];
      const [left, top, right, bottom, margin] = numbers;
      const isSound = numbers.length === NUMBERS && left <= right && top <= bottom && margin >= 0;
      if (!(isSound && numbers.slice(TARGET_AT).every(Number.isFinite))) damaged("has wrong bounds");
      const first = adapt ? TARGET_AT : 0;
      saved.set(numbers.slice(first), first);
    }
    return () => this.rewind(saved);
  }

  hash(hash: number): number {
    const now = this.checkpoint(this.now);
    let mixed = hash;
    for (let i = 0; i < NUMBERS; i++) mixed = mixNumber(mixed, now[i]);
    return mixed;
  }
}
