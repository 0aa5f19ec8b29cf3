// Tokens to a tree, by JavaScript's grammar.
import { adviceFor } from "./advice";
import { numberOf, refuse, type Token, tokenise } from "./source";

/** Of brackets, blocks and `else if`s, and of operators in a row. It keeps every walk of the tree well within the stack. */
export const MAX_DEPTH = 200;

export interface Name {
  readonly type: "name";
  readonly token: Token;
  /** What stands before the dot, if anything does. */
  readonly owner?: Token;
}

export type Expression = { readonly depth: number } & (
  | Name
  | { readonly type: "number"; readonly token: Token; readonly value: number }
  | { readonly type: "call"; readonly token: Token; readonly owner?: Token; readonly operands: readonly Expression[] }
  | { readonly type: "operator"; readonly token: Token; readonly operands: readonly Expression[] }
);

export type Statement =
  | { readonly type: "block"; readonly body: readonly Statement[] }
  | { readonly type: "declare"; readonly token: Token; readonly isConstant: boolean; readonly value?: Expression }
  /** `a = b = 0` has two targets. */
  | { readonly type: "assign"; readonly targets: readonly Name[]; readonly value: Expression }
  | { readonly type: "if"; readonly test: Expression; readonly ifTrue: Statement; readonly ifFalse?: Statement }
  | { readonly type: "effect"; readonly token: Token };

const LEVELS = ["||", "&&", "== != === !==", "< <= > >=", "+ -", "* / %"];
export const KEYWORDS =
  "const let if else for while do break continue var function class new return switch case default true false this null typeof void delete in instanceof try catch throw";

const isOneOf = (words: string, { text }: Token): boolean => words.split(" ").includes(text);

class Parser {
  /** Every name that is assigned to, in any scope. */
  readonly assigned = new Set<string>();
  private readonly tokens: Token[];
  private position = 0;
  private nesting = 0;

  constructor(private readonly source: string) {
    this.tokens = tokenise(source);
  }

  private get next(): Token {
    return this.tokens[this.position];
  }

  private take(words: string): Token | undefined {
    return isOneOf(words, this.next) ? this.tokens[this.position++] : undefined;
  }

  private refuse(token: Token, problem: string): never {
    refuse(this.source, token.at, problem);
  }

  private unexpected(wanted: string): never {
    const { text, type } = this.next;
    const slip = isOneOf("= += -= *= /= ++ --", this.next)
      ? " An assignment is a statement of its own. To compare, use ==."
      : "";
    const found =
      type === "end"
        ? "the program ends"
        : `found ${/^[!-~]+$/.test(text) ? text.slice(0, 40) : JSON.stringify(text.slice(0, 40))}`;
    this.refuse(this.next, adviceFor(text) ?? `Expected ${wanted}, but ${found}.${slip}`);
  }

  private expect(symbol: string): void {
    if (!this.take(symbol)) this.unexpected(symbol);
  }

  private checkDepth(depth: number, token: Token): number {
    if (depth > MAX_DEPTH)
      this.refuse(token, `This is nested more than ${MAX_DEPTH} deep. Give its parts names, with const.`);
    return depth;
  }

  private nested<T>(parse: () => T): T {
    this.checkDepth(++this.nesting, this.next);
    const result = parse();
    this.nesting--;
    return result;
  }

  private word(wanted: string): Token {
    if (this.next.type !== "name" || isOneOf(KEYWORDS, this.next)) this.unexpected(wanted);
    return this.tokens[this.position++];
  }

  program(): Statement {
    const body = this.statements();
    if (this.next.type !== "end") this.refuse(this.next, "This } closes nothing. Remove it.");
    return body;
  }

  private statements(): Statement {
    const body: Statement[] = [];
    while (this.next.type !== "end" && this.next.text !== "}") {
      const keyword = this.take("const let");
      if (!keyword) {
        body.push(this.statement());
        continue;
      }
      do {
        const token = this.word("a name");
        const isConstant = keyword.text === "const";
        if (isConstant && this.next.text !== "=") this.unexpected("= and the constant's value");
        body.push({ type: "declare", token, isConstant, value: this.take("=") && this.expression() });
      } while (this.take(","));
      this.endStatement();
    }
    return { type: "block", body };
  }

  private endStatement(): void {
    if (!(this.take(";") || this.next.startsLine || this.next.text === "}")) this.unexpected("; or a new line");
  }

  private statement(): Statement {
    if (this.take(";")) return { type: "block", body: [] };
    if (isOneOf("const let", this.next)) this.refuse(this.next, "A declaration needs a block here. Put { } round it.");
    if (this.take("{")) {
      const block = this.nested(() => this.statements());
      this.expect("}");
      return block;
    }
    if (this.take("if")) {
      this.expect("(");
      const test = this.expression();
      this.expect(")");
      const ifTrue = this.nested(() => this.statement());
      return { type: "if", test, ifTrue, ifFalse: this.take("else") && this.nested(() => this.statement()) };
    }
    const statement = this.simpleStatement();
    this.endStatement();
    return statement;
  }

  private simpleStatement(): Statement {
    const prefix = this.take("++ --");
    const first = this.primary("a statement");
    if (first.type === "call" && !prefix) {
      const isEffect = !first.owner && isOneOf("release notify", first.token);
      if (isEffect && first.operands.length > 0)
        this.refuse(first.token, `${first.token.text} takes no argument. It applies to this element.`);
      if (isEffect) return { type: "effect", token: first.token };
      this.refuse(first.token, "Only release() and notify() stand alone. Assign any other result to something.");
    }
    const target = this.target(first);
    const step = prefix ?? (this.next.startsLine ? undefined : this.take("++ --"));
    const token = step ?? this.take("= += -= *= /=") ?? this.unexpected("= or another assignment");
    let value: Expression = step ? { type: "number", token, value: 1, depth: 0 } : this.expression();
    if (token.text !== "=")
      return {
        type: "assign",
        targets: [target],
        value: this.operator({ ...token, text: token.text[0] }, first, value),
      };
    const targets = [target];
    for (; this.take("="); value = this.expression()) targets.unshift(this.target(value));
    return { type: "assign", targets, value };
  }

  private target(expression: Expression): Name {
    if (expression.type !== "name") this.refuse(expression.token, "Only a column or a let can be assigned to.");
    this.assigned.add(expression.token.text);
    return expression;
  }

  private depthOver(token: Token, operands: readonly Expression[]): number {
    return this.checkDepth(
      operands.reduce((most, { depth }) => Math.max(most, depth + 1), 0),
      token,
    );
  }

  private operator(token: Token, ...operands: Expression[]): Expression {
    return { type: "operator", token, operands, depth: this.depthOver(token, operands) };
  }

  private expression(): Expression {
    return this.nested(() => {
      const test = this.binary(0);
      const question = this.take("?");
      if (!question) return test;
      const ifTrue = this.expression();
      this.expect(":");
      return this.operator(question, test, ifTrue, this.expression());
    });
  }

  /** Takes the operators from `level` up. */
  private binary(level: number): Expression {
    let left = this.unary();
    for (;;) {
      const token = this.next;
      const own = LEVELS.findIndex((operators) => isOneOf(operators, token));
      if (own < level) return left;
      this.position++;
      left = this.operator(token, left, this.binary(own + 1));
    }
  }

  private unary(isOperand = false): Expression {
    const sign = this.take("- + !");
    if (sign)
      return this.operator(
        sign,
        this.nested(() => this.unary(true)),
      );
    const base = this.primary("a value");
    const power = this.take("**");
    if (power && isOperand) this.refuse(power, "JavaScript refuses a sign before **. Write -(a ** b) or (-a) ** b.");
    return power
      ? this.operator(
          power,
          base,
          this.nested(() => this.unary()),
        )
      : base;
  }

  private primary(wanted: string): Expression {
    if (this.take("(")) {
      const inner = this.expression();
      this.expect(")");
      return inner;
    }
    if (this.next.type === "number") {
      const token = this.tokens[this.position++];
      const value = numberOf(token.text);
      if (Number.isNaN(value))
        this.refuse(token, "This is not a number. Write one as 12, 0.5, 1e-3 or 0xff, and multiply with *.");
      return { type: "number", token, value, depth: 0 };
    }
    const first = this.word(wanted);
    const [owner, token] = this.take(".") ? [first, this.word("a name")] : [undefined, first];
    if (this.next.text === ".") this.refuse(this.next, "A link can be followed only once, as in owner.x.");
    if (!this.take("(")) return { type: "name", token, owner, depth: 0 };
    const operands: Expression[] = [];
    while (!this.take(")")) {
      operands.push(this.expression());
      if (this.next.text !== ")" && !this.take(",")) this.unexpected(", or )");
    }
    return { type: "call", token, owner, operands, depth: this.depthOver(token, operands) };
  }
}

export function parse(source: string): { readonly body: Statement; readonly assigned: ReadonlySet<string> } {
  const parser = new Parser(source);
  return { body: parser.program(), assigned: parser.assigned };
}
