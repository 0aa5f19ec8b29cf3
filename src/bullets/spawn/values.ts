import { checkChoice, checkFinite, checkInteger, checkNonNegative, OPTION } from "../../common/checks";
import { fail, reject } from "../../common/errors";
import { checkHandle } from "../../common/handle";
import type { Column, Schema } from "../../pool/core/schema";
import { Edge, type Rule, type StandardColumns } from "../columns";

const EDGES = ["cull", Edge.cull, "ignore", Edge.ignore, "bounce", Edge.bounce, "wrap", Edge.wrap];

/** The columns that every way of spawning fills in itself. */
export const LAUNCHED: readonly string[] = ["x", "y", "vx", "vy", "prevX", "prevY"];
/** A pattern also sets these. */
export const AIMED: readonly string[] = ["x", "y", "vx", "vy", "prevX", "prevY", "headingX", "headingY"];

/** The column that a key of `set` names, unless the call sets it itself. */
export function settableColumn(
  standard: StandardColumns,
  schema: Schema,
  name: string,
  own: readonly string[],
): Column {
  if (own.includes(name) && standard.rules.has(name))
    fail(OPTION, `set.${name} can't apply, since the call itself sets ${name}. Use its options, or write the column.`);
  return standard.find(schema, name);
}

/** Checks a value that a kind or a pattern gives to a column, and returns it as it is stored. Your own fields have no `rule`. */
export function storedValue({ name, type, shift, initial }: Column, rule: Rule | undefined, value: unknown): number {
  const limits = rule?.limits ?? "any";
  if (limits === "readOnly") reject(name, value, "left out");
  if (limits === "edge") {
    checkChoice(name, value, EDGES, "INVALID_ARGUMENT");
    return typeof value === "string" ? Edge[value as keyof typeof Edge] : (value as number);
  }
  if (type === "handle") {
    checkHandle(value);
  } else if (type[0] !== "f") {
    const range = 256 ** (1 << shift);
    const min = type[0] === "i" ? -range / 2 : 0;
    checkInteger(name, value, min, min + range - 1);
  } else if (limits === "any") {
    if (typeof value !== "number") reject(name, value, "a number");
  } else if (!(value === Infinity && initial === Infinity)) {
    if (limits === "nonNegative") checkNonNegative(name, value);
    else checkFinite(name, value);
  }
  return value as number;
}
