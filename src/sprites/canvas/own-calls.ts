// Drawing a batch with a 2D context's own calls. This is what the WebGL way must look like.
import type { Batch } from "../batch";
import type { Quad } from "../table";
import { alphaOf, colourOf, IGNORED, rgbOf } from "./colours";
import type { Figure } from "./figure";
import type { Fills } from "./fills";
import type { Context } from "./scratch";
import { hexOf, Tints } from "./tints";

const WHITE = 0xffffff;

function multiply(a: number, b: number): number {
  const channel = (shift: number): number => Math.round((((a >> shift) & 255) * ((b >> shift) & 255)) / 255) << shift;
  return channel(16) | channel(8) | channel(0);
}

export class OwnCalls {
  private readonly tints: Tints;

  constructor(
    private readonly batch: Batch,
    private readonly figure: Figure,
    private readonly fills: Fills,
    private readonly rate: number,
  ) {
    this.tints = new Tints(figure);
  }

  /** Draws the records from `first` up to `end`. It changes the context's `globalAlpha` and `fillStyle`. */
  draw(context: Context, first: number, end: number): void {
    const { data, stride } = this.batch.records;
    const { aRotation, aScale, aWidth, aSizeX, aSizeY, aAlpha, aTint } = this.batch.inputs;
    const { styles } = this.fills;
    const { globalAlpha, fillStyle } = context;
    const isImage = this.figure.kind === "image";
    let transform: DOMMatrix | undefined;
    let lastAlpha = 1;
    let lastStyle: unknown;
    this.tints.refresh();
    for (let i = first, at = first * stride; i < end; i++, at += stride) {
      const x = data[at];
      const y = data[at + 1];
      const width = aSizeX.of(data, at);
      const height = aSizeY.of(data, at);
      const rotation = aRotation.of(data, at);
      const scaleX = aScale.of(data, at);
      const scaleY = aWidth.of(data, at);
      const alpha = Math.min(aAlpha.of(data, at), 1);
      const tint = aTint.of(data, at) & WHITE;
      const quad = this.quadAt(data, at);
      if (!(quad && width > 0 && height > 0 && alpha > 0 && Number.isFinite(x + y + rotation + scaleX + scaleY)))
        continue;

      if (alpha !== lastAlpha) context.globalAlpha = globalAlpha * alpha;
      lastAlpha = alpha;
      const style = isImage ? undefined : tint === WHITE ? styles?.[i] : tinted(styles?.[i], fillStyle, tint);
      if (style !== lastStyle) {
        // The context ignores a style that is no colour, and must not then keep the last bullet's.
        context.fillStyle = fillStyle;
        if (style) context.fillStyle = style as string;
      }
      lastStyle = style;

      if (rotation === 0 && scaleX === scaleY && scaleX > 0 && !isTurned(quad)) {
        this.paint(context, quad, x, y, width * scaleX, height * scaleY, tint);
        continue;
      }
      transform ??= context.getTransform();
      const cos = Math.cos(rotation);
      const sin = Math.sin(rotation);
      context.transform(cos * scaleX, sin * scaleX, -sin * scaleY, cos * scaleY, x, y);
      this.paint(context, quad, 0, 0, width, height, tint);
      context.setTransform(transform.a, transform.b, transform.c, transform.d, transform.e, transform.f);
    }
  }

  private quadAt(data: Float32Array, at: number): Quad | undefined {
    const { aFrame, aAge } = this.batch.inputs;
    const quads = this.figure.table.spans[Math.floor(aFrame.of(data, at))];
    if (!quads || quads.length === 1) return quads?.[0];
    const step = Math.floor(Math.fround(aAge.of(data, at) * Math.fround(this.rate)));
    return quads[step - quads.length * Math.floor(step / quads.length)];
  }

  private paint(context: Context, quad: Quad, x: number, y: number, sizeX: number, sizeY: number, tint: number): void {
    const { box } = quad;
    const { kind } = this.figure;
    if (kind === "circle") {
      context.beginPath();
      context.arc(x + (box[0] + 1) * sizeX, y + (box[1] + 1) * sizeY, sizeX, 0, 2 * Math.PI);
      context.fill();
    } else if (kind === "rect") {
      context.fillRect(x + box[0] * sizeX, y + box[1] * sizeY, sizeX, sizeY);
    } else if (isTurned(quad)) {
      context.transform(0, -1, 1, 0, box[0] * sizeX, (box[1] + box[3]) * sizeY);
      this.paintFrame(context, quad, tint, 0, 0, box[3] * sizeY, box[2] * sizeX);
    } else {
      this.paintFrame(context, quad, tint, x + box[0] * sizeX, y + box[1] * sizeY, box[2] * sizeX, box[3] * sizeY);
    }
  }

  private paintFrame(
    context: Context,
    quad: Quad,
    tint: number,
    x: number,
    y: number,
    width: number,
    height: number,
  ): void {
    const { figure } = this;
    const { topLeft, topRight, bottomLeft } = quad;
    const left = inPixels(bottomLeft[0], figure.width);
    const top = inPixels(topLeft[1], figure.height);
    const across = inPixels(topRight[0], figure.width) - left;
    const down = inPixels(Math.max(bottomLeft[1], topRight[1]), figure.height) - top;
    if (tint === WHITE)
      context.drawImage(figure.atlas as CanvasImageSource, left, top, across, down, x, y, width, height);
    else if (across * down > 0)
      context.drawImage(this.tints.frame(quad, tint, left, top, across, down), x, y, width, height);
  }
}

const inPixels = (share: number, size: number): number => Math.round(share * size * 1024) / 1024;

/** Whether it lies a quarter turn clockwise in its atlas. */
const isTurned = ({ topLeft, topRight }: Quad): boolean => topLeft[1] !== topRight[1];

/** A gradient or a pattern stays as it is. */
function tinted(style: unknown, otherwise: unknown, tint: number): unknown {
  const chosen = colourOf(style) === IGNORED ? otherwise : style;
  const colour = colourOf(chosen);
  const alpha = Math.round(255 * alphaOf(colour)).toString(16);
  return colour < 0 ? chosen : hexOf(multiply(rgbOf(colour), tint)) + alpha.padStart(2, "0");
}
