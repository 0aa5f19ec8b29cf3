import { readFileSync } from "node:fs";
import { createRequire } from "node:module";

export function compileBuild(name) {
  return new WebAssembly.Module(readFileSync(createRequire(import.meta.url).resolve(`wasm-bullet-pool/${name}.wasm`)));
}
