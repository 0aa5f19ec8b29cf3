// What a class's text proves about `this`. Each proof is a list of what is allowed, and anything else fails it.
import { type FunctionNode, parseConstructor, parseFunction } from "../program/syntax/parse";
import { Problem } from "../program/syntax/source";
import { findMember, functionsOf, isWrittenIn, Reliance } from "./members";
import { childrenOf, fieldOf, hasOwnThis, isSelf, nameOf, nodesIn, type Tree } from "./tree";

const canReachThis = (node: Tree): boolean => isSelf(node) || nameOf(node) === "eval";
const mentionsThis = (node: Tree): boolean => !hasOwnThis(node) && nodesIn(node, hasOwnThis).some(canReachThis);
const partsOf = ({ params, body }: FunctionNode): Tree[] => [...params, body];

function calleeOf(node: Tree): Tree | undefined {
  const callee =
    node.type === "CallExpression" ? node.callee : node.type === "TaggedTemplateExpression" ? node.tag : undefined;
  return callee?.type === "ChainExpression" ? callee.expression : callee;
}

/**
 * Proves that code uses `this` only as `this.name`, at once and not in a closure, and calls on it only methods that do
 * the same. Then nothing else can hold the object, and it has only plain fields.
 */
export class Confinement {
  /** The methods that the proof went through. */
  readonly reliances: Reliance[] = [];
  private readonly proved = new Set<unknown>();
  private readonly called = new Set<string>();
  private readonly named = new Set<string>();

  constructor(private readonly prototype: object) {}

  ofConstructor(Class: unknown): boolean {
    return this.constructs(Class) && this.hidesNoMethod();
  }

  ofMethod(name: string): boolean {
    return this.uses(name, this.prototype, true) && this.hidesNoMethod();
  }

  /** A name that is also used without a call may be given another function. */
  private hidesNoMethod(): boolean {
    return [...this.called].every((name) => !this.named.has(name));
  }

  private constructs(Class: unknown): boolean {
    const [node] = (typeof Class === "function" && parseConstructor(Class, Class.name)) || [];
    const home = (Class as { prototype: object } | null)?.prototype as object;
    if (node?.type === "FunctionExpression") return this.isConstructor(node, home);
    if (node?.type !== "ClassExpression") return false;
    const isAllowed = node.body.body.every((element) => {
      if (element.type === "StaticBlock" || element.static) return true;
      if (element.key.type === "PrivateIdentifier") return false;
      if (element.type === "MethodDefinition")
        return element.kind !== "constructor" || this.isConstructor(element.value, home);
      const name = element.computed ? undefined : nameOf(element.key);
      return name !== undefined && !!this.named.add(name) && (!element.value || this.allows(element.value, home));
    });
    return isAllowed && (!node.superClass || this.constructs(Object.getPrototypeOf(Class)));
  }

  private isConstructor(node: FunctionNode, home: object): boolean {
    const isClosed = (each: Tree): boolean => hasOwnThis(each) || each.type === "ArrowFunctionExpression";
    const givesAnother = nodesIn(node.body, isClosed).some((each) => each.type === "ReturnStatement" && each.argument);
    return !givesAnother && partsOf(node).every((part) => this.allows(part, home));
  }

  /** `home` is the prototype of the class that the code was written in, if that is certain. */
  private allows(node: Tree, home: object | undefined, isCalled = false): boolean {
    if (hasOwnThis(node)) return true;
    if (node.type === "ArrowFunctionExpression" || node.type.startsWith("Class")) return !mentionsThis(node);
    if (node.type === "Super") return isCalled;
    const name = fieldOf(node);
    if (name !== undefined && node.type === "MemberExpression") {
      const from = node.object.type === "Super" ? home && Object.getPrototypeOf(home) : this.prototype;
      return !!from && this.uses(name, from, isCalled);
    }
    const callee = calleeOf(node);
    return (
      !canReachThis(node) &&
      childrenOf(node).every((child) =>
        this.allows(
          child,
          home,
          child === callee ||
            (child.type === "ChainExpression" && child.expression === callee) ||
            (isCalled && node.type === "ChainExpression"),
        ),
      )
    );
  }

  private uses(name: string, from: object, isCalled: boolean): boolean {
    const member = findMember(from, name);
    (isCalled ? this.called : this.named).add(name);
    if (name === "__proto__" || (isCalled && typeof member?.descriptor.value !== "function")) return false;
    if (!member || !(isCalled || member.descriptor.get || member.descriptor.set)) return true;
    this.reliances.push(new Reliance(from, name, member.descriptor));
    return functionsOf(member.descriptor).every((code) => {
      if (this.proved.has(code)) return true;
      this.proved.add(code);
      const parsed = parseFunction(code);
      if (parsed instanceof Problem || parsed[0].async || parsed[0].generator) return false;
      const home = isWrittenIn(member.home, code) ? member.home : undefined;
      return partsOf(parsed[0]).every((part) => this.allows(part, home));
    });
  }
}

/**
 * The fields that a method assigns before anything could read them. They need not be put back before it runs, which
 * would cost more than time: engines box the numbers of a field that has ever been undefined.
 */
export function assignedFirst(prototype: object, name: string): Set<string> {
  const assigned = new Set<string>();
  const code = findMember(prototype, name)?.descriptor.value;
  const parsed = typeof code === "function" && parseFunction(code);
  if (!parsed || parsed instanceof Problem || parsed[0].body.type !== "BlockStatement") return assigned;

  const usesOnlyAssigned = (node: Tree): boolean =>
    assigned.has(fieldOf(node) as string) ||
    (!canReachThis(node) &&
      node.type !== "ReturnStatement" &&
      !isSelf((calleeOf(node) as { object?: Tree } | undefined)?.object) &&
      childrenOf(node).every(usesOnlyAssigned));
  const passes = (node: Tree): boolean => {
    if (node.type === "ExpressionStatement") return passes(node.expression);
    if (node.type === "SequenceExpression") return node.expressions.every(passes);
    if (node.type !== "AssignmentExpression" || node.operator !== "=") return usesOnlyAssigned(node);
    const field = fieldOf(node.left);
    if (field === undefined) return usesOnlyAssigned(node);
    return !findMember(prototype, field)?.descriptor.set && passes(node.right) && !!assigned.add(field);
  };
  const [{ params, body, generator }] = parsed;
  if (!generator) [...params, ...body.body].every(passes);
  return assigned;
}
