// A copy of `spawnMany`'s positions, velocities and kinds, which goes to the module a boxful at a time.

import { INBOX, LAUNCHES } from "../../../assembly/abi/memory";
import { checkFinite, isF32, isTypedArray } from "../../common/checks";
import { allocate, reject } from "../../common/errors";
import type { Core } from "../../pool/core/core";
import { kernelsOf } from "../../wasm/load";
import type { Kinds } from "./kinds";

const NAMES = ["x", "y", "vx", "vy"];
/** Up to here, copying all of a longer array at once is faster than a loop over its first `count`. */
const MOST_EXCESS = 24;

/** Whether a value is an array, which must then be long enough. */
export function isEach(name: string, value: unknown, count: number): value is ArrayLike<unknown> {
  if (!(Array.isArray(value) || ArrayBuffer.isView(value))) return false;
  const { length } = value as ArrayLike<unknown>;
  if (!(length >= count)) reject(`${name}.length`, length, `at least count (${count})`);
  return true;
}

export class Launches {
  /** One for each of `NAMES`. */
  private readonly floats: Float32Array[] = [];
  readonly kinds: Uint16Array;
  /** For each boxful, a view of each of those as bytes. */
  private readonly boxes: Uint8Array[][];

  constructor(readonly room: number) {
    const length = Math.ceil((room + 4) / LAUNCHES) * LAUNCHES;
    this.floats = NAMES.map(() => allocate(Float32Array, length));
    this.kinds = allocate(Uint16Array, length);
    this.boxes = Array.from({ length: length / LAUNCHES }, (_, box) =>
      [...this.floats, this.kinds].map(
        ({ buffer, BYTES_PER_ELEMENT: size }) => new Uint8Array(buffer, box * LAUNCHES * size, LAUNCHES * size),
      ),
    );
  }

  /** The room to make for a call, so that its arrays can be copied whole. */
  static roomFor(count: number, x: unknown): number {
    return ArrayBuffer.isView(x) ? Math.min(Math.max(x.byteLength >> 2, count), count * MOST_EXCESS) : count;
  }

  private takesWhole(value: ArrayLike<unknown>, type: string, count: number): boolean {
    return isTypedArray(value, type) && value.length <= Math.min(this.room, count * MOST_EXCESS);
  }

  /** These read `count` values from `first`. */
  readFloats(field: number, value: unknown, first: number, count: number): void {
    const name = NAMES[field];
    const copy = this.floats[field];
    if (!isEach(name, value, first + count)) {
      checkFinite(name, value);
      copy.fill(value, 0, count);
    } else if (first === 0 && this.takesWhole(value, "Float32Array", count)) {
      copy.set(value as Float32Array);
    } else {
      for (let i = 0; i < count; i++) {
        const each = value[first + i];
        copy[i] = isF32(each) ? each : reject(`${name}[${first + i}]`, each, "a finite number");
      }
    }
    for (let i = count; i < count + 4; i++) copy[i] = 0;
  }

  readKinds(kinds: Kinds, value: unknown, first: number, count: number): void {
    if (!isEach("kind", value, first + count)) {
      kinds.check(value);
      this.kinds.fill(value, 0, count);
    } else if (first === 0 && this.takesWhole(value, "Uint16Array", count)) {
      this.kinds.set(value as Uint16Array);
    } else {
      for (let i = 0; i < count; i++) {
        const kind = value[first + i];
        kinds.check(kind);
        this.kinds[i] = kind;
      }
    }
  }

  /** What was copied whole is checked by the module. */
  check(core: Core, kinds: Kinds, count: number): void {
    for (let first = 0; first < count; first += LAUNCHES) {
      this.send(core, first);
      if (kernelsOf(core.arena).areLaunchesSound(Math.min(count - first, LAUNCHES), kinds.count)) continue;
      for (let i = first; i < count; i++) {
        for (let field = 0; field < NAMES.length; field++) checkFinite(`${NAMES[field]}[${i}]`, this.floats[field][i]);
        kinds.check(this.kinds[i]);
      }
    }
    if (!kinds.namesLaunches) return;
    const [x, y, vx, vy] = this.floats;
    for (let i = 0; i < count; i++) kinds.checkLaunch(this.kinds[i], x[i], y[i], vx[i], vy[i]);
  }

  /** Puts the boxful that has the bullet `index` in the inbox. */
  send(core: Core, index: number): void {
    const views = this.boxes[Math.floor(index / LAUNCHES)];
    for (let i = 0; i < views.length; i++) core.arena.bytes.set(views[i], INBOX + i * LAUNCHES * 4);
  }
}
