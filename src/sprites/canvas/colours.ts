// CSS colours as numbers. A canvas parses them, so that each means just what it would in `fillStyle`.
import { type Context, createContext } from "./scratch";

/** A colour is `0xRRGGBB + 2²⁴ × alpha`, with alpha from 0 to 255, or else one of these. */
export const IGNORED = -1;
/** A gradient, a pattern, or a colour that only the game's own context knows. */
export const NOT_PLAIN = -2;

export const rgbOf = (colour: number): number => colour & 0xffffff;
export const alphaOf = (colour: number): number => (colour >>> 24) / 255;

const MOST_KNOWN = 1024;
const known = /* @__PURE__ */ new Map<string, number>();
let parser: Context | undefined;
/** What its `fillStyle` reads. */
let latest = "#000000";

function readPixel(context: Context): number {
  context.clearRect(0, 0, 1, 1);
  context.fillRect(0, 0, 1, 1);
  const [red, green, blue, alpha] = context.getImageData(0, 0, 1, 1).data;
  return ((alpha << 24) | (red << 16) | (green << 8) | blue) >>> 0;
}

function parse(text: string): number {
  parser ??= createContext(1, 1, true);
  parser.fillStyle = text;
  let read = parser.fillStyle;
  if (read === latest) {
    // It is the same colour again, or it was ignored.
    parser.fillStyle = latest === "#000000" ? "#000001" : "#000000";
    parser.fillStyle = text;
    read = parser.fillStyle;
    const isIgnored = read !== latest;
    latest = read;
    if (isIgnored) return IGNORED;
  }
  latest = read;
  if (read[0] === "#" && read !== "#000000") return 0xff000000 + Number.parseInt(read.slice(1), 16);
  if (/currentcolor/i.test(text)) return NOT_PLAIN;
  const parts = /^rgba\((\d+), (\d+), (\d+), ([\d.]+)\)$/.exec(read);
  // Only the sRGB forms come back as numbers.
  if (!parts) return readPixel(parser);
  return ((Math.round(+parts[4] * 255) << 24) | (+parts[1] << 16) | (+parts[2] << 8) | +parts[3]) >>> 0;
}

export function colourOf(style: unknown): number {
  if (typeof style !== "string")
    return /Canvas(Gradient|Pattern)/.test(Object.prototype.toString.call(style))
      ? NOT_PLAIN
      : typeof style === "object" && style
        ? colourOf(`${style}`)
        : IGNORED;
  let colour = known.get(style);
  if (colour !== undefined) return colour;
  if (known.size === MOST_KNOWN) known.clear();
  colour = parse(style);
  known.set(style, colour);
  return colour;
}

class Frame {
  readonly elements: unknown[] = [];
  readonly styles: unknown[] = [];
  colours = new Float64Array(0);
  count = 0;
}

/** Parses an element's colour only when it changes. Those that live on keep their order, so one pass finds each again. */
export class ColourHistory {
  private now = new Frame();
  private before = new Frame();

  read(elements: readonly unknown[], styles: readonly unknown[], count: number): Float64Array {
    const { now: before, before: now } = this;
    this.now = now;
    this.before = before;
    if (now.colours.length < count) now.colours = new Float64Array(2 * count);
    const { colours } = now;
    now.count = 0;
    for (let i = 0, at = 0; i < count; i++, at++) {
      const style = styles[i];
      while (at < before.count && before.elements[at] !== elements[i]) at++;
      const isSame = at < before.count && before.styles[at] === style && typeof style === "string";
      colours[i] = isSame ? before.colours[at] : colourOf(style);
      now.elements[i] = elements[i];
      now.styles[i] = style;
    }
    now.count = count;
    return colours;
  }
}
