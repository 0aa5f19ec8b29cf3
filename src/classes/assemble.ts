// From a class and its options to the parts of its pool.
import { BulletPool } from "../bullets/bullet-pool";
import type { StandardColumns } from "../bullets/columns";
import { PooledBullet } from "../bullets/objects/pooled-bullet";
import { readBulletOptions } from "../bullets/options";
import { OPTION, readRecord } from "../common/checks";
import { fail, reject, show } from "../common/errors";
import type { Fields } from "../common/fields";
import { Assembled } from "../objects/object-pool";
import { OriginLog } from "../objects/saving/origins";
import { Saver, type Saving } from "../objects/saving/saver";
import { Store } from "../objects/store";
import { CORE } from "../pool/core/core";
import { specsOf } from "../pool/core/schema";
import type { Pool } from "../pool/pool";
import { describeUnknown } from "../program/syntax/advice";
import { refuseCode } from "../program/syntax/source";
import { FieldTable } from "./fields";
import { Instances } from "./instances";
import { Draft, Method } from "./method";
import type { Subject } from "./method-names";
import { type AnyClassOptions, bulletOptionsOf, type Constructor, readClassOptions } from "./options";
import { findMember, Survey } from "./survey";

export interface ClassState {
  readonly Class: new (...values: unknown[]) => object;
  readonly init: string | undefined;
  readonly instances: Instances;
  readonly methods: ReadonlyMap<string, Method>;
  /** `releaseIf` alone, for after a method that defers calls. */
  readonly releasing: Method | undefined;
  readonly assembled: Assembled<object>;
}

function subjectOf(Class: Constructor, options: AnyClassOptions, standard: StandardColumns): Subject {
  const { prototype } = Class;
  const types = new Map([...standard.specs, ...specsOf(options.fields)].map(([name, type]) => [name, type]));
  const survey = new Survey(prototype);
  const { columns = {}, defer = [], init } = options;
  // A constructor that is not plain to read may give an instance any method.
  if (init !== undefined && survey.canBeCopied && !findMember(prototype, init) && !survey.ownMethods.has(init))
    fail(OPTION, describeUnknown("method", init, Object.getOwnPropertyNames(prototype)));
  const table = new FieldTable(readRecord("columns", columns), types);
  for (const { path } of table.all)
    if (findMember(prototype, path.split(".")[0])?.descriptor.get)
      fail(OPTION, `columns names ${show(path)}, which is a getter. Name the field behind it.`);
  return { prototype, survey, fields: table, deferred: [...defer], inlined: new Map() };
}

function draftAll(subject: Subject, { methods = [], releaseIf }: AnyClassOptions): Map<string | undefined, Draft> {
  const drafts = new Map<string | undefined, Draft>(methods.map((name) => [name, new Draft(subject, name, releaseIf)]));
  if (releaseIf && (drafts.size === 0 || [...drafts.values()].some((draft) => !draft.releases)))
    drafts.set(undefined, new Draft(subject, undefined, releaseIf));
  const problems = new Map(
    [...drafts.values()].flatMap((draft) => draft.problems.map((each) => [each.describe().message, each])),
  );
  if (problems.size > 0) refuseCode([...problems.values()]);
  return drafts;
}

export function assembleClass(Class: Constructor, given: object): ClassState {
  if (typeof Class !== "function" || !Class.prototype) reject("Class", Class, "a class");
  if (Class.prototype instanceof PooledBullet)
    fail(
      "INVALID_ARGUMENT",
      "A PooledBullet has its columns already. Pool it in an ObjectPool, or remove the extends.",
    );
  const options = readClassOptions(given);
  const { init, destroy, whenFull = "grow", compile = true } = options;
  const [bulletOptions, standard] = readBulletOptions(bulletOptionsOf(options));
  const subject = subjectOf(Class, options, standard);
  const drafts = draftAll(subject, options);

  for (const { path, name } of subject.fields.all)
    if (name === `this.${path}` && (options.fields?.[path] ?? "f32") !== "f32")
      fail(OPTION, `fields.${path} has the name of the class's field, which needs f32. Remove it, or rename it.`);
  const added = subject.fields.all.flatMap(({ name }) => (standard.rules.has(name) ? [] : [[name, "f32"]]));
  const pool = new BulletPool({
    ...bulletOptions,
    fields: { ...readRecord("fields", options.fields ?? {}), ...Object.fromEntries(added) },
  });
  const core = pool[CORE]();
  core.unboundColumns = [...subject.survey.fields].filter(
    (name) => standard.rules.has(name) && name !== "kind" && !subject.fields.all.some((field) => field.name === name),
  );
  const compiled = new Map(Array.from(drafts, ([name, draft]) => [name, new Method(draft, core, compile)]));
  const releasing = compiled.get(undefined);
  compiled.delete(undefined);

  const instances = new Instances(Class, subject);
  const origins = new OriginLog();
  const store = new Store<object>(
    core,
    {
      create: init === undefined ? () => instances.blank() : () => origins.note(instances.keep(new Class())),
      destroy: destroy && ((object) => void (instances.isBlank(object) || destroy(object as never))),
      readiedBy: init === undefined ? "constructor" : "init",
    },
    whenFull === "grow",
  );
  store.join(subject.fields);
  const saver = new Saver(
    store,
    options as Saving<object>,
    init === undefined ? instances : origins,
    instances.shape.fieldKeys,
  );
  const assembled = new Assembled(pool as unknown as Pool<Fields>, store, saver);
  return {
    Class: Class as ClassState["Class"],
    init,
    instances,
    methods: compiled as Map<string, Method>,
    releasing,
    assembled,
  };
}
