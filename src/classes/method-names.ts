// What `this`, `super` and outer names stand for while a class's method is lowered.
import { shorten } from "../common/errors";
import { mathMembers, mathOf } from "../program/lower/library";
import { Lowering, withCall } from "../program/lower/lowering";
import { Routine } from "../program/lower/routine";
import { refuse, type Thing, type Value } from "../program/lower/values";
import { type FunctionNode, parseFunction } from "../program/syntax/parse";
import { Problem, type Source } from "../program/syntax/source";
import type { Node } from "../wasm/vector/graph";
import { Argument } from "./argument";
import type { Field, FieldTable } from "./fields";
import { chainOf, findMember, type Member, type Survey } from "./survey";

/** The class, and what its pool's options say of it. */
export interface Subject {
  readonly prototype: object;
  readonly survey: Survey;
  readonly fields: FieldTable;
  readonly deferred: readonly string[];
  /** What compiled code has taken from each prototype, by name. An instance may not replace these. */
  readonly inlined: Map<string, Member[]>;
}

/** A place where a deferred method is called. Each of its arguments is two values: a number, and what that stands for. */
export interface Site {
  readonly name: string;
  readonly count: number;
}

export const FIRST_SITE = 1;
export const AS_BOOLEAN = 1;
export const AS_UNDEFINED = 2;

const DEFER_IT = "Move this into a method of its own, and list that in defer.";

export class MethodNames {
  readonly routine = new Routine();
  readonly lowering: Lowering;
  readonly self: Thing;
  readonly sites: Site[] = [];
  /** The input that says whether each field is a boolean. */
  readonly flags = new Map<Field, Node>();
  readonly byFlag = new Map<Node, Argument | Field>();

  constructor(private readonly subject: Subject) {
    const { values, flow, random } = this.routine;
    const math = mathOf(mathMembers(values, random));
    this.self = {
      misuse: `Compiled code can't hand this out. ${DEFER_IT}`,
      get: (key) => this.get(key, subject.prototype, true),
      set: (key, value) => this.set(key, value, subject.prototype),
    };
    this.lowering = new Lowering(values, flow, {
      find: (name) => (name === "Math" ? math : this.baseClass(name)),
      describeUnknown: (name, _, isCalled) =>
        isCalled
          ? `${shorten(name, 40)} is other code, which compiled code can't call. ${DEFER_IT} If it only works out a number, make it a method.`
          : `${shorten(name, 40)} is outside the class, and compiled code sees no outer name. Pass it as an argument, or make it a field.`,
    });
  }

  /** `Base.prototype.update.call(this)`. A name as short as a minifier's could be anything. */
  private baseClass(name: string): Thing | undefined {
    const home = [...chainOf(this.subject.prototype)].find((each) => name.length > 2 && each.constructor.name === name);
    const misuse = `Compiled code can't read ${name}'s own members. Pass this one as an argument, or make it a field.`;
    return home && { misuse, get: (key) => (key === "prototype" ? this.membersFrom(home) : refuse(misuse)) };
  }

  private membersFrom(prototype: object | null): Thing {
    return {
      misuse: "Call one of its methods.",
      get: (key) =>
        findMember(prototype, key) ? this.get(key, prototype, false) : refuse(`No base class has ${key}.`),
      set: (key, value) => this.set(key, value, prototype),
    };
  }

  private lookUp(key: string, prototype: object | null): Member | undefined {
    if (key[0] === "#") refuse(`${key} is private, and so out of compiled code's reach. Remove the #.`);
    if (key === "constructor")
      refuse("Compiled code can't read the class. Pass this as an argument, or make it a field.");
    const member = findMember(prototype, key);
    const { inlined, deferred } = this.subject;
    if (member && !deferred.includes(key) && !inlined.get(key)?.some(({ home }) => home === member.home))
      inlined.set(key, [...(inlined.get(key) ?? []), member]);
    return member;
  }

  private inline(
    parsed: [FunctionNode, Source] | Problem,
    home: object,
    given: readonly Value[],
    self: Value | undefined,
  ): Value {
    if (parsed instanceof Problem) throw parsed;
    return this.lowering.inline(parsed, given, self, this.membersFrom(Object.getPrototypeOf(home)));
  }

  private readonly parsed = new Map<unknown, [FunctionNode, Source] | Problem>();

  /** Each function is parsed once, so that recursion is recognised. */
  private parse(code: unknown, key: string, home: object): [FunctionNode, Source] | Problem {
    const parsed = this.parsed.get(code) ?? parseFunction(code, `${home.constructor.name}.${key}`);
    this.parsed.set(code, parsed);
    return parsed;
  }

  /** `isOwn` unless it comes through `super`. */
  get(key: string, prototype: object | null, isOwn: boolean): Value {
    const { survey, deferred, inlined } = this.subject;
    const misuse = `${key} is a method. Call it.`;
    if (deferred.includes(key))
      return isOwn
        ? { misuse, call: (given) => this.defer(key, given) }
        : refuse(`${key} is deferred, so call this.${key}().`);
    const own = isOwn ? survey.ownMethods.get(key) : undefined;
    if (own) {
      inlined.set(key, inlined.get(key) ?? []);
      return withCall({ misuse, call: (given) => this.inline(own.parsed, own.home, given, this.self) });
    }
    const { descriptor: { get, set, value } = {}, home = {} } = this.lookUp(key, prototype) ?? {};
    if (get) return this.inline(this.parse(get, key, home), home, [], this.self);
    if (set) refuse(`${key} has a setter but no getter. Add one.`);
    if (typeof value !== "function") return this.read(key);
    return withCall({ misuse, call: (given, self) => this.inline(this.parse(value, key, home), home, given, self) });
  }

  private set(key: string, value: Value, prototype: object | null): void {
    const { descriptor = {}, home = {} } = this.lookUp(key, prototype) ?? {};
    if (descriptor.set) this.inline(this.parse(descriptor.set, key, home), home, [value], this.self);
    else if (descriptor.get || typeof descriptor.value === "function") refuse(`${key} is not a field. Assign to one.`);
    else this.write(key, value);
  }

  private touch(path: string): Field {
    const { fields } = this.subject;
    const { deferred } = this.routine.flow;
    if (deferred)
      refuse(
        `${deferred} is deferred, so it runs after this, which JavaScript would run first. Move the call of ${deferred} last.`,
      );
    if (!path.includes(".")) return fields.own(path);
    return fields.byPath.get(path) ?? refuse(MethodNames.unlisted(path));
  }

  private static unlisted(path: string): string {
    const column = path.replace(/\.(.)/g, (_, letter) => letter.toUpperCase());
    return `${path} is a field of a field. If that object is this one's alone, add columns: { ${column}: "${path}" }. If not, pass the number as an argument, or use a deferred method.`;
  }

  private innerAt(path: string): Thing {
    return {
      misuse: `${path} is an object. Use its numbers, one by one.`,
      get: (key) =>
        this.subject.fields.byPath.has(`${path}.${key}`) || this.subject.fields.isInner(`${path}.${key}`)
          ? this.read(`${path}.${key}`)
          : this.unlistedAt(`${path}.${key}`),
      set: (key, value) => this.write(`${path}.${key}`, value),
    };
  }

  /** Whether it is a number or a method shows only when it is used. */
  private unlistedAt(path: string): Thing {
    return {
      misuse: MethodNames.unlisted(path),
      get: (key) => this.unlistedAt(`${path}.${key}`),
      set: (key) => refuse(MethodNames.unlisted(`${path}.${key}`)),
      call: () =>
        refuse(`${path} is other code, which compiled code can't call. Write its arithmetic out. Or else: ${DEFER_IT}`),
    };
  }

  private read(path: string): Value {
    if (this.subject.fields.isInner(path)) return this.innerAt(path);
    const field = this.touch(path);
    const isBoolean = this.flags.get(field) ?? this.routine.graph.input();
    field.isRead = true;
    this.flags.set(field, isBoolean);
    this.byFlag.set(isBoolean, field);
    const asObject = { ...this.innerAt(path), misuse: `${path} is not a method that can be read. List it in defer.` };
    return { ...this.routine.read(field), isBoolean, asObject };
  }

  /** The flags that a choice between flags may give. One that depends on a comparison is its own leaf. */
  private leavesOf(flag: Node | undefined, seen = new Set<Node>()): Node[] {
    const { none, all } = this.routine.graph;
    if (!flag || seen.has(flag)) return flag ? [] : [none];
    seen.add(flag);
    const [a, b, mask] = flag.inputs;
    // Where a flag chooses itself only when it is clear, as for a default parameter, it gives nothing.
    const choices =
      flag.op === "select"
        ? [a, b === mask ? none : b]
        : flag.op === "and"
          ? [none, b]
          : flag.op === "or"
            ? [all, b]
            : undefined;
    return choices ? choices.flatMap((each) => this.leavesOf(each, seen)) : [flag];
  }

  private write(path: string, value: Value): void {
    const { routine, byFlag } = this;
    const { none, all } = routine.graph;
    if (this.subject.fields.isInner(path)) refuse(`${path} is an object. Assign its numbers, one by one.`);
    const field = this.touch(path);
    const scalar = routine.values.scalar(value);
    for (const leaf of this.leavesOf(scalar.isUndefined)) {
      const source = byFlag.get(leaf);
      if (source instanceof Argument) source.isRequired = true;
      else if (leaf !== none) refuse(`This may make ${path} undefined, which a column can't hold. Give it a number.`);
    }
    for (const leaf of this.leavesOf(scalar.isBoolean)) {
      const source = byFlag.get(leaf);
      if (source instanceof Argument) source.fields.add(field);
      else if (!(source ? field.join(source) : (leaf === none || leaf === all) && field.learn(leaf === all)))
        refuse(`${path} would be a number at some times and a boolean at others. Keep it to one, with + or !!.`);
    }
    routine.write(field, scalar);
  }

  private defer(name: string, given: readonly Value[]): Value {
    const { routine } = this;
    const { graph, values } = routine;
    const payload = given.flatMap((each) => {
      const scalar = values.scalar(each);
      const { isBoolean = graph.none, isUndefined = graph.none } = scalar;
      return [scalar, values.float(graph.select(isUndefined, AS_UNDEFINED, graph.select(isBoolean, AS_BOOLEAN, 0)))];
    });
    routine.raise(FIRST_SITE + this.sites.length, payload);
    this.sites.push({ name, count: given.length });
    routine.flow.deferred = name;
    return { misuse: `${name} is deferred, so its result comes too late. Call it as a statement.`, isStatement: true };
  }
}
