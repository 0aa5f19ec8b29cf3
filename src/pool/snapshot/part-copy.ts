import { allocate } from "../../common/errors";
import { wholeLines } from "../../wasm/arena";
import type { Core } from "../core/core";
import { type Parts, roundedSlots } from "../core/place";

const fits = (room: number, needed: number): boolean => room >= needed && room <= needed * 1.25 + 64;

/** A plain copy of some of a pool's parts. It keeps its views, and so makes no garbage when it is used again. */
export class PartCopy {
  private slots = -1;
  private saved: Uint8Array[] = [];
  /** The same ranges in the pool, and the header view by which its place is known. */
  private live: Uint8Array[] = [];
  private place: Int32Array | undefined = undefined;

  constructor(
    private readonly core: Core,
    private readonly parts: Parts,
  ) {}

  private follow(): void {
    if (this.place === this.core.header) return;
    this.live = this.parts(this.core, this.slots);
    this.place = this.core.header;
  }

  private resize(slots: number): void {
    const live = this.parts(this.core, slots);
    const bytes = live.reduce((sum, { length }) => sum + wholeLines(length), 0);
    const old = this.saved[0]?.buffer;
    const buffer = old && fits(old.byteLength, bytes) ? old : allocate(Uint8Array, bytes).buffer;
    let at = 0;
    this.saved = live.map(({ length }) => {
      at += wholeLines(length);
      return new Uint8Array(buffer, at - wholeLines(length), length);
    });
    Object.assign(this, { slots, live, place: this.core.header });
  }

  save(slots: number): void {
    if (fits(this.slots, slots)) this.follow();
    else this.resize(roundedSlots(slots, this.core.capacity));
    const { saved, live } = this;
    for (let i = 0; i < saved.length; i++) saved[i].set(live[i]);
  }

  /** Whatever lies beyond the copy, up to `slots`, becomes as new. */
  load(slots = 0): void {
    this.follow();
    const { saved, live } = this;
    if (slots > this.slots)
      for (const [i, part] of this.parts(this.core, slots).entries()) part.fill(0, saved[i].length);
    for (let i = 0; i < saved.length; i++) live[i].set(saved[i]);
  }
}
