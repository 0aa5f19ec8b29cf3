import { fail, type PoolErrorCode, reject, show } from "./errors";

export const F32_MAX = 3.4028234663852886e38;
export const OPTION: PoolErrorCode = "INVALID_OPTION";

/** Finite as an f32, too. */
export function isF32(value: unknown): value is number {
  return typeof value === "number" && Math.abs(value) <= F32_MAX;
}

export function checkFinite(name: string, value: unknown, code?: PoolErrorCode): asserts value is number {
  if (!isF32(value)) reject(name, value, "a finite number", code);
}

export function checkPoint(x: number, y: number): void {
  checkFinite("x", x);
  checkFinite("y", y);
}

export function checkNonNegative(name: string, value: unknown, code?: PoolErrorCode): asserts value is number {
  if (!(typeof value === "number" && value >= 0 && value <= F32_MAX))
    reject(name, value, "a finite number, 0 or more", code);
}

export function checkInteger(
  name: string,
  value: unknown,
  min: number,
  max: number,
  code?: PoolErrorCode,
): asserts value is number {
  if (!(Number.isInteger(value) && (value as number) >= min && (value as number) <= max)) {
    reject(name, value, `a whole number from ${min} to ${max}`, code);
  }
}

export function checkCount(count: unknown): asserts count is number {
  checkInteger("count", count, 0, 2 ** 31 - 1);
}

export function checkFunction(name: string, value: unknown, code?: PoolErrorCode): void {
  if (typeof value !== "function") reject(name, value, "a function", code);
}

/** For the name of a kind or a list, which may be left out. */
export function checkName(name: unknown, isTaken: (name: string) => boolean, code: PoolErrorCode): void {
  if (name === undefined) return;
  if (typeof name !== "string" || name === "") reject("name", name, "a string that is not empty", code);
  if (isTaken(name)) fail(code, `The name ${show(name)} is used twice in this pool. Give each its own.`);
}

export function checkChoice(name: string, value: unknown, choices: readonly unknown[], code = OPTION): void {
  if (!choices.includes(value)) reject(name, value, `one of ${choices.map(show).join(", ")}`, code);
}

export function checkRecord(name: string, value: unknown, code = OPTION): asserts value is object {
  if (typeof value !== "object" || value === null || Array.isArray(value) || value instanceof Map)
    reject(name, value, "an object", code);
}

/** A record whose own keys are all that it holds: what it inherits counts, and so do its class's getters. */
export function readRecord(name: string, value: unknown, code = OPTION): Readonly<Record<string, unknown>> {
  checkRecord(name, value, code);
  if (Object.getPrototypeOf(value) === Object.prototype) return value as Record<string, unknown>;
  const copy: Record<string, unknown> = Object.create(null);
  for (let source = value; source; source = Object.getPrototypeOf(source)) {
    for (const [key, { enumerable, get }] of Object.entries(Object.getOwnPropertyDescriptors(source))) {
      if ((enumerable || get) && key !== "__proto__" && !(key in copy)) copy[key] = Reflect.get(value, key);
    }
  }
  return copy;
}

/** For an argument that people expect a call to take. */
export function refuseArgument(call: string, remedy: string): never {
  fail("INVALID_ARGUMENT", `${call} takes no further argument. ${remedy}`);
}

/** By tag, since `instanceof` fails on arrays from another realm, such as jsdom's. */
export function isTypedArray(value: unknown, type: string): boolean {
  return ArrayBuffer.isView(value) && (value as Uint8Array)[Symbol.toStringTag] === type;
}

/** Each known option, and the `typeof` it must have when given. "" leaves the value to the caller. */
export type OptionTypes = Readonly<Record<string, "function" | "boolean" | "">>;

/** Reads no value. */
export function checkOptionNames(options: unknown, known: OptionTypes): void {
  checkRecord("options", options);
  for (const key in options) {
    if (typeof known[key] !== "string")
      fail(OPTION, `Unknown option ${show(key)}. Use ${Object.keys(known).join(", ")}.`);
  }
}

/** A checked copy, so that a getter runs once and can't give one value to the check and another to the use. */
export function readOptions<Options extends object>(options: Options, known: OptionTypes): Options {
  checkOptionNames(options, known);
  const copy: Record<string, unknown> = {};
  for (const [key, type] of Object.entries(known)) {
    const value = Reflect.get(options, key);
    if (type && value !== undefined && typeof value !== type) reject(key, value, `a ${type}`, OPTION);
    copy[key] = value;
  }
  return copy as Options;
}
