// For the type checker alone: AssemblyScript has no optional members, and resolves a kernel by its own class.

/** A kernel is a `Bullets` with its arguments as extra fields. `at` is a byte offset into the f32 columns. */
interface Kernel {
  /** Works on one group, and may change only the lanes in `live`. */
  group(at: usize, live: import("lanes").Mask): import("lanes").Mask;
  /** Works on four full groups, and returns a bit for each lane. Only for the kernels that run every frame. */
  fourGroups?(at: usize): u32;
}
