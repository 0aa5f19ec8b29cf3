// A packer's attributes as a routine, which makes whole records in one pass. It has the bits of assembly/pack/plan.ts.

import { PACK_HEADING, TYPE_F32, TYPE_F64, TYPE_U32 } from "../../../assembly/abi/constants";
import { INBOX, SCRATCH } from "../../../assembly/abi/memory";
import { addressOf, roundedSlots } from "../../pool/core/place";
import type { Column } from "../../pool/core/schema";
import { type Arena, copyBytes } from "../../wasm/arena";
import { kernelsOf } from "../../wasm/load";
import { arctangent, unfold } from "../../wasm/vector/arctangent";
import { Compiled, type Run } from "../../wasm/vector/compiled";
import { Graph, type Node, OP_RECORD } from "../../wasm/vector/graph";
import { schedule } from "../../wasm/vector/schedule";
import type { BulletState } from "../state";
import type { Records } from "./buffers";
import type { Source } from "./plan";

/** A list of groups for this many slots fits in the inbox, after the frame. */
const MOST_SLOTS = 4096;
const LIST = INBOX + 1024;

function headingOf(graph: Graph, x: Node, y: Node): Node {
  const [width, height] = [x, y].map((side) => graph.op("abs", side));
  const longer = graph.op("greater", graph.op("greater", width, height), 2 ** -126);
  const angle = arctangent(graph, graph.op("divide", graph.op("lesser", width, height), longer));
  const upper = unfold(graph, angle, graph.op("less", width, height), graph.op("less", x, 0));
  return graph.op("xor", upper, graph.op("and", graph.op("less", y, 0), 1 << 31));
}

export class CompiledPacker {
  private readonly compiled: Compiled;
  private readonly frame: Int32Array;
  private readonly floats: Float32Array;
  /** The word of the frame that has each column's address, and the one that has 1 - alpha. */
  private readonly words = new Map<Column, number>();
  private readonly back: number;
  private readonly stride: number;

  constructor(
    private readonly bullets: BulletState,
    sources: readonly Source[],
  ) {
    const graph = new Graph();
    this.back = graph.word();
    this.stride = 4 * sources.length;
    graph.effect(
      OP_RECORD,
      sources.map((source) => this.attribute(graph, source)),
    );
    this.frame = Int32Array.from(graph.frame);
    this.floats = new Float32Array(this.frame.buffer);
    this.compiled = new Compiled(schedule(graph), 2, bullets.core.arena);
  }

  get exists(): boolean {
    return this.compiled.exists;
  }

  private load(graph: Graph, column: Column, type: number = TYPE_F32): Node {
    if (!this.words.has(column)) this.words.set(column, graph.word());
    return graph.load(this.words.get(column) as number, type);
  }

  private attribute(graph: Graph, { type, column, previous }: Source): Node {
    if (type === PACK_HEADING) {
      const { core, standard } = this.bullets;
      const named = (name: string): Node => this.load(graph, standard.find(core.schema, name));
      const [vx, vy] = [named("vx"), named("vy")];
      if (!standard.rules.has("headingX")) return headingOf(graph, vx, vy);
      const isStill = graph.op("and", graph.op("equal", vx, 0), graph.op("equal", vy, 0));
      return headingOf(
        graph,
        graph.select(isStill, named("headingX"), vx),
        graph.select(isStill, named("headingY"), vy),
      );
    }
    const value = this.load(graph, column as Column, previous ? TYPE_F32 : type);
    if (previous) {
      const before = this.load(graph, previous);
      const move = graph.op("subtract", graph.select(graph.op("equal", before, before), before, value), value);
      return graph.op("add", value, graph.op("multiply", move, graph.input(false, this.back)));
    }
    if (type === TYPE_F32) return value;
    return graph.op(type === TYPE_F64 ? "wideToFloat" : type === TYPE_U32 ? "uintToFloat" : "intToFloat", value);
  }

  /** For the pool's present place. */
  bind(): void {
    for (const [column, word] of this.words) this.frame[word] = addressOf(this.bullets.core, column);
  }

  /** It is missing if the host refuses. */
  runIn(arena: Arena): Run | undefined {
    return this.compiled.runIn(arena);
  }

  /** Makes a record for each bullet in `bitmap`, or for every slot if that is 0, in index order. Returns how many. */
  pack(run: Run, bitmap: number, alpha: number, records: Records): number {
    const { arena, extent } = this.bullets.core;
    const { stride } = this;
    this.floats[this.back] = 1 - Math.fround(alpha);
    arena.ints.set(this.frame, INBOX >> 2);
    // Records for another memory are made in the scratch, a few at a time.
    const isBeside = records.arena === arena;
    const chunk = isBeside ? MOST_SLOTS : 1024;
    let bytes = 0;
    for (let first = 0; first < extent; first += chunk) {
      const groups = kernelsOf(arena).listGroups(bitmap, first, Math.min(first + chunk, extent), LIST);
      const start = isBeside ? records.address + bytes : SCRATCH;
      const written = groups && run(INBOX, LIST, groups, start) - start;
      if (!isBeside && written)
        copyBytes(
          arena,
          SCRATCH,
          records.arena,
          records.address + bytes,
          roundedSlots(written / stride, chunk) * stride,
        );
      bytes += written;
    }
    return bytes / stride;
  }
}
