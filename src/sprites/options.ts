import type { Filter } from "wasm-bullet-pool";
import { checkChoice, checkFinite, checkRecord, OPTION, readOptions } from "../common/checks";
import { reject } from "../common/errors";

/** How bullets are drawn. `Frame` is the engine's own way to name part of a texture. */
export interface SpriteOptions<Frame, Column extends string = string, Pair extends string = Column> {
  /** The frame for each kind, by its number; 0 is for bullets with no kind. An array of frames is an animation. */
  readonly frames: Readonly<Record<number, Frame | readonly Frame[]>>;
  /** The column whose value picks from `frames`. The default is `"kind"`. */
  readonly frame?: Column;
  /** An animation shows its frame number `column × rate`, rounded down, and loops. The default rate is 1. */
  readonly animation?: { readonly column: Column; readonly rate?: number };
  /** `"heading"`, or a column of radians. A frame is drawn as it is at 0, so it should point along +x. */
  readonly rotation?: Column | "heading";
  /** A column that multiplies the size, or two: for the length and the width. */
  readonly scale?: Column | readonly Pair[];
  /** A `u32` column of `0xRRGGBB`. */
  readonly tint?: Column;
  /** A column from 0 to 1. */
  readonly alpha?: Column;
  /** `"normal"` (the default) or `"add"`. */
  readonly blend?: "normal" | "add";
  /** Draws only some kinds, or a list, so that one pool can be several layers. */
  readonly filter?: Filter;
  /** `"spawn"` (the default) draws the oldest first. `"index"` is faster, and does not flicker either. */
  readonly order?: "spawn" | "index";
}

const KNOWN = {
  frames: "",
  frame: "",
  animation: "",
  rotation: "",
  scale: "",
  tint: "",
  alpha: "",
  blend: "",
  filter: "",
  order: "",
} as const;

/** Columns, the filter and the order are left for the packer to check. */
export function readSpriteOptions<Options extends SpriteOptions<unknown>>(given: Options, ...own: string[]): Options {
  const options = readOptions(given, { ...KNOWN, ...Object.fromEntries(own.map((name) => [name, "" as const])) });
  const { frames, animation, blend = "normal" } = options;
  if (typeof frames !== "object" || frames === null || Object.keys(frames).length === 0)
    reject("frames", frames, "an object with a frame for each kind", OPTION);
  if (Array.isArray(options.scale) && options.scale.length !== 2)
    reject("scale", options.scale, "a column, or two", OPTION);
  checkChoice("blend", blend, ["normal", "add"]);
  if (animation !== undefined) {
    checkRecord("animation", animation);
    const { column, rate = 1 } = readOptions(animation, { column: "", rate: "" });
    if (typeof column !== "string") reject("animation.column", column, "a column's name", OPTION);
    checkFinite("animation.rate", rate, OPTION);
  }
  return options;
}
