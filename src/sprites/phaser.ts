import * as Phaser from "phaser";
import { OPTION } from "../common/checks";
import { fail, reject } from "../common/errors";
import { Batch, checkEngine, refuseRenderer } from "./batch";
import { readSpriteOptions, type SpriteInput, type SpriteOptions } from "./options";
import { phaserShaders } from "./phaser-shaders";
import type { ColumnOf, Drawn, ElementOf } from "./pools";
import { RawSprites } from "./raw-gl";
import { atlasCorners, frameTable, type Quad } from "./table";

export type { SpriteInput, SpriteOptions };

/** `SpriteOptions`, and what Phaser needs beside them. */
export interface PhaserSpriteOptions<Column extends string = string, Pair extends string = Column, Element = never>
  extends SpriteOptions<string | number, Column, Pair, Element> {
  /** The key of an atlas or a sprite sheet that has loaded. */
  readonly texture: string;
}

function quadOf(frame: Phaser.Textures.Frame, name: string): Quad {
  const { cutX, cutY, cutWidth: w, cutHeight: h, customPivot } = frame;
  const left = frame.x - (customPivot ? frame.pivotX : 0.5) * frame.realWidth;
  const top = frame.y - (customPivot ? frame.pivotY : 0.5) * frame.realHeight;
  const { source, rotated } = frame;
  // As in Phaser's own images, a resolution scales the picture and not its offset.
  return {
    ...atlasCorners({ x: cutX, y: cutY, w, h }, rotated, source, true, name),
    box: [left, top, w / source.resolution, h / source.resolution],
  };
}

function setColour(to: Float32Array, corner: number, tint: number, alpha: number): void {
  for (let i = 0; i < 3; i++) to[4 * corner + i] = ((tint >> (16 - 8 * i)) & 255) / 255;
  to[4 * corner + 3] = alpha;
}

function refuseSetting(name: string, remedy: string): never {
  fail("INVALID_ARGUMENT", `BulletSprites has no ${name} of its own. ${remedy}`);
}

/** A Phaser 4 game object that draws a pool's bullets in one call. Its frames are the names of one texture's. */
export class BulletSprites<
  Pool extends Drawn = Drawn,
  Column extends string = string,
  Pair extends string = Column,
> extends Phaser.GameObjects.Extern {
  /** How far bullets are drawn from their previous positions (0) to their current ones (1), with `trackPrevious`. */
  interpolation = 1;
  private readonly batch: Batch;
  private readonly atlas: Phaser.Textures.TextureSource;
  private readonly shaders: ReturnType<typeof phaserShaders>;
  private raw: RawSprites | undefined = undefined;

  constructor(
    scene: Phaser.Scene,
    bullets: Pool,
    options: PhaserSpriteOptions<ColumnOf<Pool, Column>, ColumnOf<Pool, Pair>, ElementOf<Pool>>,
  ) {
    checkEngine("Phaser ", Phaser.VERSION, "4");
    if (!scene?.sys) reject("scene", scene, "a Scene");
    const { renderer, textures } = scene.sys;
    if (renderer?.type !== Phaser.WEBGL) refuseRenderer("type: Phaser.WEBGL in the game's config");
    const checked = readSpriteOptions(options as PhaserSpriteOptions, "texture");
    if (!textures.exists(checked.texture))
      reject("texture", checked.texture, "the key of a texture that has loaded", OPTION);
    const texture = textures.get(checked.texture);
    let atlas: Phaser.Textures.TextureSource | undefined;
    const table = frameTable(checked.frames, (name, place) => {
      if (!texture.has(name as string)) reject(place, name, `a frame of ${checked.texture}`, OPTION);
      const frame = texture.get(name);
      atlas ??= frame.source;
      if (frame.source !== atlas) reject(place, name, "on the same page of the atlas as the others", OPTION);
      return quadOf(frame, place);
    });
    const batch = new Batch(bullets, checked, table);
    super(scene);
    this.batch = batch;
    this.shaders = phaserShaders(batch);
    this.atlas = atlas as Phaser.Textures.TextureSource;
    if (checked.blend === "add") this.setBlendMode(Phaser.BlendModes.ADD);

    const forget = (): void => {
      this.raw = undefined;
    };
    renderer.on(Phaser.Renderer.Events.LOSE_WEBGL, forget);
    this.once(Phaser.GameObjects.Events.DESTROY, () => {
      renderer.off(Phaser.Renderer.Events.LOSE_WEBGL, forget);
      this.raw?.destroy();
      batch.destroy();
    });
  }

  /** It is refused, since each bullet has its own frame. */
  override setTexture(): never {
    refuseSetting("texture", "Make new sprites with the new one.");
  }

  /** It is refused, since each bullet has its own. */
  override setFrame(): never {
    refuseSetting("frame", "Use the options frames and frame.");
  }

  /** It is refused, since each frame has its own. */
  override setOrigin(): never {
    refuseSetting("origin", "Give the frames a pivot.");
  }

  /** @internal Phaser hands over the context for this call, and restores its own state afterwards. */
  override render(
    renderer: Phaser.Renderer.WebGL.WebGLRenderer,
    context: Phaser.Renderer.WebGL.DrawingContext,
    { a, b, c, d, tx, ty }: Phaser.GameObjects.Components.TransformMatrix,
  ): void {
    const count = this.batch.pack(this.interpolation);
    // A render texture draws even while the context is lost.
    if (count === 0 || renderer.contextLost || renderer.gl.isContextLost()) return;
    // This binds the camera's target and scissor, and the blend mode that handing over had reset.
    context.beginDraw();
    this.raw ??= new RawSprites(renderer.gl as WebGL2RenderingContext, this.batch, this.shaders);
    const { uToPixels, uSize, uMirror, uRound, uSmoothSize, uColours, uSecondTints } = this.shaders.values;
    uToPixels.set([a, b, 0, c, d, 0, tx, ty, 1]);
    uSize.set([context.width, context.height]);
    uMirror.set([this.flipX ? -1 : 1, this.flipY ? -1 : 1]);
    const isSmooth = this.atlas.texture.smoothPixelArt ?? this.scene.game.config.smoothPixelArt;
    uSmoothSize.set(isSmooth ? [this.atlas.width, this.atlas.height] : [0, 0]);
    const camera = context.camera as Phaser.Cameras.Scene2D.Camera;
    const isUpright = a === 1 && b === 0 && c === 0 && d === 1 && !this.flipX && !this.flipY;
    uRound.set([+this.willRoundVertices(camera, false), +this.willRoundVertices(camera, isUpright)]);
    // A container fades its children through their corners' alphas.
    setColour(uColours, 0, this.tintTopLeft, this.alphaTopLeft);
    setColour(uColours, 1, this.tintTopRight, this.alphaTopRight);
    setColour(uColours, 2, this.tintBottomLeft, this.alphaBottomLeft);
    setColour(uColours, 3, this.tintBottomRight, this.alphaBottomRight);
    setColour(uSecondTints, 0, this.tint2TopLeft, this.tintMode);
    setColour(uSecondTints, 1, this.tint2TopRight, this.tintMode);
    setColour(uSecondTints, 2, this.tint2BottomLeft, this.tintMode);
    setColour(uSecondTints, 3, this.tint2BottomRight, this.tintMode);
    this.raw.draw(this.atlas.glTexture?.webGLTexture ?? null, count);
  }
}
