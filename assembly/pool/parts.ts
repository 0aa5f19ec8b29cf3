// The parts of a pool, columns aside, that the wrapper copies: to grow it, and to rewind it.
import { NIL } from "../abi/constants";
import { INBOX } from "../abi/memory";
import { bitmapBytes, ListHeader, Member, Pool, Slot } from "./layout";

@unmanaged
export class Part {
  address: usize;
  bytes: usize;
}

function describe(index: i32, address: usize, bytes: usize): i32 {
  const part = changetype<Part>(INBOX + index * offsetof<Part>());
  part.address = address;
  part.bytes = bytes;
  return index + 1;
}

/** Writes to the inbox the parts that hold the state of the first `slots` slots. Returns how many. */
export function describeParts(pool: Pool, slots: i32, withLists: bool, withSettings: bool): i32 {
  const header = withSettings ? offsetof<Pool>("observed") : offsetof<Pool>("salt");
  let count = describe(0, changetype<usize>(pool) + header, offsetof<Pool>() - header);
  count = describe(count, changetype<usize>(pool.slot(NIL)), (slots + 1) * offsetof<Slot>());
  count = describe(count, pool.active, bitmapBytes(slots));
  count = describe(count, pool.order, slots * sizeof<i32>());
  if (!withLists) return count;
  count = describe(count, pool.members, slots * offsetof<Member>());
  return describe(count, pool.lists, (slots + 1) * offsetof<ListHeader>());
}
