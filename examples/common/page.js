// What every page does with its text and its frames.
export const number = new Intl.NumberFormat("en-US");

export function setText(id, text) {
  const element = document.getElementById(id);
  if (element && element.textContent !== text) element.textContent = text;
}

export function showMessage(text) {
  setText("message", text);
  document.getElementById("message").hidden = !text;
}

/** Storage can be forbidden, and then what is kept lasts as long as the page. */
export function attempt(action) {
  try {
    return action();
  } catch {
    return undefined;
  }
}

/** Runs `start` if the browser has WebGL, and otherwise says so on the page. */
export function withWebGl(start) {
  const gl = document.createElement("canvas").getContext("webgl2");
  if (!gl) return showMessage("This page needs WebGL 2, which this browser lacks or has turned off.");
  gl.getExtension("WEBGL_lose_context")?.loseContext();
  return start();
}

export function eachFrame(draw) {
  requestAnimationFrame((now) => {
    draw(now);
    eachFrame(draw);
  });
}

/** The mean of the latest times, in milliseconds. */
export class Meter {
  count = 0;

  constructor(length = 30) {
    this.times = new Float64Array(length);
  }

  add(milliseconds) {
    this.times[this.count++ % this.times.length] = milliseconds;
  }

  get mean() {
    return this.times.reduce((sum, time) => sum + time) / (Math.min(this.count, this.times.length) || 1);
  }
}

/** Draws a frame of a world that has `step` and `pack`. Returns the time of those two, without the drawing's. */
export function playFrame(renderer, world, steps, step, alpha) {
  renderer.begin();
  const start = performance.now();
  let drawing = 0;
  for (let i = 0; i < steps; i++) step();
  renderer.view = world.view;
  world.pack(alpha, (records, count) => {
    const before = performance.now();
    renderer.draw(records, count);
    drawing += performance.now() - before;
  });
  return performance.now() - start - drawing;
}
