// Walks a tree, and adds what it does to a graph. Strings, functions and methods all come through here, and every call
// is lowered in place. A mistake is noted and the walk goes on, so that all of them can be reported at once.
import type * as Syntax from "acorn";
import { isStackOverflow } from "../../common/errors";
import type { Node } from "../../wasm/vector/graph";
import { adviceFor } from "../syntax/advice";
import { type FunctionNode, MAX_DEPTH, TOO_DEEP } from "../syntax/parse";
import { Problem, type Source } from "../syntax/source";
import { isCoverageCounter, namedFunction } from "./builds";
import { type Flow, Variable } from "./flow";
import { applyBinary, applyUnary } from "./operators";
import { type Activation, declaredBy, hoistedFrom, namesIn, Scope } from "./scope";
import {
  type Arguments,
  isScalar,
  Refusal,
  refuse,
  type Scalar,
  type StaticObject,
  type Value,
  type Values,
} from "./values";

/** Calls are lowered in place, so a short text can be a long routine. */
const MAX_OPERATIONS = 300_000;
/** Beyond the parser's limit, since calls and early returns add to it. */
const MAX_NESTING = 2.5 * MAX_DEPTH;

/** What the code is for decides what its outer names are. */
export interface Context {
  find(name: string): Value | undefined;
  assign?(name: string, value: Value): boolean;
  /** Whether a build tool's helpers are known by their look. Code that can run as JavaScript instead takes no such chance. */
  readonly trustsHelpers: boolean;
  /** Replaces `applyBinary`. */
  operate?(symbol: string, a: Scalar, b: Scalar): Scalar;
  /** For a name that is not known. `isCalled` if it, or a member of it, is. */
  describeUnknown(name: string, locals: readonly string[], isCalled: boolean): string;
}

/** Where a value can be assigned. */
interface Reference {
  get(): Value;
  set(value: Value): void;
}

const staticObjectOf = (value: Value): StaticObject | undefined => (isScalar(value) ? value.asObject : value);

const isNull = (node: Syntax.AnyNode): boolean => node.type === "Literal" && node.raw === "null";

export class Lowering {
  private readonly problems: Problem[] = [];
  private readonly calling = new Set<Syntax.Node>();
  private depth = 0;
  private visits = 0;
  /** The innermost node that is being lowered, outside inherited code. */
  private ownPlace: readonly [Source, number] | undefined = undefined;
  /** What a mistake stands for. It takes any use, so that one mistake is reported once. */
  private readonly unknown: StaticObject;

  constructor(
    private readonly values: Values,
    private readonly flow: Flow,
    private readonly context: Context,
  ) {
    const same = (): StaticObject => this.unknown;
    this.unknown = {
      misuse: "",
      scalar: values.float(values.graph.input()),
      get: same,
      set() {},
      at: same,
      call: same,
    };
  }

  /** Returns the mistakes in what `lower` lowers. */
  collect(lower: () => void): Problem[] {
    try {
      lower();
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      this.problems.push(error);
    }
    return this.problems;
  }

  /** A mistake in inherited code is shown where the user's own code leads to it. */
  private problemAt(source: Source, at: number, remedy: string): Problem {
    const { ownPlace } = this;
    if (!source.isInherited || !ownPlace) return new Problem(source, at, remedy);
    return new Problem(...ownPlace, `This leads to ${source.label}, where: ${remedy}`);
  }

  /** Notes a refusal by `lower` as a mistake at `node`. A limit ends the walk at once. */
  private at(node: Syntax.Node, { call: { source } }: Scope, lower: () => Value | undefined): Value {
    if (++this.depth > MAX_NESTING) throw this.problemAt(source, node.start, TOO_DEEP);
    if (++this.visits > MAX_OPERATIONS || this.values.graph.size > MAX_OPERATIONS)
      throw this.problemAt(source, node.start, `A program has at most ${MAX_OPERATIONS} operations. Split it.`);
    const { ownPlace, problems } = this;
    if (!source.isInherited) this.ownPlace = [source, node.start];
    try {
      return lower() ?? this.values.undefined;
    } catch (error) {
      if (isStackOverflow(error)) throw this.problemAt(source, node.start, TOO_DEEP);
      if (!(error instanceof Refusal)) throw error;
      const problem = this.problemAt(source, node.start, error.remedy);
      const isKnown = problems.some((each) => each.source.text === problem.source.text && each.at === problem.at);
      if (!isKnown && problems.length < 50) problems.push(problem);
      return this.unknown;
    } finally {
      this.depth--;
      this.ownPlace = ownPlace;
    }
  }

  private open(source: Source, { self, base }: Pick<Activation, "self" | "base">, outer?: Scope): Scope {
    const hasReturned = new Variable(this.values.boolean(false));
    return new Scope({ source, self, base, hasReturned, result: new Variable() }, outer);
  }

  program([tree, source]: [Syntax.Program, Source]): void {
    this.body(tree, this.open(source, { self: undefined, base: undefined }));
  }

  /** Lowers a call of a function. `outer` is where it was written, if that is in the code. */
  inline([node, source]: [FunctionNode, Source], given: Arguments, self?: Value, base?: Value, outer?: Scope): Value {
    const { flow } = this;
    const isArrow = node.type === "ArrowFunctionExpression";
    const scope = this.open(source, (isArrow && outer?.call) || { self, base }, outer);
    if (this.calling.has(node))
      refuse("This call leads back to itself, and compiled code has no recursion. Write the steps out.");
    this.calling.add(node);
    const result = this.at(node, scope, () => {
      if (node.async || node.generator) refuse("Compiled code runs to its end at once. Remove async or *.");
      if (!isArrow) scope.variables.set("arguments", new Variable(this.argumentsOf(node, given, scope)));
      for (const name of node.params.flatMap(namesIn)) scope.variables.set(name, new Variable());
      for (const [i, parameter] of node.params.entries())
        this.bind(parameter, given[i] ?? this.values.undefined, scope, true);
      if (node.body.type !== "BlockStatement") return this.expression(node.body, scope);
      // A default value can't see what the body declares.
      const hasDefaults = node.params.some(({ type }) => type !== "Identifier");
      return this.body(node.body, scope, hasDefaults);
    });
    this.calling.delete(node);
    flow.deferred ??= scope.call.deferred;
    return result;
  }

  /** Babel and SWC lower a default parameter to a use of this. */
  private argumentsOf({ params }: FunctionNode, given: Arguments, scope: Scope): StaticObject {
    const { values } = this;
    const misuse = "Name the parameters instead of using arguments.";
    return {
      misuse,
      get: (key) => (key === "length" ? (given.count ?? values.number(given.length)) : refuse(misuse)),
      at({ constant = NaN }) {
        const value = given[constant] ?? values.undefined;
        const parameter = params[constant];
        // Outside strict mode, it would follow an assignment to the parameter.
        const isChanged = parameter?.type === "Identifier" && scope.find(parameter.name)?.value !== value;
        return Number.isNaN(constant) || isChanged ? refuse(misuse) : value;
      },
    };
  }

  private body(node: Syntax.BlockStatement | Syntax.Program, parameters: Scope, isApart = false): Value {
    const { values } = this;
    const scope = isApart ? new Scope(parameters.call, parameters) : parameters;
    for (const name of hoistedFrom(node))
      if (!scope.variables.has(name))
        scope.variables.set(name, new Variable(parameters.variables.get(name)?.value ?? values.undefined));
    this.block(node.body, scope);
    const { hasReturned, result } = scope.call;
    return result.value
      ? values.choose((hasReturned.value as Scalar).node, result.value, values.undefined)
      : values.undefined;
  }

  /** As in JavaScript, a name is its block's from the block's start. */
  private block(statements: readonly Syntax.AnyNode[], scope: Scope): void {
    for (const node of statements) {
      if (node.type === "FunctionDeclaration" && node.id)
        scope.variables.set(node.id.name, new Variable(this.closure(node, scope)));
      if (node.type !== "VariableDeclaration" || node.kind === "var") continue;
      for (const name of declaredBy(node)) scope.variables.set(name, new Variable(undefined, node.kind !== "let"));
    }
    this.statements(statements, 0, scope);
  }

  /** Outside strict mode, a function that a block declares also replaces its namesake outside the block. */
  private checkInnerFunctions(statements: readonly (Syntax.AnyNode | null | undefined)[], scope: Scope): void {
    for (const node of statements) {
      if (node?.type !== "FunctionDeclaration" || !node.id) continue;
      const { name } = node.id;
      if (scope.find(name) || this.context.find(name)) refuse(`${name} is declared twice. Give this one another name.`);
    }
  }

  private statements(statements: readonly Syntax.AnyNode[], first: number, scope: Scope): void {
    const { values, flow } = this;
    const { hasReturned } = scope.call;
    for (let i = first; i < statements.length; i++) {
      this.statement(statements[i], scope);
      const returned = (hasReturned.value as Scalar).node;
      if (returned === values.graph.none || i + 1 === statements.length) continue;
      // The rest is for the elements that have not returned.
      flow.branch(
        values.graph.op("not", returned),
        () => {
          flow.assign(hasReturned, values.boolean(false));
          this.at(statements[i + 1], scope, () => void this.statements(statements, i + 1, scope));
        },
        () => flow.assign(hasReturned, values.boolean(true)),
      );
      return;
    }
  }

  private statement(node: Syntax.AnyNode, scope: Scope): void {
    const { values, flow } = this;
    this.at(node, scope, () => {
      if (node.type === "ExpressionStatement") {
        if (!node.directive) this.expression(node.expression, scope);
      } else if (node.type === "BlockStatement") {
        this.checkInnerFunctions(node.body, scope);
        this.block(node.body, new Scope(scope.call, scope));
      } else if (node.type === "IfStatement") {
        const { consequent, alternate } = node;
        this.checkInnerFunctions([consequent, alternate], scope);
        const otherwise = alternate ? () => this.statement(alternate, scope) : undefined;
        flow.branch(this.test(node.test, scope), () => this.statement(consequent, scope), otherwise);
      } else if (node.type === "VariableDeclaration") {
        for (const { id, init } of node.declarations)
          if (init || node.kind !== "var")
            this.bind(id, init ? this.expression(init, scope) : values.undefined, scope, true);
      } else if (node.type === "ReturnStatement") {
        const { call } = scope;
        flow.assign(call.result, node.argument ? this.expression(node.argument, scope) : values.undefined);
        flow.assign(call.hasReturned, values.boolean(true));
        call.deferred ??= flow.deferred;
        flow.deferred = undefined;
      } else if (node.type !== "EmptyStatement" && node.type !== "FunctionDeclaration") {
        refuse(adviceFor(node.type));
      }
      return undefined;
    });
  }

  /** Assigns to a name, a member or a pattern of them. */
  private bind(pattern: Syntax.Pattern, value: Value, scope: Scope, declares: boolean): void {
    const { values, flow } = this;
    const outcome = this.at(pattern, scope, () => {
      if (pattern.type === "AssignmentPattern") {
        const isMissing = (isScalar(value) && value.isUndefined) || values.graph.none;
        const chosen = flow.conditional(
          isMissing,
          () => this.expression(pattern.right, scope),
          () => value,
        );
        this.bind(pattern.left, chosen, scope, declares);
      } else if (pattern.type === "ObjectPattern") {
        for (const property of pattern.properties) {
          const part = this.at(property, scope, () =>
            property.type === "Property"
              ? this.member(value, this.keyOf(property.key, property.computed, scope))
              : refuse(adviceFor(property.type)),
          );
          this.bind(property.type === "Property" ? property.value : property.argument, part, scope, declares);
        }
      } else if (pattern.type === "Identifier" && declares) {
        flow.assign(scope.find(pattern.name) as Variable, value);
      } else {
        this.reference(pattern, scope).set(value);
      }
      return undefined;
    });
    if (outcome === this.unknown && declares)
      for (const name of namesIn(pattern)) flow.assign(scope.find(name) as Variable, outcome);
  }

  private reference(node: Syntax.AnyNode, scope: Scope): Reference {
    if (node.type === "MemberExpression") {
      const object = this.expression(node.object, scope);
      const key = this.keyOf(node.property, node.computed, scope);
      return {
        get: () => this.at(node.property, scope, () => this.member(object, key)),
        set: (value) => {
          const owner = staticObjectOf(object);
          if (owner === this.unknown) return;
          if (!owner?.set || typeof key !== "string") refuse("This is read-only. Copy it to a let.");
          owner.set(key, value);
        },
      };
    }
    if (node.type !== "Identifier") refuse(adviceFor(node.type === "ArrayPattern" ? "ArrayExpression" : node.type));
    const { name } = node;
    const variable = scope.find(name);
    return {
      get: () => this.name(name, scope, false),
      set: (value) => {
        if (!variable && this.context.assign?.(name, value)) return;
        this.name(name, scope, false);
        if (!variable) refuse(`${name} is read-only. Copy it to a let.`);
        if (variable.isConstant) refuse(`${name} is a const. Declare it with let.`);
        this.flow.assign(variable, value);
      },
    };
  }

  private name(name: string, scope: Scope, isCalled: boolean): Value {
    const { values, context } = this;
    const variable = scope.find(name);
    if (variable)
      return variable.value ?? refuse(`${name} is used before its declaration. Move that up, or give it another name.`);
    const found = context.find(name);
    if (found) return found;
    // esbuild lowers ** to this.
    if (name === "__pow" && context.trustsHelpers) return this.member(context.find("Math") as Value, "pow");
    if (name === "undefined") return values.undefined;
    if (name === "Infinity" || name === "NaN") return values.number(Number(name));
    refuse(context.describeUnknown(name, scope.names, isCalled));
  }

  private keyOf(node: Syntax.AnyNode, isComputed: boolean, scope: Scope): string | Scalar {
    if (node.type === "Literal" && typeof node.value === "string") return node.value;
    if (node.type === "PrivateIdentifier") return `#${node.name}`;
    return node.type === "Identifier" && !isComputed ? node.name : this.scalar(node, scope);
  }

  private member(value: Value, key: string | Scalar): Value {
    const object = staticObjectOf(value);
    if (!object)
      refuse(
        typeof key === "string"
          ? `This is a number, which has no ${key}.`
          : "This is one number, so it needs no index.",
      );
    if (typeof key !== "string")
      return object.at ? object.at(key) : refuse("Only a table takes an index. Use a dot and a name.");
    return object.get ? object.get(key) : refuse(object.misuse);
  }

  private closure(node: FunctionNode, outer: Scope): StaticObject {
    const scope = new Scope(outer.call, outer);
    const closure = withCall({
      misuse: "This is a function. Call it.",
      call: (given, self) => this.inline([node, scope.call.source], given, self, undefined, scope),
    });
    if (node.type === "FunctionExpression" && node.id) scope.variables.set(node.id.name, new Variable(closure, true));
    return closure;
  }

  private scalar(node: Syntax.AnyNode, scope: Scope): Scalar {
    const value = this.expression(node, scope);
    return isScalar(value) ? value : this.values.scalar(this.at(node, scope, () => this.values.scalar(value)));
  }

  /** Where only its truth counts, `a && b` need not choose between numbers. */
  private test(node: Syntax.AnyNode, scope: Scope): Node {
    const { values } = this;
    if (node.type !== "LogicalExpression" || node.operator === "??") return values.toMask(this.scalar(node, scope));
    const truthOf = (side: Syntax.AnyNode) => (): Value =>
      this.at(side, scope, () => values.boolean(this.test(side, scope)));
    return values.toMask(values.scalar(this.logical(node.operator, truthOf(node.left)(), truthOf(node.right))));
  }

  private logical(symbol: string, left: Value, right: () => Value): Value {
    const { values, flow } = this;
    const scalar = values.scalar(left);
    if (symbol === "??") {
      const { graph } = values;
      if (!isScalar(left)) refuse("This is not a number, so ?? can't take it. Test it with if.");
      const isMissing = graph.op("or", left.isUndefined ?? graph.none, left.isAbsent ?? graph.none);
      return flow.conditional(isMissing, right, () => ({ ...left, isUndefined: undefined }));
    }
    const test = values.toMask(scalar);
    const kept =
      scalar.form === "mask"
        ? values.boolean(symbol === "||")
        : symbol === "||"
          ? { ...scalar, isUndefined: undefined }
          : scalar;
    const other = (): Value => {
      const value = right();
      return isScalar(value) ? value : (value.scalar ?? value);
    };
    return symbol === "&&" ? flow.conditional(test, other, () => kept) : flow.conditional(test, () => kept, other);
  }

  private expression(node: Syntax.AnyNode, scope: Scope, isCalled = false): Value {
    return this.at(node, scope, () => this.evaluate(node, scope, isCalled));
  }

  private evaluate(node: Syntax.AnyNode, scope: Scope, isCalled: boolean): Value {
    const { values, flow } = this;
    switch (node.type) {
      case "Literal":
        if (typeof node.value === "boolean") return values.boolean(node.value);
        if (typeof node.value !== "number") refuse(adviceFor(node.type));
        return /^0\d/.test(node.raw ?? "")
          ? refuse("This is not a number as people read it. Remove the first 0.")
          : values.number(node.value);
      case "Identifier":
        return this.name(node.name, scope, isCalled);
      case "ThisExpression":
        return scope.call.self ?? refuse("There is no this here. Use the function's first parameter.");
      case "Super":
        return scope.call.base ?? refuse(adviceFor(node.type));
      case "MemberExpression":
        return this.memberOf(this.expression(node.object, scope, isCalled), node, scope);
      case "CallExpression":
        return this.call(node, scope);
      case "FunctionExpression":
      case "ArrowFunctionExpression":
        return this.closure(node, scope);
      case "SequenceExpression":
        return node.expressions.reduce<Value>((_, each) => this.expression(each, scope), values.undefined);
      case "ConditionalExpression":
        return flow.conditional(
          this.test(node.test, scope),
          () => this.expression(node.consequent, scope),
          () => this.expression(node.alternate, scope),
        );
      case "LogicalExpression":
        return this.logicalOf(node, scope);
      case "BinaryExpression":
        return this.binary(node, scope);
      case "UnaryExpression":
        return this.unary(node, scope);
      case "UpdateExpression":
        return this.context.trustsHelpers && isCoverageCounter(node, scope)
          ? values.undefined
          : this.update(node, scope);
      case "AssignmentExpression":
        return this.assignment(node, scope);
      default:
        refuse(adviceFor(node.type));
    }
  }

  private logicalOf({ operator, left, right }: Syntax.LogicalExpression, scope: Scope): Value {
    const first = operator === "??" ? this.expression(left, scope) : this.scalar(left, scope);
    return first === this.unknown ? first : this.logical(operator, first, () => this.expression(right, scope));
  }

  private unary({ operator, argument }: Syntax.UnaryExpression, scope: Scope): Value {
    const { values } = this;
    if (operator === "void") return this.expression(argument, scope) && values.undefined;
    if (!"+-!~".includes(operator)) refuse(adviceFor(operator));
    if (operator !== "~") return applyUnary(values, operator, this.scalar(argument, scope));
    return argument.type === "UnaryExpression" && argument.operator === "~"
      ? this.operate("|", this.scalar(argument.argument, scope), values.number(0))
      : this.operate("^", this.scalar(argument, scope), values.number(-1));
  }

  private operate(symbol: string, a: Scalar, b: Scalar): Scalar {
    return this.context.operate?.(symbol, a, b) ?? applyBinary(this.values, symbol, a, b);
  }

  private memberOf(object: Value, { property, computed }: Syntax.MemberExpression, scope: Scope): Value {
    const key = this.keyOf(property, computed, scope);
    return this.at(property, scope, () => this.member(object, key));
  }

  private binary({ operator, left, right }: Syntax.BinaryExpression, scope: Scope): Value {
    const { values } = this;
    const beside = isNull(left) ? right : isNull(right) ? left : undefined;
    if (beside && /^[=!]=/.test(operator)) return this.compareWithNull(operator, this.expression(beside, scope));
    const [a, b] = [left, right].map((side) => this.expression(side, scope));
    const [first, second] = [a, b].map((each, i) => {
      if (isScalar(each)) return each;
      if (!/^[=!]=/.test(operator) || each === this.unknown)
        return values.scalar(this.at(i ? right : left, scope, () => values.scalar(each)));
      // An object is never undefined, which is what a lowered default parameter asks. A link that is not active is.
      const other = i ? a : b;
      if (isScalar(other) && other.isUndefined === values.graph.all)
        return values.choose(
          each.scalar ? values.toMask(each.scalar) : values.graph.all,
          values.number(1),
          values.undefined,
        ) as Scalar;
      if (!isScalar(other)) refuse("Only numbers can be compared. Compare a column of each.");
      return values.scalar(each);
    });
    return this.operate(operator, first, second);
  }

  /** Compilers lower `??` to this. No value here is ever null. */
  private compareWithNull(operator: string, value: Value): Value {
    const { values } = this;
    if (value === this.unknown) return value;
    if (!isScalar(value) || (value.isAbsent ?? values.graph.none) !== values.graph.none)
      refuse("This can't be compared with null. Test it with if.");
    return operator.length === 3
      ? values.boolean(operator[0] === "!")
      : applyBinary(values, operator, value, values.undefined);
  }

  private call(node: Syntax.CallExpression, scope: Scope): Value {
    const named = namedFunction(node, scope, this.context.trustsHelpers);
    if (named) return this.expression(named, scope);
    const { callee } = node;
    const isMethod = callee.type === "MemberExpression";
    const object = isMethod ? this.expression(callee.object, scope, true) : undefined;
    const target = isMethod ? this.memberOf(object as Value, callee, scope) : this.expression(callee, scope, true);
    // The arguments of a call that has to go need no mending.
    if (target === this.unknown) return target;
    const given = staticObjectOf(target)?.call ? node.arguments.map((each) => this.expression(each, scope)) : [];
    if (isScalar(target) || !target.call)
      refuse(
        staticObjectOf(target)?.misuse ||
          "This is not a function here. Is a * or a ; missing, or does a name hide the function?",
      );
    return target.call(given, isMethod && callee.object.type === "Super" ? scope.call.self : object);
  }

  private update({ operator, argument, prefix }: Syntax.UpdateExpression, scope: Scope): Value {
    const { values } = this;
    const reference = this.reference(argument, scope);
    const before = applyUnary(values, "+", values.scalar(reference.get()));
    const after = applyBinary(values, operator[0], before, values.number(1));
    reference.set(after);
    return prefix ? after : before;
  }

  private assignment({ operator, left, right }: Syntax.AssignmentExpression, scope: Scope): Value {
    const { values } = this;
    const symbol = operator.slice(0, -1);
    if (!symbol && left.type === "ObjectPattern") {
      const value = this.expression(right, scope);
      this.bind(left, value, scope, false);
      return value;
    }
    const reference = this.reference(left, scope);
    const assign = (value: Value): Value => {
      reference.set(value);
      return value;
    };
    if (!symbol) return assign(this.expression(right, scope));
    // A mistake on the left must not hide one on the right.
    const current = this.at(left, scope, () => values.scalar(reference.get()));
    if (current === this.unknown) return this.scalar(right, scope);
    const before = current as Scalar;
    if (/^(&&|\|\||\?\?)$/.test(symbol))
      return this.logical(symbol, before, () => assign(this.expression(right, scope)));
    return assign(this.operate(symbol, before, this.scalar(right, scope)));
  }
}

/** Gives a function its `call` method, with which lowered code and old classes pass `this`. */
export function withCall(target: StaticObject & Required<Pick<StaticObject, "call">>): StaticObject {
  const call: StaticObject = { misuse: target.misuse, call: ([self, ...given]) => target.call(given, self) };
  return { ...target, get: (name) => (name === "call" ? call : refuse(target.misuse)) };
}
