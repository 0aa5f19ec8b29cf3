import realDeePool from "deepool";
import fc from "fast-check";
import { expect, test } from "vitest";
import ourDeePool, { create } from "wasm-bullet-pool/deepool";
import { BigPool, Pool as OurPixiPool } from "wasm-bullet-pool/pixi";
// By path, because the entry point of PixiJS needs a browser.
import { Pool as RealPixiPool } from "../../node_modules/pixi.js/lib/utils/pool/Pool.mjs";
import { BigPool as RealBigPool } from "../../node_modules/pixi.js/lib/utils/pool/PoolGroup.mjs";
import { times } from "../support/helpers.js";

const programs = (names) =>
  fc.array(fc.tuple(fc.constantFrom(...names), fc.nat(40), fc.nat(1)), { maxLength: 120, size: "max" });

/** Plays a program on two pools that trade objects, and logs every result and every call to the user's code. */
function play(program, setUp) {
  const log = [];
  const held = [];
  let serial = 0;
  const user = {
    log,
    failsAt: -1,
    identify(object) {
      object.id = serial++;
      log.push(["made", object.id]);
      return serial % 5 ? object : Object.freeze(object);
    },
    hold(object) {
      held.push(object);
      return object.id;
    },
    letGo: (n, giveBack) => held.length > 0 && giveBack(held.splice(n % held.length, 1)[0]),
  };
  const pools = times(2, (i) => setUp(user, i));
  for (const [op, n, which] of program) log.push([op, pools[which][op](n), pools[which].totals()]);
  return log;
}

function expectSameBehaviour(names, setUpWith, original, replacement) {
  const agree = (program) => {
    expect(play(program, setUpWith(replacement))).toEqual(play(program, setUpWith(original)));
  };
  fc.assert(fc.property(programs(names), agree), { seed: 4, numRuns: 500 });
}

test("random programs can't tell the deePool adapter from deePool", () => {
  const setUpWith = (library) => (user) => {
    const { use, recycle, grow, size } = library.create(() => user.identify({}));
    return {
      use: () => user.hold(use()),
      recycle: (n) => user.letGo(n, recycle),
      stranger: () => recycle(user.identify({})),
      grow: (n) => grow([undefined, 0, -1, 1, 3, "2"][size() > 200 ? 1 : n % 6]),
      totals: size,
    };
  };
  expectSameBehaviour(
    ["use", "use", "use", "recycle", "recycle", "stranger", "grow"],
    setUpWith,
    realDeePool,
    ourDeePool,
  );
});

test("random programs can't tell the PixiJS adapter from PixiJS's Pool", () => {
  const setUpWith = (Pool) => (user, which) => {
    class Bare {
      constructor() {
        user.identify(this);
      }
    }
    class Item extends Bare {}
    for (const method of ["init", "reset", "destroy"]) {
      Item.prototype[method] = function (...args) {
        user.log.push([method, this.id, args, totals()]);
      };
    }
    const totals = () => [pool.totalSize, pool.totalFree, pool.totalUsed];
    const pool = new Pool(Item, which * 3);
    return {
      get: (n) => user.hold(n % 2 ? pool.get(n) : pool.get()),
      return: (n) => user.letGo(n, (item) => pool.return(item)),
      stranger: () => pool.return(new Item()),
      prepopulate: (n) => pool.prepopulate(n % 4),
      clear: (n) => n % 3 || pool.clear(),
      totals,
    };
  };
  expectSameBehaviour(
    ["get", "get", "get", "return", "return", "stranger", "prepopulate", "clear"],
    setUpWith,
    RealPixiPool,
    OurPixiPool,
  );
});

test("a double release hands no object to two owners, as it does in the originals", () => {
  const ownersAfterDoubleRelease = (take, giveBack) => {
    const [object] = [take(), take()];
    giveBack(object);
    giveBack(object);
    return [take(), take()].filter((taken) => taken === object).length;
  };
  const dee = [realDeePool.create(), create()].map((pool) => ownersAfterDoubleRelease(pool.use, pool.recycle));
  const pixi = [new RealPixiPool(Object), new OurPixiPool(Object)].map((pool) =>
    ownersAfterDoubleRelease(
      () => pool.get(),
      (item) => pool.return(item),
    ),
  );
  expect([dee, pixi]).toEqual([
    [2, 1],
    [2, 1],
  ]);
});

test("the adapters take primitives, items without methods, and many items", () => {
  let serial = 0;
  const numbers = create(() => serial++);
  expect(times(1000, numbers.use)).toEqual(times(1000, (i) => i));
  numbers.recycle(7);
  expect(numbers.use()).toBe(7);
  const bare = new OurPixiPool(Object, 500);
  bare.return(bare.get());
  bare.clear();
  expect(bare.totalFree).toBe(0);
});

test("BigPool does what PixiJS's does", () => {
  const [ours, theirs] = [BigPool, RealBigPool].map((group) => {
    const log = [];
    const classOf = (ID) =>
      class Spark {
        static ID = ID;
        init = (data) => log.push(["init", ID, data]);
        reset = () => log.push(["reset", ID]);
        destroy = () => log.push(["destroy", ID]);
      };
    const [A, B] = [1, 2].map(classOf);
    group.prepopulate(A, 2);
    const [a, b] = [group.get(A, "a"), group.get(B, "b")];
    group.return(a);
    log.push(group.stats(), group.get(A) === a, group.getPool(B).totalUsed);
    group.return(b);
    group.clear();
    return [...log, group.stats()];
  });
  expect(ours).toEqual(theirs);
});

const strict = {
  get(target, key) {
    if (!(key in target)) throw new Error(`No ${String(key)}`);
    return target[key];
  },
  defineProperty: () => false,
};

test.each([
  ["frozen later", (object) => object, Object.freeze],
  [
    "stripped of its keys",
    (object) => object,
    (object) => {
      for (const key of Reflect.ownKeys(object)) delete object[key];
    },
  ],
  ["behind a strict Proxy", (object) => new Proxy(object, strict), () => {}],
])("an object that is %s is reused, and never handed out twice", (_, wrap, abuse) => {
  const make = () => wrap({ init: undefined, reset: undefined });
  const dee = create(make);
  const pixi = new OurPixiPool(new Proxy(class {}, { construct: make }));
  for (const [take, give] of [
    [dee.use, dee.recycle],
    [() => pixi.get(), (item) => pixi.return(item)],
  ]) {
    const object = take();
    for (let round = 0; round < 3; round++) {
      give(object);
      abuse(object);
      give(object);
      expect([take() === object, take() === object]).toEqual([true, false]);
    }
  }
});
