// Tells whether dist/ was built from the files as they are now, so that `npm ci && npm start` builds once.
import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const STAMP = "build/stamp";
const filesIn = (folder) =>
  readdirSync(folder, { recursive: true })
    .filter((name) => !name.includes(".generated."))
    .map((name) => join(folder, name));

export function hashInputs() {
  const paths = [
    "asconfig.json",
    "tsconfig.json",
    "package-lock.json",
    ...["assembly", "src", "scripts/build"].flatMap(filesIn),
  ];
  const hash = createHash("sha256");
  for (const path of paths.sort())
    if (statSync(path, { throwIfNoEntry: false })?.isFile()) hash.update(path).update(readFileSync(path));
  return hash.digest("hex");
}

export const isBuiltFrom = (hash) =>
  existsSync("dist/wasm-bullet-pool.min.js") && existsSync(STAMP) && readFileSync(STAMP, "utf8") === hash;

export const recordBuild = (hash) => writeFileSync(STAMP, hash);
