// What ties an object's accessors to its slot's columns, for a `PooledBullet` and for a `ClassPool`'s instances alike.
// An accessor reads `views[ordinal][row]` of `this.$binding`. That name is a string, since a load under a symbol or of a
// private field is several times slower once it has seen many classes. A getter does nothing more: V8 always
// inlines one that small, and one that it does not inline is ten times slower.
import type { Core } from "../pool/core/core";
import { addressOf } from "../pool/core/place";
import type { Column } from "../pool/core/schema";
import { isOwn } from "./own-fields";

export type View = Float32Array | Float64Array | Uint16Array | Int32Array;
type ViewType = { new (buffer: ArrayBuffer, at: number, length: number): View; BYTES_PER_ELEMENT: number };

export interface Bound {
  readonly $binding: Binding;
}

export const bindingOf = (object: object): Binding | undefined =>
  isOwn(object, "$binding") ? (object as Bound).$binding : undefined;

/** Objects that are in no slot share blocks of this many rows, since an array for each value would take kilobytes. */
const PARKED_ROWS = 64;

/** The columns that a class has accessors for. */
export class Layout {
  private block: View[] = [];
  private rowsTaken = PARKED_ROWS;

  /**
   * `types` are for objects that are in no slot. Without them all are f32, and the views are followed by as many of their
   * bits, in which a NaN keeps its pattern.
   */
  constructor(
    readonly names: readonly string[],
    private readonly types?: readonly ViewType[],
  ) {}

  private withBits(views: View[]): View[] {
    if (this.types) return views;
    return [...views, ...views.map(({ buffer, byteOffset, length }) => new Int32Array(buffer, byteOffset, length))];
  }

  viewsIn(core: Core): View[] {
    const columns = this.names.map((name) => core.schema.byName.get(name) as Column);
    return this.withBits(
      columns.map((column) => new column.array(core.arena.buffer, addressOf(core, column), core.capacity) as View),
    );
  }

  /** Points a binding at a row of its own. */
  park(binding: Binding): void {
    if (this.rowsTaken === PARKED_ROWS) {
      const bytes = PARKED_ROWS * (this.types ? 8 : 4);
      const buffer = new ArrayBuffer(bytes * this.names.length);
      this.block = this.withBits(
        this.names.map((_, i) => new (this.types?.[i] ?? Float32Array)(buffer, i * bytes, PARKED_ROWS)),
      );
      this.rowsTaken = 0;
    }
    binding.views = this.block;
    binding.row = this.rowsTaken++;
  }
}

export class Binding {
  views: readonly View[] = [];
  row = 0;
  /** The pool in whose slot it is. */
  core: Core | undefined = undefined;
  /** Whether what is assigned is noted as a preset: in a `PooledBullet`'s constructor, and in `reset`. */
  isRecording = false;
  /** What a new life starts with, as ordinals and values in turn: what the constructor left, and then what the last `reset` assigned. */
  private presets: number[] | undefined = undefined;
  private constructed = 0;
  private length = 0;

  constructor(readonly layout: Layout) {
    layout.park(this);
  }

  /** Keeps Vue and its like from wrapping it. */
  get [Symbol.toStringTag](): string {
    return "Binding";
  }

  install(object: object): void {
    Object.defineProperty(object, "$binding", { value: this });
  }

  /** Checks a newly made object, and keeps its presets for every life. */
  adopt(_object: object, _core: Core): void {
    this.isRecording = false;
    this.constructed = this.length;
  }

  attach(core: Core, views: readonly View[], slot: number): void {
    this.core = core;
    this.views = views;
    this.row = slot;
  }

  /** Gives it a copy of its values. */
  detach(): void {
    const { views, row } = this;
    this.core = undefined;
    this.layout.park(this);
    this.copyFrom(views, row);
  }

  copyFrom(from: readonly View[], fromRow: number): void {
    const { views, row } = this;
    for (let i = views.length - this.layout.names.length; i < views.length; i++) views[i][row] = from[i][fromRow];
  }

  beginReset(): void {
    this.length = this.constructed;
    this.isRecording = true;
  }

  preset(ordinal: number, value: number): void {
    this.presets ??= [];
    let at = this.constructed;
    while (at < this.length && this.presets[at] !== ordinal) at += 2;
    this.presets[at] = ordinal;
    this.presets[at + 1] = value;
    this.length = Math.max(this.length, at + 2);
  }

  /** The first `skipped` are about to be assigned. */
  applyPresets(skipped = 0): void {
    const { views, row, presets, length } = this;
    for (let at = 2 * skipped; presets && at < length; at += 2) views[presets[at] | 0][row] = presets[at + 1];
  }
}
