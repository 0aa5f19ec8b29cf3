// Bullets against a tile map. Nearly all are far from any wall, which a look at four tiles shows.
import {
  add,
  atMost,
  bitsOf,
  both,
  greater,
  groupsIn,
  Lanes,
  lesser,
  magnitude,
  maskOfBits,
  mul,
  read,
  roundDown,
  splat,
  sub,
  writeI32,
} from "lanes";
import { Bullets } from "../abi/bullets";
import { FLAG_NOTIFY, FLAG_RELEASE, FLAG_SHIFT, RESPONSE_RELEASE } from "../abi/constants";
import { INBOX } from "../abi/memory";
import { reserve } from "../memory/outbox";
import { openScratch, push, pushBytes } from "../memory/scratch";
import { ALL_LANES, GROUP } from "../simd/sweep";
import { previousOr } from "../simd/vectors";
import { pushParty } from "../spatial/party";
import { isBent, pushPath } from "../spatial/path";
import { Contact, Travel } from "./contact";
import { Scale, TileMap } from "./map";
import { Responder } from "./respond";

/** A `Scale` for four at a time, in f32. */
@unmanaged
class Glance {
  origin: Lanes;
  cellsPerUnit: Lanes;
  lastCell: Lanes;
  /** More than rounding can move an edge, in cells. */
  slack: Lanes;

  /** Writes the first and the last cell that a move may touch. Returns the lanes in which there are no others. */
  @inline span(previous: usize, current: usize, radius: Lanes, to: usize): u32 {
    const end = read(current);
    const start = previousOr(read(previous), end);
    const reach = add(mul(radius, this.cellsPerUnit), this.slack);
    const low = roundDown(sub(mul(sub(lesser(start, end), this.origin), this.cellsPerUnit), reach));
    const high = roundDown(add(mul(sub(greater(start, end), this.origin), this.cellsPerUnit), reach));
    const everyLane = maskOfBits(ALL_LANES);
    writeI32(to, lesser(greater(splat(0), low), this.lastCell), everyLane);
    writeI32(to + GROUP, lesser(greater(splat(0), high), this.lastCell), everyLane);
    return bitsOf(both(atMost(sub(high, low), splat(1)), atMost(radius, splat(f32.MAX_VALUE))));
  }
}

function pushTravel(origin: f64, size: f64, cells: i32, stride: i32): Travel {
  const travel = push<Travel>();
  travel.scale = push<Scale>();
  travel.scale.origin = origin;
  travel.scale.size = size;
  travel.scale.cellsPerUnit = 1.0 / size;
  travel.scale.cells = cells;
  travel.scale.stride = stride;
  return travel;
}

function pushGlance(scale: Scale): Glance {
  const glance = push<Glance>();
  glance.origin = splat(f32(scale.origin));
  glance.cellsPerUnit = splat(f32(scale.cellsPerUnit));
  glance.lastCell = splat(f32(min(scale.cells - 1, 1 << 24)));
  glance.slack = splat(f32((abs(scale.origin) / scale.size + scale.cells + 4.0) * 1.0e-6));
  return glance;
}

/** Emits what the wrapper needs to call back and release: the flags and slot, room for its word, and the tile with the normal. */
function report(responder: Responder, slot: i32, notifies: bool): void {
  const flags = (i32(notifies) << FLAG_NOTIFY) | (i32(responder.response === RESPONSE_RELEASE) << FLAG_RELEASE);
  if (!flags) return;
  const entry = reserve(3);
  store<i32>(entry, (flags << FLAG_SHIFT) | slot);
  store<i32>(entry, (responder.tile << 2) | (i32(responder.isAlongY) << 1) | i32(responder.facing > 0), 8);
}

/** The inbox holds the `Bullets`, as the wrapper has lent them. Returns how many met a wall. */
export function collideTiles(
  bitmap: usize,
  slots: i32,
  tiles: usize,
  columns: i32,
  rows: i32,
  size: f64,
  left: f64,
  top: f64,
  response: i32,
  notifies: bool,
): i32 {
  openScratch();
  const bullets = changetype<Bullets>(INBOX);
  const contact = push<Contact>();
  contact.x = pushTravel(left, size, columns, 1);
  contact.y = pushTravel(top, size, rows, columns);
  contact.map = push<TileMap>();
  contact.map.tiles = tiles;
  contact.map.x = contact.x.scale;
  contact.map.y = contact.y.scale;
  const responder = push<Responder>();
  responder.bullets = bullets;
  responder.party = pushParty(bullets);
  responder.path = pushPath();
  responder.contact = contact;
  responder.response = response;
  const across = pushGlance(contact.x.scale);
  const down = pushGlance(contact.y.scale);
  const cells = pushBytes(GROUP * 4);

  let met = 0;
  for (let first = 0; first < slots; first += 64) {
    const word = load<u64>(bitmap + (first >> 3));
    let suspects: u64 = 0;
    for (let bent = load<u64>(bullets.bent + (first >> 3)); bent; bent &= bent - 1) {
      suspects |= u64(isBent(responder.party, first + i32(ctz(bent)))) << ctz(bent);
    }
    for (let groups = groupsIn(word); groups; groups &= groups - 1) {
      const at = usize(first + i32(ctz(groups))) << 2;
      const radius = magnitude(read(bullets.radius + at));
      const narrow = across.span(bullets.prevX + at, bullets.x + at, radius, cells);
      let near = (narrow & down.span(bullets.prevY + at, bullets.y + at, radius, cells + GROUP * 2)) ^ ALL_LANES;
      for (let lane: usize = 0; lane < GROUP; lane += 4) {
        const low = load<i32>(cells + lane);
        const high = load<i32>(cells + GROUP + lane);
        const upper = tiles + load<i32>(cells + GROUP * 2 + lane) * columns;
        const lower = tiles + load<i32>(cells + GROUP * 3 + lane) * columns;
        near |=
          u32(
            (load<u8>(upper + low) | load<u8>(upper + high) | load<u8>(lower + low) | load<u8>(lower + high)) !== 0,
          ) << u32(lane >> 2);
      }
      suspects |= u64(near) << ctz(groups);
    }
    for (suspects &= word; suspects; suspects &= suspects - 1) {
      const slot = first + i32(ctz(suspects));
      if (!responder.respond(slot)) continue;
      report(responder, slot, notifies);
      met++;
    }
  }
  return met;
}
