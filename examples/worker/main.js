// One buffer goes back and forth: the worker fills it, and this thread draws it.
const canvas = document.querySelector("main").appendChild(document.createElement("canvas"));
const context = canvas.getContext("2d", { alpha: false });
const worker = new Worker(new URL("simulation.js", import.meta.url), { type: "module" });

let last;
worker.onmessage = ({ data: { records, count, size } }) => {
  if (size) Object.assign(canvas, size);
  requestAnimationFrame((now) => {
    context.clearRect(0, 0, canvas.width, canvas.height);
    context.fillStyle = "#8f8";
    for (let at = 0; at < count * 3; at += 3) {
      const radius = records[at + 2];
      context.fillRect(records[at] - radius, records[at + 1] - radius, radius * 2, radius * 2);
    }
    worker.postMessage({ records, seconds: (now - (last ?? now)) / 1000 }, [records.buffer]);
    last = now;
  });
};
