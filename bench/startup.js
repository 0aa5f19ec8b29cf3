/** Milliseconds from importing the package to its first bullet. It must run where nothing has loaded it yet. */
export async function timeStartup() {
  const start = performance.now();
  const { BulletPool } = await import("wasm-bullet-pool");
  if (!new BulletPool({ capacity: 10_000 }).spawn(0, 0, 1, 1)) throw new Error("No bullet was spawned");
  return performance.now() - start;
}
