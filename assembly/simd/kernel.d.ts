// For the type checker alone: AssemblyScript has no optional members, and resolves a kernel by its own class.

/** A kernel is a record of its arguments, on the scratch stack. `at` is a byte offset into the f32 columns. */
interface Kernel {
  /** Works on one group, may change only the lanes in `live`, and returns the lanes that it picks out. */
  group(bullets: import("../abi/bullets").Bullets, at: usize, live: import("lanes").Mask): import("lanes").Mask;
  /** The same for the 64 slots of a bitmap word that is well filled. Optional, for speed. */
  dense?(pool: import("../pool/layout").Pool, at: usize, live: u64): u64;
  /** The same for full words from `at` to `end`, with `markGroup`. Optional, for speed. */
  run?(pool: import("../pool/layout").Pool, at: usize, end: usize): void;
}

interface SlotTest {
  keeps(pool: import("../pool/layout").Pool, slot: i32): bool;
}
