import {
  AdditiveBlending,
  Box3,
  ColorManagement,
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
  REVISION,
  RGBAFormat,
  Sphere,
  type Texture,
  type WebGLProgramParametersWithUniforms,
} from "three";
import { checkNonNegative, OPTION } from "../common/checks";
import { fail, reject } from "../common/errors";
import { type AtlasFrame, quadOfEntry, sizeOfImage } from "./atlas-frame";
import { Batch, CORNERS, checkEngine, refuseRenderer, VARYINGS } from "./batch";
import { readSpriteOptions, type SpriteInput, type SpriteOptions } from "./options";
import type { ColumnOf, Drawn, ElementOf } from "./pools";
import { type FrameTable, frameTable, TABLE_WIDTH } from "./table";

export type { AtlasFrame, SpriteInput, SpriteOptions };

/** `SpriteOptions`, and what three.js needs beside them. */
export interface ThreeSpriteOptions<Column extends string = string, Pair extends string = Column, Element = never>
  extends SpriteOptions<AtlasFrame, Column, Pair, Element> {
  /** The atlas, which must have loaded. */
  readonly map: Texture;
  /** The size of a pixel of the atlas, in the pool's units. The default is 1. */
  readonly pixelSize?: number;
}

function tableFor({ frames, map, pixelSize = 1 }: ThreeSpriteOptions): FrameTable {
  const image = map?.image as ImageBitmap;
  const size = sizeOfImage(image ?? {});
  if (!(map?.isTexture && size.width > 0)) reject("map", map, "a Texture that has loaded", OPTION);
  // WebGL ignores flipY for a bitmap, and nothing tells whether one was flipped when it was made.
  if (map.flipY && Object.prototype.toString.call(image) === "[object ImageBitmap]")
    fail(
      OPTION,
      "map is an ImageBitmap, which may lie either way up. Make it without imageOrientation, and set map.flipY = false.",
    );
  checkNonNegative("pixelSize", pixelSize, OPTION);
  return frameTable(frames, (frame, name) => quadOfEntry(frame, name, size, map.flipY, pixelSize));
}

/** A basic material with our quad in it, so that opacity, colour, fog and tone mapping work as they do for any other. */
class BulletMaterial extends MeshBasicMaterial {
  placement = "";
  frames: DataTexture | undefined = undefined;

  override copy(source: BulletMaterial): this {
    this.placement = source.placement ?? this.placement;
    this.frames = source.frames ?? this.frames;
    return super.copy(source);
  }

  override customProgramCacheKey(): string {
    return this.placement;
  }

  override onBeforeCompile(shader: WebGLProgramParametersWithUniforms): void {
    shader.uniforms.uFrames = { value: this.frames };
    shader.uniforms.uIsManaged = {
      get value() {
        return ColorManagement.enabled;
      },
    };
    shader.vertexShader = `attribute vec2 aCorner;\n${this.placement}\n${shader.vertexShader}`.replace(
      "#include <begin_vertex>",
      "vec3 transformed = vec3(aCentre + offsetOf(aCorner, vec2(1.0, -1.0)), 0.0);\n#ifdef USE_MAP\nvMapUv = vSpriteUv;\n#endif",
    );
    shader.fragmentShader = `uniform bool uIsManaged;\n${VARYINGS}\n${shader.fragmentShader}`.replace(
      "#include <color_fragment>",
      "diffuseColor *= uIsManaged ? sRGBTransferEOTF(vSpriteColour) : vSpriteColour;",
    );
  }
}

function materialFor({ shader, table }: Batch, { map, blend }: ThreeSpriteOptions): BulletMaterial {
  const blending = blend === "add" ? AdditiveBlending : NormalBlending;
  const material = new BulletMaterial({
    map,
    transparent: true,
    depthWrite: false,
    side: DoubleSide,
    forceSinglePass: true,
    blending,
  });
  material.placement = shader;
  material.frames = new DataTexture(table.data, TABLE_WIDTH, table.rows, RGBAFormat, FloatType);
  material.frames.needsUpdate = true;
  return material;
}

function createGeometry(): InstancedBufferGeometry {
  const geometry = new InstancedBufferGeometry().setIndex([0, 1, 2, 2, 1, 3]);
  geometry.setAttribute("aCorner", new Float32BufferAttribute(CORNERS, 2));
  // Any other material, such as an override's or a shadow's, then draws nothing.
  geometry.setAttribute("position", new Float32BufferAttribute(new Float32Array(12), 3));
  geometry.boundingSphere = new Sphere(undefined, Infinity);
  geometry.instanceCount = 0;
  return geometry;
}

/** A three.js `Mesh` that draws a pool's bullets in one call, in its own plane z = 0, with y up. */
export class BulletSprites<
  Pool extends Drawn = Drawn,
  Column extends string = string,
  Pair extends string = Column,
> extends Mesh<InstancedBufferGeometry, MeshBasicMaterial> {
  /** How far bullets are drawn from their previous positions (0) to their current ones (1), with `trackPrevious`. */
  interpolation = 1;
  private batch: Batch | undefined;
  private records: InstancedInterleavedBuffer | undefined = undefined;
  private readonly makeBatch: () => Batch;
  private readonly makeEmptyCopy: () => BulletSprites<Pool, Column, Pair>;
  private readonly frames: DataTexture | undefined;

  constructor(
    bullets: Pool,
    options: ThreeSpriteOptions<ColumnOf<Pool, Column>, ColumnOf<Pool, Pair>, ElementOf<Pool>>,
  ) {
    checkEngine("three.js r", REVISION, "170");
    const checked = readSpriteOptions(options as ThreeSpriteOptions, "map", "pixelSize");
    const table = tableFor(checked);
    const batch = new Batch(bullets, checked, table);
    const material = materialFor(batch, checked);
    super(createGeometry(), material);
    this.batch = batch;
    this.frames = material.frames;
    this.makeBatch = () => new Batch(bullets, checked, table);
    this.makeEmptyCopy = () => new BulletSprites(bullets, checked as typeof options);
    this.frustumCulled = false;
    this.onBeforeRender = (renderer) => {
      if (!("isWebGLRenderer" in renderer)) refuseRenderer("a WebGLRenderer");
    };
  }

  /** It also packs the bullets, because `render` calls it before anything is uploaded. */
  override updateMatrixWorld(force?: boolean): void {
    super.updateMatrixWorld(force);
    if (!this.visible || !(this.batch || this.parent)) return;
    this.batch ??= this.makeBatch();
    const { batch, geometry } = this;
    const { data, stride } = batch.records;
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

  /** A box that holds every sprite, for `Box3.setFromObject`. It is worked out only when it is asked for. */
  get boundingBox(): Box3 {
    const box = new Box3();
    this.batch?.measure(this.interpolation, {
      set(left, bottom, right, top) {
        box.min.set(left, bottom, 0);
        box.max.set(right, top, 0);
      },
    });
    return box;
  }

  /** Rays pass through. Use the pool's `queryCircle` to find a bullet. */
  override raycast(): void {}

  /** It draws the same pool, and shares the material. */
  override clone(recursive?: boolean): this {
    return this.makeEmptyCopy().copy(this, recursive) as this;
  }

  override copy(source: this, recursive?: boolean): this {
    const { geometry } = this;
    super.copy(source, recursive);
    this.geometry = geometry;
    this.interpolation = source.interpolation;
    return this;
  }

  /** Takes it out of the scene, and frees its geometry and material. The pool and the atlas stay, and it can be added again. */
  override dispose(): void {
    super.dispose?.();
    this.removeFromParent();
    for (const part of [this.geometry, this.material, this.frames]) part?.dispose();
    this.batch?.destroy();
    this.batch = undefined;
  }

  /** The same as `dispose`, under the other engines' name. */
  destroy(): void {
    this.dispose();
  }
}
