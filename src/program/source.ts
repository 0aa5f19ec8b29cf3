// A program's text: its tokens, and errors that point into it.
import { PoolError } from "../common/errors";

export const MAX_LENGTH = 50_000;
const LINE_BREAK = /\r\n|[\n\r\u2028\u2029]/;
/** How much of a long line an error shows, on each side. */
const CONTEXT = 60;

export interface Token {
  readonly type: "name" | "number" | "symbol" | "end";
  readonly text: string;
  /** Its offset in the source. */
  readonly at: number;
  readonly startsLine: boolean;
}

export function refuse(source: string, at: number, problem: string): never {
  const before = source.slice(0, at).split(LINE_BREAK);
  const head = before[before.length - 1];
  const [tail] = source.slice(at, at + CONTEXT).split(LINE_BREAK);
  const [line, column] = [before.length, head.length + 1];
  const shown = head.slice(-CONTEXT);
  // Tabs stay tabs, so that the caret lines up at any width.
  const caret = `${shown.replace(/[^\t]/g, " ")}^`;
  const error = new PoolError(
    "INVALID_PROGRAM",
    `Line ${line}, column ${column}: ${problem}\n${shown}${tail}\n${caret}`,
  );
  throw Object.assign(error, { line, column });
}

const PATTERNS = {
  gap: /(?:\s+|\/\/.*|\/\*[\s\S]*?\*\/)/y,
  // It takes in any letters that follow, so that `3px` is one bad number.
  number: /(?:0[xX]\w*|(?:\d[\d_]*\.?[\d_]*|\.\d[\d_]*)(?:[eE][+-]\d)?[\w$]*)/y,
  name: /[\p{ID_Start}$_][\p{ID_Continue}$]*/uy,
  symbol: /\*\*=?|[=!]==?|=>|&&=?|\|\|=?|\?\?|<<|>>|\+\+|--|\/\*|[-+*/%<>]=?|[\s\S]/uy,
};

export function tokenise(source: string): Token[] {
  if (source.length > MAX_LENGTH)
    refuse(source, MAX_LENGTH, `A program has at most ${MAX_LENGTH} characters. Split it.`);
  const tokens: Token[] = [];
  let startsLine = false;
  let at = 0;
  while (at < source.length) {
    for (const [type, pattern] of Object.entries(PATTERNS)) {
      pattern.lastIndex = at;
      const text = pattern.exec(source)?.[0];
      if (!text) continue;
      if (text === "/*") refuse(source, at, "This comment never ends. Close it with */.");
      if (type !== "gap") tokens.push({ type: type as Token["type"], text, at, startsLine });
      startsLine = type === "gap" && (startsLine || LINE_BREAK.test(text));
      at += text.length;
      break;
    }
  }
  // The end is reported just after the last token, and not on some empty line below.
  const last = tokens[tokens.length - 1];
  return [...tokens, { type: "end", text: "", at: last ? last.at + last.text.length : 0, startsLine: true }];
}

/** NaN if JavaScript would not take it, or would read it as octal. */
export function numberOf(text: string): number {
  const digit = /^0x/i.test(text) ? "[\\da-f]" : "\\d";
  return /^0[\d_]/.test(text) ? NaN : Number(text.replace(new RegExp(`(${digit})_(?=${digit})`, "gi"), "$1"));
}
