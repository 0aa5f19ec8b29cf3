// Jobs whose cost could grow out of proportion. Each is run in its awkward form, and in an easy one of the same size.
import { BulletPool, Pool } from "wasm-bullet-pool";

export function squads({ size, isAwkward }) {
  const pool = new Pool({ capacity: size });
  const lists = Array.from({ length: size / 10 }, () => pool.createList());
  for (let i = 0; i < size; i++) lists[i % lists.length].push(pool.acquire());
  let visits = 0;
  const visit = () => visits++;
  function tick() {
    for (const list of lists) isAwkward ? pool.forEach(visit, list) : list.forEach(visit);
  }
  tick();
  return { tick, units: size, work: { visits }, census: () => [pool.size, size] };
}

export function evictions({ size, isAwkward }) {
  const pool = new Pool({ capacity: size + 100, whenFull: "evict" });
  for (let i = 0; i < pool.capacity; i++) pool.acquire();
  for (let i = 0; isAwkward && i < size; i++) pool.addRef(pool.handleAt(i));
  function tick() {
    for (let i = 0; i < 2000; i++) pool.acquire();
  }
  tick();
  return { tick, units: 2000, work: { evictions: pool.stats().evictions }, census: () => [pool.size, size + 100] };
}

export function names({ size, isAwkward }) {
  const count = isAwkward ? size : size / 10;
  function tick() {
    const pool = new Pool({ capacity: 1 });
    for (let i = 0; i < count; i++) pool.createList({ name: `squad ${i}` });
    return pool.lists().length;
  }
  return { tick, units: count, work: {}, census: () => [tick(), count] };
}

/** The map is the same, so that copying it costs the same. */
export function buried({ size, isAwkward }) {
  const side = Math.ceil(Math.sqrt(100 * size));
  const map = { tiles: new Uint8Array(side * side).fill(1), columns: side, size: 1 };
  const pool = new BulletPool({ capacity: 1, trackPrevious: true });
  const depth = isAwkward ? side / 2 : side / 20;
  function tick() {
    pool.clear();
    pool.spawn(depth, depth, 0, 0);
    return pool.collideTiles(map, "slide");
  }
  return { tick, units: 1, work: {}, census: () => [tick(), 1] };
}
