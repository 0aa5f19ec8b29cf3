import {
  AdditiveBlending,
  DataTexture,
  DoubleSide,
  DynamicDrawUsage,
  Float32BufferAttribute,
  FloatType,
  InstancedBufferGeometry,
  InstancedInterleavedBuffer,
  InterleavedBufferAttribute,
  Mesh,
  MeshBasicMaterial,
  NormalBlending,
  RGBAFormat,
  type Texture,
} from "three";
import { checkNonNegative, isF32, OPTION } from "../common/checks";
import { reject } from "../common/errors";
import { Batch, type Bullets, CORNERS, refuseRenderer, VARYINGS } from "./batch";
import { readSpriteOptions, type SpriteOptions } from "./options";
import { atlasCorners, frameTable, type Quad, TABLE_WIDTH } from "./table";

export type { SpriteOptions };

/** A frame as TexturePacker's JSON has it, in pixels from the image's top left. */
export interface AtlasFrame {
  /** Where it is in the atlas. `w` and `h` are from before any rotation. */
  readonly frame: Readonly<Record<"x" | "y" | "w" | "h", number>>;
  /** Whether it lies a quarter turn clockwise. */
  readonly rotated?: boolean;
  /** Where a trimmed frame was in its original. */
  readonly spriteSourceSize?: Readonly<Record<"x" | "y", number>>;
  /** The size of that original. */
  readonly sourceSize?: Readonly<Record<"w" | "h", number>>;
  /** The point that is put on the bullet, from 0 to 1. The default is the middle. */
  readonly pivot?: Readonly<Record<"x" | "y", number>>;
}

/** `SpriteOptions`, and what three.js needs beside them. */
export interface ThreeSpriteOptions extends SpriteOptions<AtlasFrame> {
  /** The atlas, which must have loaded. */
  readonly map: Texture;
  /** The size of a pixel of the atlas, in the pool's units. The default is 1. */
  readonly pixelSize?: number;
}

function quadOf(given: AtlasFrame, name: string, { map, pixelSize = 1 }: ThreeSpriteOptions): Quad {
  const { frame, rotated = false, spriteSourceSize, sourceSize = frame, pivot } = Object(given) as AtlasFrame;
  if (![frame?.x, frame?.y, frame?.w, frame?.h].every(isF32)) reject(name, given, "{ frame: { x, y, w, h } }", OPTION);
  const left = (spriteSourceSize?.x ?? 0) - (pivot?.x ?? 0.5) * sourceSize.w;
  const top = (spriteSourceSize?.y ?? 0) - (pivot?.y ?? 0.5) * sourceSize.h;
  return {
    ...atlasCorners(frame, rotated, map.image as ImageBitmap, map.flipY),
    box: [left * pixelSize, top * pixelSize, frame.w * pixelSize, frame.h * pixelSize],
  };
}

/** A basic material with our quad in it, so that opacity, colour, fog and tone mapping work as they do for any other. */
function materialFor(batch: Batch, frames: DataTexture, { map, blend }: ThreeSpriteOptions): MeshBasicMaterial {
  const material = new MeshBasicMaterial({
    map,
    transparent: true,
    depthWrite: false,
    side: DoubleSide,
    forceSinglePass: true,
    blending: blend === "add" ? AdditiveBlending : NormalBlending,
  });
  material.customProgramCacheKey = () => batch.shader;
  material.onBeforeCompile = (shader) => {
    shader.uniforms.uFrames = { value: frames };
    shader.vertexShader = `${batch.shader}\n${shader.vertexShader}`.replace(
      "#include <begin_vertex>",
      "vec3 transformed = vec3(place(position.xy, -1.0), 0.0); vMapUv = vSpriteUv;",
    );
    shader.fragmentShader = `${VARYINGS}\n${shader.fragmentShader}`.replace(
      "#include <color_fragment>",
      "diffuseColor *= sRGBTransferEOTF(vSpriteColour);",
    );
  };
  return material;
}

/** A three.js `Mesh` that draws a pool's bullets in one call, in its own plane z = 0, with y up. */
export class BulletSprites extends Mesh<InstancedBufferGeometry, MeshBasicMaterial> {
  /** How far bullets are drawn from their previous positions (0) to their current ones (1), with `trackPrevious`. */
  interpolation = 1;
  private batch: Batch | undefined;
  private records: InstancedInterleavedBuffer | undefined = undefined;
  private readonly frames: DataTexture;

  constructor(bullets: Bullets, options: ThreeSpriteOptions) {
    const checked = readSpriteOptions(options, "map", "pixelSize");
    const { map, pixelSize = 1 } = checked;
    if (!(map?.isTexture && (map.image as ImageBitmap)?.width > 0))
      reject("map", map, "a Texture that has loaded", OPTION);
    checkNonNegative("pixelSize", pixelSize, OPTION);
    const table = frameTable(checked.frames, (frame, name) => quadOf(frame, name, checked));
    const batch = new Batch(bullets, checked, table);
    const frames = new DataTexture(table.data, TABLE_WIDTH, table.rows, RGBAFormat, FloatType);
    frames.needsUpdate = true;
    const geometry = new InstancedBufferGeometry().setIndex([0, 1, 2, 2, 1, 3]);
    const corners = CORNERS.flatMap((value, i) => (i % 2 ? [value, 0] : [value]));
    geometry.setAttribute("position", new Float32BufferAttribute(corners, 3));
    geometry.instanceCount = 0;
    super(geometry, materialFor(batch, frames, checked));
    this.batch = batch;
    this.frames = frames;
    this.frustumCulled = false;
    this.onBeforeRender = (renderer) => {
      if (!("isWebGLRenderer" in renderer)) refuseRenderer("a WebGLRenderer");
    };
  }

  /** It also packs the bullets, because `render` calls it before anything is uploaded. */
  override updateMatrixWorld(force?: boolean): void {
    super.updateMatrixWorld(force);
    const { batch, geometry } = this;
    if (!batch || !this.visible) return;
    const { data, stride } = batch.packer;
    if (this.records?.array !== data) {
      // Without this, three.js would go on drawing only the old capacity.
      geometry.dispose();
      this.records = new InstancedInterleavedBuffer(data, stride).setUsage(DynamicDrawUsage);
      for (const { name, size, offset } of batch.attributes)
        geometry.setAttribute(name, new InterleavedBufferAttribute(this.records, size, offset));
    }
    geometry.instanceCount = batch.pack(this.interpolation);
    // To three.js, a range of 0 means the whole buffer.
    if (geometry.instanceCount === 0) return;
    this.records.clearUpdateRanges();
    this.records.addUpdateRange(0, geometry.instanceCount * stride);
    this.records.needsUpdate = true;
  }

  /** Takes it out of the scene, and frees its geometry and material. The pool and the atlas stay. */
  override dispose(): void {
    super.dispose?.();
    this.removeFromParent();
    for (const part of [this.geometry, this.material, this.frames]) part.dispose();
    this.batch?.destroy();
    this.batch = undefined;
  }

  /** The same as `dispose`, under the other engines' name. */
  destroy(): void {
    this.dispose();
  }
}
