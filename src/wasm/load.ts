import { BUILD_ID } from "virtual:binaries";
import { fail, PoolError, reject } from "../errors";
import { Arena, type Region, wholeLines } from "./arena";
import { embeddedBinary } from "./binary";
import type { Wasm } from "./exports";

// Browsers allow only about a hundred live memories, so small pools share one.
const SHARED_BYTES = 8 << 20;
/** For a host that can't instantiate synchronously, where every pool must fit in what `init` prepared. */
const PREPARED_BYTES = 128 << 20;

let compiled: WebAssembly.Module | undefined;
let shared: Arena | undefined;

function explain(error: unknown): never {
  if (error instanceof PoolError) throw error;
  if (typeof WebAssembly === "undefined") {
    fail("WASM_UNAVAILABLE", "There is no WebAssembly. Enable it, or upgrade the host.");
  }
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

function createArena(bytes: number): Arena {
  try {
    compiled ??= new WebAssembly.Module(embeddedBinary());
    const arena = new Arena(bytes);
    return attach(arena, new WebAssembly.Instance(compiled, arena.imports));
  } catch (error) {
    explain(error);
  }
}

/** The arena that the next small pool goes in. Also for calls that need the module and no pool. */
export function sharedArena(): Arena {
  shared ??= createArena(SHARED_BYTES);
  return shared;
}

/** Fresh, zeroed bytes, in an arena that has `spare` more to give. */
export function place(bytes: number, spare = 0): Region {
  const total = wholeLines(bytes) + spare;
  let arena = sharedArena();
  if (total > arena.bytes.length / 4) {
    arena = createArena(total);
  } else if (arena.top + total > arena.bytes.length) {
    arena = createArena(arena.bytes.length);
    shared = arena;
  }
  return { arena, address: arena.take(bytes) };
}

function checkModule(module: WebAssembly.Module): void {
  if (!(module instanceof WebAssembly.Module && WebAssembly.Module.customSections(module, BUILD_ID).length)) {
    reject("module", module, "this release's .wasm as a WebAssembly.Module");
  }
}

/**
 * Loads the module ahead of the first pool. Most hosts don't need this. Call it where compiling synchronously is
 * forbidden; where compiling from bytes is, pass the compiled `wasm-bullet-pool/simd.wasm` or `scalar.wasm`.
 * Pools made afterwards use that module.
 */
export async function init(module?: WebAssembly.Module): Promise<void> {
  if (module === undefined && shared) return;
  try {
    if (module !== undefined) checkModule(module);
    compiled = module ?? (await WebAssembly.compile(embeddedBinary()));
    try {
      shared = createArena(SHARED_BYTES);
    } catch {
      const arena = new Arena(PREPARED_BYTES);
      shared = attach(arena, await WebAssembly.instantiate(compiled, arena.imports));
    }
  } catch (error) {
    explain(error);
  }
}
