// What users' tools and subclasses do to the public objects.
import { inspect } from "node:util";
import { format } from "pretty-format";
import { expect, test } from "vitest";
import { isReactive, reactive } from "vue";
import { BulletPool, ObjectPool, PooledBullet } from "wasm-bullet-pool";
import { Pool as PixiPool } from "wasm-bullet-pool/pixi";

function everything() {
  const pool = new BulletPool({ capacity: 100 });
  const handle = pool.spawn(1, 2, 3, 4);
  const objects = new ObjectPool({ create: () => ({}) });
  return { pool, objects, list: pool.createList(), ref: pool.ref(handle), packer: pool.createPacker(["x"]), handle };
}

function reachableFrom(value, seen = new Set()) {
  if (Object(value) !== value || seen.has(value)) return seen;
  seen.add(value);
  for (const key of Reflect.ownKeys(value)) reachableFrom(Object.getOwnPropertyDescriptor(value, key).value, seen);
  return seen;
}

test("printing gives a few readable lines", () => {
  const { handle: _, ...objects } = everything();
  expect(inspect(objects.pool)).toBe("BulletPool { size: 1, capacity: 100 }");
  objects.list.dispose();
  expect(inspect(objects.list)).toBe("List { disposed: true, counted: false }");
  for (const object of Object.values(objects)) {
    for (const text of [inspect(object, { depth: 99 }), format(object), JSON.stringify(object)]) {
      expect(text.length).toBeLessThan(200);
    }
  }
});

test("a walk reaches no memory and nothing of another pool's, and freezing all that it finds does no harm", () => {
  const [first, second] = [everything(), everything()];
  const found = [...reachableFrom(first)];
  const others = reachableFrom(second);
  expect(found.filter((part) => ArrayBuffer.isView(part) || others.has(part))).toEqual([]);
  for (const part of found) Object.freeze(part);
  for (const { pool, list, packer, handle, objects } of [first, second]) {
    list.push(handle);
    pool.grow(200);
    expect([pool.step(1), packer.pack(list), pool.columns.x[0], objects.release(objects.acquire())]).toEqual([
      0,
      1,
      4,
      true,
    ]);
  }
});

test("Vue leaves pools alone, and a plain proxy of one works", () => {
  const { handle, ...objects } = everything();
  expect(Object.values(reactive(objects)).filter(isReactive)).toEqual([]);
  const [pool, list, ref, packer] = ["pool", "list", "ref", "packer"].map((name) => new Proxy(objects[name], {}));
  list.push(handle);
  pool.move(1, list);
  ref.dispose();
  expect([packer.pack(list), packer.data[0], pool.collide(pool), pool.refCount(handle)]).toEqual([1, 4, 0, 1]);
});

test("a pooled object that comes back from Vue is the same object, and a copy of it is not", () => {
  const bullets = new BulletPool({ capacity: 2 });
  const shots = new ObjectPool({ create: () => new PooledBullet(), pool: bullets });
  const plain = new ObjectPool({ create: () => ({}) });
  const state = reactive({ shot: shots.acquire(), thing: plain.acquire(), pixi: new PixiPool(Object) });
  state.shot.vx = 5;
  bullets.step(1);
  const copy = Object.defineProperties({}, Object.getOwnPropertyDescriptors(state.thing));
  expect([isReactive(state.shot), state.shot.x, plain.release(copy)]).toEqual([true, 5, false]);
  expect([shots.release(state.shot), plain.release(state.thing), plain.release(state.thing)]).toEqual([
    true,
    true,
    false,
  ]);
  state.pixi.return(state.pixi.get());
  expect(state.pixi.totalFree).toBe(1);
});

test("users' own names collide with nothing", () => {
  const names = ["core", "kinds", "registry", "views", "standard", "field", "header", "slot", "pool", "free", "made"];
  const claim = (object) => Object.assign(object, Object.fromEntries([...names, "to", "id"].map((name) => [name, 7])));
  const { handle, ...objects } = everything();
  const { pool, list, ref, packer } = Object.fromEntries(
    Object.entries(objects).map(([name, each]) => [name, claim(each)]),
  );
  list.push(handle);
  ref.dispose();
  pool.spawn(0, 0, 0, 0, pool.defineKind({}));
  expect([pool.step(1), list.size, packer.pack(), objects.objects.acquire()]).toEqual([0, 1, 2, {}]);
  class Sparks extends PixiPool {
    free(item) {
      this.return(item);
    }
  }
  const sparks = new Sparks(Object);
  sparks.free(sparks.get());
  expect(sparks.totalFree).toBe(1);
});
