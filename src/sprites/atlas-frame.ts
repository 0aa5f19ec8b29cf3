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
  readonly spriteSourceSize?: Point;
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
): Quad {
  const entry = Object(given) as AtlasFrame;
  const { frame, rotated = false, anchor = entry.pivot } = entry;
  if (![frame?.x, frame?.y, frame?.w, frame?.h].every(isF32)) reject(name, given, "{ frame: { x, y, w, h } }", OPTION);
  const { spriteSourceSize, sourceSize = frame } = entry.trimmed === false ? ({} as AtlasFrame) : entry;
  const left = (spriteSourceSize?.x ?? 0) - (anchor?.x ?? 0.5) * sourceSize.w;
  const top = (spriteSourceSize?.y ?? 0) - (anchor?.y ?? 0.5) * sourceSize.h;
  return {
    ...atlasCorners(frame, rotated, image, isFlipped),
    box: [left * pixelSize, top * pixelSize, frame.w * pixelSize, frame.h * pixelSize],
  };
}
