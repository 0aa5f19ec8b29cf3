import { isF32, OPTION } from "../common/checks";
import { reject } from "../common/errors";
import { atlasCorners, type Quad } from "./table";

type Point = Readonly<Record<"x" | "y", number>>;

/** A frame as TexturePacker's or Aseprite's JSON has it, in pixels from the image's top left. */
export interface AtlasFrame {
  /** Where it is in the atlas. `w` and `h` are from before any rotation. */
  readonly frame: Readonly<Record<"x" | "y" | "w" | "h", number>>;
  /** Whether it lies a quarter turn clockwise. */
  readonly rotated?: boolean;
  /** If this is false, the next two are ignored. */
  readonly trimmed?: boolean;
  /** Where a trimmed frame was in its original. */
  readonly spriteSourceSize?: Point & { readonly w?: number; readonly h?: number };
  /** The size of that original. */
  readonly sourceSize?: Readonly<Record<"w" | "h", number>>;
  /** The point that is put on the bullet, from 0 to 1. The default is the middle. */
  readonly pivot?: Point;
  /** The pivot, as exports for PixiJS and Phaser call it. */
  readonly anchor?: Point;
}

export function quadOfEntry(
  given: AtlasFrame,
  name: string,
  image: Record<"width" | "height", number>,
  isFlipped: boolean,
  pixelSize: number,
): Quad & { readonly whole: readonly [number, number] } {
  const entry = Object(given) as AtlasFrame;
  const { frame, rotated = false, anchor = entry.pivot } = entry;
  if (![frame?.x, frame?.y, frame?.w, frame?.h].every(isF32)) reject(name, given, "{ frame: { x, y, w, h } }", OPTION);
  const { spriteSourceSize, sourceSize = frame } = entry.trimmed === false ? ({} as AtlasFrame) : entry;
  // Aseprite's inner padding makes a frame larger, on all sides, than what was trimmed.
  const { x = 0, y = 0, w = frame.w, h = frame.h } = spriteSourceSize ?? {};
  const padding = frame.w - w === frame.h - h ? Math.max(frame.w - w, 0) / 2 : 0;
  const left = x - padding - (anchor?.x ?? 0.5) * sourceSize.w;
  const top = y - padding - (anchor?.y ?? 0.5) * sourceSize.h;
  return {
    ...atlasCorners(frame, rotated, image, isFlipped, name),
    box: [left * pixelSize, top * pixelSize, frame.w * pixelSize, frame.h * pixelSize],
    whole: [sourceSize.w, sourceSize.h],
  };
}

/** An image's own size, which its `width` is not if a page has scaled it. It is 0 until it has loaded. */
export function sizeOfImage(image: object): Record<"width" | "height", number> {
  const { naturalWidth, naturalHeight, videoWidth, videoHeight, displayWidth, displayHeight, width, height } =
    image as Record<string, number>;
  const lengthOf = (side: unknown): number => (side as SVGAnimatedLength)?.baseVal?.value ?? side;
  return {
    width: naturalWidth ?? videoWidth ?? displayWidth ?? lengthOf(width),
    height: naturalHeight ?? videoHeight ?? displayHeight ?? lengthOf(height),
  };
}
