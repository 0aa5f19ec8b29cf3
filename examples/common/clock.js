import { DT } from "./field.js";

/** Time beyond this is dropped, so a tab that comes back from the background does not freeze catching up. */
const MAX_STEPS = 4;

/** Turns display frames of any length into fixed steps. */
export class Clock {
  last = undefined;
  owed = 0;

  /** How many steps are due at `now`, in milliseconds. */
  advance(now) {
    this.owed = Math.min(this.owed + Math.max(0, now - (this.last ?? now)) / 1000 / DT, MAX_STEPS);
    this.last = now;
    const steps = Math.floor(this.owed);
    this.owed -= steps;
    return steps;
  }
}
