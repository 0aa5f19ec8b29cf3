// What fills each shape: the option `color`, and else the context's `fillStyle`.
import { OPTION } from "../../common/checks";
import { reject } from "../../common/errors";
import type { Batch } from "../batch";
import { type Drawn, hasObjects } from "../pools";
import { type Read, Reader } from "../readers";
import { alphaOf, ColourHistory, colourOf, IGNORED, NOT_PLAIN, rgbOf } from "./colours";

function readerOf(pool: Drawn, color: unknown): Reader | undefined {
  if (color === undefined || (typeof color === "string" && colourOf(color) !== IGNORED)) return undefined;
  if (typeof color === "function" || (typeof color === "string" && hasObjects(pool)))
    return new Reader(color as string | Read);
  if (typeof color !== "object" || color === null || Object.keys(color).length === 0)
    reject("color", color, "a CSS colour, a colour for each kind, or a function", OPTION);
  const byKind: Record<string, unknown> = { ...color };
  for (const [kind, each] of Object.entries(byKind))
    if (colourOf(each) === IGNORED) reject(`color[${kind}]`, each, "a CSS colour", OPTION);
  return new Reader(
    hasObjects(pool)
      ? ({ kind = 0 }: { kind?: number }) => byKind[kind]
      : (index: number) => byKind[pool.kindAt(index)],
  );
}

export class Fills {
  /** After `read`, each bullet's, if they differ. */
  readonly styles: unknown[] | undefined;
  /** The one for all, if there is one. */
  readonly common: string | undefined;
  private readonly reader: Reader | undefined;
  private readonly history = new ColourHistory();

  constructor(pool: Drawn, color: unknown) {
    this.reader = readerOf(pool, color);
    this.styles = this.reader && [];
    this.common = this.reader ? undefined : (color as string | undefined);
  }

  read({ records }: Batch): void {
    if (this.styles) this.reader?.list(records.elements, this.styles);
  }

  /** Writes the first bullets' colours to their records. `otherwise` is the context's. Returns false if WebGL can't draw one. */
  pack({ records, inputs }: Batch, count: number, otherwise: number): boolean {
    if (!this.styles) return otherwise !== NOT_PLAIN;
    const { data, stride, elements } = records;
    const colours = this.history.read(elements, this.styles, count);
    for (let i = 0, at = inputs.aFill.offset; i < count; i++, at += stride) {
      const colour = colours[i] === IGNORED ? otherwise : colours[i];
      if (colour === NOT_PLAIN) return false;
      data[at] = rgbOf(colour);
      data[at + 1] = alphaOf(colour);
    }
    return true;
  }
}
