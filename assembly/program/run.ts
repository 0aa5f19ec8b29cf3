// Takes a program over the elements of a bitmap, a block at a time.
//
// Where most slots are selected, a block is a stretch of the columns, read and written in place. Where few are, it is
// a copy of the selected elements' values, so that the cost follows their number and not the pool's.
import { asLanes, LANES, maskOfBits, splatAt, write } from "lanes";
import { FLAG_NOTIFY, FLAG_RELEASE, FLAG_SHIFT } from "../abi/constants";
import { INSTRUCTION_WORDS } from "../abi/instructions";
import { SCRATCH } from "../abi/memory";
import { reserve } from "../memory/outbox";
import { openScratch, push, pushBytes, pushFilled } from "../memory/scratch";
import { listBits } from "../pool/bitmap";
import { shiftOf } from "../simd/convert";
import { GROUP } from "../simd/sweep";
import { execute, Machine, Resource } from "./machine";
import { Operand, TURN } from "./operations";

/** The wrapper puts this at the start of the scratch. Its `Resource`s follow, then its inputs as f32, then its code. */
@unmanaged
export class Image {
  /** The first scalars are inputs: uniforms and constants. The prelude, which runs once, works out the others. */
  inputs: i32;
  scalars: i32;
  registers: i32;
  columns: i32;
  resources: i32;
  prelude: i32;
  instructions: i32;
}

/** What the vectors of a block may take, so that they stay in the nearest cache, and at least in the scratch. */
const BLOCK_BYTES: i32 = 24 << 10;

function openMachine(image: Image, lanes: i32): Machine {
  const resources = changetype<usize>(image) + offsetof<Image>();
  const inputs = resources + image.resources * offsetof<Resource>();
  const code = inputs + (image.inputs << 2);
  pushFilled(code + image.instructions * INSTRUCTION_WORDS * 2 - SCRATCH);
  const machine = push<Machine>();
  machine.code = code;
  machine.resources = resources;
  machine.firstColumn = image.scalars + image.registers;
  machine.operands = pushBytes((machine.firstColumn + image.resources) * offsetof<Operand>());
  machine.slots = 0;
  machine.flagBytes = lanes >> 3;
  machine.flags = pushBytes(2 * machine.flagBytes);
  memory.fill(machine.flags, 0, 2 * machine.flagBytes);
  for (let i = 0; i < machine.firstColumn + image.columns; i++) {
    const isScalar = i < image.scalars;
    const shift = i < machine.firstColumn ? 2 : shiftOf(machine.resource(i).type);
    const operand = machine.operand(i);
    // A narrow value may be read as 64 bits.
    operand.at = pushBytes(isScalar ? TURN : (lanes << shift) + 8);
    operand.step = isScalar ? 0 : TURN;
    for (let at: usize = 0; i < image.inputs && at < TURN; at += GROUP)
      write(operand.at + at, splatAt(inputs + (i << 2)));
  }
  return machine;
}

function writeLive(to: usize, word: u64): void {
  for (const end = to + 256; to < end; to += GROUP, word >>>= LANES) write(to, asLanes(maskOfBits(u32(word))));
}

/** Emits the flags and slot of each lane that has any, and room for its word and a detail. */
function runBlock(machine: Machine, image: Image, lanes: i32): void {
  execute(machine, image.prelude, image.instructions, lanes << 2);
  for (let lane = 0; lane < lanes; lane += 64) {
    const notifying = machine.flags + machine.flagBytes * FLAG_NOTIFY + (lane >> 3);
    const releasing = machine.flags + machine.flagBytes * FLAG_RELEASE + (lane >> 3);
    for (let left = load<u64>(notifying) | load<u64>(releasing); left; left &= left - 1) {
      const bit = ctz(left);
      const flags =
        ((u32(load<u64>(notifying) >>> bit) & 1) << FLAG_NOTIFY) |
        ((u32(load<u64>(releasing) >>> bit) & 1) << FLAG_RELEASE);
      store<i32>(reserve(3), (flags << FLAG_SHIFT) | machine.slotAt(lane + i32(bit)));
    }
    store<u64>(notifying, 0);
    store<u64>(releasing, 0);
  }
}

function runInPlace(machine: Machine, image: Image, bitmap: usize, slots: i32, lanes: i32): void {
  const live = machine.operand(image.scalars).at;
  const written = pushBytes(lanes >> 3);
  memory.fill(written, 0, lanes >> 3);
  for (let first = 0; first < slots; ) {
    let count = 0;
    for (; count < lanes && first + count < slots; count += 64) {
      const word = load<u64>(bitmap + ((first + count) >> 3));
      if (!word) break;
      // Most words of a well filled pool are full, as the last block's were.
      if (word !== load<u64>(written + (count >> 3))) writeLive(live + (count << 2), word);
      store<u64>(written + (count >> 3), word);
    }
    if (count) {
      for (let i = machine.firstColumn; i < machine.firstColumn + image.columns; i++) {
        machine.operand(i).at = machine.resource(i).address + (first << shiftOf(machine.resource(i).type));
      }
      machine.first = first;
      runBlock(machine, image, count);
    }
    first += max(count, 64);
  }
}

/** Copies a column's values at some slots to a dense array, or back. */
function transfer<T>(column: usize, dense: usize, slots: usize, count: i32, back: bool): void {
  const end = slots + (count << 2);
  if (back)
    for (; slots < end; slots += 4, dense += sizeof<T>())
      store<T>(column + load<usize>(slots) * sizeof<T>(), load<T>(dense));
  else
    for (; slots < end; slots += 4, dense += sizeof<T>())
      store<T>(dense, load<T>(column + load<usize>(slots) * sizeof<T>()));
}

function transferColumns(machine: Machine, image: Image, count: i32, back: bool): void {
  for (let i = machine.firstColumn; i < machine.firstColumn + image.columns; i++) {
    const column = machine.resource(i);
    if (back && !column.isWritten) continue;
    const dense = machine.operand(i).at;
    const shift = shiftOf(column.type);
    if (shift === 2) transfer<u32>(column.address, dense, machine.slots, count, back);
    else if (shift === 3) transfer<u64>(column.address, dense, machine.slots, count, back);
    else if (shift === 1) transfer<u16>(column.address, dense, machine.slots, count, back);
    else transfer<u8>(column.address, dense, machine.slots, count, back);
  }
}

function runGathered(machine: Machine, image: Image, bitmap: usize, slots: i32, lanes: i32): void {
  const live = machine.operand(image.scalars).at;
  const listed = pushBytes((lanes + 16) << 2);
  machine.slots = listed;
  for (let first = 0; first < slots; ) {
    let end = first;
    let count = 0;
    for (; end < slots && count + i32(popcnt(load<u64>(bitmap + (end >> 3)))) <= lanes; end += 64) {
      count += i32(popcnt(load<u64>(bitmap + (end >> 3))));
    }
    listBits(bitmap, first, end, listed);
    first = end;
    if (count === 0) continue;
    // The last turn is filled up with one of the elements, in lanes that are not live.
    const padded = (count + 15) & ~15;
    for (let lane = count; lane < padded; lane++) store<i32>(listed + (lane << 2), load<i32>(listed));
    for (let lane = 0; lane < padded; lane += 64)
      writeLive(live + (lane << 2), count - lane >= 64 ? u64(-1) : (u64(1) << (count - lane)) - 1);
    transferColumns(machine, image, padded, false);
    runBlock(machine, image, padded);
    transferColumns(machine, image, count, true);
  }
}

export function runProgram(bitmap: usize, slots: i32): void {
  let selected = 0;
  let words = 0;
  for (let first = 0; first < slots; first += 64) {
    const word = load<u64>(bitmap + (first >> 3));
    selected += i32(popcnt(word));
    words += i32(word !== 0);
  }
  if (selected === 0) return;

  openScratch();
  const image = changetype<Image>(SCRATCH);
  const lanes = min(max((BLOCK_BYTES / 4 / (image.registers + image.columns)) & ~63, 64), 512);
  const machine = openMachine(image, lanes);
  execute(machine, 0, image.prelude, TURN);
  // Copying a value in and out costs about as much as four instructions do.
  const work = i64(image.instructions - image.prelude + 1);
  if (i64(selected) * (work + 4 * image.columns) < i64(words) * 64 * work)
    runGathered(machine, image, bitmap, slots, lanes);
  else runInPlace(machine, image, bitmap, slots, lanes);
}
