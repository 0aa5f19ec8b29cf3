import type { Filter } from "wasm-bullet-pool";
import { checkChoice, checkFinite, checkRecord, OPTION, readOptions } from "../common/checks";
import { reject } from "../common/errors";

/** The name of a column or a field, one number for all, or a function of the object, or of a `BulletPool`'s index. */
export type SpriteInput<Name extends string = string, Element = never> = Name | number | ((element: Element) => number);

/** How bullets are drawn. `Frame` is the engine's own way to name part of a texture. */
export interface SpriteOptions<Frame, Column extends string = string, Pair extends string = Column, Element = never> {
  /** The frame for each kind, by its number; 0 is for bullets with no kind. An array of frames is an animation. */
  readonly frames: Readonly<Record<number, Frame | readonly Frame[]>>;
  /** What picks from `frames`. The default is `"kind"`. */
  readonly frame?: SpriteInput<Column, Element>;
  /** An animation shows its frame number `column × rate`, rounded down, and loops. The default rate is 1. */
  readonly animation?: { readonly column: Column; readonly rate?: number };
  /** The default is `"x"`. */
  readonly x?: SpriteInput<Column, Element>;
  /** The default is `"y"`. */
  readonly y?: SpriteInput<Column, Element>;
  /** Radians, or `"heading"`. A frame is drawn as it is at 0, so it should point along +x. */
  readonly rotation?: SpriteInput<Column | "heading", Element>;
  /** What multiplies the size, or two: for the length and the width. */
  readonly scale?: SpriteInput<Column, Element> | readonly SpriteInput<Pair, Element>[];
  /** `0xRRGGBB`, which multiplies the colours. A column for it should be a `u32`. */
  readonly tint?: SpriteInput<Column, Element>;
  /** From 0 to 1. */
  readonly alpha?: SpriteInput<Column, Element>;
  /** `"normal"` (the default) or `"add"`. */
  readonly blend?: "normal" | "add";
  /** Draws only some kinds, or a list, so that one pool can be several layers. */
  readonly filter?: Filter;
  /** `"spawn"` (the default) draws the oldest first. `"index"` is faster, and does not flicker either. */
  readonly order?: "spawn" | "index";
}

export type AnySpriteOptions = Omit<SpriteOptions<unknown>, "frames">;

const KNOWN = {
  x: "",
  y: "",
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

/** Inputs and the filter are left for the batch to check. */
export function readSpriteOptions<Options extends AnySpriteOptions>(given: Options, ...own: string[]): Options {
  const options = readOptions(given, { ...KNOWN, ...Object.fromEntries(own.map((name) => [name, "" as const])) });
  const { animation, blend = "normal", order = "spawn" } = options;
  if (Array.isArray(options.scale) && options.scale.length !== 2)
    reject("scale", options.scale, "one value, or two", OPTION);
  checkChoice("blend", blend, ["normal", "add"]);
  checkChoice("order", order, ["spawn", "index"]);
  if (animation !== undefined) {
    checkRecord("animation", animation);
    const { column, rate = 1 } = readOptions(animation, { column: "", rate: "" });
    if (typeof column !== "string") reject("animation.column", column, "a column's name", OPTION);
    checkFinite("animation.rate", rate, OPTION);
  }
  return options;
}
