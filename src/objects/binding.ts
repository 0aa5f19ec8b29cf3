import type { Core } from "../pool/core/core";

/** The key of an object's `Binding`. */
export const BINDING: unique symbol = /* @__PURE__ */ Symbol("columns");

/** What ties the accessors of an object that has them to its slot's columns. */
export interface Binding {
  /** Whether what is assigned is noted, to be there at the next acquire: in the constructor, and in `reset`. */
  isRecording: boolean;
  /** Checks a newly made object. */
  adopt(object: object, core: Core): void;
  attach(core: Core, slot: number): void;
  /** Gives it values of its own. */
  detach(): void;
  beginReset(): void;
  /** Writes what was noted into a newly acquired slot. */
  applyPresets(): void;
}

export const bindingOf = (object: object): Binding | undefined => (object as { [BINDING]?: Binding })[BINDING];
