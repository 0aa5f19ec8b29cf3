// A rollup plugin that puts acorn in the bundle, inside a function. A bundler keeps an imported acorn even if nothing
// uses it, and Node would load it with every pool. A function is dropped whole, and runs only for the first program.
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { transformSync } from "esbuild";

const ID = "virtual:acorn";

function wrapAcorn() {
  const path = import.meta.resolve("acorn");
  const body = readFileSync(fileURLToPath(path), "utf8").replace(/^export \{.*$/m, "return Parser;");
  const { code } = transformSync(`export function loadParser() {\n${body}\n}`, { minify: true, target: "es2020" });
  return code;
}

export const embedParser = {
  name: "embed-parser",
  resolveId: (id) => (id === ID ? `\0${ID}` : null),
  load: (id) => (id === `\0${ID}` ? wrapAcorn() : null),
  generateBundle({ format }) {
    const source = readFileSync(new URL("../LICENSE", import.meta.resolve("acorn")), "utf8");
    if (format === "es") this.emitFile({ type: "asset", fileName: "acorn.LICENSE.txt", source });
  },
};
