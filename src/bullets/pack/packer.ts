import { MAX_STRIDE } from "../../../assembly/abi/constants";
import { checkChoice, checkFinite, checkInteger, checkRecord, OPTION, readOptions } from "../../common/checks";
import { reject } from "../../common/errors";
import { attachState, hide, Opaque } from "../../common/opaque";
import { bitmapOf, type Filter, isListLike } from "../../pool/filter";
import { readList } from "../../pool/lists/list";
import { headerOf } from "../../pool/lists/members";
import { kernelsOf } from "../../wasm/load";
import { CIRCLE, checkColumns } from "../columns";
import { type Bounds, checkBox } from "../options";
import type { BulletState } from "../state";
import { Packing } from "./packing";
import { type AnyAttribute, sourceOf } from "./plan";

/** How to make a `Packer`. */
export interface PackerOptions<Column extends string = string> {
  /** `"spawn"` (the default) or `"index"`, which is faster and still never reorders two living bullets. */
  readonly order?: "spawn" | "index";
  /** A `u8` column. Records are sorted by its value, and in `order` within a value. */
  readonly groupBy?: Column;
  /** Whether to compile it to WebAssembly where the host allows that. The default is true. The records are the same either way. */
  readonly compile?: boolean;
}

const PACKING = /* @__PURE__ */ Symbol("packer");

/** Fills one interleaved buffer for the GPU, from `createPacker`. */
export class Packer extends Opaque {
  /** How many floats each bullet takes. */
  readonly stride: number;
  /** How far the interpolated attributes are from the previous position (0) to the current one (1, the default). */
  alpha = 1;
  /** Limits packing to the bullets that `queryRect` would find in this box. It is read at each `pack`. */
  view: Bounds | undefined = undefined;
  /** @internal */
  declare readonly [PACKING]: () => Packing;

  /** @internal */
  constructor(
    bullets: BulletState,
    attributes: readonly AnyAttribute[],
    options: { order?: string; groupBy?: string; compile?: boolean },
  ) {
    super();
    if (!Array.isArray(attributes)) reject("attributes", attributes, "an array");
    const given = Array.from(attributes);
    checkInteger("The number of attributes", given.length, 1, MAX_STRIDE);
    const sources = given.map((attribute) => sourceOf(bullets, attribute));
    const {
      order = "spawn",
      groupBy,
      compile = true,
    } = readOptions(options, { order: "", groupBy: "", compile: "boolean" });
    checkChoice("order", order, ["spawn", "index"]);
    if (groupBy !== undefined) {
      const column = bullets.standard.find(bullets.core.schema, groupBy);
      if (column.type !== "u8") reject(`The type of groupBy's ${groupBy}`, column.type, '"u8"', OPTION);
      sources.push({ type: column.code, column });
    }
    this.stride = given.length;
    attachState(this, PACKING, hide(new Packing(bullets, sources, order === "index", groupBy !== undefined, compile)));
  }

  /** Whether it was compiled to WebAssembly. */
  get isCompiled(): boolean {
    return this[PACKING]().isCompiled;
  }

  /** The records, with room for the pool's capacity. Only the pool's `grow()` replaces it. */
  get data(): Float32Array {
    return this[PACKING]().bind().data;
  }

  /** After `pack`, the value `g` of `groupBy` has the records from `starts[g]` up to `starts[g + 1]`. Without it, all are in group 0. */
  get starts(): Int32Array {
    return this[PACKING]().starts;
  }

  /** Writes a record for each active bullet, or those of some kinds, or for each member of a list in its order, retained ones too. Returns how many. */
  pack(filter?: Filter): number {
    const packing = this[PACKING]();
    const { core } = packing;
    const { alpha, view } = this;
    checkFinite("alpha", alpha);
    checkColumns(core, packing.columnNames);
    if (view === undefined && !isListLike(filter)) return packing.packBitmap(bitmapOf(core, filter), alpha);
    if (view === undefined) return packing.packList(headerOf(core, readList(core, filter)), 0, alpha);

    checkRecord("view", view, "INVALID_ARGUMENT");
    const { left, top, right, bottom } = view;
    checkBox("view.", left, top, right, bottom);
    checkColumns(core, CIRCLE);
    const header = isListLike(filter) ? headerOf(core, readList(core, filter)) : undefined;
    const bitmap = header === undefined ? bitmapOf(core, filter) : core.wasm.selectList(core.address, header, true);
    kernelsOf(core.arena).findRect(core.address, bitmap, left, top, right, bottom);
    const seen = core.wasm.selectMarked(core.address);
    return header === undefined ? packing.packBitmap(seen, alpha) : packing.packList(header, seen, alpha);
  }
}
