// Builds every page as a static site in build/site/, which works from any path.
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { build } from "vite";
import { renderManual } from "./manual.js";
import { PAGES, ROOT } from "./serve.js";

await build({
  configFile: false,
  root: ROOT,
  base: "./",
  logLevel: "error",
  worker: { format: "es" },
  build: {
    outDir: "build/site",
    target: "es2022",
    rollupOptions: { input: PAGES.map((page) => `${ROOT}${page}index.html`) },
  },
});
for (const [path, page] of renderManual()) {
  mkdirSync(dirname(`${ROOT}build/site/${path}`), { recursive: true });
  writeFileSync(`${ROOT}build/site/${path}`, page);
}
console.log("The site is in build/site/");
