import type { Feature } from "../bullets/columns";
import { type AnyOptions, BULLET_OPTIONS, type BulletPoolOptions } from "../bullets/options";
import { checkChoice, OPTION, readOptions } from "../common/checks";
import { fail, reject, show } from "../common/errors";
import type { Fields, NoFields } from "../common/fields";
import type { ObjectPoolOptions } from "../objects/object-pool";
import { SAVING_OPTIONS } from "../objects/saving/rules";

export type Constructor = new (...values: never[]) => object;
export type MethodName<T> = {
  [Key in keyof T]-?: T[Key] extends (...values: never[]) => unknown ? Key : never;
}[keyof T] &
  string;
export type ArgumentsOf<T, Name> = T[Name & keyof T] extends (...values: infer Values) => unknown ? Values : never;
type NumberName<T> = { [Key in keyof T]-?: T[Key] extends number | boolean ? Key : never }[keyof T] & string;
type FieldPath<T> =
  | NumberName<T>
  | { [Key in keyof T & string]: `${Key}.${NumberName<T[Key]> | `${string}.${string}`}` }[keyof T & string];

/** How to make a `ClassPool`. It also takes a `BulletPool`'s options, and an `ObjectPool`'s for saving. */
export interface ClassPoolOptions<
  T extends object,
  Methods extends string = MethodName<T>,
  Init extends string = MethodName<T>,
  Named extends string = string,
  F extends Fields = NoFields,
  Used extends Feature = never,
  Previous extends boolean = false,
> extends Omit<BulletPoolOptions<F, Used, Previous>, "capacity" | "whenFull">,
    Pick<
      ObjectPoolOptions<T>,
      "capacity" | "whenFull" | "reset" | "destroy" | "save" | "load" | "references" | "classes"
    > {
  /** The methods to compile where that can be done. `run` calls any other in JavaScript. */
  readonly methods?: readonly Methods[];
  /** Methods that compiled code may call, and that run in JavaScript after the sweep. */
  readonly defer?: readonly MethodName<T>[];
  /** Which objects `run` releases afterwards. It is compiled too, if it can be. */
  readonly releaseIf?: (object: T) => unknown;
  /** A method that `acquire` calls with its arguments, on an object that is constructed only once. */
  readonly init?: Init;
  /** With `init`, makes an object whose constructor needs arguments. */
  readonly create?: () => T;
  /** Whether to throw where one of `methods`, or `releaseIf`, would run as JavaScript. */
  readonly strict?: boolean;
  /** Puts fields in named columns, such as `{ x: "pos.x", radius: "size" }`. */
  readonly columns?: Readonly<Record<Named, FieldPath<T>>>;
  /** Whether to compile to WebAssembly where the host allows that. The default is true. The results are the same either way. */
  readonly compile?: boolean;
}

export type AnyClassOptions = ClassPoolOptions<
  Record<string, () => void>,
  string,
  string,
  string,
  Fields,
  Feature,
  boolean
>;

export function readClassOptions(options: object): AnyClassOptions {
  const checked = readOptions(options as AnyClassOptions, {
    ...BULLET_OPTIONS,
    ...SAVING_OPTIONS,
    ...{
      create: "function",
      reset: "function",
      destroy: "function",
      releaseIf: "function",
    },
    ...{ methods: "", defer: "", init: "", columns: "", compile: "boolean", strict: "boolean" },
  });
  const { methods = [], defer = [], init = "", whenFull = "grow" } = checked;
  for (const [option, names] of Object.entries({ methods, defer }))
    if (!Array.isArray(names) || names.some((name) => typeof name !== "string"))
      reject(option, names, "an array of names", OPTION);
  if (typeof init !== "string") reject("init", init, "the name of a method", OPTION);
  if (checked.create && checked.init === undefined)
    fail(OPTION, "create needs init. Without that, pass the constructor's arguments to acquire.");
  if ((checked.releaseIf?.length ?? 0) > 1)
    fail(OPTION, "releaseIf gets only the object. Remove its second parameter, and use the outer name itself.");
  const both = methods.find((name) => defer.includes(name));
  if (both) fail(OPTION, `${show(both)} is in methods and in defer. Choose one.`);
  checkChoice("whenFull", whenFull, ["grow", "refuse", "evict"]);
  return checked;
}

/** Those that are a `BulletPool`'s. */
export function bulletOptionsOf(options: AnyClassOptions): AnyOptions {
  const { capacity = 64, whenFull } = options;
  const picked = Object.keys(BULLET_OPTIONS).map((name) => [name, Reflect.get(options, name)]);
  return { ...Object.fromEntries(picked), capacity, whenFull: whenFull === "evict" ? whenFull : "refuse" };
}
