// The presets, and the user's own patterns. Other tabs share the storage, so each change starts from what is there now.
import { attempt } from "../common/page.js";
import { PRESETS } from "./presets.js";

const KEY = "wasm-bullet-pool playground";

/** The changes that storage refused, which last as long as the page. A deleted pattern's is undefined. */
const unsaved = new Map();
const stored = () => attempt(() => JSON.parse(localStorage.getItem(KEY))) ?? {};

export function ownPatterns() {
  const own = new Map([...Object.entries(stored().own ?? {}), ...unsaved]);
  return new Map([...own].filter(([, text]) => text !== undefined));
}

export const allPatterns = () => new Map([...Object.entries(PRESETS), ...ownPatterns()]);
export const lastShown = () => stored().showing;

/** Makes the changes, each a name and its text, and notes which pattern is showing. Returns whether storage took it. */
export function save(showing, ...changes) {
  for (const [name, text] of changes) unsaved.set(name, text);
  const own = Object.fromEntries(ownPatterns());
  const isSaved = attempt(() => localStorage.setItem(KEY, JSON.stringify({ own, showing })) ?? true) ?? false;
  if (isSaved) unsaved.clear();
  return isSaved;
}

/** A new pattern never takes the place of an earlier one. */
export function unusedName(stem) {
  const taken = allPatterns();
  let name = stem;
  for (let i = 2; taken.has(name); i++) name = `${stem} ${i}`;
  return name;
}
