// Records for any slots in any order. They are taken a chunk at a time, so that the records stay in the nearest cache.
import { gather, LANES, scatter, splat } from "lanes";
import { Bullets, bulletsOf } from "../abi/bullets";
import { NIL, PACK_HEADING, TYPE_F32 } from "../abi/constants";
import { BOX_WORDS } from "../abi/memory";
import { reserve } from "../memory/outbox";
import { openScratch, push, pushBytes } from "../memory/scratch";
import { hasBit } from "../pool/bitmap";
import { Pool } from "../pool/layout";
import { markAll, nextMark } from "../pool/marks";
import { listOrdered, refreshOrder } from "../pool/order";
import { shiftOf, valueAt } from "../simd/convert";
import { Attribute, attributeAt, interpolated, restingHeading } from "./plan";

const CHUNK: i32 = 256;

/**
 * Copies `count` neighbouring attributes in one pass. It is a constant wherever this is inlined.
 * They go as integers, because some bit patterns change on their way through a float.
 * @inline
 */
function copyBits(index: i32, count: i32, slots: usize, end: usize, to: usize, stride: usize): void {
  const first = attributeAt(index).column;
  const second = attributeAt(index + 1).column;
  const third = attributeAt(index + 2).column;
  for (; slots < end; slots += 4, to += stride) {
    const at = load<usize>(slots) << 2;
    store<u32>(to, load<u32>(first + at));
    if (count > 1) store<u32>(to, load<u32>(second + at), 4);
    if (count > 2) store<u32>(to, load<u32>(third + at), 8);
  }
}

function convert(attribute: Attribute, slots: usize, end: usize, to: usize, stride: usize): void {
  const shift = shiftOf(attribute.type);
  for (; slots < end; slots += 4, to += stride)
    store<f32>(to, valueAt(attribute.type, shift, attribute.column, load<i32>(slots)));
}

function derive(
  bullets: Bullets,
  attribute: Attribute,
  alpha: f32,
  slots: usize,
  end: usize,
  to: usize,
  stride: usize,
): void {
  for (; slots < end; slots += LANES * 4, to += stride * LANES) {
    let values = splat(0);
    if (attribute.type !== PACK_HEADING) {
      values = interpolated(gather(attribute.previous, slots), gather(attribute.column, slots), splat(1 - alpha));
    } else {
      const vx = gather(bullets.vx, slots);
      const vy = gather(bullets.vy, slots);
      const remembers = bullets.headingX !== 0;
      values = restingHeading(
        vx,
        vy,
        remembers ? gather(bullets.headingX, slots) : vx,
        remembers ? gather(bullets.headingY, slots) : vy,
      );
    }
    scatter(to, stride, values, i32(end - slots) >> 2);
  }
}

@unmanaged
class Gathering {
  bullets: Bullets;
  attributes: i32;
  alpha: f32;
  /** 0 sends the records through the outbox. */
  out: usize;
  packed: i32;
  slots: usize;
  chunk: i32;

  /** Makes the records of the slots up to `end`. */
  take(end: usize): void {
    const slots = this.slots;
    const attributes = this.attributes;
    const count = i32(end - slots) >> 2;
    const stride = usize(attributes << 2);
    // The last group reads past the end.
    for (let lane = 0; lane < LANES; lane++) store<i32>(end + (lane << 2), 0);
    const records = this.out ? this.out + stride * this.packed : reserve(count * attributes);
    for (let index = 0; index < attributes; index++) {
      const attribute = attributeAt(index);
      const to = records + (index << 2);
      if (attribute.type === TYPE_F32) {
        let run = 1;
        while (run < 3 && index + run < attributes && attributeAt(index + run).type === TYPE_F32) run++;
        if (run === 3) copyBits(index, 3, slots, end, to, stride);
        else if (run === 2) copyBits(index, 2, slots, end, to, stride);
        else copyBits(index, 1, slots, end, to, stride);
        index += run - 1;
      } else if (attribute.type >= PACK_HEADING) derive(this.bullets, attribute, this.alpha, slots, end, to, stride);
      else convert(attribute, slots, end, to, stride);
    }
    this.packed += count;
  }
}

function openGathering(pool: Pool, attributes: i32, alpha: f32, out: usize): Gathering {
  openScratch();
  const gathering = push<Gathering>();
  gathering.bullets = bulletsOf(pool);
  gathering.attributes = attributes;
  gathering.alpha = alpha;
  gathering.out = out;
  gathering.packed = 0;
  gathering.slots = pushBytes((CHUNK + LANES) << 2);
  gathering.chunk = min(CHUNK, BOX_WORDS / attributes);
  return gathering;
}

/** Each of these returns how many records it made, at `out` or else through the outbox. */
export function gatherOrdered(pool: Pool, bitmap: usize, attributes: i32, alpha: f32, out: usize): i32 {
  const gathering = openGathering(pool, attributes, alpha, out);
  refreshOrder(pool);
  for (let first = 0; first < pool.orderLength; first += gathering.chunk) {
    gathering.take(listOrdered(pool, bitmap, first, min(pool.orderLength - first, gathering.chunk), gathering.slots));
  }
  return gathering.packed;
}

export function gatherByIndex(pool: Pool, bitmap: usize, attributes: i32, alpha: f32, out: usize): i32 {
  const gathering = openGathering(pool, attributes, alpha, out);
  const full = gathering.slots + (gathering.chunk << 2);
  markAll(pool, bitmap);
  for (let slot = nextMark(pool); slot !== NIL; ) {
    let end = gathering.slots;
    for (; slot !== NIL && end < full; slot = nextMark(pool), end += 4) store<i32>(end, slot);
    gathering.take(end);
  }
  return gathering.packed;
}

/** A `bitmap` of 0 takes every member. */
export function gatherList(pool: Pool, list: i32, bitmap: usize, attributes: i32, alpha: f32, out: usize): i32 {
  const gathering = openGathering(pool, attributes, alpha, out);
  const full = gathering.slots + (gathering.chunk << 2);
  let left = list === NIL ? 0 : pool.list(list).size;
  for (let slot = left ? pool.list(list).first : NIL; left; ) {
    let end = gathering.slots;
    for (; left && end < full; left--, slot = pool.member(slot).next) {
      store<i32>(end, slot);
      if (!bitmap || hasBit(bitmap, slot)) end += 4;
    }
    gathering.take(end);
  }
  return gathering.packed;
}
