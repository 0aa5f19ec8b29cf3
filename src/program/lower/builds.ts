// What build tools add to a function's text, and which changes nothing that it means.
import type * as Syntax from "acorn";
import type { Scope } from "./scope";

const isOuter = (node: Syntax.AnyNode, scope: Scope): boolean => node.type === "Identifier" && !scope.find(node.name);

/** Istanbul's `cov_1a2b().s[3]++`, `.f[0]++` and `.b[1][0]++`, whatever a minifier has called the object. */
export function isCoverageCounter({ argument }: Syntax.UpdateExpression, scope: Scope): boolean {
  let node: Syntax.AnyNode = argument;
  while (node.type === "MemberExpression" && node.computed && node.property.type === "Literal") node = node.object;
  if (node === argument || node.type !== "MemberExpression" || node.property.type !== "Identifier") return false;
  const { object, property } = node;
  const isCall = object.type === "CallExpression" && object.arguments.length === 0;
  return (
    /^[sfb]$/.test(property.name) &&
    (isCall ? isOuter(object.callee, scope) : object.type === "Identifier" && /^_*cov_/.test(object.name))
  );
}

/** The function in esbuild's `__name(function, "its name")`. With `trustsMinified`, the helper may have a minifier's name. */
export function namedFunction(
  { callee, arguments: given }: Syntax.CallExpression,
  scope: Scope,
  trustsMinified: boolean,
): Syntax.Expression | undefined {
  const [first, second] = given;
  if (!(given.length === 2 && isOuter(callee, scope) && second.type === "Literal" && typeof second.value === "string"))
    return undefined;
  const { name } = callee as Syntax.Identifier;
  if (!(/^__name\d*$/.test(name) || (trustsMinified && name.length <= 2))) return undefined;
  if (first.type === "FunctionExpression" || first.type === "ArrowFunctionExpression") return first;
  const value = first.type === "Identifier" ? scope.find(first.name)?.value : undefined;
  return value && "call" in value ? (first as Syntax.Identifier) : undefined;
}
