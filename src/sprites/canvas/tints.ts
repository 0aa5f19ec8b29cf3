// Tinted frames, for a context's own calls, which can't multiply an image by a colour.
import type { Quad } from "../table";
import type { Figure } from "./figure";
import { type Context, createContext } from "./scratch";

const MOST_KEPT = 512;

export const hexOf = (rgb: number): string => `#${rgb.toString(16).padStart(6, "0")}`;

export class Tints {
  private readonly byFrame = new Map<Quad, Map<number, Context>>();
  private count = 0;
  private version: unknown = undefined;

  constructor(private readonly figure: Figure) {}

  /** Comes before each draw. */
  refresh(): void {
    if (this.count === 0) return;
    const { version } = this.figure;
    if (version === undefined || version !== this.version) this.clear();
  }

  clear(): void {
    this.byFrame.clear();
    this.count = 0;
  }

  /** The part of the atlas at `x`, `y`, by itself. */
  frame(quad: Quad, tint: number, x: number, y: number, width: number, height: number): CanvasImageSource {
    const known = this.byFrame.get(quad)?.get(tint);
    if (known) return known.canvas;
    if (this.count === MOST_KEPT) this.clear();
    const context = createContext(Math.ceil(width), Math.ceil(height));
    const drawFrame = (): void =>
      context.drawImage(this.figure.atlas as CanvasImageSource, x, y, width, height, 0, 0, width, height);
    drawFrame();
    // Multiplying is right only for opaque pixels. Drawing it over itself makes them so, and keeps their colours.
    for (let i = 0; i < 8; i++) context.drawImage(context.canvas, 0, 0);
    context.globalCompositeOperation = "multiply";
    context.fillStyle = hexOf(tint);
    context.fillRect(0, 0, width, height);
    context.globalCompositeOperation = "destination-in";
    drawFrame();
    this.byFrame.set(quad, (this.byFrame.get(quad) ?? new Map()).set(tint, context));
    this.version = this.figure.version;
    this.count++;
    return context.canvas;
  }
}
