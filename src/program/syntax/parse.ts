// Text to a tree, by acorn.
import { loadParser } from "virtual:acorn";
import type * as Syntax from "acorn";
import { explainSyntax } from "./advice";
import { Problem, refuseCode, type Source } from "./source";

export const MAX_LENGTH = 50_000;
/** Of brackets, blocks and `else if`s, and of operators in a row. It keeps every walk of the tree well within the stack. */
export const MAX_DEPTH = 200;
export const TOO_DEEP = `This is nested more than ${MAX_DEPTH} deep. Give its parts names, with const.`;

export type FunctionNode = Syntax.Function;

/** The methods through which each of acorn's recursions goes. */
const RECURSIVE = [
  "parseStatement",
  "parseMaybeAssign",
  "parseMaybeUnary",
  "parseExprOp",
  "parseBindingAtom",
  "parseNew",
  "parseClass",
];

interface Parsing {
  readonly start: number;
  raise(at: number, message: string): never;
}

let shallowParser: typeof Syntax.Parser | undefined;

/** acorn's parser, with a limit on nesting. */
function createParser(): typeof Syntax.Parser {
  const Parser = loadParser();
  const methods = Parser.prototype as unknown as Record<string, (this: Parsing, ...values: unknown[]) => unknown>;
  for (const name of RECURSIVE) {
    const parse = methods[name];
    let depth = 0;
    methods[name] = function (...values) {
      if (depth > MAX_DEPTH) this.raise(this.start, TOO_DEEP);
      depth++;
      try {
        return parse.apply(this, values);
      } finally {
        depth--;
      }
    };
  }
  return Parser;
}

const OPTIONS: Syntax.Options = {
  ecmaVersion: "latest",
  allowReturnOutsideFunction: true,
  allowSuperOutsideMethod: true,
  checkPrivateFields: false,
  // For import.meta.
  allowImportExportEverywhere: true,
};

/** Returns the tree, or what is wrong with the text. */
function parseBetween(before: string, text: string, after: string, label?: string): [Syntax.Program, Source] | Problem {
  const source = { text, label, shift: before.length };
  if (text.length > MAX_LENGTH)
    return new Problem(source, MAX_LENGTH, `A program has at most ${MAX_LENGTH} characters. Split it.`);
  shallowParser ??= createParser();
  try {
    return [shallowParser.parse(before + text + after, OPTIONS), source];
  } catch (error) {
    const { pos, message } = error as { pos?: number; message: string };
    if (pos === undefined) throw error;
    const isAtEnd = pos >= before.length + text.length;
    // The end is reported just after the last token, and not on some empty line below.
    const at = isAtEnd ? before.length + text.trimEnd().length : pos;
    return new Problem(
      source,
      at,
      explainSyntax(message.replace(/ \(\d+:\d+\)$/, ""), text.slice(pos - before.length)),
    );
  }
}

export function parseText(text: string): [Syntax.Program, Source] {
  const parsed = parseBetween("", text.replace(/^\ufeff/, ""), "");
  return parsed instanceof Problem ? refuseCode([parsed]) : parsed;
}

/** The function that a string is, if it is one. A string that only defines some would do nothing, and is refused. */
export function onlyFunctionOf({ body }: Syntax.Program, source: Source): FunctionNode | undefined {
  const statements = body.filter(({ type }) => type !== "EmptyStatement");
  const parts = statements.flatMap((each): (Syntax.AnyNode | null | undefined)[] =>
    each.type === "ExpressionStatement"
      ? [each.expression]
      : each.type === "VariableDeclaration"
        ? each.declarations.map(({ init }) => init)
        : [each],
  );
  if (parts.length === 0 || !parts.every((each) => each?.type.includes("Function"))) return undefined;
  if (parts.length === 1) return parts[0] as FunctionNode;
  return refuseCode([
    new Problem(source, statements[0].start, "This only defines functions. Call one, or put the others inside it."),
  ]);
}

export const textOf = (code: unknown): string => Function.prototype.toString.call(code);

const isSource = (text: string): boolean => !/^[^{]*\{\s*\[(native code|bytecode)]\s*}\s*$/.test(text);

/** Reads a function's or a method's text. It never calls it. */
export function parseFunction(code: unknown, label?: string): [FunctionNode, Source] | Problem {
  const text = textOf(code);
  if (!isSource(text)) {
    const remedy =
      "This function's text is not its source: it is bound, native or bytecode. Use the function itself, or a string.";
    return new Problem({ text, label, shift: 0 }, 0, remedy);
  }
  const plain = parseBetween("(", text, "\n)", label);
  const isMethod = plain instanceof Problem;
  const parsed = isMethod ? parseBetween("(class{", text, "\n})", label) : plain;
  if (parsed instanceof Problem) return plain instanceof Problem && plain.at > parsed.at ? plain : parsed;
  const [{ body }, source] = parsed;
  const { expression } = body[0] as Syntax.ExpressionStatement;
  const node = isMethod
    ? ((expression as Syntax.ClassExpression).body.body[0] as Syntax.MethodDefinition).value
    : expression;
  if (node?.type === "FunctionExpression" || node?.type === "ArrowFunctionExpression") return [node, source];
  return new Problem(source, 0, "This is not a plain function. Write one.");
}

/** The text of a class or of a constructor function, or nothing if it can't be read. */
export function parseConstructor(code: unknown, label: string): [Syntax.Expression, Source] | undefined {
  const text = textOf(code);
  const parsed = isSource(text) && parseBetween("(", text, "\n)", label);
  return !parsed || parsed instanceof Problem
    ? undefined
    : [(parsed[0].body[0] as Syntax.ExpressionStatement).expression, parsed[1]];
}
