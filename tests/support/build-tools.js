// The ways in which a game's code reaches the browser. Each takes a script and returns one.
import { transformSync as babel } from "@babel/core";
import { transformSync as swc } from "@swc/core";
import { transformSync as esbuild } from "esbuild";
import { createInstrumenter } from "istanbul-lib-instrument";
import { minify_sync as terser } from "terser";
import ts from "typescript";

const minified = (code) => terser(code, { toplevel: true, compress: { passes: 2 } }).code;
const withBabel = (code, targets) =>
  babel(code, { presets: [["@babel/preset-env", { targets, modules: false }]], configFile: false }).code;

export const BUILD_TOOLS = {
  "no tool": (code) => code,
  "esbuild, minified": (code) => esbuild(code, { minify: true, format: "iife" }).code,
  "esbuild, ES2015 with names": (code) => esbuild(code, { target: "es2015", keepNames: true }).code,
  terser: minified,
  "TypeScript, ES2015": (code) => ts.transpile(code, { target: ts.ScriptTarget.ES2015 }),
  "Babel, ES2015": (code) => withBabel(code, { chrome: 51 }),
  "Babel, ES5": (code) => withBabel(code, { ie: 11 }),
  "Babel, then terser": (code) => minified(withBabel(code, { chrome: 51 })),
  "SWC, ES2015 and minified": (code) =>
    swc(code, { jsc: { target: "es2015", minify: { compress: true, mangle: true } }, minify: true }).code,
  Istanbul: (code) => createInstrumenter({ coverageVariable: "__probe__" }).instrumentSync(code, "game.js"),
};

/** Builds `source`, an expression, and returns its value. */
export function built(tool, source) {
  let value;
  new Function("deliver", BUILD_TOOLS[tool](`deliver(${source});`))((given) => {
    value = given;
  });
  return value;
}
