import { OPTION } from "../common/checks";
import { fail, reject } from "../common/errors";
import type { AtlasFrame } from "./atlas-frame";
import { Batch, BLANK, SAME } from "./batch";
import { colourOf } from "./canvas/colours";
import { Figure } from "./canvas/figure";
import { Fills } from "./canvas/fills";
import { attributesOf, GlDraw, isPlain } from "./canvas/gl-draw";
import { OwnCalls } from "./canvas/own-calls";
import { HANDFUL, Pace, timeWhenDone } from "./canvas/pace";
import type { Context } from "./canvas/scratch";
import { readSpriteOptions, type SpriteInput, type SpriteOptions } from "./options";
import { type ColumnOf, checkPool, type Drawn, type ElementOf } from "./pools";

export type { AtlasFrame, SpriteInput, SpriteOptions };

/** `SpriteOptions`, and what a canvas takes beside them. A bullet is a circle, unless there is a `shape` or an `atlas`. */
export interface CanvasSpriteOptions<Column extends string = string, Pair extends string = Column, Element = never>
  extends Partial<SpriteOptions<AtlasFrame, Column, Pair, Element>> {
  /** What `arc` or `fillRect` would fill. */
  readonly shape?: "circle" | "rect";
  /** Anything that `drawImage` takes. Without `frames`, a bullet is the whole of it. */
  readonly atlas?: CanvasImageSource;
  /** A circle's. The default is `"radius"`. */
  readonly radius?: SpriteInput<Column, Element>;
  /** A rectangle's width and height, or those of an image in place of its own. */
  readonly size?: readonly [SpriteInput<Pair, Element>, SpriteInput<Pair, Element>];
  /** The point that lies on the bullet, from 0 to 1. The default is a rectangle's corner, and else the pivot or the middle. */
  readonly anchor?: readonly [number, number];
  /** What fills a shape: a CSS colour, a field that has one, one for each kind, or a function. The default is the context's `fillStyle`. */
  readonly color?:
    | string
    | Readonly<Record<number | string, string>>
    | ((element: Element) => string | CanvasGradient | CanvasPattern | undefined);
  /** `true` uses WebGL wherever that gives the same picture, and `false` never does. By default, the faster way is used. */
  readonly webgl?: boolean;
}

class Painter {
  private readonly figure: Figure;
  private readonly fills: Fills;
  private readonly batch: Batch;
  private readonly own: OwnCalls;
  private gl: GlDraw | undefined = undefined;
  private readonly paces = new WeakMap<Context, Pace>();

  constructor(
    pool: Drawn,
    private readonly options: CanvasSpriteOptions,
  ) {
    const { atlas, frames, color, radius = "radius", animation, webgl = false } = options;
    if (typeof webgl !== "boolean") reject("webgl", webgl, "a boolean", OPTION);
    if (!frames && (options.frame !== undefined || animation))
      fail(OPTION, "frame and animation pick from frames. Give those.");
    checkPool(pool);
    this.figure = new Figure(options);
    this.fills = new Fills(pool, atlas ? undefined : color);
    const isCircle = this.figure.kind === "circle";
    const [width, height] = options.size ?? (isCircle ? [radius] : [1, 1]);
    const varies = !!this.fills.styles;
    const inputs = [
      ["aSizeX", isCircle ? "radius" : "size", width],
      ["aSizeY", "size", isCircle ? SAME : height],
      ["aFill", "", varies ? BLANK : 0xffffff],
      ["aFillAlpha", "", varies ? BLANK : 1],
    ] as const;
    this.batch = new Batch(pool, frames ? options : { ...options, frame: 0 }, this.figure.table, {
      inputs,
      needsElements: varies,
    });
    this.fills.read(this.batch);
    this.own = new OwnCalls(this.batch, this.figure, this.fills, animation?.rate ?? 1);
  }

  /** All of the user's code runs before the context is touched. */
  draw(context: Context, interpolation: number): void {
    const { batch, fills, figure } = this;
    if (!figure.refresh()) return;
    batch.table = figure.table;
    const count = batch.pack(interpolation);
    if (count === 0) return;
    fills.read(batch);
    context.save();
    try {
      if (fills.common) context.fillStyle = fills.common;
      if (this.options.blend === "add") context.globalCompositeOperation = "lighter";
      this.paint(context, count);
    } finally {
      context.restore();
    }
  }

  private paint(context: Context, count: number): void {
    const { webgl } = this.options;
    // Drawing WebGL on a canvas moves it to the GPU, which one that is read back has asked not to be.
    if (webgl === undefined && count >= HANDFUL && !attributesOf(context).willReadFrequently)
      this.paintFaster(context, count);
    else if (!(webgl && this.readyGl(context, count)?.draw(context, count))) this.own.draw(context, 0, count);
  }

  private paintFaster(context: Context, count: number): void {
    if (!this.paces.has(context)) this.paces.set(context, new Pace());
    const pace = this.paces.get(context) as Pace;
    const share = pace.shareOf(count);
    // Parsing colours is left out of the time, since a trial parses many that later frames will know.
    const gl = share > 0 ? this.readyGl(context, share) : undefined;
    const start = pace.isTrial ? timeWhenDone(context) : 0;
    const drawn = gl?.draw(context, share) ? share : 0;
    const between = pace.isTrial && drawn > 0 ? timeWhenDone(context) : start;
    if (drawn < count) this.own.draw(context, drawn, count);
    if (pace.isTrial && drawn > 0) pace.noteGl(drawn, between - start);
    if (pace.isTrial && drawn < count) pace.noteOwn(count - drawn, timeWhenDone(context) - between);
  }

  /** Returns nothing if WebGL can't give the same picture. */
  private readyGl(context: Context, count: number): GlDraw | undefined {
    const { batch, figure, fills } = this;
    if (!isPlain(context, figure)) return undefined;
    this.gl ??= new GlDraw(batch, figure, fills);
    return this.gl.exists && (figure.atlas || fills.pack(batch, count, colourOf(context.fillStyle)))
      ? this.gl
      : undefined;
  }

  destroy(): void {
    this.gl?.destroy();
    this.batch.destroy();
  }
}

/** Draws a pool on a 2D canvas in one call, as a loop of the context's own calls would. */
export class BulletSprites<Pool extends Drawn = Drawn, Column extends string = string, Pair extends string = Column> {
  /** How far bullets are drawn from their previous positions (0) to their current ones (1), with `trackPrevious`. */
  interpolation = 1;
  /** A function, so that no tool that walks or wraps objects reaches the pool's memory. */
  private painter: (() => Painter) | undefined;

  constructor(
    pool: Pool,
    options: CanvasSpriteOptions<ColumnOf<Pool, Column>, ColumnOf<Pool, Pair>, ElementOf<Pool>> = {},
  ) {
    const own = ["shape", "atlas", "radius", "size", "anchor", "color", "webgl"];
    const painter = new Painter(pool, readSpriteOptions(options as CanvasSpriteOptions, ...own));
    this.painter = () => painter;
  }

  /** Draws each active bullet, oldest first, under the context's transform, clip, alpha and blending. Its state stays as it was. */
  draw(context: CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D): void {
    if (typeof context?.fillRect !== "function") reject("context", context, 'what getContext("2d") returns');
    if (!this.painter) fail("DISPOSED", "These sprites are destroyed. Make others.");
    this.painter().draw(context, this.interpolation);
  }

  /** Frees what it made for WebGL. The pool and the atlas stay. */
  destroy(): void {
    this.painter?.().destroy();
    this.painter = undefined;
  }
}
