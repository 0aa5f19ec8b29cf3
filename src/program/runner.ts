// Gives the module a compiled program, and does what the program asked for.
import { STATE_BITS, TYPE_F32 } from "../../assembly/abi/constants";
import { INSTRUCTION_WORDS } from "../../assembly/abi/instructions";
import { SCRATCH } from "../../assembly/abi/memory";
import type { Core } from "../pool/core/core";
import { notifyAndRelease } from "../pool/core/pending";
import { addressOf } from "../pool/core/place";
import { emitting } from "../pool/core/results";
import { bitmapOf } from "../pool/filter";
import { IMAGE, RESOURCE, SLOT } from "../wasm/exports.generated";
import { planWork } from "../wasm/workspace";
import type { Code } from "./emitter";
import type { Names, Resource } from "./names";

const bytesPerSlot = ({ column }: Resource): number => (column ? 1 << column.shift : SLOT.BYTES);
const fieldOf = (resource: number, field: number): number => (IMAGE.BYTES + resource * RESOURCE.BYTES + field) >> 2;
const callNotify = (onNotify: (index: number) => void, slot: number): void => onNotify(slot);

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

  run(filter: unknown): number {
    const { core, image, resources } = this;
    const bitmap = bitmapOf(core, filter);
    if (core.size === 0) return 0;
    const work = planWork(core);
    for (let i = 0; i < resources.length; i++) {
      const { pool, column, isWritten } = resources[i];
      const address = column ? addressOf(pool, column) : pool.records;
      work[this.isFrozen[i] ? "copies" : isWritten ? "changes" : "reads"](pool, address, bytesPerSlot(resources[i]));
      image[fieldOf(i, RESOURCE.slots)] = pool.extent;
      image[fieldOf(i, RESOURCE.salt)] = pool.salt << STATE_BITS;
    }
    const selected = work.reads(core, bitmap, 1 / 8);
    const arena = work.open();
    for (let i = 0; i < resources.length; i++) image[fieldOf(i, RESOURCE.address)] = work.addressOf(i);
    arena.ints.set(image, SCRATCH >> 2);
    emitting(core, arena).runProgram(work.addressOf(selected), core.extent);
    work.close();
    return notifyAndRelease(core, arena, this.onNotify, callNotify);
  }
}
