import { MAX_CAPACITY, SLOT_BITS } from "../../assembly/abi/constants";
import { isTypedArray } from "./checks";
import { fail, reject, show } from "./errors";

declare const handleBrand: unique symbol;

/** What you keep to refer to an element: a number that knows when its element is gone. */
export type Handle = number & { readonly [handleBrand]: true };

/** A `Float64Array` whose elements are typed as handles. */
export interface HandleArray extends Float64Array {
  [index: number]: Handle;
}

/** The handle of no element. It is 0, so it is falsy. */
export const NONE = 0 as Handle;

// assembly/pool/handles.ts draws the bits.
const FIRST_HANDLE = 2 ** 52;
export const GENERATION_MASK = 2 ** (52 - SLOT_BITS) - 1;

export function makeHandle(slot: number, saltedGeneration: number): Handle {
  return (FIRST_HANDLE + (saltedGeneration & GENERATION_MASK) * MAX_CAPACITY + slot) as Handle;
}

/** Throws unless the value is NONE, or could be a handle. */
export function checkHandle(value: unknown): void {
  if ((typeof value === "number" && value >= FIRST_HANDLE && value < 2 * FIRST_HANDLE) || value === 0) return;
  fail("INVALID_HANDLE", `${show(value)} is not a handle. For an index, use handleAt(index).`);
}

export function checkHandleOutput(out: Float64Array | undefined, count: number): void {
  if (out !== undefined && !(isTypedArray(out, "Float64Array") && out.length >= count)) {
    reject("out", out, `a Float64Array with room for ${count}`);
  }
}

/** It differs in each run and in each copy of the package. The time helps where a game has seeded Math.random. */
let run: string | undefined;
let unnamedPools = 0;

/** What a pool adds to its generations, so that other pools' handles don't match. */
export function saltFor(id: string | number | undefined): number {
  if (id === undefined) run ??= `${Math.random()} ${Date.now()}`;
  const text = id === undefined ? `${run} ${unnamedPools++}` : `=${id}`;
  let hash = 1;
  // The extra rounds spread the last character.
  for (let i = 0; i < text.length + 2; i++) {
    hash = Math.imul(hash ^ text.charCodeAt(i), 0x9e3779b1);
    hash ^= hash >>> 15;
  }
  return hash & GENERATION_MASK;
}
