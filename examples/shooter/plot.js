const SAMPLES = 150;

/** A bar for each recent frame's simulation time, in the colour of the pool that ran it. */
export class Plot {
  times = new Float32Array(SAMPLES);
  sorted = new Float32Array(SAMPLES);
  colours = new Array(SAMPLES).fill("");
  count = 0;

  constructor(canvas) {
    this.context = canvas.getContext("2d");
  }

  add(milliseconds, colour) {
    this.times[this.count % SAMPLES] = milliseconds;
    this.colours[this.count++ % SAMPLES] = colour;
  }

  draw() {
    const { context, times } = this;
    const { width, height } = context.canvas;
    // The few tallest bars may run off the top, or one hiccup would flatten the rest.
    this.sorted.set(times);
    const top = 2 ** Math.ceil(Math.log2(Math.max(1, this.sorted.sort()[SAMPLES - 4] * 1.2)));
    context.clearRect(0, 0, width, height);
    for (let i = 0; i < SAMPLES; i++) {
      const sample = (this.count + i) % SAMPLES;
      context.fillStyle = this.colours[sample];
      context.fillRect((i * width) / SAMPLES, height, width / SAMPLES - 1, (-times[sample] / top) * height);
    }
    context.fillStyle = "#8f98c4";
    context.font = "20px system-ui, sans-serif";
    context.fillText(`${top} ms`, 12, 28);
  }
}
