import { NIL } from "../../assembly/abi/constants";
import { allocate, fail } from "../common/errors";
import type { Handle } from "../common/handle";
import { Opaque } from "../common/opaque";
import { CORE, type Core } from "./core/core";
import type { LeakLog } from "./core/leak-log";

// Declared here, since neither an ES2022 `lib` nor TypeScript before 5.2 has it.
declare global {
  interface SymbolConstructor {
    readonly dispose: unique symbol;
  }
}

const SLOT = /* @__PURE__ */ Symbol("index");
const HOLDER = /* @__PURE__ */ Symbol("holder");

/** The key that `using` was last given a method for, once there is one. */
let disposeKey: symbol | undefined | null = null;

/**
 * Where there is no `Symbol.dispose`, transpilers look for the registered symbol instead. This runs when a `Ref`
 * is made, not on import, so that it also sees a polyfill that loads later.
 */
function supportUsing(): void {
  disposeKey = Symbol.dispose;
  for (const key of [disposeKey, Symbol.for("Symbol.dispose")]) {
    if (key)
      Object.defineProperty(Ref.prototype, key, { value: Ref.prototype.dispose, writable: true, configurable: true });
  }
}

/** A smart pointer, from `pool.ref(handle)`: one reference, dropped by `dispose()` or at the end of a `using` block. */
export class Ref extends Opaque {
  /** The same as `dispose()`, for `using`. */
  declare [Symbol.dispose]: () => void;
  /** @internal */
  declare readonly [CORE]: () => Core;
  /** @internal */
  declare [SLOT]: number;
  /** @internal What the leak log knows it by, which is the same through a proxy. */
  declare [HOLDER]: object | undefined;

  /** @internal */
  constructor(core: Core, slot: number, caller: (...values: never[]) => unknown) {
    super();
    let counts = core.refsBySlot;
    if (!counts || slot >= counts.length || disposeKey !== Symbol.dispose) counts = prepare(core);
    core.addRef(slot);
    counts[slot]++;
    core.refs++;
    this[CORE] = core.hidden;
    this[SLOT] = slot;
    if (core.leakLog) trace(this, core.leakLog, caller);
  }

  /** @internal With no setter, tools that clone keep the same Ref. A second would drop its reference again. */
  override get [Symbol.toStringTag](): string {
    return "Ref";
  }

  /** The element's handle. */
  get handle(): Handle {
    return this[CORE]().handleOf(slotOf(this));
  }

  /** The element's index into the columns. */
  get index(): number {
    return slotOf(this);
  }

  /** Another reference to the same element. */
  clone(): Ref {
    return new Ref(this[CORE](), slotOf(this), Ref.prototype.clone);
  }

  /** Drops the reference. A second call does nothing; any other use throws. */
  dispose(): void {
    const slot = this[SLOT];
    if (slot === NIL) return;
    const core = this[CORE]();
    const wasm = core.withEvents();
    this[SLOT] = NIL;
    (core.refsBySlot as Int32Array)[slot]--;
    core.refs--;
    wasm.dropRef(core.address, slot, 0);
    core.leakLog?.forget(slot, this[HOLDER]);
    core.runHooks();
  }
}

function slotOf(ref: Ref): number {
  if (ref[SLOT] === NIL) fail("DISPOSED", "This Ref is disposed. Use clone() first.");
  return ref[SLOT];
}

function prepare(core: Core): Int32Array {
  supportUsing();
  const counts = allocate(Int32Array, core.capacity);
  counts.set(core.refsBySlot ?? []);
  core.refsBySlot = counts;
  return counts;
}

function trace(ref: Ref, log: LeakLog, caller: (...values: never[]) => unknown): void {
  ref[HOLDER] = Object.freeze({});
  log.note(ref[SLOT], caller, ref[HOLDER]);
}
