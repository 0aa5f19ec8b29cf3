// The pool lives here. WebAssembly memory can't be transferred, so the records are copied into a buffer that can.
import { advance, bullets, HEIGHT, WIDTH } from "../spiral.js";

const packer = bullets.createPacker(["x", "y", "radius"]);

self.onmessage = ({ data: { records, seconds } }) => {
  advance(seconds);
  const count = packer.pack();
  records.set(packer.data.subarray(0, count * packer.stride));
  self.postMessage({ records, count }, [records.buffer]);
};

self.postMessage({ records: new Float32Array(packer.data.length), count: 0, size: { width: WIDTH, height: HEIGHT } });
