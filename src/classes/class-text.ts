// What a class's text suggests. None of this is relied on until an object bears it out, or it only adds a refusal.
import { isOwn } from "../objects/own-fields";
import { type FunctionNode, parseConstructor, parseFunction, textOf } from "../program/syntax/parse";
import { Problem, type Source } from "../program/syntax/source";
import { chainOf, findMember, functionsOf } from "./members";
import { fieldOf, hasOwnThis, isSelf, nameOf, nodesIn, type Tree } from "./tree";

export interface OwnMethod {
  readonly parsed: [FunctionNode, Source];
  readonly text: string;
  readonly home: object;
}

/** A class field, `this.name = value`, or what compilers lower a field to: a call with `this`, the name and the value. */
function assignmentIn(node: Tree): [name: string | undefined, value: Tree | null | undefined] | undefined {
  if (node.type === "PropertyDefinition")
    return node.static || node.computed ? undefined : [nameOf(node.key), node.value];
  if (node.type === "AssignmentExpression") return [fieldOf(node.left), node.right];
  if (node.type !== "CallExpression" || !isSelf(node.arguments[0])) return undefined;
  const [, name, value] = node.arguments;
  return name?.type === "Literal" ? [`${name.value}`, value] : undefined;
}

const NOT_NUMBERS = /^(Object|Array|New|Function|ArrowFunction)Expression$|^TemplateLiteral$/;
const mayBeNumber = (value: Tree | null | undefined): boolean =>
  value?.type === "Literal" ? typeof value.value === "number" : !NOT_NUMBERS.test(value?.type ?? "");

const isOther = (value: Tree | null | undefined): boolean =>
  value?.type === "Literal" ? !/^(number|boolean)$/.test(typeof value.value) : !mayBeNumber(value);

export class ClassText {
  /** The functions that a constructor gives each instance as fields. */
  readonly ownMethods = new Map<string, OwnMethod>();
  /** The fields that a constructor assigns. */
  readonly constructed = new Set<string>();
  /** Those to which it, or `init`, may give a number. */
  readonly numbers = new Set<string>();
  /** Those to which it, or `init`, gives what no column can hold. */
  readonly others = new Set<string>();
  private readonly whole: string;

  constructor(
    private readonly Class: { readonly prototype: object },
    init: string | undefined,
  ) {
    const homes = [...chainOf(Class.prototype)].reverse();
    for (const home of homes)
      this.readConstructor(home === Class.prototype ? Class : isOwn(home, "constructor") && home.constructor, home);
    for (const node of init === undefined ? [] : this.nodesOf(init)) {
      const [name, value] = assignmentIn(node) ?? [];
      if (name !== undefined && mayBeNumber(value)) this.numbers.add(name);
      if (name !== undefined && (isOther(value) || nameOf(value ?? undefined) === "undefined")) this.others.add(name);
    }
    const members = homes.flatMap((home) => Object.values(Object.getOwnPropertyDescriptors(home)));
    this.whole = [Class, ...members.flatMap(functionsOf)].map(textOf).join("\n");
  }

  private readConstructor(code: unknown, home: object): void {
    const [root, source] = (typeof code === "function" && parseConstructor(code, code.name)) || [];
    if (!root || !source) return;
    const parts: Tree[] =
      root.type === "ClassExpression"
        ? root.body.body.flatMap((each): Tree | Tree[] =>
            each.type !== "MethodDefinition" ? each : each.kind === "constructor" ? each.value : [],
          )
        : [root];
    for (const node of parts.flatMap((part) => nodesIn(part, hasOwnThis))) {
      const [name, given] = assignmentIn(node) ?? [];
      if (name === undefined) continue;
      const value = given?.type === "CallExpression" && nameOf(given.callee) === "__name" ? given.arguments[0] : given;
      this.constructed.add(name);
      if (mayBeNumber(value)) this.numbers.add(name);
      if (isOther(value)) this.others.add(name);
      if (value?.type !== "ArrowFunctionExpression" && value?.type !== "FunctionExpression") continue;
      const text = source.text.slice(value.start - source.shift, value.end - source.shift);
      const isInherited = home !== this.Class.prototype;
      this.ownMethods.set(name, { parsed: [value, { ...source, isInherited }], text, home });
    }
  }

  /** The nodes of each method, getter or setter of that name. */
  private nodesOf(name: string): Tree[] {
    const all = [...chainOf(this.Class.prototype)].flatMap((home) =>
      name === "constructor" ? [] : functionsOf(Object.getOwnPropertyDescriptor(home, name)),
    );
    return [this.ownMethods.get(name)?.parsed, ...all.map((code) => parseFunction(code))].flatMap((parsed) =>
      parsed && !(parsed instanceof Problem) ? nodesIn(parsed[0] as Tree) : [],
    );
  }

  /** Whether any of its code names such a field. */
  hasField(name: string): boolean {
    const isWord = /^[\w$]+$/.test(name) && !functionsOf(findMember(this.Class.prototype, name)?.descriptor).length;
    const pattern = () => new RegExp(`this\\d*(\\.|, ?["'])${name.replace(/\$/g, "\\$")}(?![\\w$])`);
    return this.constructed.has(name) || (isWord && pattern().test(this.whole));
  }

  /** Whether a method, or one that it leads to and that is not among `skipped`, uses `Math.random`. */
  usesRandom(start: string | object, skipped: readonly string[]): boolean {
    const parsed = typeof start === "string" ? undefined : parseFunction(start);
    const seen = new Set([...skipped]);
    const pending = [parsed && !(parsed instanceof Problem) ? nodesIn(parsed[0] as Tree) : this.nodesOf(`${start}`)];
    for (const nodes of pending) {
      const names = new Set(nodes.flatMap((node) => nameOf(node) ?? []));
      if (names.has("Math") && names.has("random")) return true;
      for (const name of names) if (!seen.has(name) && seen.add(name)) pending.push(this.nodesOf(name));
    }
    return false;
  }
}
