// From a class and its options to the parts of its pool.
import { BulletPool } from "../bullets/bullet-pool";
import { PooledBullet } from "../bullets/objects/pooled-bullet";
import { readBulletOptions } from "../bullets/options";
import { OPTION, readRecord } from "../common/checks";
import { fail, reject, show } from "../common/errors";
import type { Fields } from "../common/fields";
import { Assembled } from "../objects/object-pool";
import { Rules } from "../objects/saving/rules";
import { Store } from "../objects/store";
import { CORE } from "../pool/core/core";
import { specsOf } from "../pool/core/schema";
import type { Pool } from "../pool/pool";
import { describeUnknown } from "../program/syntax/advice";
import { ClassText } from "./class-text";
import { UnboundColumns } from "./column-guard";
import { FieldTable } from "./fields";
import { Instances } from "./instances";
import { ConstructedLives, InitialisedLives, type Lives, proveConstructor } from "./lives";
import { chainOf, findMember } from "./members";
import { chooseCompiled, RELEASE_IF, type Selection } from "./obstacles";
import { type AnyClassOptions, bulletOptionsOf, type Constructor, readClassOptions } from "./options";
import type { Test } from "./plain-run";
import { Runs, refuseObstacles } from "./runs";
import { SavedFields } from "./saved-fields";

export interface ClassParts {
  readonly assembled: Assembled<object>;
  readonly instances: Instances;
  readonly lives: Lives;
  readonly runs: Runs;
}

/** Only for a class whose constructor can't give an object a method that its text does not show. */
function checkSpelling(prototype: object, text: ClassText, names: readonly string[]): void {
  const known = [...chainOf(prototype)].flatMap((each) => Object.getOwnPropertyNames(each));
  for (const name of names)
    if (!known.includes(name) && !text.hasField(name))
      fail(
        OPTION,
        describeUnknown(
          "method",
          name,
          known.filter((each) => each !== "constructor"),
        ),
      );
}

function select(prototype: object, text: ClassText, options: AnyClassOptions): Selection {
  const { methods = [], defer = [], releaseIf, fields } = options;
  const [, standard] = readBulletOptions(bulletOptionsOf(options));
  const types = new Map([...standard.specs, ...specsOf(fields)].map(([name, type]) => [name, type]));
  const columns = { ...readRecord("columns", options.columns ?? {}) };
  const newTarget = () => ({ prototype, text, fields: new FieldTable(columns, types), deferred: [...defer] });
  for (const { path } of newTarget().fields.all)
    if (findMember(prototype, path.split(".")[0])?.descriptor.get)
      fail(OPTION, `columns names ${show(path)}, which is a getter. Name the field behind it.`);
  return chooseCompiled(newTarget, methods, releaseIf);
}

function createPool(options: AnyClassOptions, { all }: FieldTable): Pool<Fields> {
  const [bulletOptions, standard] = readBulletOptions(bulletOptionsOf(options));
  for (const { path, name } of all)
    if (name === `this.${path}` && (options.fields?.[path] ?? "f32") !== "f32")
      fail(OPTION, `fields.${path} has the name of the class's field, which needs f32. Remove it, or rename it.`);
  const added = all.flatMap(({ name }) => (standard.rules.has(name) ? [] : [[name, "f32"]]));
  const fields = { ...readRecord("fields", options.fields ?? {}), ...Object.fromEntries(added) };
  const pool = new BulletPool({ ...bulletOptions, fields });
  pool[CORE]().growsItself = (options.whenFull ?? "grow") === "grow";
  return pool as unknown as Pool<Fields>;
}

export function assembleClass(Class: Constructor, given: object): ClassParts {
  if (typeof Class !== "function" || !Class.prototype) reject("Class", Class, "a class");
  const { prototype } = Class;
  if (prototype instanceof PooledBullet)
    fail(
      "INVALID_ARGUMENT",
      "A PooledBullet has its columns already. Pool it in an ObjectPool, or remove the extends.",
    );
  const options = readClassOptions(given);
  const {
    init,
    create,
    methods = [],
    defer = [],
    releaseIf,
    strict = false,
    compile = true,
    trackPrevious = false,
  } = options;
  const rules = new Rules(options);
  const text = new ClassText(Class, init);
  const proof = proveConstructor(Class);
  if (proof && !create) checkSpelling(prototype, text, init === undefined ? methods : [init, ...methods]);
  const selection = select(prototype, text, options);
  if (strict) refuseObstacles(selection);

  const pool = createPool(options, selection.fields);
  const core = pool[CORE]();
  const fields = selection.fields.all;
  const inlined = [...selection.methods.values(), selection.releasing].flatMap((each) => [
    ...(each?.names.inlined ?? []),
  ]);
  const instances = new Instances(prototype, text, fields, [...new Set(inlined)], (reason) => runs.noteMisfit(reason));
  const lives =
    init === undefined
      ? new ConstructedLives(Class, instances, proof, options)
      : new InitialisedLives(Class, instances, proof, options, rules.origins);
  const store = new Store(core, lives.lifecycle);
  lives.store = store;
  const usesRandom = (name: string): boolean => text.usesRandom((name === RELEASE_IF && releaseIf) || name, defer);
  const runs: Runs = new Runs(store, instances, selection, {
    releaseIf: releaseIf as Test,
    strict,
    compile,
    trackPrevious,
    usesRandom,
  });
  const saved = new SavedFields(
    fields,
    text,
    Object.keys(options.fields ?? {}),
    lives instanceof ConstructedLives ? lives : undefined,
  );
  rules.ofClass = saved;
  core.columnGuard = new UnboundColumns(store, instances, text, fields);
  store.join(runs);
  store.join(saved);
  return { assembled: new Assembled(pool, store, rules), instances, lives, runs };
}
