import * as Phaser from "phaser";
import { OPTION } from "../common/checks";
import { reject } from "../common/errors";
import { Batch, type Bullets, refuseRenderer } from "./batch";
import { readSpriteOptions, type SpriteOptions } from "./options";
import { RawSprites } from "./raw-gl";
import { atlasCorners, frameTable, type Quad } from "./table";

export type { SpriteOptions };

/** `SpriteOptions`, and what Phaser needs beside them. */
export interface PhaserSpriteOptions extends SpriteOptions<string | number> {
  /** The key of an atlas or a sprite sheet that has loaded. */
  readonly texture: string;
}

function quadOf(frame: Phaser.Textures.Frame): Quad {
  const { cutX, cutY, cutWidth: w, cutHeight: h, customPivot } = frame;
  const left = frame.x - (customPivot ? frame.pivotX : 0.5) * frame.realWidth;
  const top = frame.y - (customPivot ? frame.pivotY : 0.5) * frame.realHeight;
  return { ...atlasCorners({ x: cutX, y: cutY, w, h }, frame.rotated, frame.source, true), box: [left, top, w, h] };
}

/** A Phaser 4 game object that draws a pool's bullets in one call. Its frames are the names of one texture's. */
export class BulletSprites extends Phaser.GameObjects.Extern {
  /** How far bullets are drawn from their previous positions (0) to their current ones (1), with `trackPrevious`. */
  interpolation = 1;
  private readonly batch: Batch;
  private readonly atlas: Phaser.Textures.TextureSource;
  private raw: RawSprites | undefined = undefined;

  constructor(scene: Phaser.Scene, bullets: Bullets, options: PhaserSpriteOptions) {
    if (!scene?.sys) reject("scene", scene, "a Scene");
    const { renderer, textures } = scene.sys;
    if (renderer?.type !== Phaser.WEBGL) refuseRenderer("type: Phaser.WEBGL in the game's config");
    const checked = readSpriteOptions(options, "texture");
    if (!textures.exists(checked.texture))
      reject("texture", checked.texture, "the key of a texture that has loaded", OPTION);
    const texture = textures.get(checked.texture);
    let atlas: Phaser.Textures.TextureSource | undefined;
    const table = frameTable(checked.frames, (name, place) => {
      if (!texture.has(name as string)) reject(place, name, `a frame of ${checked.texture}`, OPTION);
      const frame = texture.get(name);
      atlas ??= frame.source;
      if (frame.source !== atlas) reject(place, name, "on the same page of the atlas as the others", OPTION);
      return quadOf(frame);
    });
    const batch = new Batch(bullets, checked, table);
    super(scene);
    this.batch = batch;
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

  /** @internal Phaser hands over the context for this call, and restores its own state afterwards. */
  override render(
    renderer: Phaser.Renderer.WebGL.WebGLRenderer,
    context: Phaser.Renderer.WebGL.DrawingContext,
    { a, b, c, d, tx, ty }: Phaser.GameObjects.Components.TransformMatrix,
  ): void {
    const count = this.batch.pack(this.interpolation);
    if (count === 0) return;
    // This binds the camera's target and scissor, and the blend mode that handing over had reset.
    context.beginDraw();
    this.raw ??= new RawSprites(renderer.gl as WebGL2RenderingContext, this.batch);
    const { toClip, colour } = this.raw;
    const across = 2 / context.width;
    const down = -2 / context.height;
    toClip.set([a * across, b * down, 0, c * across, d * down, 0, tx * across - 1, ty * down + 1]);
    // A container fades its children through their corners' alphas.
    const tint = this.tintTopLeft;
    colour.set([(tint >> 16) / 255, ((tint >> 8) & 255) / 255, (tint & 255) / 255, this.alphaTopLeft]);
    this.raw.draw(this.atlas.glTexture?.webGLTexture ?? null, count);
  }
}
