// The one walk of an object's data. What it gathers is a checkpoint, and a snapshot and a checksum are made from the same.
import { fail, shorten } from "../../common/errors";
import type { Member } from "../store";
import { Contents } from "./contents";
import { FOREIGN, type Sort, sortOf, sortOfPrototype, WEAK } from "./kinds";
import { type Key, NO_KEYS, type Outline } from "./outline";

export const MAX_DEPTH = 500;

const SETTLED = 2 ** 30 - 1;

/** What the walks know of an inner object. */
class Visit {
  /** The walk that met it last, and its place in that walk's contents. */
  walk = 0;
  id = 0;
  /** The lowest id that it leads to among the objects that may still lead back to it, as in Tarjan's algorithm. */
  lowest = SETTLED;
  isOnCycle = false;
  holdsForeign = false;

  constructor(public outline: Outline) {}
}

const visits = /* @__PURE__ */ new WeakMap<object, Visit>();
let walks = 0;

export class Walk {
  readonly contents: Contents[] = [];
  length = 0;
  /** The fields that are not entered, from here on. */
  references: ReadonlySet<Key> = new Set();
  /** Whose fields these are, and whether `save` and `load` are a remedy. */
  owner: "a pooled object" | "the world's state" | "what save returned" = "a pooled object";
  private number = 0;
  /** For undoing a failure. It refuses nothing, and passes over what it can't save. */
  private isLenient = false;
  private readonly path: Key[] = [];
  private readonly unsettled: Visit[] = [];
  private depth = 0;
  /** The depth of the outermost inner instance that is being walked, or 0. */
  private instanceDepth = 0;

  begin(isLenient = false): void {
    this.length = 0;
    this.number = ++walks;
    this.isLenient = isLenient;
    this.depth = 0;
    this.instanceDepth = 0;
    if (this.unsettled.length > 0) this.unsettled.length = 0;
  }

  /** Lets go of what an earlier use left beyond this one. */
  end(): void {
    if (this.contents.length > this.length) this.contents.length = this.length;
  }

  /** The place of a value that the walk entered, or -1. It holds until another walk begins. */
  idOf(value: object): number {
    const visit = visits.get(value);
    return visit?.walk === this.number ? visit.id : -1;
  }

  private refuse(problem: string, depth = this.depth, isReferable = true): never {
    const path = this.path.slice(0, depth);
    const name = path.filter((key) => typeof key === "string" && !/^\d+$/.test(key)).pop();
    const remedies = [
      ...(isReferable && name ? [`add references: ["${String(name)}"] to the options`] : []),
      ...(this.owner === "a pooled object" ? ["give the pool save and load"] : []),
    ];
    const remedy = remedies.length > 0 ? ` To save the rest, ${remedies.join(", or ")}.` : "";
    fail(
      "INVALID_OBJECT",
      `The field ${shorten(path.map(String).join("."), 200)} of ${this.owner} ${problem}.${remedy}`,
    );
  }

  private read(object: object, sort: Sort, known: Outline | undefined): Contents {
    const likely = known ?? this.contents[this.length]?.outline ?? this.contents[this.length - 1]?.outline ?? NO_KEYS;
    if (this.length === this.contents.length) this.contents.push(new Contents(object, sort, likely));
    const contents = this.contents[this.length++];
    contents.object = object;
    contents.sort = sort;
    contents.outline = likely;
    contents.read(known !== undefined);
    return contents;
  }

  private checkRoot(sort: Sort): void {
    if (this.isLenient || !sort.hidden?.startsWith("#")) return;
    this.path[0] = sort.hidden;
    this.refuse("is private, so it can't be saved. Make it public", 1, false);
  }

  addMember(member: Member<object>): void {
    const { object } = member;
    if (member.sort === undefined) {
      const sort = sortOfPrototype(Object.getPrototypeOf(object));
      this.checkRoot(sort);
      if (!sort.hidden) member.sort = sort.isData ? sort : sortOfPrototype(null);
    }
    const contents = this.read(object, member.sort ?? sortOfPrototype(null), member.outline);
    member.outline = contents.outline;
    if (!contents.isFlat) this.enterAll(contents, undefined);
  }

  /** An outermost object that is not pooled. Returns its id. */
  addRoot(object: object): number {
    if (this.idOf(object) >= 0) return this.idOf(object);
    const sort = sortOfPrototype(Object.getPrototypeOf(object));
    this.checkRoot(sort);
    return this.enter(object, sort.isData ? sort : sortOfPrototype(null), false).id;
  }

  /** Adds what each of another walk's objects holds now. */
  addTargetsOf({ contents }: Walk): void {
    for (const { object, sort, outline } of contents) if (this.idOf(object) < 0) this.read(object, sort, outline);
  }

  private enterAll({ values, items, outline: { keys } }: Contents, holder: Visit | undefined): void {
    for (let i = 0; i < keys.length; i++) {
      const value = values[i];
      if (typeof value === "object" ? value !== null : typeof value === "function")
        if (!this.references.has(keys[i])) this.follow(keys[i], value as object, holder);
    }
    for (let i = 0; items && i < items.length; i++)
      if (typeof items[i] === "object" ? items[i] !== null : typeof items[i] === "function")
        this.follow(i, items[i] as object, holder);
  }

  private follow(key: Key | number, value: object, holder: Visit | undefined): void {
    let visit = visits.get(value);
    this.path[this.depth++] = key as Key;
    if (visit?.walk !== this.number) {
      const sort = sortOf(value);
      visit = this.mayEnter(sort) ? this.enter(value, sort, sort.isClass) : undefined;
      if (sort.kind === FOREIGN) this.noteForeign(holder);
    }
    if (visit?.holdsForeign) this.noteForeign(holder);
    if (visit && holder && visit.lowest !== SETTLED) {
      holder.lowest = Math.min(holder.lowest, visit.lowest);
      holder.isOnCycle = true;
    }
    this.depth--;
  }

  private mayEnter({ kind, isData, hidden }: Sort): boolean {
    if (this.isLenient) return isData && !hidden && this.depth <= MAX_DEPTH;
    if (kind === WEAK) this.refuse("is a weak collection, whose contents can't be read");
    if (hidden) this.refuse(`is not data, since it keeps state in ${hidden}`, this.instanceDepth || this.depth);
    if (isData && this.depth > MAX_DEPTH) this.refuse(`is nested more than ${MAX_DEPTH} deep`);
    return isData;
  }

  private noteForeign(holder: Visit | undefined): void {
    if (holder) holder.holdsForeign = true;
    if (this.instanceDepth === 0 || this.isLenient) return;
    const way = shorten(this.path.slice(this.instanceDepth, this.depth).map(String).join("."), 80);
    this.refuse(
      `is an instance that is not data, since its ${way} is or holds a function or a host's object`,
      this.instanceDepth,
    );
  }

  private enter(object: object, sort: Sort, isInstance: boolean): Visit {
    const { unsettled, instanceDepth } = this;
    let visit = visits.get(object);
    const id = this.length;
    const contents = this.read(object, sort, visit?.outline);
    if (!visit) {
      visit = new Visit(contents.outline);
      visits.set(object, visit);
    }
    visit.outline = contents.outline;
    visit.walk = this.number;
    visit.id = id;
    visit.holdsForeign = false;
    visit.lowest = id;
    visit.isOnCycle = false;
    const below = unsettled.push(visit) - 1;
    if (isInstance) this.instanceDepth ||= this.depth;
    this.enterAll(contents, visit);
    if (isInstance && visit.isOnCycle && !this.isLenient)
      this.refuse("is an instance that is not data, since it leads back to itself", this.instanceDepth);
    this.instanceDepth = instanceDepth;
    while (visit.lowest === id && unsettled.length > below) {
      const settled = unsettled.pop() as Visit;
      settled.lowest = SETTLED;
      settled.holdsForeign = visit.holdsForeign;
    }
    return visit;
  }
}
