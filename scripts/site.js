// Builds every page as a static site in build/site/, which works from any path.
import { cpSync } from "node:fs";
import { build } from "vite";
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
cpSync(`${ROOT}docs`, `${ROOT}build/site/docs`, { recursive: true });
console.log("The site is in build/site/");
