// What counting costs. Each row holds an element in one way and reads one of its numbers.
import { Pool } from "wasm-bullet-pool";
import { seededRandom } from "../random.js";
import { exerciseOtherPools } from "./other-pools.js";

/** Each element adds 1 to the sum. */
const row = (size, tick) => ({ tick, units: size, work: { sum: tick() }, census: () => [tick(), size] });

function shuffled(items) {
  const random = seededRandom(4);
  return items
    .map((item) => [random(), item])
    .sort((a, b) => a[0] - b[0])
    .map(([, item]) => item);
}

function filledPool(size) {
  exerciseOtherPools();
  const pool = new Pool({ capacity: size + 1, fields: { hp: "i32" } });
  const handles = new Float64Array(size);
  pool.acquireMany(size, handles);
  return { pool, handles, hp: pool.columns.hp.fill(1) };
}

export function wasmHandle({ size }) {
  const { pool, handles, hp } = filledPool(size);
  return row(size, () => {
    let sum = 0;
    for (let i = 0; i < size; i++) sum += hp[pool.indexOf(handles[i])];
    return sum;
  });
}

export function wasmCount({ size }) {
  const { pool, handles, hp } = filledPool(size);
  return row(size, () => {
    let sum = 0;
    for (let i = 0; i < size; i++) {
      pool.addRef(handles[i]);
      sum += hp[i];
      pool.dropRef(handles[i]);
    }
    return sum;
  });
}

export function wasmCycle({ size }) {
  const { pool, hp } = filledPool(size);
  return row(size, () => {
    let sum = 0;
    for (let i = 0; i < size; i++) {
      const handle = pool.acquire();
      sum += hp[i];
      pool.release(handle);
    }
    return sum;
  });
}

export function wasmRef({ size }) {
  const { pool, handles, hp } = filledPool(size);
  return row(size, () => {
    let sum = 0;
    for (let i = 0; i < size; i++) {
      const ref = pool.ref(handles[i]);
      sum += hp[ref.index];
      ref.dispose();
    }
    return sum;
  });
}

export function wasmList({ size, counted }) {
  const { pool, handles, hp } = filledPool(size);
  const list = pool.createList({ counted });
  for (const handle of shuffled([...handles])) list.push(handle);
  let sum = 0;
  const add = (index) => {
    sum += hp[index];
  };
  return row(size, () => {
    sum = 0;
    list.forEach(add);
    return sum;
  });
}

class Element {
  hp = 1;
  generation = 1;
  refs = 1;
  next = null;

  addRef() {
    if (this.refs === 0) throw new Error("dead");
    this.refs++;
  }

  dropRef() {
    if (--this.refs === 0) this.generation++;
  }
}

class Pointer {
  constructor(element) {
    element.addRef();
    this.element = element;
  }

  dispose() {
    this.element?.dropRef();
    this.element = null;
  }
}

const elementsOf = (size) => Array.from({ length: size }, () => new Element());

export function jsHandle({ size }) {
  const handles = elementsOf(size).map((element) => ({ element, generation: element.generation }));
  return row(size, () => {
    let sum = 0;
    for (let i = 0; i < size; i++) {
      const { element, generation } = handles[i];
      if (element.generation === generation) sum += element.hp;
    }
    return sum;
  });
}

export function jsCount({ size }) {
  const elements = elementsOf(size);
  return row(size, () => {
    let sum = 0;
    for (let i = 0; i < size; i++) {
      elements[i].addRef();
      sum += elements[i].hp;
      elements[i].dropRef();
    }
    return sum;
  });
}

export function jsRef({ size }) {
  const elements = elementsOf(size);
  return row(size, () => {
    let sum = 0;
    for (let i = 0; i < size; i++) {
      const pointer = new Pointer(elements[i]);
      sum += pointer.element.hp;
      pointer.dispose();
    }
    return sum;
  });
}

export function jsList({ size }) {
  const first = shuffled(elementsOf(size)).reduce((next, element) => Object.assign(element, { next }), null);
  return row(size, () => {
    let sum = 0;
    for (let element = first; element !== null; element = element.next) sum += element.hp;
    return sum;
  });
}
