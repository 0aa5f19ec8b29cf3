type Method = (...values: never[]) => unknown;

/** An element's references in the order of taking: by holder, or for a bare `addRef` by its own trace. */
interface Sites {
  readonly traces: Map<object, Error>;
  readonly bare: Error[];
}

/** With `debug: true`, remembers where each outstanding reference was taken. */
export class LeakLog {
  readonly sites = new Map<number, Sites>();

  /** `caller` is the public method that took the reference, for a `Ref` or list that is its `holder`. V8 can start the trace above it. */
  note(slot: number, caller: Method, holder?: object): void {
    const trace = new Error();
    trace.name = caller.name;
    (Error as { captureStackTrace?(error: Error, above: Method): void }).captureStackTrace?.(trace, caller);
    const sites: Sites = this.sites.get(slot) ?? { traces: new Map(), bare: [] };
    if (holder) sites.traces.delete(holder);
    else sites.bare.push(trace);
    sites.traces.set(holder ?? trace, trace);
    this.sites.set(slot, sites);
  }

  /** Nothing says which `addRef` a `dropRef` answers, so it is taken to be the latest. */
  forget(slot: number, holder?: object): void {
    const sites = this.sites.get(slot);
    const key = holder ?? sites?.bare.pop();
    if (sites && key && sites.traces.delete(key) && sites.traces.size === 0) this.sites.delete(slot);
  }

  traces(slot: number): string[] {
    return Array.from(this.sites.get(slot)?.traces.values() ?? [], (trace) => `${trace.stack}`);
  }
}
