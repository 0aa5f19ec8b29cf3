// Drawing a batch with one instanced draw on the hidden canvas, and one `drawImage`.
import type { Batch } from "../batch";
import { RawSprites } from "../raw-gl";
import type { FrameTable } from "../table";
import { alphaOf, colourOf, rgbOf } from "./colours";
import type { Figure } from "./figure";
import type { Fills } from "./fills";
import { type Context, createContext } from "./scratch";
import { canvasShaders } from "./shaders";
import { Surface } from "./surface";

const WHITE = 0xffffffff;
const attributes = /* @__PURE__ */ new WeakMap<Context, CanvasRenderingContext2DSettings>();

export function attributesOf(context: Context): CanvasRenderingContext2DSettings {
  if (!attributes.has(context))
    attributes.set(context, (context as CanvasRenderingContext2D).getContextAttributes?.() ?? {});
  return attributes.get(context) as CanvasRenderingContext2DSettings;
}

/** Whether drawing the bullets together, and then that picture, is the same as drawing each. */
export function isPlain(context: Context, { atlas }: Figure): boolean {
  const operation = context.globalCompositeOperation;
  if (operation !== "source-over" && operation !== "lighter") return false;
  if (context.shadowBlur || context.shadowOffsetX || context.shadowOffsetY)
    if (alphaOf(colourOf(context.shadowColor)) > 0) return false;
  const isResampled = atlas && context.imageSmoothingEnabled && (context.imageSmoothingQuality ?? "low") !== "low";
  return (
    (context.filter ?? "none") === "none" && !isResampled && (attributesOf(context).colorSpace ?? "srgb") === "srgb"
  );
}

export class GlDraw {
  private readonly surface = Surface.take();
  private readonly shaders: ReturnType<typeof canvasShaders>;
  private raw: RawSprites | undefined = undefined;
  private texture: WebGLTexture | null = null;
  /** What those two were made from. */
  private losses = 0;
  private table: FrameTable | undefined = undefined;
  private version: unknown = undefined;
  private isReadable = true;

  constructor(
    private readonly batch: Batch,
    private readonly figure: Figure,
    private readonly fills: Fills,
  ) {
    this.shaders = canvasShaders(batch, figure);
  }

  get exists(): boolean {
    return this.surface.gl !== null;
  }

  /** Draws the first `count` records. Returns false, having drawn nothing, if it can't. */
  draw(context: Context, count: number): boolean {
    const { surface, figure, fills } = this;
    const { width, height } = context.canvas;
    const fill = figure.atlas ? WHITE : colourOf(context.fillStyle);
    if (!(width * height > 0 && surface.begin(width, height, context.globalCompositeOperation === "lighter")))
      return false;
    const gl = surface.gl as WebGL2RenderingContext;
    if (this.losses !== surface.losses || this.table !== figure.table) this.prepare(gl);
    if (figure.atlas && !this.upload(gl, context.imageSmoothingEnabled)) return false;
    this.setUniforms(context, fills.styles ? WHITE : fill);
    this.raw?.draw(this.texture, count);
    if (gl.isContextLost()) return false;

    context.save();
    context.resetTransform();
    context.globalAlpha = 1;
    context.drawImage(surface.canvas, 0, surface.canvas.height - height, width, height, 0, 0, width, height);
    context.restore();
    return true;
  }

  private prepare(gl: WebGL2RenderingContext): void {
    this.free();
    this.raw = new RawSprites(gl, this.batch, this.shaders);
    this.texture = this.figure.atlas ? gl.createTexture() : null;
    this.losses = this.surface.losses;
    this.table = this.figure.table;
    this.version = undefined;
    this.isReadable = true;
  }

  private setUniforms(context: Context, fill: number): void {
    const { uToPixels, uSize, uFill, uHalfTexel } = this.shaders.values;
    const { a, b, c, d, e, f } = context.getTransform();
    uToPixels[0] = a;
    uToPixels[1] = b;
    uToPixels[3] = c;
    uToPixels[4] = d;
    uToPixels[6] = e;
    uToPixels[7] = f;
    uSize[0] = context.canvas.width;
    uSize[1] = context.canvas.height;
    for (let i = 0; i < 3; i++) uFill[i] = ((rgbOf(fill) >> (16 - 8 * i)) & 255) / 255;
    uFill[3] = alphaOf(fill) * context.globalAlpha;
    uHalfTexel[0] = 0.5 / this.figure.width;
    uHalfTexel[1] = 0.5 / this.figure.height;
  }

  /** Returns whether the texture has the image. */
  private upload(gl: WebGL2RenderingContext, isSmooth: boolean): boolean {
    const { atlas, version, width, height } = this.figure;
    gl.activeTexture(gl.TEXTURE0);
    gl.bindTexture(gl.TEXTURE_2D, this.texture);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, isSmooth ? gl.LINEAR : gl.NEAREST);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, isSmooth ? gl.LINEAR : gl.NEAREST);
    if (version === undefined ? !this.isReadable : version === this.version) return this.isReadable;
    this.version = version;
    // A context draws a vector image afresh at each size.
    this.isReadable =
      !/^data:image\/svg|\.svgz?([?#]|$)/i.test(`${version}`) &&
      Math.max(width, height) <= gl.getParameter(gl.MAX_TEXTURE_SIZE);
    try {
      gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, true);
      if (this.isReadable)
        gl.texImage2D(
          gl.TEXTURE_2D,
          0,
          gl.RGBA,
          gl.RGBA,
          gl.UNSIGNED_BYTE,
          (version === true ? flattened(atlas as ImageBitmap) : atlas) as TexImageSource,
        );
    } catch {
      // It is from another origin, or is of a type that WebGL does not take.
      this.isReadable = false;
    }
    return this.isReadable;
  }

  private free(): void {
    if (this.losses !== this.surface.losses) return;
    this.raw?.destroy();
    this.surface.gl?.deleteTexture(this.texture);
  }

  destroy(): void {
    this.free();
    this.surface.giveBack();
  }
}

/** WebGL takes a bitmap as it is, and nothing tells whether that is premultiplied. */
function flattened(bitmap: ImageBitmap): CanvasImageSource {
  const context = createContext(bitmap.width, bitmap.height);
  context.drawImage(bitmap, 0, 0);
  return context.canvas;
}
