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

/** Runs `body` with `made()`, the sizes in MiB of every memory so far, and `await held()`, those that are still alive. */
const withMemories = (body) =>
  runInNode(
    `const memories = [];
    WebAssembly.Memory = new Proxy(WebAssembly.Memory, { construct(Memory, values) {
      const memory = new Memory(...values);
      memories.push([memory.buffer.byteLength / 2 ** 20, new WeakRef(memory.buffer)]);
      return memory;
    } });
    const made = () => memories.map(([size]) => size);
    async function held() {
      for (let i = 0; i < 3; i++) await new Promise(setImmediate), gc();
      const linear = memories.reduce((sum, [size, buffer]) => sum + (buffer.deref() ? size : 0), 0);
      return linear + process.memoryUsage().arrayBuffers / 2 ** 20;
    }
    const { BulletPool } = await import("wasm-bullet-pool");
    console.log(JSON.stringify(await (async () => { ${body} })()));`,
    ["--expose-gc"],
  );

test("shared memories keep one size", () => {
  const body = "for (let i = 0; i < 3000; i++) new BulletPool({ capacity: 20_000 }); return [...new Set(made())];";
  expect(withMemories(body)).toEqual([8]);
});

test("small survivors pin little", () => {
  const [mebibytes] = withMemories(`
    const kept = [];
    for (let level = 0; level < 100; level++) {
      for (let i = 0; i < 4; i++) new BulletPool({ capacity: 20_000 });
      kept.push(new BulletPool({ capacity: 8 }));
    }
    return [await held(), kept.length];`);
  expect(mebibytes).toBeLessThanOrEqual(32);
});

test("the README's example takes one memory, and collide and restore at most one more", () => {
  const counts = withMemories(`
    const bullets = new BulletPool({ capacity: 50_000 });
    bullets.createPacker(["x", "y", "radius"]);
    bullets.spawnRing({ x: 320, y: 240, count: 50_000, speed: 120, startRadius: 9000 });
    const before = made().length;
    bullets.collide(bullets, () => {});
    bullets.restore(bullets.snapshot());
    return [before, made().length];`);
  expect(counts).toEqual([1, 2]);
});

test("counting pairs stores none, and a peak is given back while the pool lives", () => {
  const [counted, sizes, visited, mebibytes] = withMemories(`
    const ring = new BulletPool({ capacity: 3000 });
    ring.spawnRing({ x: 0, y: 0, count: 3000, speed: 1 });
    return [ring.collide(ring), made(), ring.collide(ring, () => {}), await held(), ring.size];`);
  expect([counted, sizes, visited]).toEqual([3000 * 2999, [8], 3000 * 2999]);
  expect(mebibytes).toBeLessThan(16);
});

test("dropped packers don't stop a pool from growing", () => {
  const sizes = withMemories(`
    const bullets = new BulletPool({ capacity: 100 });
    for (let i = 0; i < 2000; i++) bullets.createPacker(["x", "y", "radius"]);
    bullets.grow(100_000);
    return made();`);
  expect(Math.max(...sizes)).toBeLessThan(32);
});

test("a collide that runs out of memory says so, and harms no pool", () => {
  const outcome = withMemories(`
    const released = [];
    const [heap, other] = [11_000, 4].map((capacity) => new BulletPool({ capacity, onRelease: (index) => released.push(index) }));
    heap.acquireMany(11_000);
    other.acquireMany(4);
    let code;
    try { heap.collide(heap, () => {}); } catch (error) { code = error.code; }
    other.releaseAt(2);
    for (const pool of [heap, other]) pool.validate();
    return [code, released, heap.queryCircle(0, 0, 1, () => {})];`);
  expect(outcome).toEqual(["OUT_OF_MEMORY", [2], 11_000]);
});

test("pools that one job makes and drops are collected within it", () => {
  const mebibytes = runInNode(
    `import { BulletPool } from "wasm-bullet-pool";
    for (let i = 0; i < 500; i++) new BulletPool({ capacity: 20_000 }).acquireMany(20_000);
    gc();
    gc();
    console.log(process.memoryUsage().external / 2 ** 20);`,
    ["--expose-gc"],
  );
  expect(mebibytes).toBeLessThan(40);
});

test("spawnMany takes memory for the room that there is, and not for the count", () => {
  const mebibytes = withMemories(`
    const bullets = new BulletPool({ capacity: 100 });
    const before = process.memoryUsage().arrayBuffers;
    bullets.spawnMany({ count: 1e7, x: 0, y: 0, vx: 0, vy: 0 });
    return (process.memoryUsage().arrayBuffers - before) / 2 ** 20;`);
  expect(mebibytes).toBeLessThan(1);
});
