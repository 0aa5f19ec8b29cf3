/**
 * What went wrong, for programs to branch on. Codes are stable; messages are not.
 *
 * - `INVALID_HANDLE`: A value was given as a handle that can't be one, such as `undefined`, `1.5` or an index.
 * - `DEAD_HANDLE`: The call needs an element that exists, and this one is gone.
 * - `INDEX_OUT_OF_RANGE`: An index is not a whole number below the capacity.
 * - `INVALID_OPTION`: An option is unknown or has a bad value.
 * - `INVALID_ARGUMENT`: An argument has a bad value.
 * - `REF_UNDERFLOW`: `dropRef` was called more often than `addRef`.
 * - `REF_OVERFLOW`: An element already has 16,777,215 references.
 * - `OUT_OF_MEMORY`: The host has no memory left, or the pool would take more than 2 GiB.
 * - `NOT_ACTIVE`: A released element was added to a plain list.
 * - `NOT_A_MEMBER`: The anchor of `insertAfter` is not in the list.
 * - `DISPOSED`: A list, a `Ref` or an `ObjectPool` was used after `dispose()`, or sprites after `destroy()`.
 * - `UNKNOWN_KIND`: A kind is not a number that this pool's `defineKind` has returned. Kinds are plain numbers, so another pool's is caught only if this pool has fewer.
 * - `UNKNOWN_COLUMN`: The pool has no column of that name.
 * - `FEATURE_OFF`: The call needs a feature, or `trackPrevious`, that the pool was made without.
 * - `BUSY`: `snapshot`, `restore`, `checkpoint` or `rewind` was called inside a callback, `init` or `create`, or while a `Ref` is outstanding.
 * - `STALE_GRID`: A `Grid` was used after its pool went back in time, and before `update()`.
 * - `SNAPSHOT_DAMAGED`: The bytes are not a snapshot, or are cut short, changed or inconsistent.
 * - `SNAPSHOT_VERSION`: The snapshot is in a later format than this release reads.
 * - `SNAPSHOT_MISMATCH`: The snapshot is from a pool with another capacity or other columns, or has a kind or a list that does not match.
 * - `INVALID_OBJECT`: An object can't be pooled or saved, or one of its fields can't hold a value.
 * - `INVALID_PROGRAM`: A `Program`'s source, or a strict `ClassPool`'s method, can't be compiled. The error has its `line` and `column`.
 * - `CORRUPT`: `validate()` found a broken invariant.
 * - `WASM_UNAVAILABLE`: The host has no WebAssembly, or one that is too old.
 * - `WASM_BLOCKED`: The host refused to compile the module, as a Content Security Policy can.
 * - `INIT_REQUIRED`: The host loads WebAssembly only asynchronously: call `await init()` first.
 * - `WEBGL_UNAVAILABLE`: `BulletSprites` was given a renderer that does not draw with WebGL, or with too old a WebGL.
 * - `ENGINE_TOO_OLD`: `BulletSprites` needs a later version of its engine.
 */
export type PoolErrorCode =
  | "INVALID_HANDLE"
  | "DEAD_HANDLE"
  | "INDEX_OUT_OF_RANGE"
  | "INVALID_OPTION"
  | "INVALID_ARGUMENT"
  | "REF_UNDERFLOW"
  | "REF_OVERFLOW"
  | "OUT_OF_MEMORY"
  | "NOT_ACTIVE"
  | "NOT_A_MEMBER"
  | "DISPOSED"
  | "UNKNOWN_KIND"
  | "UNKNOWN_COLUMN"
  | "FEATURE_OFF"
  | "BUSY"
  | "STALE_GRID"
  | "SNAPSHOT_DAMAGED"
  | "SNAPSHOT_VERSION"
  | "SNAPSHOT_MISMATCH"
  | "INVALID_OBJECT"
  | "INVALID_PROGRAM"
  | "CORRUPT"
  | "WASM_UNAVAILABLE"
  | "WASM_BLOCKED"
  | "INIT_REQUIRED"
  | "WEBGL_UNAVAILABLE"
  | "ENGINE_TOO_OLD";

/** Thrown for every mistake. The pool is left as it was. */
export class PoolError extends Error {
  /** Always `"PoolError"`. */
  override readonly name = "PoolError";
  /** What went wrong. */
  readonly code: PoolErrorCode;
  /** For `INVALID_PROGRAM`, the line of the mistake, from 1. */
  declare readonly line?: number;
  /** For `INVALID_PROGRAM`, its column, from 1. */
  declare readonly column?: number;

  constructor(code: PoolErrorCode, message: string) {
    super(message);
    this.code = code;
  }
}
