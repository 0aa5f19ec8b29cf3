// Compiling the module, and making instances of it.
import { BUILD_ID } from "virtual:binaries";
import { fail, isStackOverflow, PoolError, reject } from "../common/errors";
import { Arena } from "./arena";
import { embeddedBinary } from "./binary";
import type { Wasm } from "./exports.generated";

let compiled: WebAssembly.Module | undefined;

function explain(error: unknown): never {
  if (error instanceof PoolError || isStackOverflow(error)) throw error;
  if (typeof WebAssembly === "undefined") {
    fail("WASM_UNAVAILABLE", "There is no WebAssembly. Enable it, or upgrade the host.");
  }
  if (/out of memory/i.test(`${error}`)) fail("OUT_OF_MEMORY", `There is no memory to load the module. ${error}`);
  if ((error as Error).name === "RangeError") fail("INIT_REQUIRED", `Call await init() first. ${error}`);
  fail(
    "WASM_BLOCKED",
    `Add 'wasm-unsafe-eval' to the CSP's script-src, or call await init(module) with simd.wasm. ${error}`,
  );
}

function attach(arena: Arena, instance: WebAssembly.Instance): Arena {
  arena.wasm = instance.exports as unknown as Wasm;
  return arena;
}

export function createArena(bytes: number): Arena {
  try {
    compiled ??= new WebAssembly.Module(embeddedBinary());
    const arena = new Arena(bytes);
    return attach(arena, new WebAssembly.Instance(compiled, arena.imports));
  } catch (error) {
    explain(error);
  }
}

/** `instanceof` would refuse a module from another realm. */
function isThisRelease(module: WebAssembly.Module): boolean {
  const { customSections } = WebAssembly.Module;
  try {
    return customSections(module, BUILD_ID).length > 0;
  } catch {
    return false;
  }
}

/** Where instances can't be made synchronously, this arena is the only one, and has `loneBytes`. */
export async function loadArena(
  module: WebAssembly.Module | undefined,
  bytes: number,
  loneBytes: number,
): Promise<Arena> {
  try {
    if (module !== undefined && !isThisRelease(module)) {
      reject("module", module, "this release's .wasm as a WebAssembly.Module");
    }
    compiled = module ?? (await WebAssembly.compile(embeddedBinary()));
    try {
      return createArena(bytes);
    } catch (error) {
      if ((error as PoolError).code === "OUT_OF_MEMORY") throw error;
      const arena = new Arena(loneBytes);
      return attach(arena, await WebAssembly.instantiate(compiled, arena.imports));
    }
  } catch (error) {
    explain(error);
  }
}
