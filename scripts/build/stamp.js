// Tells whether a step's output was made from the files as they are now, so that nothing is built twice.
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const filesIn = (path) =>
  statSync(path, { throwIfNoEntry: false })?.isDirectory()
    ? readdirSync(path).flatMap((name) => (name.includes(".generated.") ? [] : filesIn(join(path, name))))
    : [path].filter(existsSync);

export function hashOf(...paths) {
  const hash = createHash("sha256");
  for (const path of paths.flatMap(filesIn).sort()) hash.update(path).update(readFileSync(path));
  return hash.digest("hex");
}

const pathOf = (step) => `build/${step}.stamp`;

export const isStamped = (step, hash, ...outputs) =>
  [pathOf(step), ...outputs].every(existsSync) && readFileSync(pathOf(step), "utf8") === hash;

export function stamp(step, hash) {
  mkdirSync("build", { recursive: true });
  writeFileSync(pathOf(step), hash);
}
