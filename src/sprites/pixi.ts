import {
  Buffer,
  BufferImageSource,
  BufferUsage,
  type DestroyOptions,
  Geometry,
  Mesh,
  type Renderer,
  RendererType,
  Shader,
  Texture,
} from "pixi.js";
import { OPTION } from "../common/checks";
import { reject } from "../common/errors";
import { Batch, type Bullets, CORNERS, PREMULTIPLIED_FRAGMENT, refuseRenderer } from "./batch";
import { readSpriteOptions, type SpriteOptions } from "./options";
import { frameTable, type Quad, TABLE_WIDTH } from "./table";

export type { SpriteOptions };

function quadOf({ uvs, orig, trim, defaultAnchor }: Texture): Quad {
  const { x = 0.5, y = 0.5 } = defaultAnchor ?? {};
  const { width, height } = trim ?? orig;
  return {
    topLeft: [uvs.x0, uvs.y0],
    topRight: [uvs.x1, uvs.y1],
    bottomLeft: [uvs.x3, uvs.y3],
    box: [(trim?.x ?? 0) - x * orig.width, (trim?.y ?? 0) - y * orig.height, width, height],
  };
}

const vertexShader = (batch: Batch): string => `precision highp float;
  attribute vec2 aPosition;
  uniform mat3 uProjectionMatrix, uWorldTransformMatrix, uTransformMatrix;
  uniform vec4 uWorldColorAlpha, uColor;
  ${batch.shader}
  void main() {
    vec3 position = uProjectionMatrix * uWorldTransformMatrix * uTransformMatrix * vec3(place(aPosition, 1.0), 1.0);
    gl_Position = vec4(position.xy, 0.0, 1.0);
    vSpriteColour = vec4(vSpriteColour.rgb, 1.0) * vSpriteColour.a * uColor * uWorldColorAlpha;
  }`;

/** A PixiJS 8 `Mesh` that draws a pool's bullets in one call. Its frames are `Texture`s of one atlas. */
export class BulletSprites extends Mesh<Geometry, Shader> {
  /** How far bullets are drawn from their previous positions (0) to their current ones (1), with `trackPrevious`. */
  interpolation = 1;
  private readonly freeParts: () => void;

  constructor(bullets: Bullets, options: SpriteOptions<Texture>) {
    const checked = readSpriteOptions(options);
    let texture = Texture.EMPTY;
    const table = frameTable(checked.frames, (frame, name) => {
      if (!frame?.isTexture) reject(name, frame, "a Texture", OPTION);
      if (texture === Texture.EMPTY) texture = frame;
      if (frame.source !== texture.source) reject(name, frame, "from the same atlas as the others", OPTION);
      return quadOf(frame);
    });
    const batch = new Batch(bullets, checked, table);
    const { packer } = batch;
    const records = new Buffer({ data: packer.data, usage: BufferUsage.VERTEX | BufferUsage.COPY_DST });
    const instanced = batch.attributes.map(({ name, size, offset }) => [
      name,
      {
        buffer: records,
        format: size === 2 ? "float32x2" : "float32",
        stride: packer.stride * 4,
        offset: offset * 4,
        instance: true,
      },
    ]);
    const geometry = new Geometry({
      attributes: { aPosition: CORNERS, ...Object.fromEntries(instanced) },
      indexBuffer: [0, 1, 2, 2, 1, 3],
      instanceCount: 0,
    });
    const frames = new BufferImageSource({
      resource: table.data,
      width: TABLE_WIDTH,
      height: table.rows,
      scaleMode: "nearest",
      alphaMode: "no-premultiply-alpha",
    });
    const shader = Shader.from({
      gl: { vertex: vertexShader(batch), fragment: PREMULTIPLIED_FRAGMENT },
      resources: { uTexture: texture.source, uFrames: frames },
    });
    super({ geometry, shader, texture, blendMode: checked.blend ?? "inherit" });

    this.onRender = (renderer: Renderer) => {
      if (renderer.type !== RendererType.WEBGL) refuseRenderer('app.init({ preference: "webgl" })');
      if (!this.visible) return;
      const count = batch.pack(this.interpolation);
      geometry.instanceCount = count;
      if (records.data !== packer.data) records.data = packer.data;
      // To PixiJS, a size of 0 means the whole buffer.
      else if (count > 0) records.update(count * packer.stride * 4);
    };
    this.freeParts = () => {
      geometry.destroy(true);
      shader.destroy();
      frames.destroy();
      batch.destroy();
    };
  }

  /** Frees its buffers and its shader. The pool and the atlas stay. */
  override destroy(options?: DestroyOptions): void {
    if (this.destroyed) return;
    this.onRender = null;
    super.destroy(options);
    this.freeParts();
  }
}
