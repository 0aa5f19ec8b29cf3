// Which memory a thing goes in. Memories are scarce: Chromium allows about 125, and WebKit has only a few fast ones.
// But a memory is freed only as a whole, so one small survivor must not pin many large dead pools.
//
// So a game's first pools share one memory, whatever their size. Once that is full, each class of size shares its own.
import { SCRATCH_END } from "../../assembly/abi/memory";
import { type Arena, type Region, wholeLines } from "./arena";
import { createArena, loadArena } from "./load";

const KIB = 1024;
const MIB = KIB * KIB;
const SHARED_BYTES = 8 * MIB - SCRATCH_END;
const LONE_BYTES = 128 * MIB - SCRATCH_END;
/** The most bytes in each class. Anything larger has a memory of its own. */
const CLASSES = [32 * KIB, 256 * KIB, 2 * MIB];
/** What a memory keeps back as a workspace. */
const SHARED_TAIL = 512 * KIB;
const OWN_TAIL = 128 * KIB;

/**
 * The latest arena of some use, for as long as something else holds it. A WeakRef keeps its target until the job ends,
 * so its target is a box, which the arena holds and which is emptied when the next arena comes.
 */
class Latest {
  private box: { deref(): { arena: Arena | undefined } | undefined } | undefined = undefined;

  get arena(): Arena | undefined {
    return this.box?.deref()?.arena;
  }

  set arena(arena: Arena) {
    const former = this.box?.deref();
    if (former) former.arena = undefined;
    const box = { arena };
    arena.keptAlive = box;
    // Cloudflare's workers have none under older compatibility dates.
    this.box = typeof WeakRef === "undefined" ? { deref: () => box } : new WeakRef(box);
  }
}

let first: Arena | undefined;
let byClass: Latest[] = [];
let spare: Latest | undefined;

/** The first memory. Also for calls that need the module and no pool. */
export function firstArena(): Arena {
  first ??= createArena(SHARED_BYTES);
  return first;
}

function arenaFor(bytes: number): Arena {
  const fits = (arena: Arena | undefined): arena is Arena => !!arena && bytes + SHARED_TAIL <= arena.room;
  const home = firstArena();
  if (fits(home) && bytes <= home.bytes.length * 0.75) return home;
  const size = CLASSES.findIndex((most) => bytes <= most);
  if (size < 0) return createArena(bytes + OWN_TAIL);
  byClass[size] ??= new Latest();
  const open = byClass[size].arena;
  if (fits(open)) return open;
  const arena = createArena(SHARED_BYTES);
  byClass[size].arena = arena;
  return arena;
}

/** Fresh, zeroed bytes, in an arena that has `beside` more to give. */
export function place(bytes: number, beside = 0): Region {
  const arena = arenaFor(wholeLines(bytes) + beside);
  return { arena, address: arena.take(bytes) };
}

/** Whether something that lasts may go in this arena, and still leave it a tail. */
export function hasRoomBeside(arena: Arena, bytes: number): boolean {
  return bytes + OWN_TAIL / 2 <= arena.room;
}

/** A memory with `bytes` to spare, which pools share for work that fits beside none of them. */
export function spareArena(bytes: number): Arena {
  spare ??= new Latest();
  const latest = spare.arena;
  if (latest && bytes <= latest.room && latest.room <= Math.max(32 * MIB, 8 * bytes)) return latest;
  const arena = createArena(Math.max(SHARED_BYTES, bytes < 1024 * MIB ? 1.5 * bytes : bytes));
  spare.arena = arena;
  return arena;
}

/**
 * Loads the module ahead of the first pool. Most hosts don't need this. Call it where compiling synchronously is
 * forbidden; where compiling from bytes is, pass the compiled `wasm-bullet-pool/simd.wasm` or `scalar.wasm`.
 * Pools made afterwards use that module.
 */
export async function init(module?: object): Promise<void> {
  if (module === undefined && first) return;
  first = await loadArena(module, SHARED_BYTES, LONE_BYTES);
  byClass = [];
  spare = undefined;
}
