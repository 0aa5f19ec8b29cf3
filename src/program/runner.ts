// Gives the module a compiled program, and does what the program asked for.
import { MAX_CAPACITY, SLOT_BITS, STATE_BITS, TYPE_F32 } from "../../assembly/abi/constants";
import { FLAG_NOTIFY, FLAG_RELEASE, INSTRUCTION_WORDS } from "../../assembly/abi/instructions";
import { BOX_WORDS, SCRATCH } from "../../assembly/abi/memory";
import type { Core } from "../core/core";
import { copyBack, copyInto, lend, lentBytes, lentSlots } from "../core/lend";
import { addressOf } from "../core/place";
import { emitted, emitting } from "../core/results";
import { bitmapOf } from "../pool/filter";
import type { Arena } from "../wasm/arena";
import { IMAGE, RESOURCE, SLOT } from "../wasm/exports.generated";
import { workspaceFor } from "../wasm/placement";
import type { Code } from "./emitter";
import type { Names, Resource } from "./names";

const bytesPerSlot = ({ column }: Resource): number => (column ? 1 << column.shift : SLOT.BYTES);
const fieldOf = (resource: number, field: number): number => (IMAGE.BYTES + resource * RESOURCE.BYTES + field) >> 2;
const hasFlag = (entry: number, flag: number): boolean => (entry & (1 << (SLOT_BITS + flag))) !== 0;

export class Runner {
  /** The uniforms, then the constants. */
  readonly inputs: Float32Array;
  private readonly core: Core;
  private readonly image: Int32Array;
  private readonly resources: readonly Resource[];
  /** Whether each is a linked column that the program also writes, and so has to be read from a copy. */
  private readonly isFrozen: readonly boolean[];

  constructor(
    { values, words, prelude, registers }: Code,
    names: Names,
    private readonly onNotify: ((index: number) => void) | undefined,
  ) {
    this.core = names.core;
    const resources = [...values.column, ...values.linked].map((value) => names.resources.get(value) as Resource);
    this.resources = resources;
    this.isFrozen = resources.map(
      ({ column }, i) =>
        i >= values.column.length && resources.some((each) => each.isWritten && each.column === column),
    );

    const inputsAt = fieldOf(resources.length, 0);
    const image = new Int32Array(inputsAt + values.input.length + Math.ceil(words.length / 2));
    this.image = image;
    image[IMAGE.inputs >> 2] = values.input.length;
    image[IMAGE.scalars >> 2] = values.input.length + values.scalar.length;
    image[IMAGE.registers >> 2] = registers;
    image[IMAGE.columns >> 2] = values.column.length;
    image[IMAGE.resources >> 2] = resources.length;
    image[IMAGE.prelude >> 2] = prelude;
    image[IMAGE.instructions >> 2] = words.length / INSTRUCTION_WORDS;
    for (const [i, { column, isWritten }] of resources.entries()) {
      image[fieldOf(i, RESOURCE.type)] = column?.code ?? TYPE_F32;
      image[fieldOf(i, RESOURCE.isWritten)] = +isWritten;
    }
    this.inputs = new Float32Array(image.buffer, inputsAt * 4, values.input.length);
    this.inputs.set(values.input.map(({ constant }) => constant ?? 0));
    new Uint16Array(image.buffer, (inputsAt + values.input.length) * 4).set(words);
  }

  /** The pool's own memory, unless that lacks room for the copies of what is linked. Then everything is copied. */
  private openWorkspace(): Arena {
    const { core, resources } = this;
    let linked = 0;
    let all = lentBytes(core, 1, 1 / 8);
    for (let i = 0; i < resources.length; i++) {
      const bytes = lentBytes(resources[i].pool, 1, bytesPerSlot(resources[i]));
      if (this.isFrozen[i] || resources[i].pool.arena !== core.arena) linked += bytes;
      all += bytes;
    }
    return workspaceFor(core, linked <= core.arena.room ? linked : all);
  }

  run(filter: unknown): number {
    const { core, image, resources } = this;
    const bitmap = bitmapOf(core, filter);
    if (core.size === 0) return 0;
    const workspace = this.openWorkspace();
    for (let i = 0; i < resources.length; i++) {
      const { pool, column } = resources[i];
      const address = column ? addressOf(pool, column) : pool.wasm.slotAddress(pool.address, 0);
      const bytes = bytesPerSlot(resources[i]);
      image[fieldOf(i, RESOURCE.address)] = this.isFrozen[i]
        ? copyInto(workspace, pool, address, bytes)
        : lend(workspace, pool, address, bytes);
      if (column) continue;
      image[fieldOf(i, RESOURCE.slots)] = lentSlots(pool);
      image[fieldOf(i, RESOURCE.salt)] = pool.salt << STATE_BITS;
    }
    workspace.ints.set(image, SCRATCH >> 2);
    emitting(core, workspace).runProgram(lend(workspace, core, bitmap, 1 / 8), lentSlots(core));
    for (let i = 0; workspace !== core.arena && i < resources.length; i++) {
      const { column, isWritten } = resources[i];
      if (column && isWritten)
        copyBack(workspace, image[fieldOf(i, RESOURCE.address)], core, addressOf(core, column), 1 << column.shift);
    }
    const entries = emitted(core, workspace);
    return core.results.length > core.floor ? this.answer(entries) : 0;
  }

  /** As with hooks, the rest still happens if `onNotify` throws, and the first error is rethrown. */
  private answer(entries: Int32Array): number {
    const { core, onNotify } = this;
    const { floor } = core;
    const end = core.results.length;
    for (let at = floor; at < end; at += 2) entries[at + 1] = core.wordOf(entries[at] & (MAX_CAPACITY - 1));
    let errors: unknown[] | undefined;
    core.floor = end;
    core.loops++;
    for (let at = floor; onNotify && at < end; at += 2) {
      try {
        const slot = entries[at] & (MAX_CAPACITY - 1);
        if (hasFlag(entries[at], FLAG_NOTIFY) && core.wordOf(slot) === entries[at + 1]) onNotify(slot);
      } catch (error) {
        errors ??= [error];
      }
    }
    core.loops--;
    core.floor = floor;

    const released = this.release(entries, floor, end);
    try {
      core.settle();
    } catch (error) {
      errors ??= [error];
    }
    if (errors) throw errors[0];
    return released;
  }

  private release(entries: Int32Array, start: number, end: number): number {
    const { core } = this;
    const inbox = core.arena.inboxHandles(BOX_WORDS / 2);
    let released = 0;
    for (let at = start; at < end; ) {
      let count = 0;
      for (; at < end && count < inbox.length; at += 2) {
        const slot = entries[at] & (MAX_CAPACITY - 1);
        if (hasFlag(entries[at], FLAG_RELEASE) && core.wordOf(slot) === entries[at + 1])
          inbox[count++] = core.handleOf(slot);
      }
      released += core.reporting().releaseMany(core.address, count);
    }
    return released;
  }
}
