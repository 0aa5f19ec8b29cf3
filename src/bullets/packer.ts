import {
  INBOX,
  MAX_STRIDE,
  NIL,
  PACK_HEADING,
  PACK_INTERPOLATED_X,
  PACK_INTERPOLATED_Y,
  TYPE_F32,
} from "../../assembly/abi";
import { checkFinite, checkInteger } from "../checks";
import type { Core } from "../core/core";
import type { Column } from "../core/schema";
import { reject } from "../errors";
import type { Fields } from "../fields";
import { checkList, type List } from "../list";
import { Words } from "../wasm/words";
import type { StandardColumns } from "./columns";

type NamesOfType<F extends Fields, Type> = { [Name in keyof F]: F[Name] extends Type ? Name : never }[keyof F] & string;

/**
 * One float of a packed record: a column by value, a 32-bit column's raw `{ bits }`, the `"heading"` in radians, or
 * `"interpolatedX"` and `"interpolatedY"`, which lie `packer.alpha` of the way from the previous position.
 */
export type PackedAttribute<F extends Fields = Fields> =
  | Exclude<keyof F & string, NamesOfType<F, "handle">>
  | { readonly bits: NamesOfType<F, "u32" | "i32" | "f32"> }
  | "heading"
  | "interpolatedX"
  | "interpolatedY";

type Source = readonly [type: number, column?: Column];

function sourceOf(core: Core, standard: StandardColumns, attribute: string | { readonly bits: string }): Source {
  if (typeof attribute === "string" && !core.schema.byName.has(attribute)) {
    if (attribute === "heading") return [PACK_HEADING];
    if (attribute === "interpolatedX" || attribute === "interpolatedY") {
      standard.require("trackPrevious", attribute);
      return [attribute === "interpolatedX" ? PACK_INTERPOLATED_X : PACK_INTERPOLATED_Y];
    }
  }
  const raw = typeof attribute === "object" && attribute !== null;
  const column = standard.find(core, raw ? attribute.bits : attribute);
  if (raw ? column.shift !== 2 : column.type === "handle") {
    reject(`The type of ${column.name}`, column.type, raw ? "32 bits" : "a number");
  }
  return [raw ? TYPE_F32 : column.code, column];
}

/** Fills one interleaved buffer for the GPU, from `createPacker`. */
export class Packer {
  /** How many floats each bullet takes. */
  readonly stride: number;
  /** How far the interpolated attributes are from the previous position (0) to the current one (1, the default). */
  alpha = 1;
  private readonly core: Core;
  private readonly sources: readonly Source[];
  /** What the module reads: a type and a column address for each attribute. */
  private plan!: Int32Array;
  private records!: Float32Array;
  /** Set only if there was no room beside the pool. The records then reach their buffer through the outbox. */
  private staging: Words | undefined;
  /** The pool's `words` when the buffer was made, which tells whether it has moved since. */
  private boundTo: Int32Array | undefined;

  /** @internal */
  constructor(core: Core, standard: StandardColumns, attributes: readonly (string | { readonly bits: string })[]) {
    if (!Array.isArray(attributes)) reject("attributes", attributes, "an array");
    checkInteger("The number of attributes", attributes.length, 1, MAX_STRIDE);
    this.core = core;
    this.sources = Array.from(attributes, (attribute) => sourceOf(core, standard, attribute));
    this.stride = attributes.length;
    const bytes = core.capacity * this.stride * 4;
    // A pool that nobody has a view of can move unseen, to a place with room for this packer and one more.
    if (!core.pinned && core.arena.top + bytes > core.arena.bytes.length) core.moveTo(core.capacity, 2 * bytes + 64);
    this.bind();
    if (!this.staging) core.spareBytesPerSlot += this.stride * 4;
  }

  /** The records, with room for the pool's capacity. Only the pool's `grow()` replaces it. */
  get data(): Float32Array {
    if (this.boundTo !== this.core.words) this.bind();
    return this.records;
  }

  /** Writes a record for each active bullet in spawn order, or for each member of a list. Returns how many. */
  pack(list?: List): number {
    const core = this.core;
    checkFinite("alpha", this.alpha);
    if (list !== undefined) checkList(core, list);
    if (list?.isEmpty()) return 0;
    const address = this.data.byteOffset;
    const { arena } = core;
    const staging = this.staging;
    arena.ints.set(this.plan, INBOX >> 2);
    if (staging) {
      staging.drop(0);
      arena.sink = staging;
    }
    const count = core.wasm.pack(core.address, list ? list.header : NIL, this.stride, this.alpha, address);
    arena.collect();
    return count;
  }

  private bind(): void {
    const core = this.core;
    const floats = core.capacity * this.stride;
    const address = core.arena.take(floats * 4);
    this.records = address ? new Float32Array(core.arena.buffer, address, floats) : new Float32Array(floats);
    this.staging = address ? undefined : new Words(new Int32Array(this.records.buffer));
    this.plan = Int32Array.from(this.sources.flatMap(([type, column]) => [type, column ? core.addressOf(column) : 0]));
    this.boundTo = core.words;
    core.pinned = true;
  }
}
