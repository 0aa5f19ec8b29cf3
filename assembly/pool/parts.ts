// The parts of a pool, columns aside, that the wrapper copies: to grow it, and to rewind it.
import { NIL } from "../abi/constants";
import { INBOX } from "../abi/memory";
import { bitmapBytes, ListHeader, Member, orderRoom, Pool, Slot } from "./layout";

@unmanaged
export class Part {
  address: usize;
  bytes: usize;
}

export function describePart(index: i32, address: usize, bytes: usize): i32 {
  const part = changetype<Part>(INBOX + index * offsetof<Part>());
  part.address = address;
  part.bytes = bytes;
  return index + 1;
}

/** Writes to the inbox the parts that hold the state of the first `slots` slots. Returns how many. */
export function describeParts(pool: Pool, slots: i32, withLists: bool, withSettings: bool): i32 {
  const header = withSettings ? offsetof<Pool>("observed") : offsetof<Pool>("salt");
  let count = describePart(0, changetype<usize>(pool) + header, offsetof<Pool>() - header);
  count = describePart(count, changetype<usize>(pool.slot(NIL)), (slots + 1) * offsetof<Slot>());
  count = describePart(count, pool.active, bitmapBytes(slots));
  count = describePart(count, pool.order, orderRoom(slots) * sizeof<i32>());
  count = describePart(count, pool.positions, slots * sizeof<i32>());
  if (!withLists) return count;
  count = describePart(count, pool.members, slots * offsetof<Member>());
  return describePart(count, pool.lists, (slots + 1) * offsetof<ListHeader>());
}
