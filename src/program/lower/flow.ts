// Variables and branches. A variable holds its latest value, and a branch merges what its two sides assigned.
import type { Node } from "../../wasm/vector/graph";
import type { Value, Values } from "./values";

export class Variable {
  constructor(
    /** Missing until its declaration has run. */
    public value: Value | undefined = undefined,
    readonly isConstant = false,
  ) {}
}

export class Flow {
  /** The elements that the code being lowered runs for. */
  mask: Node;
  /** The name of a method that this path may have deferred, after which no field may be touched. */
  deferred: string | undefined = undefined;
  /** What each variable was before the present side of a branch first assigned to it. */
  private journal = new Map<Variable, Value | undefined>();

  constructor(
    private readonly values: Values,
    live: Node,
  ) {
    this.mask = live;
  }

  assign(variable: Variable, value: Value): void {
    if (!this.journal.has(variable)) this.journal.set(variable, variable.value);
    variable.value = value;
  }

  /** Lowers one side, and then undoes its assignments. Returns them. */
  private side(test: Node, lower: () => void): Map<Variable, Value | undefined> {
    const { graph } = this.values;
    const { mask, journal } = this;
    const changes = new Map<Variable, Value | undefined>();
    this.mask = graph.op("and", mask, test);
    this.journal = changes;
    graph.region(this.mask, lower, test);
    for (const [variable, before] of changes) {
      changes.set(variable, variable.value);
      variable.value = before;
    }
    this.mask = mask;
    this.journal = journal;
    return changes;
  }

  branch(test: Node, ifTrue: () => void, ifFalse?: () => void): void {
    const { values } = this;
    const { graph } = values;
    if (test === graph.all || test === graph.none) {
      (test === graph.all ? ifTrue : ifFalse)?.();
      return;
    }
    const before = this.deferred;
    const taken = this.side(test, ifTrue);
    const after = this.deferred;
    this.deferred = before;
    const others = ifFalse ? this.side(graph.op("not", test), ifFalse) : new Map<Variable, Value | undefined>();
    this.deferred ??= after;
    for (const variable of new Set([...taken.keys(), ...others.keys()])) {
      const [a, b] = [taken, others].map((changes) => changes.get(variable) ?? variable.value);
      // A variable with no value on one side is never read there.
      this.assign(variable, a && b ? values.choose(test, a, b) : ((a ?? b) as Value));
    }
  }

  /** The value of `test ? ifTrue() : ifFalse()`. */
  conditional(test: Node, ifTrue: () => Value, ifFalse: () => Value): Value {
    const result = new Variable();
    this.branch(
      test,
      () => this.assign(result, ifTrue()),
      () => this.assign(result, ifFalse()),
    );
    return result.value as Value;
  }
}
