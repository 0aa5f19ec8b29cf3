// What a bullet looks like: a circle, a rectangle, or frames of an image, each as a table of quads.
import { checkChoice, isF32, OPTION } from "../../common/checks";
import { fail, reject } from "../../common/errors";
import { type AtlasFrame, quadOfEntry, sizeOfImage } from "../atlas-frame";
import { type FrameTable, frameTable, type Quad } from "../table";

export interface FigureOptions {
  readonly shape?: "circle" | "rect";
  readonly atlas?: CanvasImageSource;
  readonly frames?: Readonly<Record<number, AtlasFrame | readonly AtlasFrame[]>>;
  readonly radius?: unknown;
  readonly size?: readonly unknown[];
  readonly anchor?: readonly [number, number];
  readonly color?: unknown;
}

const IMAGE_TAG = /Image(Element|Bitmap)|Canvas(Element)?]|VideoElement|VideoFrame/;
const tagOf = (value: unknown): string => Object.prototype.toString.call(value);
/** Until an image has loaded, any frame may lie within it. */
const UNKNOWN_SIZE = { width: 2 ** 30, height: 2 ** 30 };

function checkFigure({ shape, atlas, frames, radius, size, anchor }: FigureOptions): void {
  const isPair = (pair: unknown): pair is unknown[] => Array.isArray(pair) && pair.length === 2;
  if (shape !== undefined) checkChoice("shape", shape, ["circle", "rect"]);
  if (atlas !== undefined && !IMAGE_TAG.test(tagOf(atlas)))
    reject("atlas", atlas, "something that drawImage takes", OPTION);
  if (atlas && shape) fail(OPTION, "Give shape or atlas, not both.");
  if (frames !== undefined && !atlas) fail(OPTION, "frames are parts of an image. Give that as atlas.");
  if ((size !== undefined || shape === "rect") && !isPair(size)) reject("size", size, "[width, height]", OPTION);
  if (anchor !== undefined && !(isPair(anchor) && anchor.every(isF32))) reject("anchor", anchor, "two numbers", OPTION);
  const isCircle = !atlas && shape !== "rect";
  if (isCircle ? size !== undefined : radius !== undefined)
    fail(OPTION, 'A circle has a radius. Anything else, such as shape: "rect", has a size.');
}

export class Figure {
  readonly kind: "circle" | "rect" | "image";
  readonly atlas: CanvasImageSource | undefined;
  /** Its boxes are for a size of 1, if there is a size or a radius. */
  table: FrameTable;
  /** The image's, when the table was made. */
  width = 0;
  height = 0;

  constructor(private readonly options: FigureOptions) {
    checkFigure(options);
    this.atlas = options.atlas;
    this.kind = options.atlas ? "image" : (options.shape ?? "circle");
    this.table = this.atlas ? this.imageTable(UNKNOWN_SIZE) : this.shapeTable();
    this.refresh();
  }

  private shapeTable(): FrameTable {
    const side = this.kind === "circle" ? 2 : 1;
    const [x, y] = this.options.anchor ?? (side === 2 ? [0.5, 0.5] : [0, 0]);
    const quad: Quad = {
      topLeft: [0, 0],
      topRight: [1, 0],
      bottomLeft: [0, 1],
      box: [-x * side, -y * side, side, side],
    };
    return frameTable({ 0: quad }, () => quad);
  }

  private imageTable(image: Record<"width" | "height", number>): FrameTable {
    const { anchor, size, frames = { 0: { frame: { x: 0, y: 0, w: image.width, h: image.height } } } } = this.options;
    return frameTable(frames, (frame, name) => {
      const entry = anchor ? { ...frame, anchor: { x: anchor[0], y: anchor[1] } } : frame;
      const quad = quadOfEntry(entry, name, image, false, 1);
      return size ? { ...quad, box: quad.box.map((side, i) => side / quad.whole[i % 2]) as never } : quad;
    });
  }

  /** Follows the image's size. Returns whether there is anything to draw. */
  refresh(): boolean {
    const image = this.atlas as Partial<HTMLImageElement & HTMLVideoElement> | undefined;
    if (!image) return true;
    const size = sizeOfImage(image);
    if (!(size.width > 0 && size.height > 0) || image.complete === false || (image.readyState ?? 2) < 2) return false;
    if (size.width !== this.width || size.height !== this.height) this.table = this.imageTable(size);
    ({ width: this.width, height: this.height } = size);
    return true;
  }

  /** Something that stays the same for as long as the image's pixels do, or nothing if they can change unseen. */
  get version(): unknown {
    return (this.atlas as HTMLImageElement).currentSrc !== undefined && "complete" in (this.atlas as object)
      ? (this.atlas as HTMLImageElement).currentSrc
      : tagOf(this.atlas) === "[object ImageBitmap]" || undefined;
  }
}
