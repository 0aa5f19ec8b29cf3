// One record of floats for each element. The module packs what is in columns, and JavaScript fills in the rest.
import type { Filter, Packer, PoolError } from "wasm-bullet-pool";
import { type Bullets, type Drawn, Elements, hasObjects } from "./pools";
import { type Read, Reader } from "./readers";

/** A name, or a function. `null` leaves room for the caller to fill in. */
export type Source = string | Read | null;

type ColumnMap = Readonly<Record<string, string>>;
type ClassLike = { readonly pool?: Bullets; readonly fieldsInColumns?: ColumnMap };
type Moving = { heading?: number; vx: number; vy: number };

/** A pool keeps a packer's memory for life, so the packer of destroyed sprites serves the next. */
const idlePackers = /* @__PURE__ */ new WeakMap<Bullets, Map<string, Packer[]>>();

/** It holds the place of what JavaScript fills in. */
const FILLER = "kind";

const headingOf = ({ heading, vx, vy }: Moving): number => heading ?? Math.atan2(vy, vx);

export class Records {
  readonly stride: number;
  /** After `pack`, the object or the index of each record, if JavaScript reads any. */
  elements: readonly unknown[] = [];
  private own = new Float32Array(0);
  private readonly lister: Elements;
  private readers: (readonly [Reader, number])[] = [];
  private packer: Packer | undefined = undefined;
  private giveBack: (() => void) | undefined = undefined;
  /** The class's `fieldsInColumns` when the work was shared out. */
  private columns: ColumnMap | undefined = undefined;

  constructor(
    private readonly pool: Drawn,
    private readonly sources: readonly Source[],
    private readonly order: unknown,
    private needsElements: boolean,
  ) {
    this.stride = sources.length;
    this.lister = new Elements(pool);
    this.shareOut();
  }

  get data(): Float32Array {
    return this.packer?.data ?? this.own;
  }

  private columnOf(source: Source): string | undefined {
    const { columns = {} } = this;
    if (typeof source !== "string") return undefined;
    const names = Object.keys(columns);
    return !hasObjects(this.pool) || names.includes(source) ? source : names.find((name) => columns[name] === source);
  }

  private shareOut(): void {
    const { pool, sources } = this;
    this.destroy();
    this.columns = (pool as ClassLike).fieldsInColumns;
    const names = sources.map((source) => this.columnOf(source));
    this.readers = sources.flatMap((source, offset) =>
      source === null || names[offset] !== undefined
        ? []
        : [[new Reader(source === "heading" ? headingOf : source), offset] as const],
    );
    this.needsElements ||= this.readers.length > 0;
    if (names.some((name) => name !== undefined))
      this.takePacker(
        hasObjects(pool) ? ((pool as ClassLike).pool as Bullets) : pool,
        names.map((name) => name ?? FILLER),
      );
  }

  private takePacker(bullets: Bullets, names: readonly string[]): void {
    // Elements are listed in spawn order.
    const order = this.needsElements && this.order === "index" ? "spawn" : this.order;
    const shape = JSON.stringify([names, order]);
    const byShape = idlePackers.get(bullets) ?? new Map<string, Packer[]>();
    const idle = byShape.get(shape) ?? [];
    const packer = idle.pop() ?? packerOf(bullets, names, order);
    idlePackers.set(bullets, byShape.set(shape, idle));
    this.packer = packer;
    this.giveBack = () => idle.push(packer);
  }

  /** Returns how many records there are. */
  pack(filter: Filter | undefined, interpolation: number): number {
    if (this.columns !== (this.pool as ClassLike).fieldsInColumns) this.shareOut();
    const { packer, readers, stride } = this;
    if (this.needsElements) this.elements = this.lister.list(filter);
    if (packer) packer.alpha = interpolation;
    const count = packer ? packer.pack(filter) : this.elements.length;
    if (!packer && this.own.length <= count * stride) this.own = new Float32Array(Math.max(2 * count, 64) * stride);
    for (let i = 0; i < readers.length; i++) readers[i][0].pack(this.elements, this.data, readers[i][1], stride);
    return count;
  }

  destroy(): void {
    this.giveBack?.();
    this.giveBack = undefined;
    this.packer = undefined;
  }
}

function packerOf(bullets: Bullets, names: readonly string[], order: unknown): Packer {
  const interpolated = names.map((name, i) => (name === "xy"[i] ? `interpolated${"XY"[i]}` : name));
  try {
    return bullets.createPacker(interpolated as never, { order } as never);
  } catch (error) {
    // Only the pool can tell whether it tracks positions: a class may have a prevX of its own.
    if ((error as PoolError).code !== "FEATURE_OFF") throw error;
    return bullets.createPacker(names as never, { order } as never);
  }
}
