import { isFromAnotherCopy } from "./opaque";
import { PoolError, type PoolErrorCode } from "./pool-error";

export { PoolError, type PoolErrorCode };

/** A message must not hold a copy of whatever it was given. */
export function shorten(text: string, most: number): string {
  return text.length > most ? `${text.slice(0, most * 0.6)} ... ${text.slice(most * -0.3)}` : text;
}

/** Describes any value without running its code. */
export function show(value: unknown): string {
  if (typeof value === "string") return JSON.stringify(shorten(value, 80));
  if (Object(value) === value) return Object.prototype.toString.call(value);
  return shorten(typeof value === "bigint" ? `${value}n` : String(value), 80);
}

export function fail(code: PoolErrorCode, message: string): never {
  throw new PoolError(code, shorten(message, 600));
}

export function checkSameCopy(name: string, value: unknown, code: PoolErrorCode): void {
  if (!isFromAnotherCopy(value)) return;
  fail(code, `${name} is from another copy of wasm-bullet-pool. Load one: by import or by require, in one version.`);
}

export function reject(
  name: string,
  value: unknown,
  expected: string,
  code: PoolErrorCode = "INVALID_ARGUMENT",
): never {
  checkSameCopy(name, value, code);
  fail(code, `${name} must be ${expected}, but is ${show(value)}.`);
}

export function outOfMemory(bytes: number): never {
  fail("OUT_OF_MEMORY", `There is no memory for ${bytes} bytes. Use a smaller capacity, or fewer pools.`);
}

export function allocate<T>(Type: { new (length: number): T; BYTES_PER_ELEMENT: number }, length: number): T {
  try {
    return new Type(length);
  } catch (error) {
    if (isStackOverflow(error)) throw error;
    outOfMemory(length * Type.BYTES_PER_ELEMENT);
  }
}

/** Most engines report this as they report a lack of memory, with a RangeError. */
export function isStackOverflow(error: unknown): boolean {
  return /call stack|recursion/i.test(`${error}`);
}
