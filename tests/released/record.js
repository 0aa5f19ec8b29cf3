// `node tests/released/record.js DIST FAMILY...` stores what the package built in DIST does in those families.
import { readFileSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { digestOf } from "./player.js";
import { FAMILIES, play } from "./programs.js";

const FILE = new URL("digests.json", import.meta.url);

export const readDigests = () => JSON.parse(readFileSync(FILE, "utf8"));

export const digestsOf = (library, family) =>
  Array.from({ length: FAMILIES[family][1] }, (_, seed) => digestOf(play(library, family, seed)));

export async function loadLibrary(dist) {
  const load = (name) => import(pathToFileURL(resolve(dist, `${name}.js`)).href);
  return { ...(await load("index")), deePool: await load("deepool"), PixiPool: (await load("pixi")).Pool };
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const [dist, ...families] = process.argv.slice(2);
  const [library, digests] = [await loadLibrary(dist), readDigests()];
  for (const family of families) digests[family] = digestsOf(library, family);
  writeFileSync(FILE, `${JSON.stringify(digests, null, 2)}\n`);
}
