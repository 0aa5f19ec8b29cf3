// What to tell someone who wrote JavaScript that is not in the language, or misspelt a name.
import { shorten } from "../../common/errors";

/** By the type of a node, an operator or a name. */
const ADVICE: readonly (readonly [words: string, advice: string])[] = [
  [
    "ForStatement ForInStatement ForOfStatement WhileStatement DoWhileStatement BreakStatement ContinueStatement LabeledStatement",
    "Compiled code has no loops: it runs once for each element. Write the steps out, or look them up in a table.",
  ],
  ["SwitchStatement", "There is no switch. Use if and else."],
  ["TryStatement ThrowStatement", "Compiled code throws nothing. Remove this, or report it with a callback."],
  [
    "ObjectExpression ArrayExpression NewExpression ClassExpression ClassDeclaration",
    "Compiled code makes no objects. Give each number a const.",
  ],
  ["ChainExpression", "There is no ?. here. Test with if, and then use a plain dot."],
  ["\u03c0", "There is no \u03c0. Use Math.PI."],
  ["\u2212 \u2013 \u2014", "Use the ASCII minus sign, -."],
  ["\u00d7 \u00b7", "Use *."],
  ["\u00f7", "Use /."],
  ["\u2264 \u2265 \u2260", "Use <=, >= or !==."],
];

const knownAdvice = (word: string): string | undefined =>
  ADVICE.find(([words]) => words.split(" ").includes(word))?.[1];

export function adviceFor(word: string): string {
  return knownAdvice(word) ?? "Compiled code has only numbers, booleans, if and return. Remove this.";
}

const codePointOf = (letter: string): string =>
  `U+${(letter.codePointAt(0) as number).toString(16).toUpperCase().padStart(4, "0")}`;

/** `rest` is the text from the place of acorn's message. */
export function explainSyntax(message: string, rest: string): string {
  if (rest === "") return "The program ends too soon. Is a ) or a } missing?";
  const [first] = rest;
  if (message.startsWith("Unexpected character"))
    return `There is no character ${codePointOf(first)} in JavaScript. ${knownAdvice(first) ?? "Remove it."}`;
  if (message.startsWith("Unterminated comment")) return "This comment never ends. Close it with */.";
  if (message.startsWith("Identifier directly after number")) return "This is not a number. To multiply, use *.";
  if (message.includes("already been declared"))
    return "This name is declared twice. Assign to it, or use another name.";
  if (message !== "Unexpected token") return message.endsWith(".") ? message : `${shorten(message, 120)}.`;
  if (rest.startsWith("**")) return "JavaScript refuses a sign before **. Write -(a ** b) or (-a) ** b.";
  if (/^(let|const)\b/.test(rest)) return "A declaration needs a block here. Put { } round it.";
  return /^[)}\]]/.test(rest)
    ? `This ${first} closes nothing, or comes too soon.`
    : "This can't come here. Is an operator, a ; or a new line missing?";
}

/** How many letters must be added, dropped, changed or swapped. */
function distance(a: string, b: string): number {
  const rows = [Array.from({ length: b.length + 1 }, (_, j) => j)];
  for (let i = 1; i <= a.length; i++) {
    const row = [i];
    for (let j = 1; j <= b.length; j++) {
      const isSwap = i > 1 && j > 1 && a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1];
      const changed = rows[i - 1][j - 1] + Number(a[i - 1] !== b[j - 1]);
      row[j] = Math.min(rows[i - 1][j] + 1, row[j - 1] + 1, changed, isSwap ? rows[i - 2][j - 2] + 1 : Infinity);
    }
    rows.push(row);
  }
  return rows[a.length][b.length];
}

const LONGEST = 40;

/** `remedy` is for a word that is near to no known one. By default it lists those. */
export function describeUnknown(what: string, word: string, known: readonly string[], remedy?: string): string {
  const simple = (text: string): string => text.slice(0, LONGEST).toLowerCase();
  const distances = known.map((name) => distance(simple(word), simple(name)));
  const least = distances.reduce((a, b) => Math.min(a, b), Infinity);
  const near =
    least <= Math.min(word.length, LONGEST) / 3 ? `Did you mean ${known[distances.indexOf(least)]}?` : undefined;
  const shown = word.slice(0, LONGEST).replace(/\p{Cf}/gu, (letter) => `<${codePointOf(letter)}>`);
  const otherwise = remedy ?? (known.length ? `Use ${known.slice(0, LONGEST).join(", ")}.` : "Add it to the options.");
  return knownAdvice(word) ?? `There is no ${what} ${shown}. ${near ?? otherwise}`;
}
