// What all four entries share: which floats a bullet has, packing them, and the shader code that places its quad.
import type { Filter, Kind } from "wasm-bullet-pool";
import { checkFinite, OPTION } from "../common/checks";
import { fail, reject } from "../common/errors";
import type { AnySpriteOptions } from "./options";
import { checkPool, type Drawn, hasObjects, isList } from "./pools";
import { Records, type Source } from "./records";
import type { FrameTable } from "./table";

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

/** One of a bullet's numbers: at an offset in its record, or the same for all. */
export class Input {
  constructor(
    readonly offset: number,
    private readonly constant = 0,
  ) {}

  /** `at` is where a record starts. */
  of(data: Float32Array, at: number): number {
    return this.offset < 0 ? this.constant : data[at + this.offset];
  }
}

/** An input that is the same as the one before it, and one that the entry fills in itself. */
export const SAME: unique symbol = /* @__PURE__ */ Symbol("same");
export const BLANK: unique symbol = /* @__PURE__ */ Symbol("blank");

/** What an entry adds. Its `inputs` are in the shader under their names. */
interface Additions {
  readonly inputs?: readonly (readonly [name: string, option: string, source: unknown])[];
  readonly needsElements?: boolean;
}

export class Batch {
  readonly records: Records;
  readonly attributes: Attribute[] = [{ name: "aCentre", size: 2, offset: 0 }];
  readonly inputs: Record<string, Input> = {};
  /** GLSL with `offsetOf(corner, mirror)`, a vertex's way from `aCentre`. It sets `vSpriteUv` and `vSpriteColour`. `mirror` multiplies each axis. */
  readonly shader: string;
  private readonly filter: Filter | undefined;
  /** Whether each bullet's kind must have a frame. For a `BulletPool`, `filter` is then the kinds that have. */
  private readonly demandsFrames: boolean;

  constructor(
    private readonly pool: Drawn,
    options: AnySpriteOptions,
    public table: FrameTable,
    { inputs = [], needsElements = false }: Additions = {},
  ) {
    checkPool(pool);
    const { x = "x", y = "y", animation, rotation = 0, scale = 1, tint = 0xffffff, alpha = 1, filter, order } = options;
    const { frame = hasObjects(pool) && `${table.keys}` === "0" ? 0 : "kind" } = options;
    const [length, width = SAME] = [scale].flat();
    const sources = Object.entries({ x, y }).map(([option, value]) =>
      typeof value === "number" ? () => value : sourceOf(option, value),
    );
    const declarations = [
      ["aFrame", "frame", frame],
      ["aAge", "animation.column", animation?.column ?? 0],
      ["aRotation", "rotation", rotation],
      ["aScale", "scale", length],
      ["aWidth", "scale", width],
      ["aTint", "tint", tint],
      ["aAlpha", "alpha", alpha],
      ...inputs,
    ].map(([name, option, value]) => this.declare(name as string, option as string, value, sources));
    this.shader = placement(declarations.join("\n"), table.rows, animation?.rate ?? 1);

    this.demandsFrames = frame === "kind" && filter === undefined;
    this.filter = this.demandsFrames && !hasObjects(pool) ? (table.keys as Kind[]) : filter;
    if (frame === "kind" && filter !== undefined && !isList(filter))
      for (const kind of [filter].flat()) this.demandFrame(kind);
    this.records = new Records(pool, sources, order, needsElements);
    this.pack(1);
  }

  private declare(name: string, option: string, value: unknown, sources: Source[]): string {
    if (value === SAME) {
      const before = Object.keys(this.inputs).pop() as string;
      this.inputs[name] = this.inputs[before];
      return `#define ${name} ${before}`;
    }
    if (typeof value === "number") {
      checkFinite(option, value, OPTION);
      this.inputs[name] = new Input(-1, value);
      return `const float ${name} = ${value.toExponential()};`;
    }
    const offset = sources.push(value === BLANK ? null : sourceOf(option, value)) - 1;
    this.inputs[name] = new Input(offset);
    this.attributes.push({ name, size: 1, offset });
    return `attribute float ${name};`;
  }

  private demandFrame(kind: number): void {
    if (!this.table.spans[kind]) fail("UNKNOWN_KIND", `Kind ${kind} has no frame. Add it to frames, or give a filter.`);
  }

  /** Returns how many records there are. */
  pack(interpolation: number): number {
    const { pool, records } = this;
    const count = records.pack(this.filter, interpolation);
    if (this.demandsFrames && hasObjects(pool))
      for (let i = 0, { data, stride } = records; i < count; i++)
        this.demandFrame(this.inputs.aFrame.of(data, i * stride));
    else if (this.demandsFrames && count !== pool.size) this.reportFrameless();
    return count;
  }

  /** Sets a box that holds every sprite, unless there is none. Returns whether there is. */
  measure(interpolation: number, box: Box): boolean {
    const count = this.pack(interpolation);
    const { data, stride } = this.records;
    const { aScale, aWidth } = this.inputs;
    let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
    for (let at = 0; at < count * stride; at += stride) {
      const reach = this.table.reach * Math.max(Math.abs(aScale.of(data, at)), Math.abs(aWidth.of(data, at)));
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
    const { pool } = this;
    if (!hasObjects(pool)) pool.forEach((index) => void this.demandFrame(pool.kindAt(index)));
  }

  destroy(): void {
    this.records.destroy();
  }
}

function sourceOf(option: string, value: unknown): Source {
  if (typeof value !== "string" && typeof value !== "function")
    reject(option, value, "a name, a number or a function", OPTION);
  return value as Source;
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
    vec2 offsetOf(vec2 corner, vec2 mirror) {
      float key = floor(aFrame);
      vec2 span = frameTexel(key, 0.0).xy;
      bool hasFrame = key >= 0.0 && key < ${rows}.0 && span.y > 0.0;
      float row = span.x + floor(mod(floor(aAge * ${rate.toExponential()}) + 0.5, max(span.y, 1.0)));
      vec4 sides = frameTexel(row, 1.0);
      vec4 box = frameTexel(row, 2.0);
      vSpriteUv = frameTexel(row, 0.0).zw + corner.x * sides.xy + corner.y * sides.zw;
      vSpriteColour = vec4(mod(floor(aTint / vec3(65536.0, 256.0, 1.0)), 256.0) / 255.0, clamp(aAlpha, 0.0, 1.0));
      vec2 offset = (box.xy + corner * box.zw) * mirror * (hasFrame ? vec2(aScale, aWidth) : vec2(0.0));
      return offset * cos(aRotation) + vec2(-offset.y, offset.x) * sin(aRotation);
    }`;
}

export function refuseRenderer(needed: string): never {
  fail("WEBGL_UNAVAILABLE", `BulletSprites needs WebGL. Use ${needed}.`);
}
