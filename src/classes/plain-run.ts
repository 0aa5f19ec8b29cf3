// Running a method, and `releaseIf`, as the JavaScript that they are.
import copies from "copies:./call-sites";
import { fail, show } from "../common/errors";
import type { Store } from "../objects/store";
import { visitActive } from "../pool/core/results";
import type callSites from "./call-sites";

export type Test = (object: object) => unknown;
export type CallSites = typeof callSites;

const sitesByClass = /* @__PURE__ */ new WeakMap<object, Map<string, CallSites>>();
let nextCopy = 0;

/** The copy for one method of one class, or with "" for its `init` and `releaseIf`. Copies are shared once they have all been handed out. */
export function callSitesFor(prototype: object, name: string): CallSites {
  const byName = sitesByClass.get(prototype) ?? new Map<string, CallSites>();
  if (!byName.has(name)) sitesByClass.set(prototype, byName.set(name, copies[nextCopy++ % copies.length] as CallSites));
  return byName.get(name) as CallSites;
}

export function refuseMethod(name: string): never {
  fail("INVALID_ARGUMENT", `An object has no method ${show(name)}. Check its spelling.`);
}

/** Calls the method on each active object; or with a `test`, releases each that passes, and returns how many. */
export function runPlain(
  sites: CallSites,
  store: Store<object>,
  name: string,
  values: readonly unknown[],
  test?: Test,
): number {
  const { core } = store;
  store.settle();
  if (core.isInOrder) return runNested(store, name, values, test);
  core.wasm.beginLoop(core.address);
  core.isInOrder = true;
  core.loops++;
  try {
    return test ? sites.releaseEach(store, test) : sites.callEach(store, name, values) ? 0 : refuseMethod(name);
  } finally {
    core.loops--;
    core.isInOrder = false;
  }
}

/** Inside another loop over the same pool. */
function runNested({ core, objects }: Store<object>, name: string, values: readonly unknown[], test?: Test): number {
  let released = 0;
  visitActive(core, (slot) => {
    const word = core.wordOf(slot);
    const method = test ?? Reflect.get(objects[slot], name);
    if (typeof method !== "function") refuseMethod(name);
    if (!test) method.apply(objects[slot], values);
    else if (test(objects[slot]) && core.wordOf(slot) === word && core.release(slot)) released++;
  });
  return released;
}
