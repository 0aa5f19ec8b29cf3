// Working memory for one call. The call declares the arrays that it reads and changes, and the room that it needs. Which
// memory it runs in, what is copied there and what is copied back all follow from that:
//
//   const work = planWork(pool);
//   work.changes(pool, x, 4, INBOX);        the address of x, or of its copy, will be in the inbox
//   const room = work.room(bytes);
//   work.open().wasm.kernel(work.addressOf(room));
//   work.close();
//
// No user code may run between `planWork` and `close`, so one plan serves every call, and none makes garbage.
import { type Arena, copyBytes, type Region, wholeLines } from "./arena";
import { createArena } from "./load";
import { firstArena, spareArena } from "./placement";

/** Whatever has arrays in a memory. */
export interface Tenant {
  readonly arena: Arena;
  /** How many of its slots a copy covers. */
  readonly copiedSlots: number;
  /** The spare memory that it has needed. It keeps that, so that the next frame finds it and it goes with the tenant. */
  spare: Arena | undefined;
}

const READ = 0;
const CHANGED = 1;
const COPIED = 2;
const ROOM = 3;
const VALUE = 4;

/** Kernels read whole groups, and so a little beyond an array's end. */
const SLACK = 64;

class Claim {
  use = READ;
  arena: Arena | undefined = undefined;
  /** Where it is in `arena`, and where the call finds it. */
  source = 0;
  address = 0;
  bytes = 0;
  /** Where in the workspace's memory `address` is written, unless this is 0. */
  at = 0;

  needsRoomIn(arena: Arena | undefined): boolean {
    return this.bytes > 0 && (this.use >= COPIED || this.arena !== arena);
  }
}

export class Workspace {
  private readonly claims: Claim[] = [];
  private count = 0;
  private owner: Tenant | undefined = undefined;
  private arena: Arena | undefined = undefined;

  begin(owner: Tenant): this {
    this.count = 0;
    this.owner = owner;
    return this;
  }

  private add(use: number, arena: Arena | undefined, source: number, bytes: number, at: number): number {
    this.claims[this.count] ??= new Claim();
    const claim = this.claims[this.count];
    claim.use = use;
    claim.arena = arena;
    claim.source = source;
    claim.bytes = bytes;
    claim.at = at;
    return this.count++;
  }

  /** Each of these returns a number for `addressOf`. An array whose address is 0 is absent, and stays so. */
  reads(tenant: Tenant, address: number, bytesPerSlot: number, at = 0): number {
    return this.add(READ, tenant.arena, address, address && tenant.copiedSlots * bytesPerSlot, at);
  }

  /** The same, for a length that is not the tenant's. */
  readsBytes(tenant: Tenant, address: number, bytes: number): number {
    return this.add(READ, tenant.arena, address, bytes, 0);
  }

  changes(tenant: Tenant, address: number, bytesPerSlot: number, at = 0): number {
    return this.add(CHANGED, tenant.arena, address, address && tenant.copiedSlots * bytesPerSlot, at);
  }

  /** An array as it is now, although the call also changes it. */
  copies(tenant: Tenant, address: number, bytesPerSlot: number, at = 0): number {
    return this.add(COPIED, tenant.arena, address, tenant.copiedSlots * bytesPerSlot, at);
  }

  room(bytes: number): number {
    return this.add(ROOM, undefined, 0, bytes, 0);
  }

  /** A word that goes beside the addresses. */
  value(word: number, at: number): void {
    this.add(VALUE, undefined, word, 0, at);
  }

  private bytesIn(arena: Arena | undefined): number {
    let bytes = 0;
    for (let i = 0; i < this.count; i++)
      if (this.claims[i].needsRoomIn(arena)) bytes += wholeLines(this.claims[i].bytes);
    return bytes && bytes + SLACK;
  }

  private fits(arena: Arena | undefined): arena is Arena {
    return arena !== undefined && this.bytesIn(arena) <= arena.room;
  }

  private chooseArena(owner: Tenant, isPeak: boolean): Arena {
    if (this.fits(owner.arena)) return owner.arena;
    if (this.fits(firstArena())) return firstArena();
    if (this.fits(owner.spare)) return owner.spare;
    if (isPeak) return createArena(this.bytesIn(undefined));
    owner.spare = spareArena(this.bytesIn(undefined));
    return owner.spare;
  }

  /** Returns the memory that the call runs in. A peak is a need out of proportion to the pools, whose memory is not kept. */
  open(isPeak = false): Arena {
    const arena = this.chooseArena(this.owner as Tenant, isPeak);
    let next = arena.borrow(this.bytesIn(arena));
    for (let i = 0; i < this.count; i++) {
      const claim = this.claims[i];
      claim.address = claim.source;
      if (claim.needsRoomIn(arena)) {
        claim.address = next;
        next += wholeLines(claim.bytes);
        if (claim.arena) copyBytes(claim.arena, claim.source, arena, claim.address, claim.bytes);
      }
      if (claim.at) arena.ints[claim.at >> 2] = claim.address;
    }
    this.arena = arena;
    return arena;
  }

  /** 0 for a claim of -1. */
  addressOf(claim: number): number {
    return claim < 0 ? 0 : this.claims[claim].address;
  }

  /** Copies back what was changed, and lets go of the memories. What is in the room lasts until user code runs. */
  close(): void {
    const arena = this.arena as Arena;
    for (let i = 0; i < this.count; i++) {
      const claim = this.claims[i];
      if (claim.use === CHANGED && claim.needsRoomIn(arena))
        copyBytes(arena, claim.address, claim.arena as Arena, claim.source, claim.bytes);
      claim.arena = undefined;
    }
    this.owner = undefined;
    this.arena = undefined;
  }
}

let workspace: Workspace | undefined;

export function planWork(owner: Tenant): Workspace {
  workspace ??= new Workspace();
  return workspace.begin(owner);
}

/** For a call that needs only room. */
export function roomFor(owner: Tenant, bytes: number): Region {
  const work = planWork(owner);
  const room = work.room(bytes);
  const region = { arena: work.open(), address: work.addressOf(room) };
  work.close();
  return region;
}
