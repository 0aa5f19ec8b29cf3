import {
  MAX_STRIDE,
  NIL,
  PACK_HEADING,
  PACK_INTERPOLATED_X,
  PACK_INTERPOLATED_Y,
  TYPE_F32,
} from "../../assembly/abi/constants";
import { INBOX } from "../../assembly/abi/memory";
import type { BulletState } from "../bullets/state";
import { checkFinite, checkInteger } from "../common/checks";
import { allocate, reject } from "../common/errors";
import type { Fields } from "../common/fields";
import { hide, Opaque } from "../common/opaque";
import type { Core } from "../core/core";
import { addressOf } from "../core/place";
import type { Column } from "../core/schema";
import { type List, readList } from "../list/list";
import { headerOf } from "../list/members";
import { hasRoomBeside } from "../wasm/placement";
import { Words } from "../wasm/words";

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

function sourceOf({ core, standard }: BulletState, attribute: string | { readonly bits: string }): Source {
  if (typeof attribute === "string" && !core.schema.byName.has(attribute)) {
    if (attribute === "heading") return [PACK_HEADING];
    if (attribute === "interpolatedX" || attribute === "interpolatedY") {
      standard.demand("trackPrevious", attribute);
      return [attribute === "interpolatedX" ? PACK_INTERPOLATED_X : PACK_INTERPOLATED_Y];
    }
  }
  const raw = typeof attribute === "object" && attribute !== null;
  const column = standard.find(core.schema, raw ? attribute.bits : attribute);
  if (raw ? column.shift !== 2 : column.type === "handle") {
    reject(`The type of ${column.name}`, column.type, raw ? "32 bits" : "a number");
  }
  return [raw ? TYPE_F32 : column.code, column];
}

/** The room that a pool keeps for its packers when it grows. Nothing tells which of them are still in use. */
const MOST_BESIDE = 96;

/** A packer's buffer, which is made again when its pool has moved. */
class Output {
  /** What the module reads: a type and a column address for each attribute. */
  plan!: Int32Array;
  records!: Float32Array;
  /** Set only if there was no room beside the pool. The records then reach their buffer through the outbox. */
  staging: Words | undefined;
  private boundTo: Int32Array | undefined;

  constructor(
    readonly core: Core,
    readonly sources: readonly Source[],
  ) {
    const perSlot = sources.length * 4;
    // A pool that nobody has a view of can move unseen, to a place with room for this packer and one more.
    if (!core.pinned && !hasRoomBeside(core.arena, core.capacity * perSlot)) core.moveTo(core.capacity, 2 * perSlot);
    this.bind();
    core.besidePerSlot = Math.max(perSlot, Math.min(core.besidePerSlot + perSlot, MOST_BESIDE));
  }

  bind(): Float32Array {
    const core = this.core;
    if (this.boundTo === core.words) return this.records;
    const floats = core.capacity * this.sources.length;
    const address = hasRoomBeside(core.arena, floats * 4) ? core.arena.take(floats * 4) : 0;
    this.records = address ? new Float32Array(core.arena.buffer, address, floats) : allocate(Float32Array, floats);
    this.staging = address ? undefined : new Words(new Int32Array(this.records.buffer));
    this.plan = Int32Array.from(this.sources.flatMap(([type, column]) => [type, column ? addressOf(core, column) : 0]));
    this.boundTo = core.words;
    core.pinned = true;
    return this.records;
  }
}

const OUTPUT = /* @__PURE__ */ Symbol("packer");

/** Fills one interleaved buffer for the GPU, from `createPacker`. */
export class Packer extends Opaque {
  /** How many floats each bullet takes. */
  readonly stride: number;
  /** How far the interpolated attributes are from the previous position (0) to the current one (1, the default). */
  alpha = 1;
  /** @internal */
  declare readonly [OUTPUT]: () => Output;

  /** @internal */
  constructor(bullets: BulletState, attributes: readonly (string | { readonly bits: string })[]) {
    super();
    if (!Array.isArray(attributes)) reject("attributes", attributes, "an array");
    const given = Array.from(attributes);
    checkInteger("The number of attributes", given.length, 1, MAX_STRIDE);
    this.stride = given.length;
    this[OUTPUT] = hide(
      new Output(
        bullets.core,
        given.map((attribute) => sourceOf(bullets, attribute)),
      ),
    );
  }

  /** The records, with room for the pool's capacity. Only the pool's `grow()` replaces it. */
  get data(): Float32Array {
    return this[OUTPUT]().bind();
  }

  /** Writes a record for each active bullet in spawn order, or for each member of a list. Returns how many. */
  pack(list?: List): number {
    const output = this[OUTPUT]();
    const { core } = output;
    const { alpha } = this;
    checkFinite("alpha", alpha);
    const header = list === undefined ? NIL : headerOf(core, readList(core, list));
    if (list && header === NIL) return 0;
    const address = output.bind().byteOffset;
    const { arena } = core;
    const { staging } = output;
    arena.ints.set(output.plan, INBOX >> 2);
    if (staging) {
      arena.open(staging);
      staging.length = 0;
    }
    const count = core.wasm.pack(core.address, header, output.sources.length, alpha, address);
    arena.close();
    return count;
  }
}
