// Each case breaks one invariant and no other, so that none of validate's checks can go missing unseen.
import { expect, test } from "vitest";
import { Pool } from "wasm-bullet-pool";
import { LIST_HEADER, MEMBER, POOL, SLOT } from "../../src/wasm/exports.generated.ts";

const [LISTED, COUNTED, ORDERED] = [24, 25, 28].map((bit) => 1 << bit);

/** Slots 0-2 and 7 are active, 3 is retained, and 5, 4, 6 are free. Header 0 is the list [0, 1, 2], and header 1 is spare. */
function scene() {
  const pool = new Pool({ capacity: 16, fields: { hp: "f32" } });
  const handles = Array.from({ length: 8 }, () => pool.acquire());
  const [list, emptied] = [pool.createList(), pool.createList()];
  for (const i of [0, 1, 2]) list.push(handles[i]);
  emptied.push(handles[7]);
  emptied.clear();
  pool.addRef(handles[3]);
  pool.releaseMany([3, 6, 4, 5].map((i) => handles[i]));
  pool.snapshot();

  const core = pool[Object.getOwnPropertySymbols(pool)[0]]();
  const { ints } = core.arena;
  const record = (fields, address) =>
    new Proxy(fields, {
      get: (_, name) => ints[(address + fields[name]) >> 2],
      set: (_, name, value) => Reflect.set(ints, (address + fields[name]) >> 2, value),
    });
  const header = record(POOL, core.address);
  return {
    pool,
    header,
    slot: (i) => record(SLOT, core.wasm.slotAddress(core.address, i)),
    member: (i) => record(MEMBER, header.members + i * MEMBER.BYTES),
    list: (i) => record(LIST_HEADER, header.lists + i * LIST_HEADER.BYTES),
    word: (array, i = 0) => record({ value: i * 4 }, header[array]),
  };
}

const set = Object.assign;
const flip = (record, name, bits) => set(record, { [name]: record[name] ^ bits });

test.each([
  ["the extent is beyond the capacity", "totals", ({ header }) => set(header, { capacity: 7 })],
  ["order is too long", "totals", ({ header }) => set(header, { orderLength: 999 })],
  ["there are too many headers", "totals", ({ header }) => set(header, { listExtent: 18 })],
  ["the size is wrong", "totals", ({ header }) => set(header, { size: 3 })],
  ["the retained count is wrong", "totals", ({ header }) => set(header, { retained: 2 })],
  ["an active slot has no bit", "bitmap", ({ word }) => flip(word("active"), "value", 1)],
  ["a free slot has a bit", "bitmap", ({ word }) => flip(word("active"), "value", 1 << 4)],
  ["a retained slot is in a plain list", "counts", ({ slot }) => flip(slot(3), "counts", LISTED)],
  ["nobody holds a retained slot", "counts", ({ slot }) => flip(slot(3), "counts", 1)],
  ["somebody holds a free slot", "counts", ({ slot }) => flip(slot(4), "counts", 1)],
  ["a back link is wrong", "used list", ({ slot }) => set(slot(2), { prev: 0 })],
  [
    "the used list has a retained slot",
    "used list",
    ({ slot }) => [set(slot(0), { next: 3 }), set(slot(3), { prev: 0, next: 2 }), set(slot(2), { prev: 3 })],
  ],
  ["the used list does not end", "used list", ({ slot }) => set(slot(7), { next: 0 })],
  ["the newest is not the last", "used list", ({ slot }) => set(slot(-1), { prev: 2 })],
  [
    "the free list has a retained slot",
    "free list",
    ({ slot }) => [set(slot(5), { next: 3 }), set(slot(3), { next: 6 })],
  ],
  [
    "the free list goes beyond the extent",
    "free list",
    ({ slot }) => [set(slot(5), { next: 9 }), set(slot(9), { next: 6 })],
  ],
  ["the free list does not end", "free list", ({ slot }) => set(slot(6), { next: 5 })],
  ["a list starts far outside the pool", "created lists", ({ list }) => set(list(0), { first: 2 ** 27 - 1e6 })],
  ["a member leads far outside the pool", "created lists", ({ member }) => set(member(0), { next: 2 ** 27 - 1e6 })],
  ["a member names another list", "created lists", ({ member }) => set(member(1), { list: 1 })],
  ["a member's back link is wrong", "created lists", ({ member }) => set(member(1), { prev: 2 })],
  ["a ring closes early", "created lists", ({ member }) => set(member(0), { next: 0, prev: 0 })],
  ["one member is counted", "created lists", ({ slot }) => flip(slot(1), "counts", COUNTED)],
  ["a listed slot is on no ring", "created lists", ({ slot }) => flip(slot(7), "counts", LISTED)],
  [
    "a list has a negative size",
    "created lists",
    ({ list, header }) => [set(list(1), { first: 0, size: -1 }), set(header, { spareList: -1 })],
  ],
  ["a spare header is lost", "created lists", ({ header }) => set(header, { spareList: 2 ** 28 - 1e6 })],
  [
    "a header in use is spare",
    "created lists",
    ({ header, list }) => [
      set(header, { spareList: 0, listExtent: 3 }),
      set(list(0), { first: 1 }),
      set(list(1), { first: -1 }),
    ],
  ],
  ["the spare headers do not end", "created lists", ({ list }) => set(list(1), { first: 1 })],
  [
    "order has an entry beyond the extent",
    "order",
    ({ word, header }) => [set(word("order", 4), { value: 9 }), set(header, { orderLength: 5 })],
  ],
  [
    "order has two swapped",
    "order",
    ({ word }) =>
      ["order", "positions"].map((array) => [set(word(array, 0), { value: 1 }), set(word(array, 1), { value: 0 })]),
  ],
  ["order lacks an entry", "order", ({ header }) => set(header, { orderLength: 3 })],
  ["a slot has the wrong position", "order", ({ word }) => set(word("positions", 1), { value: 2 })],
  ["order has an entry that is not flagged", "order", ({ slot }) => flip(slot(1), "counts", ORDERED)],
])("validate notices that %s", (_, invariant, damage) => {
  const parts = scene();
  parts.pool.validate();
  damage(parts);
  expect(() => parts.pool.validate()).toThrow(`Broken invariant: ${invariant}.`);
});
