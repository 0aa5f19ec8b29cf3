import { PACK_HEADING, PACK_INTERPOLATED, TYPE_F32 } from "../../../assembly/abi/constants";
import { reject } from "../../common/errors";
import type { Fields } from "../../common/fields";
import type { Core } from "../../pool/core/core";
import { addressOf } from "../../pool/core/place";
import type { Column } from "../../pool/core/schema";
import { ATTRIBUTE } from "../../wasm/exports.generated";
import type { BulletState } from "../state";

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

export type AnyAttribute = string | { readonly bits: string };

export interface Source {
  readonly type: number;
  readonly column?: Column;
  readonly previous?: Column;
}

export function sourceOf({ core: { schema }, standard }: BulletState, attribute: AnyAttribute): Source {
  if (typeof attribute === "string" && !schema.byName.has(attribute)) {
    if (attribute === "heading") return { type: PACK_HEADING };
    if (attribute === "interpolatedX" || attribute === "interpolatedY") {
      standard.demand("trackPrevious", attribute);
      const [column, previous] = attribute === "interpolatedX" ? ["x", "prevX"] : ["y", "prevY"];
      return {
        type: PACK_INTERPOLATED,
        column: standard.find(schema, column),
        previous: standard.find(schema, previous),
      };
    }
  }
  const raw = typeof attribute === "object" && attribute !== null;
  const column = standard.find(schema, raw ? attribute.bits : attribute);
  if (raw ? column.shift !== 2 : column.type === "handle") {
    reject(`The type of ${column.name}`, column.type, raw ? "32 bits" : "a number");
  }
  return { type: raw ? TYPE_F32 : column.code, column };
}

/** What the module reads, for the pool's present place. */
export function planFor(core: Core, sources: readonly Source[]): Int32Array {
  const plan = new Int32Array((sources.length * ATTRIBUTE.BYTES) >> 2);
  for (const [i, { type, column, previous }] of sources.entries()) {
    const at = i * ATTRIBUTE.BYTES;
    plan[(at + ATTRIBUTE.type) >> 2] = type;
    plan[(at + ATTRIBUTE.column) >> 2] = column ? addressOf(core, column) : 0;
    plan[(at + ATTRIBUTE.previous) >> 2] = previous ? addressOf(core, previous) : 0;
  }
  return plan;
}
