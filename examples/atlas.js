// A small atlas, drawn on a canvas, and its frames as TexturePacker would describe them. Shapes point along +x.

const SHAPES = {
  orb: [16, 16, (pen) => pen.arc(8, 8, 7, 0, 7)],
  rice: [24, 12, (pen) => pen.ellipse(12, 6, 11, 5, 0, 0, 7)],
  dart: [
    24,
    16,
    (pen) =>
      [
        [23, 8],
        [1, 1],
        [7, 8],
        [1, 15],
      ].map(([x, y]) => pen.lineTo(x, y)),
  ],
};
const COLOURS = { orb: "#ff66b2", rice: "#66e6ff", dart: "#ffcc4d" };

export const image = Object.assign(document.createElement("canvas"), { width: 128, height: 32 });
export const json = { frames: {}, meta: { scale: 1 } };

const pen = image.getContext("2d");
for (const [i, [name, [w, h, trace]]] of Object.entries(SHAPES).entries()) {
  const frame = { x: 2 + 32 * i, y: 2, w, h };
  json.frames[name] = { frame };
  pen.setTransform(1, 0, 0, 1, frame.x, frame.y);
  pen.beginPath();
  trace(pen);
  pen.closePath();
  pen.fillStyle = COLOURS[name];
  pen.fill();
  pen.strokeStyle = "white";
  pen.stroke();
}
