import type * as Syntax from "acorn";
import type { Source } from "../syntax/source";
import type { Variable } from "./flow";
import type { Value } from "./values";

/** One call of a function, or a program's text. An arrow function shares its maker's `self` and `base`. */
export interface Activation {
  readonly source: Source;
  readonly self: Value | undefined;
  /** What `super` stands for. */
  readonly base: Value | undefined;
  readonly hasReturned: Variable;
  readonly result: Variable;
  /** What the paths that have returned may have deferred. */
  deferred?: string;
}

export class Scope {
  readonly variables = new Map<string, Variable>();

  constructor(
    readonly call: Activation,
    private readonly outer?: Scope,
  ) {}

  find(name: string): Variable | undefined {
    return this.variables.get(name) ?? this.outer?.find(name);
  }

  get names(): string[] {
    return [...this.variables.keys(), ...(this.outer?.names ?? [])];
  }
}

export function namesIn(pattern: Syntax.Pattern | null): string[] {
  if (pattern?.type === "Identifier") return [pattern.name];
  if (pattern?.type === "AssignmentPattern") return namesIn(pattern.left);
  if (pattern?.type === "RestElement") return namesIn(pattern.argument);
  if (pattern?.type === "ArrayPattern") return pattern.elements.flatMap(namesIn);
  if (pattern?.type !== "ObjectPattern") return [];
  return pattern.properties.flatMap((each) => namesIn(each.type === "Property" ? each.value : each));
}

export const declaredBy = ({ declarations }: Syntax.VariableDeclaration): string[] =>
  declarations.flatMap(({ id }) => namesIn(id));

/** The names that `var` declares, which belong to the whole function. */
export function hoistedFrom(node: Syntax.AnyNode | null | undefined): string[] {
  if (node?.type === "VariableDeclaration") return node.kind === "var" ? declaredBy(node) : [];
  if (node?.type === "IfStatement") return [...hoistedFrom(node.consequent), ...hoistedFrom(node.alternate)];
  return node?.type === "BlockStatement" || node?.type === "Program" ? node.body.flatMap(hoistedFrom) : [];
}
