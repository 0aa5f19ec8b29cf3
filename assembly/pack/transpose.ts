// Records in index order, from four columns at a time: loads and shuffles, with no gather.
import { interleave, LANES, read, splat, write } from "lanes";
import { Bullets, bulletsOf } from "../abi/bullets";
import { PACK_HEADING, TYPE_F32 } from "../abi/constants";
import { BOX_WORDS } from "../abi/memory";
import { giveBack, reserve } from "../memory/outbox";
import { openScratch, pushBytes } from "../memory/scratch";
import { Pool, sweptSlots } from "../pool/layout";
import { widen } from "../simd/convert";
import { GROUP, WORD } from "../simd/sweep";
import { headingOf } from "../simd/trig";
import { Attribute, attributeAt, interpolated, restingHeading } from "./plan";

/** An attribute's values for `count` slots from `first`: where they are, or else worked out into `spare`. */
function valuesOf(bullets: Bullets, attribute: Attribute, alpha: f32, first: i32, count: i32, spare: usize): usize {
  const start = usize(first << 2);
  const bytes = usize(count << 2);
  if (attribute.type === TYPE_F32) return attribute.column + start;
  if (attribute.type === PACK_HEADING) {
    const vx = bullets.vx + start;
    const vy = bullets.vy + start;
    const headingX = bullets.headingX + start;
    const headingY = bullets.headingY + start;
    if (bullets.headingX) {
      for (let at: usize = 0; at < bytes; at += GROUP) {
        write(spare + at, restingHeading(read(vx + at), read(vy + at), read(headingX + at), read(headingY + at)));
      }
    } else {
      for (let at: usize = 0; at < bytes; at += GROUP) write(spare + at, headingOf(read(vx + at), read(vy + at)));
    }
  } else if (attribute.type > PACK_HEADING) {
    const back = splat(1 - alpha);
    const previous = attribute.previous + start;
    const current = attribute.column + start;
    for (let at: usize = 0; at < bytes; at += GROUP)
      write(spare + at, interpolated(read(previous + at), read(current + at), back));
  } else {
    widen(attribute.type, attribute.column, first, count, spare);
  }
  return spare;
}

/** Writes four floats of each record whose bit is set, or of every one if `bits` is 0. Returns their end. */
function writeQuads(
  a: usize,
  b: usize,
  c: usize,
  d: usize,
  bits: usize,
  bytes: usize,
  to: usize,
  stride: usize,
): usize {
  for (let at: usize = 0; at < bytes; ) {
    let word = bits ? load<u64>(bits + (at >> 5)) : u64(-1);
    const end = at + WORD;
    if (word === u64(-1)) for (; at < end; at += GROUP) to = interleave(a + at, b + at, c + at, d + at, to, stride, -1);
    for (; word && at < end; at += GROUP, word >>>= LANES)
      to = interleave(a + at, b + at, c + at, d + at, to, stride, u32(word));
    at = end;
  }
  return to;
}

/**
 * Makes a record for each bullet in `bitmap`, or for every slot if that is 0, at `out` or else through the outbox.
 * Returns how many. It may write up to a record and three floats more.
 */
export function transpose(pool: Pool, bitmap: usize, attributes: i32, alpha: f32, out: usize): i32 {
  openScratch();
  const bullets = bulletsOf(pool);
  const stride = usize(attributes << 2);
  const slots = (sweptSlots(pool) + 63) & ~63;
  const chunk = min(((BOX_WORDS - 3) / attributes - 1) & ~63, 512);
  assert(chunk > 0);
  const spare = pushBytes(chunk << 4);
  const sources = pushBytes(4 << 2);
  let packed = 0;
  for (let first = 0; first < slots; first += chunk) {
    const count = min(slots - first, chunk);
    const room = (count + 1) * attributes + 3;
    const records = out ? out + stride * packed : reserve(room);
    let written: usize = 0;
    // The last four floats spill into the next record, so they go first.
    for (let index = (attributes - 1) & ~3; index >= 0; index -= 4) {
      for (let i = 0; i < 4; i++) {
        const isUsed = index + i < attributes;
        const values = isUsed
          ? valuesOf(bullets, attributeAt(index + i), alpha, first, count, spare + ((chunk * i) << 2))
          : spare;
        store<usize>(sources + (i << 2), values);
      }
      const to = records + (index << 2);
      const bits = bitmap ? bitmap + (first >> 3) : 0;
      written =
        writeQuads(
          load<usize>(sources),
          load<usize>(sources, 4),
          load<usize>(sources, 8),
          load<usize>(sources, 12),
          bits,
          count << 2,
          to,
          stride,
        ) - to;
    }
    if (!out) giveBack(room - i32(written >> 2));
    packed += i32(written / stride);
  }
  return packed;
}
