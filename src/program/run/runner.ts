// Runs a routine over a pool, on either back end. Its working memory is the scratch, or room of its own if it is large:
//
//   │ frame │ a list of groups │ signals and their values │ instructions │ operands │      the last two only if interpreted

import { STATE_BITS, TYPE_F32, TYPE_U8 } from "../../../assembly/abi/constants";
import { INSTRUCTION_WORDS, OP_INPUT, OPERAND_BYTES } from "../../../assembly/abi/instructions";
import { SCRATCH, SCRATCH_END } from "../../../assembly/abi/memory";
import { saltFor } from "../../common/handle";
import type { Core } from "../../pool/core/core";
import { addressOf } from "../../pool/core/place";
import { emittingKernels } from "../../pool/core/results";
import type { Column } from "../../pool/core/schema";
import { bitmapOf } from "../../pool/filter";
import { type Arena, wholeLines } from "../../wasm/arena";
import { SLOT } from "../../wasm/exports.generated";
import { Compiled } from "../../wasm/vector/compiled";
import { schedule } from "../../wasm/vector/schedule";
import { planWork, type Workspace } from "../../wasm/workspace";
import type { ArrayUse, Input, Routine, TableUse } from "../lower/routine";
import { encodeInstructions } from "./interpreted";

/** Long code has chains enough to overlap, and would only run out of registers. */
const groupsFor = (steps: number): number => (steps > 150 ? 1 : steps > 50 ? 2 : 4);
/** How many groups a list has beyond those of its slots: see `listGroups`. */
const SPARE_GROUPS = 8;

export class Runner {
  /** The words of the frame that the routine reads. */
  readonly usedWords: ReadonlySet<number>;
  /** Views of the frame, in which a caller sets the inputs. */
  readonly ints: Int32Array;
  readonly floats: Float32Array;
  readonly doubles: Float64Array;
  /** The words of each entry that a run emits. */
  readonly width: number;

  private readonly arrays: readonly (ArrayUse & { readonly pool: Core; readonly column: Column | undefined })[];
  private readonly tables: readonly TableUse[];
  private readonly randomKeys: readonly number[] | undefined;
  private readonly idKey: number;
  private readonly signals: number;
  private readonly values: number;
  /** How many slots it takes at a time. */
  private readonly chunk: number;
  private readonly compiled: Compiled | undefined;
  private readonly instructions: Int32Array;
  private readonly once: number;
  /** Where the parts of its working memory start, and its length. */
  private readonly listAt: number;
  private readonly outputAt: number;
  private readonly codeAt: number;
  private readonly operandsAt: number;
  private readonly bytes: number;
  /** Whether it needs only its own pool's columns, as they lie, and the scratch. Its frame then lasts until the pool moves. */
  private readonly isInPlace: boolean;
  private boundTo: Int32Array | undefined = undefined;

  constructor(
    routine: Routine,
    readonly core: Core,
    compile: boolean,
  ) {
    const { graph } = routine;
    this.signals = routine.signals.length;
    this.values = Math.max(0, ...Array.from(routine.signals, (signal) => signal?.values.length ?? 0));
    this.width = 2 + 2 * this.values;
    const bytesPerGroup = 4 + this.signals * (1 + 32 * this.values);
    this.chunk = Math.max(64, Math.min(4096, (4 * 80_000) / bytesPerGroup) & ~63);
    routine.finish(this.stride, this.values);
    this.arrays = routine.arrays.map(({ pool = core, column, word, use, extent, salt }) => {
      return { pool, column: column && pool.schema.byName.get(column.name), word, use, extent, salt };
    });
    this.tables = routine.tables;
    this.idKey = core.id === undefined ? 0 : saltFor(core.id);
    this.randomKeys = routine.randomKeys?.map(({ n }) => n);

    const steps = schedule(graph);
    this.usedWords = new Set(steps.prelude.flatMap(({ op, n }) => (op === OP_INPUT ? [n] : [])));
    const { buffer } = new Float64Array(Math.ceil(graph.frame.length / 2));
    this.ints = new Int32Array(buffer);
    this.ints.set(graph.frame);
    this.floats = new Float32Array(buffer);
    this.doubles = new Float64Array(buffer);
    this.compiled = compile ? new Compiled(steps, groupsFor(steps.body.length), core.arena) : undefined;
    // A host can still refuse later, when the pool is in another memory.
    this.instructions = encodeInstructions(steps);
    this.once = steps.prelude.length;
    this.listAt = wholeLines(this.ints.byteLength);
    this.outputAt = this.listAt + wholeLines(4 * this.stride);
    this.codeAt = this.outputAt + wholeLines(this.stride * this.signals * (1 + 32 * this.values));
    this.operandsAt = this.codeAt + wholeLines(this.instructions.byteLength);
    this.bytes = this.operandsAt + steps.registers * OPERAND_BYTES;
    this.isInPlace =
      this.bytes <= SCRATCH_END - SCRATCH &&
      this.tables.length === 0 &&
      this.arrays.every(({ pool, use, extent, salt }) => pool === core && use !== "copies" && !extent && !salt);
  }

  get isCompiled(): boolean {
    return this.compiled?.exists ?? false;
  }

  private get stride(): number {
    return this.chunk / 4 + SPARE_GROUPS;
  }

  /** Sets the two forms of an input, at the words that `wordsOf` gave. */
  set(word: number, wideWord: number, value: number): void {
    this.floats[word] = value;
    this.doubles[wideWord >> 1] = Number.isInteger(value) ? value : Math.fround(value);
  }

  checkColumns(): void {
    const { arrays } = this;
    for (let i = 0; i < arrays.length; i++) arrays[i].pool.columnGuard?.check(arrays[i].column?.name);
  }

  private drawKeys(words: readonly number[]): void {
    const { core, ints } = this;
    const key = core.luck || this.idKey;
    ints[words[0]] = scramble(core.seed ^ scramble(key));
    ints[words[1]] = scramble(ints[words[0]] + key + 1);
    core.seed = (core.seed + 1) >>> 0;
  }

  /** Changes the columns, and emits the signals in the memory that it returns. It returns nothing for an empty pool. */
  sweep(filter: unknown): Arena | undefined {
    const { core } = this;
    const bitmap = bitmapOf(core, filter);
    if (core.size === 0) {
      if (this.randomKeys) this.drawKeys(this.randomKeys);
      return undefined;
    }
    if (this.boundTo !== core.words) return this.planAndSweep(bitmap);
    this.sweepIn(core.arena, SCRATCH, bitmap);
    return core.arena;
  }

  private planAndSweep(bitmap: number): Arena {
    const { core, arrays, tables, bytes } = this;
    const fitsScratch = bytes <= SCRATCH_END - SCRATCH;
    const work = planWork(core);
    for (let i = 0; i < arrays.length; i++) {
      const { pool, column, use } = arrays[i];
      work[use](pool, column ? addressOf(pool, column) : pool.records, column ? 1 << column.shift : SLOT.BYTES);
    }
    // A lane that is out of range reads the first entry, even of an empty table.
    for (let i = 0; i < tables.length; i++) work.room(tables[i].values.byteLength + 4);
    const selected = work.reads(core, bitmap, 1 / 8);
    const room = work.room(fitsScratch ? 0 : bytes);
    const arena = work.open();
    this.fillFrame(work, arena);
    this.sweepIn(arena, fitsScratch ? SCRATCH : work.addressOf(room), work.addressOf(selected));
    work.close();
    if (this.isInPlace) this.boundTo = core.words;
    return arena;
  }

  private sweepIn(arena: Arena, frame: number, bitmap: number): void {
    const { core, instructions, chunk } = this;
    if (this.randomKeys) this.drawKeys(this.randomKeys);
    arena.ints.set(this.ints, frame >> 2);
    const run = this.compiled?.runIn(arena);
    const code = frame + this.codeAt;
    if (!run) arena.ints.set(instructions, code >> 2);
    const wasm = emittingKernels(core, arena);
    const { extent } = core;
    const list = frame + this.listAt;
    const output = frame + this.outputAt;
    const length = instructions.length / INSTRUCTION_WORDS;
    for (let first = 0; first < extent; first += chunk) {
      const groups = wasm.listGroups(bitmap, first, Math.min(first + chunk, extent), list);
      if (groups === 0) continue;
      if (run) run(frame, list, groups, output);
      else wasm.interpret(frame, list, groups, output, code, this.once, length, frame + this.operandsAt);
      if (this.signals) wasm.emitSignals(list, groups, output, this.stride, this.signals, this.values);
    }
  }

  private fillFrame(work: Workspace, arena: Arena): void {
    const { ints, arrays, tables } = this;
    for (let i = 0; i < arrays.length; i++) {
      const { pool, word, extent, salt } = arrays[i];
      ints[word] = work.addressOf(i);
      if (extent) ints[extent] = pool.extent;
      if (salt) ints[salt] = pool.salt << STATE_BITS;
    }
    for (let i = 0; i < tables.length; i++) {
      const { values, word, length, type } = tables[i];
      const address = work.addressOf(arrays.length + i);
      ints[word] = address;
      this.floats[length] = values.length;
      // An array whose buffer was transferred is empty, and can't be copied from.
      if (values.length === 0) continue;
      if (type === TYPE_U8) arena.bytes.set(values, address);
      else (type === TYPE_F32 ? arena.floats : arena.ints).set(values, address >> 2);
    }
  }
}

/** Only numbers are kept of a graph, so that it can be collected. */
export const wordsOf = ({ node, whole }: Input): [number, number] => [node.n, whole.n];

function scramble(word: number): number {
  const once = Math.imul(word ^ (word >>> 16), 0x21f0aaad);
  const twice = Math.imul(once ^ (once >>> 15), 0x735a2d97);
  return twice ^ (twice >>> 15);
}

const payload = /* @__PURE__ */ new DataView(/* @__PURE__ */ new ArrayBuffer(8));

/** The number in two words of an entry. */
export function valueAt(entries: Int32Array, at: number): number {
  payload.setInt32(0, entries[at], true);
  payload.setInt32(4, entries[at + 1], true);
  return payload.getFloat64(0, true);
}
