// Fills an interleaved buffer for the GPU. The inbox holds the plan: a type and a column for each attribute.
// Slots are taken a chunk at a time, so that the records being filled stay in the nearest cache.
import { add, both, choose, equal, gather, LANES, Lanes, mul, scatter, splat, sub } from "lanes";
import { Bullets, bulletsOf } from "../abi/bullets";
import { NIL, PACK_HEADING, PACK_INTERPOLATED_X, TYPE_F32, TYPE_F64 } from "../abi/constants";
import { BOX_WORDS, INBOX } from "../abi/memory";
import { reserve } from "../memory/outbox";
import { openScratch, pushBytes } from "../memory/scratch";
import { Pool } from "../pool/layout";
import { refreshOrder } from "../pool/order";
import { headingOf } from "../simd/trig";
import { previousOr } from "../simd/vectors";

const CHUNK: i32 = 256;

/**
 * Copies `count` neighbouring attributes in one pass. It is a constant wherever this is inlined.
 * They go as integers, because some bit patterns change on their way through a float.
 * @inline
 */
function copyBits(plan: usize, count: i32, slots: usize, end: usize, to: usize, stride: usize): void {
  const first = load<usize>(plan, 4);
  const second = load<usize>(plan, 12);
  const third = load<usize>(plan, 20);
  do {
    const at = load<usize>(slots) << 2;
    store<u32>(to, load<u32>(first + at));
    if (count > 1) store<u32>(to, load<u32>(second + at), 4);
    if (count > 2) store<u32>(to, load<u32>(third + at), 8);
    to += stride;
    slots += 4;
  } while (slots < end);
}

/** One loop for every type: the column is read as 64 bits, and two shifts keep the value's own. */
function convert(type: i32, column: usize, slots: usize, end: usize, to: usize, stride: usize): void {
  const shift = type === TYPE_F64 ? 3 : 3 - (type >> 1);
  const spare = i64(64 - (8 << shift));
  for (; slots < end; slots += 4) {
    const bits = load<i64>(column + (load<i32>(slots) << shift)) << spare;
    // The unsigned types have the odd numbers.
    store<f32>(to, type === TYPE_F64 ? f32(reinterpret<f64>(bits)) : f32(type & 1 ? bits >>> spare : bits >> spare));
    to += stride;
  }
}

function heading(bullets: Bullets, slots: usize): Lanes {
  let x = gather(bullets.vx, slots);
  let y = gather(bullets.vy, slots);
  if (bullets.headingX) {
    const stopped = both(equal(x, splat(0)), equal(y, splat(0)));
    x = choose(stopped, gather(bullets.headingX, slots), x);
    y = choose(stopped, gather(bullets.headingY, slots), y);
  }
  return headingOf(x, y);
}

/** Measured back from the current position, so that an alpha of 1 gives exactly that. */
function interpolated(prevColumn: usize, column: usize, slots: usize, alpha: f32): Lanes {
  const current = gather(column, slots);
  return add(current, mul(sub(previousOr(gather(prevColumn, slots), current), current), splat(1 - alpha)));
}

/** The last group may read past `end`. What lies there was a slot once, or is 0, and is not written out. */
function derive(bullets: Bullets, type: i32, alpha: f32, slots: usize, end: usize, to: usize, stride: usize): void {
  const prevColumn = type === PACK_INTERPOLATED_X ? bullets.prevX : bullets.prevY;
  const column = type === PACK_INTERPOLATED_X ? bullets.x : bullets.y;
  for (; slots < end; slots += LANES * 4) {
    const values = type === PACK_HEADING ? heading(bullets, slots) : interpolated(prevColumn, column, slots, alpha);
    scatter(to, stride, values, i32(end - slots) >> 2);
    to += stride * LANES;
  }
}

function packChunk(pool: Pool, slots: usize, end: usize, records: usize, attributes: i32, alpha: f32): void {
  const stride = usize(attributes << 2);
  for (let attribute = 0; attribute < attributes; attribute++) {
    const plan = usize(INBOX + (attribute << 3));
    const type = load<i32>(plan);
    const column = load<usize>(plan, 4);
    const to = records + (attribute << 2);
    if (type === TYPE_F32) {
      let count = 1;
      while (count < 3 && attribute + count < attributes && load<i32>(plan + (count << 3)) === TYPE_F32) count++;
      if (count === 3) copyBits(plan, 3, slots, end, to, stride);
      else if (count === 2) copyBits(plan, 2, slots, end, to, stride);
      else copyBits(plan, 1, slots, end, to, stride);
      attribute += count - 1;
    } else if (type >= PACK_HEADING) derive(bulletsOf(pool), type, alpha, slots, end, to, stride);
    else convert(type, column, slots, end, to, stride);
  }
}

/** Packs a list, or the active bullets if it is NIL, at `out`, or through the outbox if that is 0. Returns how many. */
export function pack(pool: Pool, list: i32, attributes: i32, alpha: f32, out: usize): i32 {
  const total = list === NIL ? pool.size : pool.list(list).size;
  const chunk = min(CHUNK, BOX_WORDS / attributes) & -LANES;
  openScratch();
  const members = pushBytes((CHUNK + LANES) << 2);
  let member = NIL;
  if (list === NIL) refreshOrder(pool);
  else member = pool.list(list).first;

  for (let done = 0; done < total; done += chunk) {
    const count = min(total - done, chunk);
    let slots = pool.order + (done << 2);
    if (list !== NIL) {
      slots = members;
      // A list is a ring, so the last group can be filled up with this pool's own slots.
      for (let i = 0, ahead = member; i < count + LANES - 1; i++) {
        store<i32>(slots + (i << 2), ahead);
        ahead = pool.member(ahead).next;
        if (i < count) member = ahead;
      }
    }
    const records = out ? out + ((done * attributes) << 2) : reserve(count * attributes);
    packChunk(pool, slots, slots + (count << 2), records, attributes, alpha);
  }
  return total;
}
