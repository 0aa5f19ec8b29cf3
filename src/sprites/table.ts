// The frames, as a small float texture in which the vertex shader looks each bullet up. A row is three texels:
//
//   │ first frame, frames │ u, v at the top left │ u, v across │ u, v down │ left, top, width, height │
//    └── of value `row` ──┘└──────────────────────────── of frame `row` ────────────────────────────┘
import { checkInteger, OPTION } from "../common/checks";
import { fail, reject } from "../common/errors";

type Point = readonly [number, number];

/** One frame: its corners in the texture, and its box in pixels from the bullet, with y down. */
export interface Quad {
  readonly topLeft: Point;
  readonly topRight: Point;
  readonly bottomLeft: Point;
  readonly box: readonly [left: number, top: number, width: number, height: number];
}

export const TABLE_WIDTH = 3;
/** The least that WebGL 2 allows a texture's side. */
const MAX_ROWS = 2048;

export interface FrameTable {
  readonly data: Float32Array;
  readonly rows: number;
  /** The values that have a frame. */
  readonly keys: readonly number[];
  /** By value, its frames. */
  readonly spans: readonly (readonly Quad[] | undefined)[];
  /** How far any frame reaches from its bullet. */
  readonly reach: number;
}

export function frameTable<Frame>(
  frames: Readonly<Record<number, Frame | readonly Frame[]>>,
  quadOf: (frame: Frame, name: string) => Quad,
): FrameTable {
  if (typeof frames !== "object" || frames === null || Object.keys(frames).length === 0)
    reject("frames", frames, "an object with a frame for each kind", OPTION);
  const quads: Quad[] = [];
  const ranges = Object.entries(frames).map(([name, value]) => {
    const key = Number(name);
    checkInteger("Each key of frames", Number.isNaN(key) ? name : key, 0, MAX_ROWS - 1, OPTION);
    const run = (Array.isArray(value) ? value : [value]) as Frame[];
    if (run.length === 0) reject(`frames[${key}]`, value, "at least one frame", OPTION);
    for (const frame of run) quads.push(quadOf(frame, `frames[${key}]`));
    return [key, quads.length - run.length, run.length];
  });
  checkInteger("The number of frames", quads.length, 1, MAX_ROWS, OPTION);
  const keys = ranges.map(([key]) => key);
  const rows = Math.max(quads.length, Math.max(...keys) + 1);
  const spans: Quad[][] = [];
  const data = new Float32Array(rows * TABLE_WIDTH * 4);
  for (const [key, first, count] of ranges) {
    data.set([first, count], key * TABLE_WIDTH * 4);
    spans[key] = quads.slice(first, first + count);
  }
  for (const [row, { topLeft, topRight, bottomLeft, box }] of quads.entries()) {
    const [u, v] = topLeft;
    const sides = [topRight[0] - u, topRight[1] - v, bottomLeft[0] - u, bottomLeft[1] - v];
    data.set([u, v, ...sides, ...box], row * TABLE_WIDTH * 4 + 2);
  }
  const reachOf = ({ box: [x, y, w, h] }: Quad): number => Math.hypot(Math.max(-x, x + w), Math.max(-y, y + h));
  return { data, rows, keys, spans, reach: Math.max(...quads.map(reachOf)) };
}

/** The corners of a frame that is cut from an atlas at `x`, `y`. One that is `rotated` lies a quarter turn clockwise. */
export function atlasCorners(
  { x, y, w, h }: Record<"x" | "y" | "w" | "h", number>,
  rotated: boolean,
  { width, height }: Record<"width" | "height", number>,
  isFlipped: boolean,
  name: string,
): Omit<Quad, "box"> {
  const [across, down] = rotated ? [h, w] : [w, h];
  if (Math.min(x, y, w, h) < 0 || x + across > width || y + down > height)
    fail(
      OPTION,
      `${name} lies outside the image, which is ${width} by ${height}. Is it from another page of the atlas?`,
    );
  const at = (right: number, below: number): Point => [
    (x + right) / width,
    isFlipped ? 1 - (y + below) / height : (y + below) / height,
  ];
  return rotated
    ? { topLeft: at(h, 0), topRight: at(h, w), bottomLeft: at(0, 0) }
    : { topLeft: at(0, 0), topRight: at(w, 0), bottomLeft: at(0, h) };
}
