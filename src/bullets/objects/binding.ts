import { BULLET_COLUMNS } from "../../../assembly/abi/columns";
import { checkInteger } from "../../common/checks";
import { fail, reject } from "../../common/errors";
import { Binding, type Bound, Layout, type View } from "../../objects/binding";
import type { Core } from "../../pool/core/core";
import { kindSelectors } from "../../pool/filter";

/** The columns that every `PooledBullet` has accessors for. */
export const NAMES = ["x", "y", "vx", "vy", "ax", "ay", "life", "radius", "kind"] as const;
export const KIND = 8;

export function layoutOf(names: readonly string[]): Layout {
  return new Layout(
    names,
    names.map((_, ordinal) => (ordinal === KIND ? Uint16Array : ordinal < KIND ? Float32Array : Float64Array)),
  );
}

export class BulletBinding extends Binding {
  constructor(layout: Layout) {
    super(layout);
    const { names } = layout;
    for (let i = 0; i < names.length; i++) this.views[i][this.row] = BULLET_COLUMNS[names[i] as "x"]?.initial ?? 0;
    this.isRecording = true;
  }

  override adopt(object: object, core: Core): void {
    const { names } = this.layout;
    if (!kindSelectors.has(core)) fail("INVALID_OBJECT", "A PooledBullet needs the option pool: a BulletPool.");
    super.adopt(object, core);
    for (const { name } of core.schema.columns) {
      if (names.includes(name) || !Object.getOwnPropertyDescriptor(object, name)) continue;
      fail(
        "INVALID_OBJECT",
        `The field ${name} hides the pool's column. Extend withColumns("${name}") and assign this.${name} in the constructor, or rename it.`,
      );
    }
    for (const name of names) {
      if (Object.getOwnPropertyDescriptor(object, name)) {
        fail(
          "INVALID_OBJECT",
          `The field ${name} hides PooledBullet's accessor. Remove it, and assign this.${name} in the constructor.`,
        );
      }
      if (!core.schema.byName.has(name))
        fail("INVALID_OBJECT", `withColumns names ${name}, which the pool lacks. Add it to its fields or features.`);
    }
  }
}

/** For every assignment that is not of a plain number, in play. */
function admit(binding: Binding, ordinal: number, value: unknown): void {
  if (ordinal === KIND) checkInteger("kind", value, 0, 65535, "UNKNOWN_KIND");
  else if (typeof value !== "number" && typeof value !== "boolean")
    reject(binding.layout.names[ordinal], value, "a number");
  if (binding.isRecording) binding.preset(ordinal, +value);
}

/** The view to write a value to, once it has passed. */
export function viewFor({ $binding: binding }: Bound, ordinal: number, value: unknown): View {
  if (typeof value !== "number" || ordinal === KIND || binding.isRecording) admit(binding, ordinal, value);
  return binding.views[ordinal];
}
