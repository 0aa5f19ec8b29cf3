// A column that no field is in holds its default. Using it is a mistake if the objects have a number of that name.
import { NIL } from "../../assembly/abi/constants";
import { fail } from "../common/errors";
import { isOwn } from "../objects/own-fields";
import { isObject } from "../objects/slot-tags";
import type { Store } from "../objects/store";
import type { ColumnGuard } from "../pool/core/extension";
import type { ClassText } from "./class-text";
import type { Field } from "./fields";
import type { Instances } from "./instances";

type Instance = Record<string, unknown>;

/** The path of an object's number of that name, or for a position that of an inner object's. */
function pathOf(object: object | undefined, name: string): string | undefined {
  if (!object) return undefined;
  if (typeof (object as Instance)[name] === "number") return name;
  if (name !== "x" && name !== "y") return undefined;
  const keys = Object.keys(object).filter((key) => {
    const inner = (object as Instance)[key];
    return isObject(inner) && typeof (inner as Instance)[name] === "number";
  });
  return keys.length > 0 ? `${keys.find((key) => /^(pos|loc)/i.test(key)) ?? keys[0]}.${name}` : undefined;
}

export class UnboundColumns implements ColumnGuard {
  /** The columns that no field is in, each with whether the class's text names such a field. */
  private readonly unbound = new Map<string | undefined, boolean>();
  private readonly bound: ReadonlySet<string | undefined>;
  private readonly wrapped = new WeakMap<object, object>();

  constructor(
    private readonly store: Store<object>,
    private readonly instances: Instances,
    private readonly text: ClassText,
    fields: readonly Field[],
  ) {
    this.bound = new Set(fields.map(({ name }) => name));
    for (const name of store.core.schema.byName.keys())
      if (!this.bound.has(name) && !/^(kind|prev[XY])$/.test(name)) this.unbound.set(name, text.hasField(name));
  }

  check(name: string | undefined): void {
    const isNamed = this.unbound.get(name);
    if (isNamed !== undefined || (this.instances.hasHadUnbound && this.bound.has(name)))
      this.search(name as string, isNamed ?? true);
  }

  /** Looks at every object if the class's text names the field, and else at the newest. */
  private search(name: string, isNamed: boolean): void {
    const { core, objects, members, newest } = this.store;
    if (objects.length === 0 && this.text.numbers.has(name)) refuse(name, name);
    for (let slot = isNamed ? 0 : newest; slot !== NIL && slot < (isNamed ? objects.length : newest + 1); slot++) {
      if (!core.exists(slot) || (this.bound.has(name) && members[slot]?.binding)) continue;
      const path = pathOf(objects[slot], name);
      if (path !== undefined) refuse(name, path, path === name && !isOwn(objects[slot], name));
    }
  }

  wrap(views: object): object {
    const known = this.wrapped.get(views);
    if (known) return known;
    const checked = {};
    for (const [name, view] of Object.entries(views)) {
      const get = (): unknown => {
        this.check(name);
        return view;
      };
      Object.defineProperty(checked, name, { enumerable: true, get });
    }
    this.wrapped.set(views, Object.freeze(checked));
    return checked;
  }
}

function refuse(name: string, path: string, isInherited = false): never {
  const remedy = `Add columns: { ${name}: "${path}" }${isInherited ? ", or if that is a getter, name the field behind it" : ""}.`;
  fail(
    "UNKNOWN_COLUMN",
    `The field ${path} is not in the column ${name}, since no compiled method puts it there. ${remedy}`,
  );
}
