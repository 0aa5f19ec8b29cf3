// Choosing between WebGL and a context's own calls, by timing both. With no GPU, or on a canvas that is kept on the CPU,
// WebGL is many times slower, and nothing but the clock tells. So it is tried on a few bullets first, and then on more.
import type { Context } from "./scratch";

/** Fewer than these can't repay the fixed cost of a draw. */
export const HANDFUL = 100;
/** How many bullets make a trial, of either way. */
const SAMPLE = 1000;
/** One slow draw may be a collection, or the first, which compiles the shader. */
const MOST_STRIKES = 3;
const FIRST_TRIALS = 8;

/** A context only records its calls. Taking its picture makes it do now what it has to do on this thread. */
export function timeWhenDone(context: Context): number {
  if (context.canvas.width * context.canvas.height > 0) context.createPattern(context.canvas, null);
  return performance.now();
}

export class Pace {
  /** Whether the present draw is to be timed. */
  isTrial = false;
  private draws = 0;
  private ownMs = 0;
  private ownBullets = 0;
  private limit = SAMPLE;
  private strikes = 0;
  /** After WebGL has lost: its time and its bullets then, and how much time must go on drawing before it is tried again. */
  private lostMs = 0;
  private lostBullets = 0;
  private restMs = 0;
  private patience = 100;

  private ownTimeOf(bullets: number): number {
    return (this.ownMs / this.ownBullets) * bullets;
  }

  /** How many of the oldest bullets WebGL is to draw, of more than a handful. */
  shareOf(count: number): number {
    const draws = ++this.draws;
    // The context's calls are timed again now and then, since the first ran before the engine had optimised them.
    const timesOwn = draws < 3 || (draws >= FIRST_TRIALS && (draws & (draws - 1)) === 0);
    const mayWinNow = count > 2 * this.lostBullets && this.ownTimeOf(count) > 2 * this.lostMs;
    if (draws < 3 || (this.restMs > 0 && !mayWinNow)) {
      this.isTrial = timesOwn;
      if (this.restMs > 0) this.restMs -= this.ownTimeOf(count);
      return 0;
    }
    this.isTrial = draws < FIRST_TRIALS || draws % 32 === 0 || timesOwn || this.strikes > 0 || count > this.limit;
    return Math.min(timesOwn ? Math.max(count - SAMPLE, 0) : count, this.limit);
  }

  noteOwn(bullets: number, ms: number): void {
    if (bullets < HANDFUL) return;
    this.ownMs = this.ownMs / 4 + ms;
    this.ownBullets = this.ownBullets / 4 + bullets;
  }

  noteGl(bullets: number, ms: number): void {
    if (ms <= this.ownTimeOf(bullets)) {
      this.strikes = 0;
      this.restMs = 0;
      this.limit = Math.max(this.limit, 4 * bullets);
    } else if (++this.strikes >= MOST_STRIKES) {
      // The next trial may end at once.
      this.strikes = MOST_STRIKES - 1;
      this.lostMs = ms;
      this.lostBullets = bullets;
      this.restMs = this.patience * ms;
      this.patience *= 2;
      this.limit = 4 * Math.min(bullets, SAMPLE);
    }
  }
}
