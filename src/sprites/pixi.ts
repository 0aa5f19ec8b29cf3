// As a namespace, so that an old PixiJS reaches our error, and not a missing import.
import * as Pixi from "pixi.js";
import { OPTION } from "../common/checks";
import { fail, reject } from "../common/errors";
import { type AtlasFrame, quadOfEntry } from "./atlas-frame";
import { Batch, CORNERS, checkEngine, refuseRenderer, VARYINGS } from "./batch";
import { readSpriteOptions, type SpriteInput, type SpriteOptions } from "./options";
import type { ColumnOf, Drawn, ElementOf } from "./pools";
import { type FrameTable, frameTable, type Quad, TABLE_WIDTH } from "./table";

export type { AtlasFrame, SpriteInput, SpriteOptions };

/** `SpriteOptions`, and what PixiJS may take beside them. */
export interface PixiSpriteOptions<Column extends string = string, Pair extends string = Column, Element = never>
  extends SpriteOptions<Pixi.Texture | AtlasFrame, Column, Pair, Element> {
  /** The whole image, for frames that are entries of its JSON. That reads forms and pivots which a `Spritesheet` does not. */
  readonly atlas?: Pixi.Texture;
}

type Frames = PixiSpriteOptions["frames"];

function quadOf({ uvs, orig, trim, defaultAnchor }: Pixi.Texture): Quad {
  const { x = 0.5, y = 0.5 } = defaultAnchor ?? {};
  const { width, height } = trim ?? orig;
  return {
    topLeft: [uvs.x0, uvs.y0],
    topRight: [uvs.x1, uvs.y1],
    bottomLeft: [uvs.x3, uvs.y3],
    box: [(trim?.x ?? 0) - x * orig.width, (trim?.y ?? 0) - y * orig.height, width, height],
  };
}

/** Returns the table, and the textures that it was read from. */
function readFrames(frames: Frames, atlas: Pixi.Texture | undefined): [FrameTable, Pixi.Texture[]] {
  if (atlas !== undefined && !atlas?.isTexture) reject("atlas", atlas, "a Texture", OPTION);
  const textures = atlas ? [atlas] : [];
  const table = frameTable(frames, (frame, name) => {
    const texture = frame as Pixi.Texture;
    if (atlas && !texture?.isTexture) {
      const { pixelWidth: width, pixelHeight: height, resolution } = atlas.source;
      return quadOfEntry(frame as AtlasFrame, name, { width, height }, false, 1 / resolution);
    }
    if (!texture?.isTexture) reject(name, frame, "a Texture", OPTION);
    textures.push(texture);
    if (texture.source !== textures[0].source) reject(name, frame, "from the same atlas as the others", OPTION);
    return quadOf(texture);
  });
  return [table, textures];
}

function shaderFor(batch: Batch, atlas: Pixi.Texture, frames: Pixi.TextureSource): Pixi.Shader {
  const vertex = `precision highp float;
    attribute vec2 aPosition;
    uniform mat3 uProjectionMatrix, uWorldTransformMatrix, uTransformMatrix;
    uniform vec4 uWorldColorAlpha, uColor;
    uniform vec2 uResolution;
    uniform float uRound;
    ${batch.shader}
    void main() {
      vec2 clip = (uProjectionMatrix * uWorldTransformMatrix * uTransformMatrix * vec3(aCentre + offsetOf(aPosition, vec2(1.0)), 1.0)).xy;
      if (uRound == 1.0) clip = floor((clip + 1.0) * 0.5 * uResolution + 0.5) * 2.0 / uResolution - 1.0;
      gl_Position = vec4(clip, 0.0, 1.0);
      vSpriteColour = vec4(vSpriteColour.rgb, 1.0) * vSpriteColour.a * uColor * uWorldColorAlpha;
    }`;
  const fragment = `precision mediump float;
    uniform sampler2D uTexture;
    ${VARYINGS}
    void main() {
      gl_FragColor = texture2D(uTexture, vSpriteUv) * vSpriteColour;
    }`;
  return Pixi.Shader.from({ gl: { vertex, fragment }, resources: { uTexture: atlas.source, uFrames: frames } });
}

/** What the mesh has on the GPU, and keeping that up to date. */
class Parts {
  readonly batch: Batch;
  readonly geometry: Pixi.Geometry;
  readonly shader: Pixi.Shader;
  textures: readonly Pixi.Texture[] = [];
  private readonly records: Pixi.Buffer;
  private readonly table: Pixi.BufferImageSource;
  private frames: Frames;
  private atlas: Pixi.Texture | undefined;
  private isStale = false;

  constructor(bullets: Drawn, options: PixiSpriteOptions) {
    ({ frames: this.frames, atlas: this.atlas } = options);
    const [table, textures] = readFrames(this.frames, this.atlas);
    this.batch = new Batch(bullets, options, table);
    const { data, stride } = this.batch.records;
    this.records = new Pixi.Buffer({ data, usage: Pixi.BufferUsage.VERTEX | Pixi.BufferUsage.COPY_DST });
    const instanced = this.batch.attributes.map(({ name, size, offset }) => {
      const format = size === 2 ? "float32x2" : "float32";
      return [name, { buffer: this.records, format, stride: stride * 4, offset: offset * 4, instance: true }];
    });
    this.geometry = new Pixi.Geometry({
      attributes: { aPosition: CORNERS, ...Object.fromEntries(instanced) },
      indexBuffer: [0, 1, 2, 2, 1, 3],
      instanceCount: 0,
    });
    this.table = new Pixi.BufferImageSource({
      resource: table.data,
      width: TABLE_WIDTH,
      height: table.rows,
      scaleMode: "nearest",
      alphaMode: "no-premultiply-alpha",
    });
    this.shader = shaderFor(this.batch, textures[0], this.table);
    this.watch(textures);
  }

  private watch(textures: readonly Pixi.Texture[]): void {
    for (const texture of this.textures) texture.off("update", this.noteChange, this);
    this.textures = [...new Set(textures)];
    for (const texture of this.textures) texture.on("update", this.noteChange, this);
  }

  private noteChange(): void {
    this.isStale = true;
  }

  replace(texture: Pixi.Texture): void {
    if (!texture?.isTexture) reject("texture", texture, "a Texture");
    if (this.textures.length > 1)
      fail(
        "INVALID_ARGUMENT",
        "These sprites have several frames, so one texture can't replace them. Make new sprites.",
      );
    if (this.atlas) this.atlas = texture;
    else
      this.frames = Object.fromEntries(
        Object.entries(this.frames).map(([key, run]) => [key, [run].flat().map(() => texture)]),
      );
    this.isStale = true;
  }

  /** Reads the frames again if a texture has changed. */
  refresh(): Batch {
    if (!this.isStale) return this.batch;
    const [table, textures] = readFrames(this.frames, this.atlas);
    (this.table.resource as Float32Array).set(table.data);
    this.table.update();
    this.batch.table = table;
    this.shader.resources.uTexture = textures[0].source;
    this.watch(textures);
    this.isStale = false;
    return this.batch;
  }

  upload(interpolation: number): void {
    const { records } = this;
    const count = this.refresh().pack(interpolation);
    const { data, stride } = this.batch.records;
    this.geometry.instanceCount = count;
    if (records.data !== data) records.data = data;
    // To PixiJS, a size of 0 means the whole buffer.
    else if (count > 0) records.update(count * stride * 4);
  }

  destroy(): void {
    this.watch([]);
    this.geometry.destroy(true);
    this.shader.destroy();
    this.table.destroy();
    this.batch.destroy();
  }
}

function checkRenderer(renderer: Pixi.Renderer): void {
  if (renderer.type !== Pixi.RendererType.WEBGL) refuseRenderer('app.init({ preference: "webgl" })');
  if ((renderer as Pixi.WebGLRenderer).context.webGLVersion < 2)
    refuseRenderer("WebGL 2, and not preferWebGLVersion: 1");
}

/** A PixiJS 8 `Mesh` that draws a pool's bullets in one call. Its frames are `Texture`s of one atlas. */
export class BulletSprites<
  Pool extends Drawn = Drawn,
  Column extends string = string,
  Pair extends string = Column,
> extends Pixi.Mesh<Pixi.Geometry, Pixi.Shader> {
  /** How far bullets are drawn from their previous positions (0) to their current ones (1), with `trackPrevious`. */
  interpolation = 1;
  private parts: Parts | undefined;
  private readonly box: Pixi.Bounds;

  constructor(
    bullets: Pool,
    options: PixiSpriteOptions<ColumnOf<Pool, Column>, ColumnOf<Pool, Pair>, ElementOf<Pool>>,
  ) {
    checkEngine("PixiJS ", Pixi.VERSION, "8.14");
    const checked = readSpriteOptions(options as PixiSpriteOptions, "atlas");
    const parts = new Parts(bullets, checked);
    super({
      geometry: parts.geometry,
      shader: parts.shader,
      texture: parts.textures[0],
      blendMode: checked.blend ?? "inherit",
    });
    this.parts = parts;
    this.box = new Pixi.Bounds();
    this.onRender = checkRenderer;
    this.keepChecking();
  }

  /** An `onRender` of the user's runs after the check, and does not replace it. */
  private keepChecking(): void {
    let own: Pixi.Container["onRender"] = null;
    Reflect.set(this, "_onRender", (renderer: Pixi.Renderer) => {
      checkRenderer(renderer);
      own?.call(this, renderer);
    });
    Object.defineProperty(this, "onRender", {
      configurable: true,
      get: () => own ?? checkRenderer,
      set: (value) => (own = value),
    });
  }

  /** It also packs the bullets, because a mesh is asked this just before it is drawn, after every `onRender`. */
  override get isRenderable(): boolean {
    const isRenderable = Reflect.get(Pixi.Mesh.prototype, "isRenderable", this);
    if (isRenderable) this.parts?.upload(this.interpolation);
    return isRenderable;
  }

  /** A box that holds every sprite. It is worked out only when it is asked for. */
  override get bounds(): Pixi.Bounds {
    if (!this.parts?.refresh().measure(this.interpolation, this.box)) this.box.set(0, 0, 0, 0);
    // Nothing says when bullets move, so no parent may keep this.
    this.onViewUpdate();
    return this.box;
  }

  /** The texture of sprites that have one frame, or their `atlas`. */
  override get texture(): Pixi.Texture {
    return Reflect.get(Pixi.Mesh.prototype, "texture", this);
  }

  override set texture(texture: Pixi.Texture) {
    if (texture !== this.texture) this.parts?.replace(texture);
    Reflect.set(Pixi.Mesh.prototype, "texture", texture, this);
  }

  /** Pointer events pass through. Use the pool's `queryCircle` to find a bullet. */
  override containsPoint(): boolean {
    return false;
  }

  /** Frees its buffers and its shader. The pool and the atlas stay. */
  override destroy(options?: Pixi.DestroyOptions): void {
    if (this.destroyed) return;
    Reflect.deleteProperty(this, "onRender");
    this.onRender = null;
    super.destroy(options);
    this.parts?.destroy();
    this.parts = undefined;
  }
}
