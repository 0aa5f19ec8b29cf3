/** What went wrong, for programs to branch on. Codes are stable; messages are not. */
export type PoolErrorCode =
  /** A value was given as a handle that can't be one, such as `undefined`, `1.5` or an index. */
  | "INVALID_HANDLE"
  /** The call needs an element that exists, and this one is gone. */
  | "DEAD_HANDLE"
  /** An index is not a whole number below the capacity. */
  | "INDEX_OUT_OF_RANGE"
  /** An option is unknown or has a bad value. */
  | "INVALID_OPTION"
  /** An argument has a bad value. */
  | "INVALID_ARGUMENT"
  /** `dropRef` was called more often than `addRef`. */
  | "REF_UNDERFLOW"
  /** An element already has 16,777,215 references. */
  | "REF_OVERFLOW"
  /** The host has no memory left, or the pool would take more than 2 GiB. */
  | "OUT_OF_MEMORY"
  /** A released element was added to a plain list. */
  | "NOT_ACTIVE"
  /** The anchor of `insertAfter` is not in the list. */
  | "NOT_A_MEMBER"
  /** A list or a `Ref` was used after `dispose()`. */
  | "DISPOSED"
  /** A kind did not come from this pool's `defineKind`. */
  | "UNKNOWN_KIND"
  /** The pool has no column of that name. */
  | "UNKNOWN_COLUMN"
  /** The call needs a feature, or `trackPrevious`, that the pool was made without. */
  | "FEATURE_OFF"
  /** `snapshot` or `restore` was called inside a callback, or while a `Ref` is outstanding. */
  | "BUSY"
  /** The bytes are not a snapshot, or are cut short, changed or inconsistent. */
  | "SNAPSHOT_DAMAGED"
  /** The snapshot is in a later format than this release reads. */
  | "SNAPSHOT_VERSION"
  /** The snapshot is from a pool with another capacity or other columns. */
  | "SNAPSHOT_MISMATCH"
  /** `create` returned something that can't be pooled. */
  | "INVALID_OBJECT"
  /** `validate()` found a broken invariant. */
  | "CORRUPT"
  /** The host has no WebAssembly. */
  | "WASM_UNAVAILABLE"
  /** The host refused to compile the module, as a Content Security Policy can. */
  | "WASM_BLOCKED"
  /** The host loads WebAssembly only asynchronously: call `await init()` first. */
  | "INIT_REQUIRED";

/** Thrown for every mistake. The pool is left as it was. */
export class PoolError extends Error {
  override readonly name = "PoolError";
  /** What went wrong. */
  readonly code: PoolErrorCode;

  constructor(code: PoolErrorCode, message: string) {
    super(message);
    this.code = code;
  }
}

/** Describes any value without running its code. */
export function show(value: unknown): string {
  if (typeof value === "string") return JSON.stringify(value);
  if (typeof value === "bigint") return `${value}n`;
  return Object(value) === value ? Object.prototype.toString.call(value) : String(value);
}

export function fail(code: PoolErrorCode, message: string): never {
  throw new PoolError(code, message);
}

export function reject(
  name: string,
  value: unknown,
  expected: string,
  code: PoolErrorCode = "INVALID_ARGUMENT",
): never {
  fail(code, `${name} must be ${expected}, but is ${show(value)}.`);
}
