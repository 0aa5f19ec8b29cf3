// Acquires and releases elements of two numbers, in a pool whose live ones are scattered.
// A contender's Store has `acquire()`, which gives a clean element, and `release(element)`.
import { seededRandom } from "../random.js";

const PER_TICK = 1000;

function occupy(store, size, fill) {
  const random = seededRandom(3);
  const held = Array.from({ length: size }, () => store.acquire());
  for (let live = size; live > size * fill; live--) {
    const at = Math.floor(random(0, live));
    store.release(held[at]);
    held[at] = held[live - 1];
    held.pop();
  }
  return held;
}

function cycleSingly(store) {
  let cycles = 0;
  for (let i = 0; i < PER_TICK; i++) {
    const element = store.acquire();
    if (element) cycles++;
    store.release(element);
  }
  return cycles;
}

function cycleInLoops(store, batch) {
  for (let i = 0; i < batch.length; i++) batch[i] = store.acquire();
  for (let i = 0; i < batch.length; i++) store.release(batch[i]);
  return batch.length;
}

export function prepare({ Store }, { size, fill, batched = false, reset = false }) {
  const store = new Store(size, { reset });
  const held = occupy(store, batched ? Math.round(size * fill) : size, batched ? 1 : fill);
  const count = batched ? Math.min(PER_TICK, size - held.length) : PER_TICK;
  let tick = () => cycleSingly(store);
  if (batched) {
    const batch = store.cycleBatch ? new Float64Array(count) : new Array(count).fill(null);
    tick = store.cycleBatch ? () => store.cycleBatch(batch) : () => cycleInLoops(store, batch);
  }
  return {
    tick,
    units: count,
    work: { cycled: tick() / count },
    census: () => [held.filter(Boolean).length, size * fill],
  };
}
