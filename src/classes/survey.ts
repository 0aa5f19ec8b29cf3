// What a class's constructors do with `this`, from their text.
import type * as Syntax from "acorn";
import { type FunctionNode, parseConstructor, parseFunction } from "../program/syntax/parse";
import { Problem, type Source } from "../program/syntax/source";

export interface Member {
  readonly descriptor: PropertyDescriptor;
  /** The prototype that has it. */
  readonly home: object;
}

export function* chainOf(prototype: object | null): Generator<object> {
  for (let each = prototype; each && Object.getPrototypeOf(each) !== null; each = Object.getPrototypeOf(each))
    yield each;
}

export function findMember(prototype: object | null, name: string): Member | undefined {
  for (const home of chainOf(prototype)) {
    const descriptor = Object.getOwnPropertyDescriptor(home, name);
    if (descriptor) return { descriptor, home };
  }
  return undefined;
}

const isNode = (value: unknown): value is Syntax.AnyNode =>
  typeof (value as Syntax.Node | undefined)?.type === "string";
const nameOf = (node: Syntax.AnyNode | undefined): string => (node?.type === "Identifier" ? node.name : "");
/** What compilers lower a class field to, with `this`, the name and the value. */
const DEFINES_FIELD = /^_+(publicField|defineProperty|define_property)\d*$/;

/** A value without a coverage counter before it, or esbuild's `__name` round it. */
function unwrapped(node: Syntax.AnyNode | undefined): Syntax.AnyNode | undefined {
  if (node?.type === "SequenceExpression") return unwrapped(node.expressions[node.expressions.length - 1]);
  return node?.type === "CallExpression" && nameOf(node.callee) === "__name" ? node.arguments[0] : node;
}

export class Survey {
  /** Whether a copy of an instance's own fields is as good as the instance: nothing has kept `this`, and nothing is private. */
  canBeCopied = true;
  /** The functions that a constructor gives each instance as fields. */
  readonly ownMethods = new Map<string, { parsed: [FunctionNode, Source]; home: object }>();
  /** The fields that it assigns, and those of them that it gives a new object. */
  readonly fields = new Set<string>();
  readonly madeFields = new Set<string>();
  private readonly visited = new Set<unknown>();

  constructor(private readonly prototype: object | null) {
    for (const home of [...chainOf(prototype)].reverse()) {
      const maker = Object.getOwnPropertyDescriptor(home, "constructor")?.value;
      const parsed = typeof maker === "function" ? parseConstructor(maker, maker.name) : undefined;
      if (parsed) this.readClass(...parsed, home);
      else this.canBeCopied = false;
    }
  }

  private readClass(node: Syntax.AnyNode, source: Source, home: object): void {
    if (node.type === "FunctionExpression") this.readFunction(node, source, home);
    if (node.type !== "ClassExpression") return;
    for (const element of node.body.body) {
      if (element.type === "StaticBlock" || element.static) continue;
      if (element.key.type === "PrivateIdentifier" || (element.computed && element.type === "PropertyDefinition"))
        this.canBeCopied = false;
      if (element.type === "MethodDefinition") {
        if (element.kind === "constructor") this.readFunction(element.value, source, home);
      } else if (element.value) {
        this.noteField(nameOf(element.key), element.value, source, home);
        this.read(element.value, source, home, false);
      }
    }
  }

  private readFunction({ params, body }: FunctionNode, source: Source, home: object): void {
    for (const node of [...params, body]) this.read(node, source, home, false);
  }

  private noteField(name: string, given: Syntax.AnyNode | undefined, source: Source, home: object): void {
    const value = unwrapped(given);
    this.fields.add(name);
    if (value?.type === "ObjectExpression" || value?.type === "NewExpression") this.madeFields.add(name);
    if (value?.type === "ArrowFunctionExpression" || value?.type === "FunctionExpression")
      this.ownMethods.set(name, { parsed: [value, source], home });
  }

  /** A method that a constructor uses can keep `this` too. */
  private readMembers(name: string): void {
    for (const home of chainOf(this.prototype)) {
      const { value, get, set } = Object.getOwnPropertyDescriptor(home, name) ?? {};
      for (const code of [value, get, set]) {
        if (typeof code !== "function" || this.visited.has(code) || name === "constructor") continue;
        this.visited.add(code);
        const parsed = parseFunction(code, name);
        if (parsed instanceof Problem) this.canBeCopied = false;
        else this.readFunction(...parsed, home);
      }
    }
  }

  /** Whether a call whose first argument is `this` only fills it in. */
  private fillsIn({ callee }: Syntax.CallExpression): boolean {
    if (callee.type !== "MemberExpression")
      return DEFINES_FIELD.test(nameOf(callee)) || /^_class_?call_?check$/i.test(nameOf(callee));
    const [owner, method] = [nameOf(callee.object), nameOf(callee.property)];
    const isBase = owner.length > 2 && [...chainOf(this.prototype)].some((each) => each.constructor.name === owner);
    return (owner === "Object" && method === "assign") || (isBase && /^(call|apply)$/.test(method));
  }

  /** `isKept` inside an arrow function, which may outlive the constructor. */
  private read(node: Syntax.AnyNode, source: Source, home: object, isKept: boolean): void {
    const isSelf = (each?: Syntax.AnyNode): boolean => each?.type === "ThisExpression" || each?.type === "Super";
    let children: unknown[] = Object.values(node).flat();
    if (node.type === "ThisExpression") this.canBeCopied = false;
    if (node.type === "FunctionExpression" || node.type === "FunctionDeclaration") return;
    if (node.type === "AssignmentExpression" && node.left.type === "MemberExpression" && isSelf(node.left.object))
      this.noteField(nameOf(node.left.property), node.right, source, home);
    if (node.type === "MemberExpression" && isSelf(node.object)) {
      if (isKept || node.computed) this.canBeCopied = false;
      this.readMembers(nameOf(node.property));
      return;
    }
    if (node.type === "CallExpression" && isSelf(node.arguments[0]) && !isKept) {
      const [, name, value] = node.arguments;
      if (name?.type === "Literal") this.noteField(`${name.value}`, value, source, home);
      if (this.fillsIn(node)) children = node.arguments.slice(1);
    }
    for (const child of children)
      if (isNode(child)) this.read(child, source, home, isKept || node.type === "ArrowFunctionExpression");
  }
}
