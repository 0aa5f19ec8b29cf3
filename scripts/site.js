// Builds every page as a static site in build/site/, which works from any path.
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
console.log("The site is in build/site/");
