// What ties an object's accessors to its slot's columns, for a `PooledBullet` and for a `ClassPool`'s instances alike.
// An accessor reads `this.$views[ordinal][this.$row]`. The names are strings, since a load under a symbol or of a private
// field is several times slower once it has seen many classes.
import type { Core } from "../pool/core/core";
import { addressOf } from "../pool/core/place";
import type { Column } from "../pool/core/schema";

export type View = Float32Array | Float64Array | Uint16Array;

export interface Bound {
  $views: readonly View[];
  $row: number;
  $binding: Binding;
}

export const bindingOf = (object: object): Binding | undefined =>
  Object.getOwnPropertyDescriptor(object, "$binding")?.value;

/** The columns that a class has accessors for. */
export class Layout {
  /** With the pool's header view, which stands for its present place. */
  private readonly byPool = new WeakMap<Core, { place?: Int32Array; readonly views: View[] }>();

  constructor(readonly names: readonly string[]) {}

  /** It stays the same array when the pool moves. */
  viewsIn(core: Core): View[] {
    const known = this.byPool.get(core) ?? { views: [] };
    if (known.place === core.header) return known.views;
    for (const [ordinal, name] of this.names.entries()) {
      const column = core.schema.byName.get(name) as Column;
      known.views[ordinal] = new column.array(core.arena.buffer, addressOf(core, column), core.capacity) as View;
    }
    known.place = core.header;
    this.byPool.set(core, known);
    return known.views;
  }
}

export class Binding {
  /** Whether what is assigned is noted as a preset: in a `PooledBullet`'s constructor, and in `reset`. */
  isRecording = false;
  isAttached = false;
  /** Those of its inner objects that have columns. */
  readonly inners: Binding[] = [];
  protected readonly object: Bound;
  /** What a new life starts with: what the constructor assigned, and then what the last `reset` did. */
  private readonly presetOrdinals: number[] = [];
  private readonly presetValues: number[] = [];
  private constructed = 0;
  private presets = 0;

  /** Until it is attached, it has the values in `views`. */
  constructor(
    object: object,
    readonly layout: Layout,
    private readonly firstViews: View[],
  ) {
    this.object = object as Bound;
    Object.defineProperty(object, "$views", { value: firstViews, writable: true });
    Object.defineProperty(object, "$row", { value: 0, writable: true });
    Object.defineProperty(object, "$binding", { value: this, writable: true });
  }

  /** Keeps Vue and its like from wrapping it. */
  get [Symbol.toStringTag](): string {
    return "Binding";
  }

  /** Checks a newly made object. */
  adopt(_core: Core): void {
    this.isRecording = false;
    this.constructed = this.presets;
  }

  attach(core: Core, slot: number): void {
    this.point(this.layout.viewsIn(core), slot);
  }

  point(views: readonly View[], row: number, isAttached = true): void {
    const { object, firstViews } = this;
    // An object that was frozen when it was made keeps its first array, and its row of 0.
    if (Reflect.set(object, "$views", views)) object.$row = row;
    else if (object.$views === firstViews) firstViews.splice(0, Infinity, ...views.map((view) => view.subarray(row)));
    this.isAttached = isAttached;
    for (const inner of this.inners) inner.point(views, row, isAttached);
  }

  /** Gives it a copy of its values. */
  detach(): void {
    const { $views, $row } = this.object;
    this.point(
      $views.map((view) => view.slice($row, $row + 1)),
      0,
      false,
    );
  }

  beginReset(): void {
    this.presets = this.constructed;
    this.isRecording = true;
  }

  preset(ordinal: number, value: number): void {
    let at = this.constructed;
    while (at < this.presets && this.presetOrdinals[at] !== ordinal) at++;
    this.presetOrdinals[at] = ordinal;
    this.presetValues[at] = value;
    this.presets = Math.max(this.presets, at + 1);
  }

  applyPresets(): void {
    const { $views, $row } = this.object;
    for (let i = 0; i < this.presets; i++) $views[this.presetOrdinals[i]][$row] = this.presetValues[i];
  }
}
