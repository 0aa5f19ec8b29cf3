interface Site {
  /** The `Ref` or list that holds the reference. A bare `addRef` has none. */
  readonly holder: object | undefined;
  readonly trace: Error;
}

type Method = (...values: never[]) => unknown;

/** With `debug: true`, remembers where each outstanding reference was taken. */
export class LeakLog {
  readonly sites = new Map<number, Site[]>();

  /** `caller` is the public method that took the reference. V8 can start the trace above it. */
  note(slot: number, caller: Method, holder?: object): void {
    if (holder) this.forget(slot, holder);
    const trace = new Error();
    trace.name = caller.name;
    (Error as { captureStackTrace?(error: Error, above: Method): void }).captureStackTrace?.(trace, caller);
    const sites = this.sites.get(slot) ?? [];
    sites.push({ holder, trace });
    this.sites.set(slot, sites);
  }

  /** Nothing says which `addRef` a `dropRef` answers, so it is taken to be the latest. */
  forget(slot: number, holder?: object): void {
    const sites = this.sites.get(slot);
    if (!sites) return;
    let at = sites.length - 1;
    while (at >= 0 && sites[at].holder !== holder) at--;
    if (at >= 0) sites.splice(at, 1);
    if (sites.length === 0) this.sites.delete(slot);
  }

  traces(slot: number): string[] {
    return (this.sites.get(slot) ?? []).map(({ trace }) => `${trace.stack}`);
  }
}
