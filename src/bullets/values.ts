import { checkChoice, checkFinite, checkInteger, checkNonNegative } from "../checks";
import type { Column } from "../core/schema";
import { reject } from "../errors";
import { checkHandle } from "../handle";
import { Edge } from "./columns";

const NON_NEGATIVE = ["radius", "drag", "minSpeed", "maxSpeed", "timer"];

/** Checks a value that a kind or a pattern gives to a column, and returns it as it is stored. */
export function storedValue({ name, type, shift, initial }: Column, isStandard: boolean, value: unknown): number {
  if (isStandard && name === "kind") reject(name, value, "left out");
  if (isStandard && name === "edge") {
    checkChoice(name, value, Object.entries(Edge).flat(), "INVALID_ARGUMENT");
    return Edge[value as keyof typeof Edge] ?? value;
  }
  if (type === "handle") {
    checkHandle(value);
  } else if (type[0] !== "f") {
    const range = 256 ** (1 << shift);
    const min = type[0] === "i" ? -range / 2 : 0;
    checkInteger(name, value, min, min + range - 1);
  } else if (!isStandard) {
    if (typeof value !== "number") reject(name, value, "a number");
  } else if (!(value === Infinity && initial === Infinity)) {
    if (NON_NEGATIVE.includes(name)) checkNonNegative(name, value);
    else checkFinite(name, value);
  }
  return value as number;
}
