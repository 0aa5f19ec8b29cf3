// Checks a program's tree, and turns it into instructions. A branch is a mask: both sides run, each writing only its lanes.
import { FLAG_NOTIFY, FLAG_RELEASE } from "../../assembly/abi/constants";
import {
  OP_AND,
  OP_AND_NOT,
  OP_AT_MOST,
  OP_FLAG,
  OP_FOLLOW,
  OP_INDEX,
  OP_LOAD,
  OP_MOVE,
  OP_RESOLVE,
  OP_STORE,
} from "../../assembly/abi/instructions";
import { describeUnknown } from "./advice";
import { type Code, Emitter, type Value } from "./emitter";
import { BUILT_IN_NAMES, type Names, type Resource } from "./names";
import { applyOperator, asMask, asNumber, functions } from "./operators";
import { type Expression, type Name, parse, type Statement } from "./parse";
import { refuse, type Token } from "./source";

const MAX_POWER = 16;

interface Variable {
  readonly isConstant: boolean;
  /** Missing until its declaration has run. */
  value?: Value;
}

/** A block's variables, and the links that it has resolved, under the link's name and a dot. */
type Scope = Map<string, Variable>;

class Compiler {
  private readonly emitter: Emitter;
  private readonly functions = functions();
  private readonly scopes: Scope[] = [];
  /** The values that a later statement can change. */
  private readonly changing = new Set<Value>();
  private mask: Value;
  /** The latest token, which is where a program that is too large is reported. */
  private at = 0;

  constructor(
    private readonly source: string,
    private readonly names: Names,
    private readonly assigned: ReadonlySet<string>,
  ) {
    this.emitter = new Emitter((limit) => refuse(source, this.at, `A program has at most ${limit}. Split it.`));
    this.mask = this.emitter.live;
  }

  compile(body: Statement): Code {
    this.statement(body);
    return this.emitter.finish([...this.names.uniforms.values()]);
  }

  private refuse(token: Token, problem: string): never {
    refuse(this.source, token.at, problem);
  }

  private find(name: string): Variable | undefined {
    for (let i = this.scopes.length - 1; i >= 0; i--) if (this.scopes[i].has(name)) return this.scopes[i].get(name);
    return undefined;
  }

  private statement(statement: Statement): void {
    if (statement.type === "block") this.block(statement.body);
    else if (statement.type === "if") this.branch(statement);
    else if (statement.type === "declare") this.declare(statement);
    else if (statement.type === "assign") this.assign(statement.targets, this.number(statement.value));
    else this.emitter.write(OP_FLAG, statement.token.text === "notify" ? FLAG_NOTIFY : FLAG_RELEASE, [this.mask]);
  }

  /** As in JavaScript, a name is its block's from the block's start. */
  private block(body: readonly Statement[]): void {
    const scope: Scope = new Map();
    for (const statement of body) {
      if (statement.type !== "declare") continue;
      const { token, isConstant } = statement;
      if (scope.has(token.text))
        this.refuse(token, `${token.text} is declared twice. Assign to it, or use another name.`);
      scope.set(token.text, { isConstant });
    }
    this.scopes.push(scope);
    for (const statement of body) this.statement(statement);
    this.scopes.pop();
  }

  private branch({ test, ifTrue, ifFalse }: Statement & { type: "if" }): void {
    const outer = this.mask;
    const passes = asMask(this.emitter, this.expression(test));
    for (const [code, body] of [
      [OP_AND, ifTrue],
      [OP_AND_NOT, ifFalse],
    ] as const) {
      if (!body) continue;
      this.mask = this.emitter.toRegister(code, [outer, passes], true);
      this.emitter.skippable(this.mask, () => this.block([body]));
    }
    this.mask = outer;
  }

  /** A value that stays as it is now, for more than one use. */
  private keep(value: Value, inOwnRegister: boolean): Value {
    const needsCopy = this.changing.has(value) || (inOwnRegister && !value.isTemporary);
    const kept = needsCopy ? this.emitter.toRegister(OP_MOVE, [value]) : value;
    kept.isTemporary = false;
    return kept;
  }

  private declare({ token, isConstant, value }: Statement & { type: "declare" }): void {
    const changes = !isConstant && this.assigned.has(token.text);
    // As a number, JavaScript's undefined is NaN.
    const initial = value ? (changes ? this.number(value) : this.expression(value)) : this.emitter.constant(NaN);
    const variable = this.find(token.text) as Variable;
    variable.value = this.keep(initial, changes);
    if (changes) this.changing.add(variable.value);
  }

  private assign(targets: readonly Name[], given: Value): void {
    const { emitter, names, mask } = this;
    const value = targets.length > 1 ? this.keep(given, false) : given;
    for (const { token, owner } of targets) {
      if (owner)
        this.refuse(owner, `${owner.text}.${token.text} is read-only. Use notify() to change another element.`);
      const variable = this.find(token.text);
      if (variable) {
        if (variable.isConstant) this.refuse(token, `${token.text} is a const. Declare it with let.`);
        emitter.store(this.valueOf(variable, token), mask, value);
        continue;
      }
      if (
        !names.core.schema.byName.has(token.text) &&
        (names.uniforms.has(token.text) || BUILT_IN_NAMES.includes(token.text))
      ) {
        this.refuse(token, `${token.text} is read-only. Copy it to a let.`);
      }
      const column = names.column(names.core, token, this.otherNames());
      if (column.type === "handle")
        this.refuse(token, `${token.text} is a handle column, which is read-only here. Use notify().`);
      if (column.name === "kind" && names.core.kindSelector)
        this.refuse(token, "kind is read-only. Use notify(), and setKind there.");
      const target = names.resource("column", names.core, column);
      (names.resources.get(target) as Resource).isWritten = true;
      if (column.type === "f32") emitter.store(target, mask, value);
      else emitter.write(OP_STORE, target, [mask, value]);
    }
  }

  private otherNames(): string[] {
    const variables = this.scopes.flatMap((scope) => [...scope.keys()]).filter((name) => !name.endsWith("."));
    return [...this.names.uniforms.keys(), ...variables, ...BUILT_IN_NAMES];
  }

  private valueOf({ value }: Variable, token: Token): Value {
    return (
      value ??
      this.refuse(token, `${token.text} is used before its declaration. Move that up, or give it another name.`)
    );
  }

  private number(expression: Expression): Value {
    return asNumber(this.emitter, this.expression(expression));
  }

  private expression(expression: Expression): Value {
    this.at = expression.token.at;
    if (expression.type === "number") return this.emitter.constant(expression.value);
    if (expression.type === "name")
      return expression.owner ? this.member(expression.owner, expression.token) : this.name(expression.token);
    if (expression.type === "call") return this.call(expression);
    const { token } = expression;
    const operands = expression.operands.map((operand) => this.expression(operand));
    const exponent = operands[1]?.constant ?? NaN;
    if (token.text === "**" && !(Number.isInteger(exponent) && Math.abs(exponent) <= MAX_POWER)) {
      this.refuse(
        token,
        `** takes a whole number from -${MAX_POWER} to ${MAX_POWER}, written out. For other powers use sqrt or exp.`,
      );
    }
    return applyOperator(this.emitter, token.text, operands);
  }

  private name(token: Token): Value {
    const { emitter, names } = this;
    const { text } = token;
    const variable = this.find(text);
    if (variable) return this.valueOf(variable, token);
    if (!names.core.schema.byName.has(text)) {
      if (text === "index") return emitter.toRegister(OP_INDEX, []);
      if (text === "PI" || text === "Infinity") return emitter.constant(text === "PI" ? Math.PI : Infinity);
      const uniform = names.uniforms.get(text);
      if (uniform) return uniform;
      if (this.functions.has(text)) this.refuse(token, `${text} is a function. Call it, as in ${text}(x).`);
    }
    const column = names.column(names.core, token, this.otherNames());
    if (column.type === "handle") return emitter.compute(OP_AT_MOST, [emitter.constant(0), this.resolve(token)], true);
    const value = names.resource("column", names.core, column);
    if (column.type !== "f32") return emitter.toRegister(OP_LOAD, [value]);
    if (this.assigned.has(text)) this.changing.add(value);
    return value;
  }

  /** A link's slots. They are kept for the rest of the block, which is skipped or run as one. */
  private resolve(link: Token): Value {
    const { names } = this;
    if (this.find(link.text))
      this.refuse(link, `${link.text} is a variable here, and not a link. Give it another name.`);
    const known = this.find(`${link.text}.`)?.value;
    if (known) return known;
    const pool = names.resource("linked", names.linkedPool(link));
    const handles = names.resource("column", names.core, names.column(names.core, link));
    const value = this.keep(this.emitter.toRegister(OP_RESOLVE, [handles, pool]), false);
    this.scopes[this.scopes.length - 1].set(`${link.text}.`, { isConstant: true, value });
    return value;
  }

  private member(owner: Token, token: Token): Value {
    if (owner.text === "Math") {
      return token.text === "PI"
        ? this.emitter.constant(Math.PI)
        : this.refuse(token, describeUnknown("constant", token.text, ["PI"]));
    }
    const slots = this.resolve(owner);
    const pool = this.names.linkedPool(owner);
    const column = this.names.column(pool, token);
    if (column.type === "handle") this.refuse(token, "A link can be followed only once, as in owner.x.");
    return this.emitter.toRegister(OP_FOLLOW, [slots, this.names.resource("linked", pool, column)]);
  }

  private call({ token, owner, operands }: Expression & { type: "call" }): Value {
    const { text } = token;
    if (text === "release" || text === "notify")
      this.refuse(token, `${text}() gives no value. Write it as a statement, under an if.`);
    if (owner && owner.text !== "Math") this.refuse(owner, "Only Math. may stand before a function.");
    if (!owner && this.find(text))
      this.refuse(token, `${text} is a variable here, and not a function. Is a * or a ; missing?`);
    const builtIn =
      this.functions.get(text) ?? this.refuse(token, describeUnknown("function", text, [...this.functions.keys()]));
    if (owner && !builtIn.isInMath) this.refuse(owner, `Math has no ${text}. Write ${text} alone.`);
    if (builtIn.arity ? operands.length !== builtIn.arity : operands.length < 2) {
      this.refuse(
        token,
        `${text} takes ${builtIn.arity || "2 or more"} argument${builtIn.arity === 1 ? "" : "s"}, but has ${operands.length}.`,
      );
    }
    return builtIn.apply(
      this.emitter,
      operands.map((operand) => this.number(operand)),
    );
  }
}

export function compile(source: string, names: Names): Code {
  const { body, assigned } = parse(source);
  return new Compiler(source, names, assigned).compile(body);
}
