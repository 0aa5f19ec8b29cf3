// A piece of code's text, and errors that point into it.
import { PoolError } from "../../common/errors";

const LINE_BREAK = /\r\n|[\n\r\u2028\u2029]/;
/** How much of a long line an error shows, on each side. */
const CONTEXT = 60;

export interface Source {
  readonly text: string;
  /** What it is, if there are several, such as a method's name. */
  readonly label?: string;
  /** How many characters the parser was given before the text. */
  readonly shift: number;
  /** Whether it is a base class's, which its user may not be able to edit. */
  readonly isInherited?: boolean;
}

/** Something that keeps code from being compiled. */
export class Problem {
  constructor(
    readonly source: Source,
    /** Its offset in what the parser was given. */
    readonly at: number,
    readonly remedy: string,
  ) {}

  describe(): { line: number; column: number; message: string } {
    const { text, label, shift } = this.source;
    const at = Math.min(Math.max(this.at - shift, 0), text.length);
    const before = text.slice(0, at).split(LINE_BREAK);
    const head = before[before.length - 1];
    const [tail] = text.slice(at, at + CONTEXT).split(LINE_BREAK);
    const [line, column] = [before.length, head.length + 1];
    const shown = head.slice(-CONTEXT);
    // Tabs stay tabs, so that the caret lines up at any width.
    const caret = `${shown.replace(/[^\t]/g, " ")}^`;
    const place = `${label ? `${label}, line` : "Line"} ${line}, column ${column}`;
    return { line, column, message: `${place}: ${this.remedy}\n${shown}${tail}\n${caret}` };
  }
}

const MOST_SHOWN = 20;

/** The error has the place of the first. */
export function refuseCode(problems: readonly Problem[]): never {
  const described = problems.slice(0, MOST_SHOWN).map((problem) => problem.describe());
  const { line, column } = described[0];
  const error = new PoolError("INVALID_PROGRAM", described.map(({ message }) => message).join("\n\n"));
  throw Object.assign(error, { line, column });
}
