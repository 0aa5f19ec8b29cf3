// What `this`, `super` and outer names stand for while a class's method is lowered.
import { shorten } from "../common/errors";
import { mathMembers, mathOf } from "../program/lower/library";
import { Lowering, withCall } from "../program/lower/lowering";
import { Routine } from "../program/lower/routine";
import { type Arguments, refuse, type StaticObject, type Value } from "../program/lower/values";
import { type FunctionNode, parseFunction } from "../program/syntax/parse";
import { Problem, type Source } from "../program/syntax/source";
import type { ClassText } from "./class-text";
import { FieldAccess } from "./field-access";
import type { Field, FieldTable } from "./fields";
import { findMember, isWrittenIn, type Member, Reliance } from "./members";

/** The class, and what its pool's options say of it. */
export interface CompileTarget {
  readonly prototype: object;
  readonly text: ClassText;
  readonly fields: FieldTable;
  readonly deferred: readonly string[];
}

/** A place where a deferred method is called. Each of its arguments is two values: a number, and what that stands for. */
export interface DeferredCall {
  readonly name: string;
  readonly count: number;
}

export const FIRST_CALL = 1;
export const AS_BOOLEAN = 1;
export const AS_UNDEFINED = 2;

const DEFER_IT = "Move this into a method of its own, and list that in defer.";

function describeUnlisted(path: string): string {
  const column = path.replace(/\.(.)/g, (_, letter) => letter.toUpperCase());
  return `${path} is a field of a field. If that object is this one's alone, add columns: { ${column}: "${path}" }. A shared object can't be listed: pass it as an argument.`;
}

const describeOther = (path: string): string =>
  `The class gives ${path} something that is not a number or a boolean. Keep what compiled code needs in a field that is.`;

/** Whether it is a number or a method shows only when it is used. */
function unlistedAt(path: string): StaticObject {
  return {
    misuse: describeUnlisted(path),
    get: (key) => unlistedAt(`${path}.${key}`),
    set: (key) => refuse(describeUnlisted(`${path}.${key}`)),
    call: () =>
      refuse(`${path} is other code, which compiled code can't call. Write its arithmetic out. Or else: ${DEFER_IT}`),
  };
}

export class MethodNames {
  readonly routine = new Routine();
  readonly lowering: Lowering;
  readonly self: StaticObject;
  readonly deferredCalls: DeferredCall[] = [];
  readonly access = new FieldAccess(this.routine);
  /** What it has taken from the class's prototypes. */
  readonly reliances: Reliance[] = [];
  /** The methods and getters that it finds through `this`, and which an instance could therefore hide. */
  readonly inlined = new Set<string>();
  private readonly parsed = new Map<unknown, [FunctionNode, Source]>();

  constructor(private readonly target: CompileTarget) {
    const { values, flow, random } = this.routine;
    const members = mathMembers(values, random);
    const math = mathOf(members);
    this.self = {
      misuse: `Compiled code can't hand this out. ${DEFER_IT}`,
      get: (key) => this.get(key, target.prototype, true),
      set: (key, value) => this.set(key, value, target.prototype),
    };
    this.lowering = new Lowering(values, flow, {
      find: (name) => (name === "Math" ? math : undefined),
      trustsHelpers: false,
      operate: (symbol, a, b) => this.access.operate(symbol, a, b),
      describeUnknown(name, _, isCalled) {
        const shown = shorten(name, 40);
        if (members.has(name))
          return `${shown} is outside the class. If it means what Math.${name} does, write Math.${name}.`;
        return isCalled
          ? `${shown} is other code, which compiled code can't call. ${DEFER_IT} If it only works out a number, make it a method.`
          : `${shown} is outside the class, and compiled code sees no outer name. Pass it as an argument, or make it a field.`;
      },
    });
  }

  private superOf(home: object): StaticObject {
    const base = Object.getPrototypeOf(home);
    return {
      misuse: "Call one of its methods.",
      get: (key) => (findMember(base, key) ? this.get(key, base, false) : refuse(`No base class has ${key}.`)),
      set: (key, value) =>
        findMember(base, key)?.descriptor.set ? this.set(key, value, base) : refuse(`Assign to this.${key}.`),
    };
  }

  private lookUp(key: string, prototype: object): Member | undefined {
    if (key[0] === "#") refuse(`${key} is private, and so out of compiled code's reach. Remove the #.`);
    if (key in Object.prototype)
      refuse("Compiled code can't read the class. Pass this as an argument, or make it a field.");
    const member = findMember(prototype, key);
    if (!member) return undefined;
    const { value, get, set } = member.descriptor;
    if (!this.reliances.some((each) => each.isOf(prototype, key)))
      this.reliances.push(new Reliance(prototype, key, member.descriptor));
    if (prototype !== this.target.prototype || !(get || set || typeof value === "function")) return member;
    if (!set && this.target.text.constructed.has(key))
      refuse(`The constructor replaces ${key}, so compiled code can't tell what it is. Remove that.`);
    this.inlined.add(key);
    return member;
  }

  /** Each function is parsed once, so that recursion is recognised. */
  private parse(code: unknown, key: string, home: object): [FunctionNode, Source] {
    const parsed = this.parsed.get(code) ?? parseFunction(code, `${home.constructor.name}.${key}`);
    if (parsed instanceof Problem) refuse(`${key} can't be read. ${parsed.remedy}`);
    if (!this.parsed.has(code))
      this.parsed.set(code, [parsed[0], { ...parsed[1], isInherited: home !== this.target.prototype }]);
    return this.parsed.get(code) as [FunctionNode, Source];
  }

  private inline(code: unknown, key: string, home: object, given: Arguments, self: Value | undefined): Value {
    const parsed = this.parse(code, key, home);
    // An arrow function on a prototype has the `this` of wherever it was written.
    if (parsed[0].type === "ArrowFunctionExpression") return this.lowering.inline(parsed, given);
    const hasSuper = self === this.self && isWrittenIn(home, code);
    return this.lowering.inline(parsed, given, self, hasSuper ? this.superOf(home) : undefined);
  }

  /** `isOwn` unless it comes through `super`. */
  get(key: string, prototype: object, isOwn: boolean): Value {
    const { text, deferred } = this.target;
    const misuse = `${key} is a method. Call it.`;
    if (deferred.includes(key))
      return isOwn
        ? { misuse, call: (given) => this.defer(key, given) }
        : refuse(`${key} is deferred, so call this.${key}().`);
    const own = isOwn ? text.ownMethods.get(key) : undefined;
    if (own) {
      const isArrow = own.parsed[0].type === "ArrowFunctionExpression";
      const base = isArrow ? this.superOf(own.home) : undefined;
      this.inlined.add(key);
      return withCall({
        misuse,
        call: (given, self) => this.lowering.inline(own.parsed, given, isArrow ? this.self : self, base),
      });
    }
    const { descriptor: { get, set, value } = {}, home = {} } = this.lookUp(key, prototype) ?? {};
    if (get) return this.inline(get, key, home, [], this.self);
    if (set) refuse(`${key} has a setter but no getter. Add one.`);
    if (typeof value === "function")
      return withCall({ misuse, call: (given, self) => this.inline(value, key, home, given, self) });
    return isOwn ? this.read(key) : refuse(`Read this.${key}.`);
  }

  private set(key: string, value: Value, prototype: object): void {
    const { text, deferred } = this.target;
    const { descriptor = {}, home = {} } = this.lookUp(key, prototype) ?? {};
    const isMethod = typeof descriptor.value === "function" || text.ownMethods.has(key) || deferred.includes(key);
    if (descriptor.set) this.inline(descriptor.set, key, home, [value], this.self);
    else if (descriptor.get || isMethod) refuse(`${key} is not a field. Assign to one.`);
    else this.write(key, value);
  }

  private fieldAt(path: string): Field {
    const { fields } = this.target;
    const { deferred } = this.routine.flow;
    if (deferred)
      refuse(
        `${deferred} is deferred, so it runs after this, which JavaScript would run first. Move the call of ${deferred} last.`,
      );
    if (this.target.text.others.has(path) && !fields.byPath.has(path)) refuse(describeOther(path));
    if (!path.includes(".")) return fields.own(path);
    return fields.byPath.get(path) ?? refuse(describeUnlisted(path));
  }

  private innerAt(path: string): StaticObject {
    const { fields } = this.target;
    return {
      misuse: `${path} is an object. Use its numbers, one by one.`,
      get: (key) =>
        fields.byPath.has(`${path}.${key}`) || fields.isInner(`${path}.${key}`)
          ? this.read(`${path}.${key}`)
          : unlistedAt(`${path}.${key}`),
      set: (key, value) => this.write(`${path}.${key}`, value),
    };
  }

  private read(path: string): Value {
    if (this.target.fields.isInner(path)) return this.innerAt(path);
    if (this.target.text.others.has(path) && !this.target.fields.byPath.has(path))
      return { ...this.innerAt(path), misuse: describeOther(path) };
    const asObject = { ...this.innerAt(path), misuse: `${path} is not a method that can be read. List it in defer.` };
    return { ...this.access.read(this.fieldAt(path)), asObject };
  }

  private write(path: string, value: Value): void {
    if (this.target.fields.isInner(path)) refuse(`${path} is an object. Assign its numbers, one by one.`);
    this.access.write(this.fieldAt(path), this.routine.values.scalar(value));
  }

  private defer(name: string, given: readonly Value[]): Value {
    const { routine } = this;
    const { graph, values } = routine;
    const payload = given.flatMap((each) => {
      const scalar = values.scalar(each);
      const { isBoolean = graph.none, isUndefined = graph.none } = scalar;
      return [scalar, values.float(graph.select(isUndefined, AS_UNDEFINED, graph.select(isBoolean, AS_BOOLEAN, 0)))];
    });
    routine.raise(FIRST_CALL + this.deferredCalls.length, payload);
    this.deferredCalls.push({ name, count: given.length });
    routine.flow.deferred = name;
    return { misuse: `${name} is deferred, so its result comes too late. Call it as a statement.`, isStatement: true };
  }
}
