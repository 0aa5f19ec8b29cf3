// The stress mode on the page: which pool runs, and each pool's latest time at the present load.
import { Meter, number, playFrame, setText } from "../../common/page.js";
import { JsPool } from "./js-pool.js";
import { Stress } from "./stress.js";
import { TypedPool } from "./typed-pool.js";
import { WasmPool } from "./wasm-pool.js";

/** Ten seconds of frames, shown once a second, so that the figures stand still. */
const FRAMES_AVERAGED = 600;
const SHOWN_EVERY_MS = 1000;
const POOLS = { wasm: WasmPool, typed: TypedPool, js: JsPool };

export class StressPanel {
  meters = {};
  name = "";
  shownAt = 0;

  constructor(form, renderer) {
    Object.assign(this, { form, renderer });
  }

  /** Each run has a new pool at its full load, so that no time is of a smaller one, or of objects that an earlier run scattered. */
  follow() {
    const { pool, count } = this.form;
    const wanted = count.valueAsNumber;
    this.form.wanted.value = number.format(wanted);
    if (this.name === pool.value && (this.stress.wanted === wanted || count.matches(":active"))) return;
    if (this.stress?.wanted !== wanted) this.meters = {};
    this.name = pool.value;
    this.meters[this.name] = new Meter(FRAMES_AVERAGED);
    this.stress = new Stress(new POOLS[this.name](wanted), wanted);
    this.stress.fill();
  }

  showTimes() {
    if (performance.now() - this.shownAt < SHOWN_EVERY_MS) return;
    this.shownAt = performance.now();
    const ours = this.meters.wasm?.mean;
    for (const name in POOLS) {
      const time = this.meters[name]?.mean;
      const ratio = time && ours && name !== "wasm" ? `, ${(time / ours).toFixed(1)}× as long as WASM` : "";
      setText(`time-${name}`, time ? `${time.toFixed(2)} ms a frame${ratio}` : "not yet run");
    }
  }

  /** It takes at most one step a frame, so that each time is of the same work. Returns that time, if it took one. */
  frame(isDue) {
    this.follow();
    const { stress } = this;
    const time = playFrame(this.renderer, stress, isDue ? 1 : 0, () => stress.step(), 1);
    if (isDue) this.meters[this.name].add(time);
    setText("bullets", number.format(stress.bullets));
    setText("time", this.meters[this.name].mean.toFixed(2));
    this.showTimes();
    return isDue ? time : undefined;
  }
}
