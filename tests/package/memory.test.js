import { expect, test } from "vitest";
import { runInNode } from "../support/helpers.js";

test("making and dropping pools for ever does not leak", () => {
  const { made, alive } = runInNode(
    `import { BulletPool } from "wasm-bullet-pool";
    const buffers = new Map();
    for (let i = 0; i < 3000; i++) {
      const bullets = new BulletPool({ capacity: i % 100 ? 1000 : 50_000, onFree() {} });
      bullets.createList().push(bullets.acquire());
      bullets.createPacker(["x"]).pack();
      bullets.restore(bullets.snapshot());
      const { buffer } = bullets.columns.x;
      buffer.id ??= i;
      buffers.set(buffer.id, new WeakRef(buffer));
    }
    for (let i = 0; i < 3; i++) gc(), await new Promise(setImmediate);
    console.log(JSON.stringify({ made: buffers.size, alive: [...buffers.values()].filter((ref) => ref.deref()).length }));`,
    ["--expose-gc"],
  );
  expect(made).toBeGreaterThan(50);
  expect(alive).toBeLessThanOrEqual(2);
});

test("10,000 frames allocate nothing per live bullet", () => {
  const bytesPerFrame = runInNode(
    `import { BulletPool } from "wasm-bullet-pool";
    import { getHeapStatistics } from "node:v8";
    import { PerformanceObserver } from "node:perf_hooks";
    const bullets = new BulletPool({ capacity: 5000, bounds: { left: -300, top: -300, right: 300, bottom: 300 } });
    const packer = bullets.createPacker(["x", "y", "heading"]);
    let visits = 0;
    const visit = () => { visits++; };
    function play(frames) {
      for (let frame = 0; frame < frames; frame++) {
        bullets.step(1);
        bullets.queryCircle(0, 0, 50, visit);
        while (bullets.size < 5000) bullets.spawn(0, 0, (visits++ % 7) + 1, 1);
        bullets.forEach(visit);
        packer.pack();
      }
    }
    play(5000);
    gc();
    await new Promise(setImmediate);
    let collections = 0;
    new PerformanceObserver((list) => (collections += list.getEntries().length)).observe({ entryTypes: ["gc"] });
    const before = getHeapStatistics().used_heap_size;
    play(10_000);
    const grown = getHeapStatistics().used_heap_size - before;
    await new Promise((resolve) => setTimeout(resolve, 20));
    console.log(collections ? 1e9 : grown / 10_000);`,
    ["--expose-gc", "--min-semi-space-size=64", "--max-semi-space-size=64"],
  );
  // One subarray a frame would be about 100.
  expect(bytesPerFrame).toBeLessThan(64);
});
