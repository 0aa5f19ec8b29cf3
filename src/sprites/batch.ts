// What the three engines share: which floats a bullet has, packing them, and the shader code that places its quad.
import type { BulletPool, Filter, Kind, Packer } from "wasm-bullet-pool";
import { fail, reject } from "../common/errors";
import type { SpriteOptions } from "./options";
import type { FrameTable } from "./table";

/** Any `BulletPool`, whatever its fields and features. */
export type Bullets = Pick<BulletPool, "size" | "forEach"> & {
  readonly columns: object;
  createPacker(attributes: never, options: never): Packer;
};

export interface Attribute {
  readonly name: string;
  readonly size: number;
  /** In floats. */
  readonly offset: number;
}

/** A triangle strip. */
export const CORNERS = [0, 0, 1, 0, 0, 1, 1, 1];

/** A pool keeps a packer's memory for life, so the packer of destroyed sprites serves the next. */
const idlePackers = /* @__PURE__ */ new WeakMap<Bullets, Map<string, Packer>>();

export class Batch {
  readonly packer: Packer;
  readonly attributes: Attribute[] = [{ name: "aCentre", size: 2, offset: 0 }];
  /** GLSL with `place(corner, up)`, which gives a vertex and sets `vSpriteUv` and `vSpriteColour`. `up` is -1 if y points up. */
  readonly shader: string;
  private readonly shape: string;
  private readonly filter: Filter | undefined;
  /** Whether `filter` is ours, and so must pass every bullet. */
  private readonly coversPool: boolean;

  constructor(
    private readonly bullets: Bullets,
    options: SpriteOptions<unknown>,
    readonly table: FrameTable,
  ) {
    if (typeof bullets?.createPacker !== "function") reject("bullets", bullets, "a BulletPool");
    const { frame = "kind", animation, rotation, scale, tint, alpha, filter, order } = options;
    const sources = "prevX" in bullets.columns ? ["interpolatedX", "interpolatedY"] : ["x", "y"];
    const inputs = [
      ["aFrame", frame, 0],
      ["aAge", animation?.column, 0],
      ["aRotation", rotation, 0],
      ["aScale", scale, 1],
      ["aTint", tint, 0xffffff],
      ["aAlpha", alpha, 1],
    ] as const;
    const declarations = inputs.map(([name, column, otherwise]) => {
      if (column === undefined) return `const float ${name} = ${otherwise}.0;`;
      this.attributes.push({ name, size: 1, offset: sources.push(column) - 1 });
      return `attribute float ${name};`;
    });
    this.shader = placement(declarations.join("\n"), table.rows, animation?.rate ?? 1);

    this.coversPool = frame === "kind" && filter === undefined;
    this.filter = this.coversPool ? (table.keys as Kind[]) : filter;
    if (frame === "kind" && (typeof filter === "number" || Array.isArray(filter)))
      for (const kind of [filter].flat()) this.demandFrame(kind);
    this.shape = JSON.stringify([sources, order]);
    this.packer =
      idlePackers.get(bullets)?.get(this.shape) ?? bullets.createPacker(sources as never, { order } as never);
    idlePackers.get(bullets)?.delete(this.shape);
    this.pack(1);
  }

  private demandFrame(kind: number): void {
    if (!this.table.keys.includes(kind))
      fail("UNKNOWN_KIND", `Kind ${kind} has no frame. Add it to frames, or give a filter.`);
  }

  /** Returns how many records there are. */
  pack(interpolation: number): number {
    const { bullets, packer } = this;
    packer.alpha = interpolation;
    const count = packer.pack(this.filter);
    if (this.coversPool && count !== bullets.size) this.reportFrameless();
    return count;
  }

  private reportFrameless(): void {
    const { kind } = this.bullets.columns as { kind: Uint16Array };
    this.bullets.forEach((index) => void this.demandFrame(kind[index]));
  }

  destroy(): void {
    idlePackers.set(this.bullets, (idlePackers.get(this.bullets) ?? new Map()).set(this.shape, this.packer));
  }
}

export const VARYINGS = "varying highp vec2 vSpriteUv;\nvarying mediump vec4 vSpriteColour;";

function placement(declarations: string, rows: number, rate: number): string {
  return `
    attribute vec2 aCentre;
    ${declarations}
    uniform highp sampler2D uFrames;
    ${VARYINGS}
    vec4 frameTexel(float row, float column) {
      return texture2D(uFrames, vec2((column + 0.5) / 3.0, (row + 0.5) / ${rows}.0));
    }
    vec2 place(vec2 corner, float up) {
      float key = floor(aFrame);
      vec2 span = frameTexel(key, 0.0).xy;
      bool hasFrame = key >= 0.0 && key < ${rows}.0 && span.y > 0.0;
      float row = span.x + floor(mod(floor(aAge * ${rate.toExponential()}) + 0.5, max(span.y, 1.0)));
      vec4 sides = frameTexel(row, 1.0);
      vec4 box = frameTexel(row, 2.0);
      vSpriteUv = frameTexel(row, 0.0).zw + corner.x * sides.xy + corner.y * sides.zw;
      vSpriteColour = vec4(mod(floor(aTint / vec3(65536.0, 256.0, 1.0)), 256.0) / 255.0, clamp(aAlpha, 0.0, 1.0));
      vec2 offset = (box.xy + corner * box.zw) * vec2(1.0, up) * (hasFrame ? aScale : 0.0);
      return aCentre + offset * cos(aRotation) + vec2(-offset.y, offset.x) * sin(aRotation);
    }`;
}

/** For engines whose textures and colours are premultiplied. */
export const PREMULTIPLIED_FRAGMENT = `precision mediump float;
  uniform sampler2D uTexture;
  ${VARYINGS}
  void main() {
    gl_FragColor = texture2D(uTexture, vSpriteUv) * vSpriteColour;
  }`;

export function refuseRenderer(needed: string): never {
  fail("WEBGL_UNAVAILABLE", `BulletSprites needs WebGL. Use ${needed}.`);
}
