// Compiling the module, and making instances of it. A pool starts with the pool's part alone, and the whole module is
// loaded only through `kernelsOf` or `init`, so a bundler drops it where neither is used.
import { BUILD_ID } from "virtual:binaries";
import { fail, isStackOverflow, PoolError, reject } from "../common/errors";
import { Arena } from "./arena";
import { poolBinary, wholeBinary } from "./binary";
import type { Kernels } from "./exports.generated";

let poolModule: WebAssembly.Module | undefined;
let wholeModule: WebAssembly.Module | undefined;
/** The one from `init`. */
let givenModule: WebAssembly.Module | undefined;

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

function attach(arena: Arena, instance: WebAssembly.Instance, isWhole: boolean): Arena {
  const exports = instance.exports as unknown as Kernels;
  arena.wasm = exports;
  if (isWhole) arena.kernels = exports;
  return arena;
}

export function createArena(bytes: number): Arena {
  try {
    const whole = givenModule ?? wholeModule;
    if (!whole) poolModule ??= new WebAssembly.Module(poolBinary());
    const arena = new Arena(bytes);
    return attach(arena, new WebAssembly.Instance((whole ?? poolModule) as WebAssembly.Module, arena.imports), !!whole);
  } catch (error) {
    explain(error);
  }
}

/** Never from `givenModule`: its tables may differ from those that the pool's part has put in this memory. */
function addKernels(arena: Arena): Kernels {
  try {
    wholeModule ??= new WebAssembly.Module(wholeBinary());
    arena.kernels = new WebAssembly.Instance(wholeModule, arena.imports).exports as unknown as Kernels;
    return arena.kernels;
  } catch (error) {
    explain(error);
  }
}

/** The whole module, working on this memory. */
export function kernelsOf(arena: Arena): Kernels {
  return arena.kernels ?? addKernels(arena);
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
    const compiled = module ?? (await WebAssembly.compile(wholeBinary()));
    givenModule = compiled;
    try {
      return createArena(bytes);
    } catch (error) {
      if ((error as PoolError).code === "OUT_OF_MEMORY") throw error;
      const arena = new Arena(loneBytes);
      return attach(arena, await WebAssembly.instantiate(compiled, arena.imports), true);
    }
  } catch (error) {
    explain(error);
  }
}
