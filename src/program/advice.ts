// What to tell someone who wrote JavaScript that programs don't have, or misspelt a name.

const ADVICE: readonly (readonly [words: string, advice: string])[] = [
  ["for while do break continue", "programs have no loops. The program runs once for each element."],
  ["var", "use let or const."],
  ["function => class new", "programs have no functions or objects. Write the steps out."],
  ["return", "a program runs to its end. Put the rest under an else."],
  ["switch case default", "use if and else."],
  ["true false", "use 1 and 0."],
  ["random", "a program must give the same result on a replay. Use noise(v), as in noise(index + seed)."],
  ["round", "use floor(v + 0.5)."],
  ["pow ^", "use ** with a small whole number."],
  ["& |", "use && and ||. There are no bitwise operators."],
  ["~ << >>", "there are no bitwise operators. Multiply or divide, and use floor."],
  ["%= **= &&= ||= ??", "write it out with =."],
  ["[ ]", "a column's name stands for this element's value, so it needs no index."],
  ["\" ' `", "programs have only numbers."],
  ["\u2212 \u2013 \u2014", "use the ASCII minus sign, -."],
  ["\u00d7", "use *."],
  ["this null undefined typeof void delete in instanceof try catch throw", "programs have only numbers, names and if."],
];

export function adviceFor(word: string): string | undefined {
  const advice = ADVICE.find(([words]) => words.split(" ").includes(word))?.[1];
  return advice && `There is no ${word}: ${advice}`;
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

export function describeUnknown(what: string, word: string, known: readonly string[]): string {
  const simple = (text: string): string => text.slice(0, LONGEST).toLowerCase();
  const distances = known.map((name) => distance(simple(word), simple(name)));
  const least = distances.reduce((a, b) => Math.min(a, b), Infinity);
  const remedy =
    least <= Math.max(1, Math.min(word.length, LONGEST) / 3)
      ? `Did you mean ${known[distances.indexOf(least)]}?`
      : `Use ${known.slice(0, LONGEST).join(", ")}.`;
  return adviceFor(word) ?? `There is no ${what} ${word.slice(0, LONGEST)}. ${remedy}`;
}
