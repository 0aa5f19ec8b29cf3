// Plays seeded random calls on the library that it is given, and writes down everything that a user could see.
import { seededRandom } from "../../bench/random.js";

const NONSENSE = [undefined, null, Number.NaN, -1, 1.5, "1", Infinity, 1e39, {}];

/** JSON, but telling apart the numbers that JSON does not. */
const spell = (value) =>
  JSON.stringify(value, (_, part) => {
    if (typeof part === "number") return Object.is(part, -0) ? "-0" : `${part}`;
    return ArrayBuffer.isView(part) ? [...part] : part;
  });

export class Player {
  log = [];
  depth = 0;

  constructor(seed) {
    this.random = seededRandom(seed);
  }

  whole = (below) => Math.floor(this.random(0, below));
  chance = (share) => this.random() < share;
  pick = (items) => items[this.whole(items.length)];
  /** Now and then a bad argument takes the place of a good one. */
  mostly = (value) => (this.chance(0.01) ? this.pick(NONSENSE) : value);
  number = (low, high) => this.mostly(this.random(low, high));
  note = (...values) => this.log.push(spell(values));

  /** A callback that is written down, and that sometimes makes a call of its own or throws. */
  callback(label, describe = (...values) => values) {
    return (...values) => {
      this.note(label, describe(...values));
      if (this.depth < 3 && this.chance(0.1)) this.call();
      if (this.chance(0.005)) throw Object.assign(new Error("on purpose"), { code: "THROWN" });
    };
  }

  call() {
    const name = this.pick(this.names);
    this.depth++;
    try {
      this.note(name, this.calls[name]());
    } catch (error) {
      if (!error.code) throw error;
      this.note(name, error.code);
    }
    this.depth--;
  }

  /** `often` names the calls to make more than the others. */
  play(calls, often, observe, count = 250) {
    this.calls = calls;
    this.names = [...Object.keys(calls), ...often, ...often];
    for (let i = 0; i < count; i++) {
      this.call();
      this.note(observe());
    }
    return this.log;
  }
}
