// For the type checker alone: AssemblyScript has no optional members, and resolves a kernel by its own class.

/** A kernel is a `Bullets` with its arguments as extra fields. `at` is a byte offset into the f32 columns. */
interface Kernel {
  /** Works on one group, and may change only the lanes in `live`. */
  group(at: usize, live: import("lanes").Mask): import("lanes").Mask;
  /** The same for whole blocks from `at` to `end`, marking as it goes. Optional, for speed. */
  run?(at: usize, end: usize): void;
}
