// Runs in the page: one scene, which each engine draws with BulletSprites and with its own sprites.
import { BulletPool } from "wasm-bullet-pool";

export const SIZE = 200;
export const image = Object.assign(document.createElement("canvas"), { width: 128, height: 32 });

/** A flag that no turn or mirror maps to itself, 24 by 16. */
function paint(colour, ...transform) {
  const pen = image.getContext("2d");
  pen.setTransform(...transform);
  for (const [style, ...box] of [
    [colour, 1, 1, 22, 14],
    ["white", 1, 1, 10, 6],
    ["#08f", 16, 9, 7, 6],
  ]) {
    pen.fillStyle = style;
    pen.fillRect(...box);
  }
}
paint("#f40", 1, 0, 0, 1, 2, 2);
paint("#4f0", 1, 0, 0, 1, 34, 2);
paint("#f40", 0, 1, -1, 0, 66 + 16, 2);

const box = (x) => ({ x, y: 2, w: 24, h: 16 });
export const json = {
  meta: { scale: 1 },
  frames: {
    plain: { frame: box(2) },
    trimmed: {
      frame: box(34),
      trimmed: true,
      spriteSourceSize: { x: 14, y: 3, w: 24, h: 16 },
      sourceSize: { w: 40, h: 32 },
    },
    rotated: { frame: box(66), rotated: true },
  },
};

export const CAMERA = { x: 14, y: -9, zoom: 1.25 };
export const PARENT = { x: 12, y: 4, rotation: 0.1, alpha: 0.8 };

export function createScene(blend) {
  const bullets = new BulletPool({
    capacity: 16,
    trackPrevious: true,
    fields: { age: "f32", size: "f32", tint: "u32", alpha: "f32" },
  });
  const kinds = [0, 1, 2, 3].map(() => bullets.defineKind({}));
  const names = [["plain"], ["trimmed"], ["rotated"], ["plain", "trimmed"]];
  const wanted = [];
  function add(i) {
    const [x, y, angle] = [45 + 33 * (i % 4), 45 + 28 * (i >> 2), i * 0.7];
    const set = {
      age: 1 + (i >> 2),
      size: 0.8 + (i % 3) * 0.3,
      tint: [0xffffff, 0xff8040, 0x40c0ff][i % 3],
      alpha: i % 5 ? 1 : 0.5,
    };
    const [vx, vy] = [Math.cos(angle) * 8, Math.sin(angle) * 8];
    bullets.spawnMany({ count: 1, x, y, vx, vy, kind: kinds[i % 4], set });
    const run = names[i % 4];
    // The engine's own sprite is of the unrotated picture, so this does not rest on the engine's reading of `rotated`.
    const name = run[Math.floor(set.age * 0.5) % run.length].replace("rotated", "plain");
    wanted.push({ ...set, name, angle, x: x + vx / 2, y: y + vy / 2 });
  }
  for (let i = 0; i < 16; i++) add(i);
  bullets.move(1);
  const optionsWith = (frameOf) => ({
    frames: Object.fromEntries(kinds.map((kind, i) => [kind, names[i].map(frameOf)])),
    animation: { column: "age", rate: 0.5 },
    ...{ rotation: "heading", scale: "size", tint: "tint", alpha: "alpha", blend },
  });
  return { bullets, wanted, optionsWith };
}

export function pixelsOf(canvas) {
  const pen = new OffscreenCanvas(SIZE, SIZE).getContext("2d");
  pen.drawImage(canvas, 0, 0);
  return pen.getImageData(0, 0, SIZE, SIZE).data;
}

export function countDiffering(a, b) {
  let count = 0;
  for (let at = 0; at < a.length; at += 4) count += [0, 1, 2].some((i) => Math.abs(a[at + i] - b[at + i]) > 24);
  return count;
}

export function errorOf(action) {
  try {
    action();
  } catch (error) {
    return error.code;
  }
}

/** Counts the buffers that are alive. */
function watch() {
  const seen = { buffers: 0 };
  const count = (target, name, step) => {
    const original = target[name];
    target[name] = function (...values) {
      seen.buffers += step;
      return original.apply(this, values);
    };
  };
  for (const { prototype } of [WebGLRenderingContext, WebGL2RenderingContext]) {
    count(prototype, "createBuffer", 1);
    count(prototype, "deleteBuffer", -1);
  }
  return seen;
}

/** How many instances each instanced draw call had. */
function instancesDrawn(gl, action) {
  const counts = [];
  for (const name of ["drawArraysInstanced", "drawElementsInstanced"]) {
    const original = gl[name];
    gl[name] = (...values) => {
      counts.push(values.at(-1));
      original.apply(gl, values);
    };
  }
  action();
  return counts.slice();
}

export async function compare(engine, blend) {
  const seen = watch();
  const scene = createScene(blend);
  const { canvas, gl, show, make, render } = await engine(scene, blend);
  const shot = (which) => {
    show(which);
    render();
    return pixelsOf(canvas);
  };
  const [blank, theirs] = [shot("none"), shot("theirs")];
  const buffers = seen.buffers;
  const layer = make((frameOf) => ({ ...scene.optionsWith(frameOf), filter: 1 }));
  const result = { drawn: countDiffering(blank, theirs), filtered: countDiffering(shot("ours"), blank) };
  layer.destroy();
  result.leaked = seen.buffers - buffers;

  make(scene.optionsWith).interpolation = 0.5;
  result.instances = instancesDrawn(gl, () => shot("ours"));
  result.differing = countDiffering(shot("ours"), theirs);
  result.theirsAfter = countDiffering(shot("theirs"), theirs);

  const saved = scene.bullets.checkpoint();
  scene.bullets.clear();
  result.empty = countDiffering(shot("ours"), blank);
  scene.bullets.rewind(saved);
  scene.bullets.grow(100);
  result.grown = countDiffering(shot("ours"), theirs);

  const loss = gl.getExtension("WEBGL_lose_context");
  const event = (name) =>
    new Promise((resolve) => canvas.addEventListener(name, () => setTimeout(resolve), { once: true }));
  loss.loseContext();
  render();
  await event("webglcontextlost");
  render();
  loss.restoreContext();
  await event("webglcontextrestored");
  result.restored = countDiffering(shot("ours"), theirs);

  const changed = (change) => (frameOf) => ({ ...scene.optionsWith(frameOf), ...change(frameOf) });
  result.errors = [
    changed((frameOf) => ({ frames: { 1: frameOf("plain") } })),
    changed(() => ({ tint: "colour" })),
    changed(() => ({ frames: { 1: "missing" } })),
  ].map((options) => errorOf(() => make(options)));
  return result;
}
