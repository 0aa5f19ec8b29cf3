// What the three engines share: which floats a bullet has, packing them, and the shader code that places its quad.
import type { BulletPool, Filter, Kind, Packer, PoolError } from "wasm-bullet-pool";
import { fail, reject } from "../common/errors";
import type { ColumnName } from "../common/fields";
import type { SpriteOptions } from "./options";
import type { FrameTable } from "./table";

/** Any `BulletPool`, whatever its fields and features. */
export type Bullets = Pick<BulletPool, "size" | "forEach"> & {
  readonly columns: object;
  createPacker(attributes: never, options: never): Packer;
};

/** The name of one of a pool's columns. */
export type ColumnOf<Pool extends Bullets, Given extends string> = [keyof Pool["columns"]] extends [never]
  ? Given
  : ColumnName<(keyof Pool["columns"] & string) | "heading", Given>;

export interface Box {
  set(left: number, top: number, right: number, bottom: number): void;
}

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
  /** GLSL with `place(corner, mirror)`, which gives a vertex and sets `vSpriteUv` and `vSpriteColour`. `mirror` is 1 or -1 for each axis. */
  readonly shader: string;
  private readonly shape: string;
  private readonly filter: Filter | undefined;
  /** Whether `filter` is ours, and so must pass every bullet. */
  private readonly coversPool: boolean;

  constructor(
    private readonly bullets: Bullets,
    options: SpriteOptions<unknown>,
    public table: FrameTable,
  ) {
    if (typeof bullets?.createPacker !== "function") reject("bullets", bullets, "a BulletPool");
    const { frame = "kind", animation, rotation, scale, tint, alpha, filter, order } = options;
    const sources = ["x", "y"];
    const [length, width] = [scale].flat();
    const inputs = [
      ["aFrame", frame, 0],
      ["aAge", animation?.column, 0],
      ["aRotation", rotation, 0],
      ["aScale", length, 1],
      ["aWidth", width, 1],
      ["aTint", tint, 0xffffff],
      ["aAlpha", alpha, 1],
    ] as const;
    const declarations = inputs.map(([name, column, otherwise]) => {
      if (column === undefined && name === "aWidth") return "#define aWidth aScale";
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
    this.packer = idlePackers.get(bullets)?.get(this.shape) ?? packerOf(bullets, sources, order);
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

  /** Sets a box that holds every sprite, unless there is none. Returns whether there is. */
  measure(interpolation: number, box: Box): boolean {
    const count = this.pack(interpolation);
    const { data, stride } = this.packer;
    const scales = this.attributes.filter(({ name }) => name === "aScale" || name === "aWidth");
    let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
    for (let at = 0; at < count * stride; at += stride) {
      let scale = scales.length > 0 ? 0 : 1;
      for (const { offset } of scales) scale = Math.max(scale, Math.abs(data[at + offset]));
      const reach = this.table.reach * scale;
      if (!Number.isFinite(data[at] + data[at + 1] + reach)) continue;
      left = Math.min(left, data[at] - reach);
      top = Math.min(top, data[at + 1] - reach);
      right = Math.max(right, data[at] + reach);
      bottom = Math.max(bottom, data[at + 1] + reach);
    }
    if (left <= right) box.set(left, top, right, bottom);
    return left <= right;
  }

  private reportFrameless(): void {
    const { kind } = this.bullets.columns as { kind: Uint16Array };
    this.bullets.forEach((index) => void this.demandFrame(kind[index]));
  }

  destroy(): void {
    idlePackers.set(this.bullets, (idlePackers.get(this.bullets) ?? new Map()).set(this.shape, this.packer));
  }
}

function packerOf(bullets: Bullets, sources: readonly string[], order: unknown): Packer {
  try {
    return bullets.createPacker(["interpolatedX", "interpolatedY", ...sources.slice(2)] as never, { order } as never);
  } catch (error) {
    // Only the pool can tell whether it tracks positions: a class may have a prevX of its own.
    if ((error as PoolError).code !== "FEATURE_OFF") throw error;
    return bullets.createPacker(sources as never, { order } as never);
  }
}

export function checkEngine(engine: string, version: string, lowest: string): void {
  const numberOf = (text: string): number =>
    1000 * Number.parseInt(text, 10) + Number.parseInt(text.split(".")[1] ?? "0", 10);
  if (numberOf(version) < numberOf(lowest))
    fail("ENGINE_TOO_OLD", `BulletSprites needs ${engine}${lowest} or later, and this is ${version}. Upgrade it.`);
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
    vec2 place(vec2 corner, vec2 mirror) {
      float key = floor(aFrame);
      vec2 span = frameTexel(key, 0.0).xy;
      bool hasFrame = key >= 0.0 && key < ${rows}.0 && span.y > 0.0;
      float row = span.x + floor(mod(floor(aAge * ${rate.toExponential()}) + 0.5, max(span.y, 1.0)));
      vec4 sides = frameTexel(row, 1.0);
      vec4 box = frameTexel(row, 2.0);
      vSpriteUv = frameTexel(row, 0.0).zw + corner.x * sides.xy + corner.y * sides.zw;
      vSpriteColour = vec4(mod(floor(aTint / vec3(65536.0, 256.0, 1.0)), 256.0) / 255.0, clamp(aAlpha, 0.0, 1.0));
      vec2 offset = (box.xy + corner * box.zw) * mirror * (hasFrame ? vec2(aScale, aWidth) : vec2(0.0));
      return aCentre + offset * cos(aRotation) + vec2(-offset.y, offset.x) * sin(aRotation);
    }`;
}

export function refuseRenderer(needed: string): never {
  fail("WEBGL_UNAVAILABLE", `BulletSprites needs WebGL. Use ${needed}.`);
}
