import { NIL } from "../assembly/abi";
import type { Core } from "./core/core";
import { fail } from "./errors";
import type { Handle } from "./handle";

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
export class Ref {
  /** The same as `dispose()`, for `using`. */
  declare [Symbol.dispose]: () => void;
  private readonly core: Core;
  private slot: number;

  /** @internal */
  constructor(core: Core, slot: number, caller: (...values: never[]) => unknown) {
    if (disposeKey !== Symbol.dispose) supportUsing();
    let counts = core.refsBySlot;
    if (!counts || slot >= counts.length) {
      counts = new Int32Array(core.capacity);
      counts.set(core.refsBySlot ?? []);
      core.refsBySlot = counts;
    }
    core.addRef(slot);
    counts[slot]++;
    core.refs++;
    this.core = core;
    this.slot = slot;
    core.leakLog?.note(slot, caller, this);
  }

  /** The element's handle. */
  get handle(): Handle {
    return this.core.handleOf(this.index);
  }

  /** The element's index into the columns. */
  get index(): number {
    if (this.slot === NIL) fail("DISPOSED", "This Ref is disposed. Use clone() first.");
    return this.slot;
  }

  /** Another reference to the same element. */
  clone(): Ref {
    return new Ref(this.core, this.index, this.clone);
  }

  /** Drops the reference. A second call does nothing; any other use throws. */
  dispose(): void {
    const { core, slot } = this;
    if (slot === NIL) return;
    this.slot = NIL;
    (core.refsBySlot as Int32Array)[slot]--;
    core.refs--;
    core.dropRef(slot, this);
  }
}
