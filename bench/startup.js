/** Milliseconds from importing the package to a bullet that a program has moved and a packer has packed. It must run where nothing has loaded it yet. */
export async function timeStartup() {
  const start = performance.now();
  const { BulletPool, Program } = await import("wasm-bullet-pool");
  const bullets = new BulletPool({ capacity: 10_000 });
  bullets.spawn(0, 0, 1, 1);
  new Program(bullets, (b) => (b.x += Math.sin(b.vx))).run();
  if (bullets.createPacker(["x", "y", "heading"]).pack() !== 1) throw new Error("No bullet was packed");
  return performance.now() - start;
}
