// A copy of a build that has only the exports of assembly/pool/, for bundles that need no kernel.
import { readFileSync, writeFileSync } from "node:fs";
import binaryen from "binaryen";

export function writePoolOnly(target) {
  const module = binaryen.readBinary(readFileSync(`build/${target}.wasm`));
  const { BulkMemory, BulkMemoryOpt, MutableGlobals, NontrappingFPToInt, SignExt, SIMD128 } = binaryen.Features;
  module.setFeatures(BulkMemory | BulkMemoryOpt | MutableGlobals | NontrappingFPToInt | SignExt | SIMD128);
  const kernels = readFileSync("src/wasm/exports.generated.ts", "utf8").match(/interface Kernels[^}]*/)[0];
  for (const [, name] of kernels.matchAll(/(\w+)\(/g)) module.removeExport(name);
  module.runPasses(["remove-unused-module-elements"]);
  writeFileSync(`build/${target}-pool.wasm`, module.emitBinary());
  module.dispose();
}
