// Runs in the page. Each case is drawn by the sprites, both ways, and by a loop of the context's own calls.
import { BulletPool, ClassPool, ObjectPool } from "wasm-bullet-pool";
import { BulletSprites } from "wasm-bullet-pool/sprites/canvas";
import { errorOf, image, json } from "./scene.js";

const SIZE = 200;

class Spark {
  constructor(i) {
    this.x = 25.3 + 30 * (i % 6);
    this.y = 30.6 + 27 * Math.floor(i / 6);
    this.pos = { x: this.y, y: this.x };
    this.radius = 9 + (i % 5) * 3;
    this.angle = i * 0.7;
    this.life = 1.2 - (i % 7) * 0.2;
    this.kind = i % 3;
    this.color = `hsl(${i * 37} 90% 60%${i % 4 ? "" : " / 0.5"})`;
  }
  update() {
    this.x += this.y * 0 * this.life * this.radius;
  }
}

function sparksOf(methods = [], count = 30) {
  const sparks = new ClassPool(Spark, { methods, capacity: 4 });
  for (let i = 0; i < count; i++) sparks.acquire(i);
  return sparks;
}

function disc(context, x, y, radius) {
  context.beginPath();
  context.arc(x, y, radius, 0, 2 * Math.PI);
  context.fill();
}

const circle = (context, { x, y, radius }) => disc(context, x, y, radius);
const colouredBy = (colourOf) => ({
  options: { color: colourOf },
  model: (context, spark) => circle(Object.assign(context, { fillStyle: colourOf(spark) }), spark),
});
const FADING = {
  options: { color: "color", alpha: "life" },
  model(context, spark) {
    context.globalAlpha *= Math.min(Math.max(spark.life, 0), 1);
    circle(Object.assign(context, { fillStyle: spark.color }), spark);
  },
};
const under = (setUp, usesGl = true) => ({ ...FADING, setUp, usesGl });
const turned = (draw) => (context, spark) => {
  context.translate(spark.x, spark.y);
  context.rotate(spark.angle);
  draw(context, spark);
};
const FLAG = [image, 2, 2, 24, 16];

function gradientOf(context) {
  const gradient = context.createLinearGradient(0, 0, SIZE, 0);
  gradient.addColorStop(0, "red");
  gradient.addColorStop(1, "blue");
  return gradient;
}

/** The flag, with each pixel multiplied by orange. */
function orangeFlag() {
  const pixels = image.getContext("2d").getImageData(2, 2, 24, 16);
  pixels.data.set(pixels.data.map((value, at) => value * [1, 128 / 255, 0, 1][at % 4]));
  const canvas = new OffscreenCanvas(24, 16);
  canvas.getContext("2d").putImageData(pixels, 0, 0);
  return canvas;
}

const casesWith = (bitmap, foreign) => ({
  "the context's fillStyle": { model: circle },
  "one colour": { ...colouredBy(() => "#f808"), options: { color: "#f808" } },
  "a colour for each kind": {
    ...colouredBy(({ kind }) => ["red", "lime"][kind]),
    options: { color: { 0: "red", 1: "lime" } },
  },
  "colours that are ignored": colouredBy(({ kind }) => ["no such", "tan", undefined][kind]),
  "colours that are not sRGB": colouredBy(({ angle }) => `oklch(0.7 0.1 ${angle * 20})`),
  "fields for colour and alpha": FADING,
  "a compiled class": { ...FADING, pool: sparksOf(["update"]) },
  "paths, numbers and functions": {
    options: { x: "pos.x", y: (spark) => spark.pos.y, radius: 8, alpha: 0.5 },
    model: (context, { pos }) => disc(Object.assign(context, { globalAlpha: 0.5 }), pos.x, pos.y, 8),
  },
  "sizes that draw nothing": {
    options: { radius: ({ kind }) => [12, -9, Number.NaN][kind] },
    model: (context, { x, y, kind }) => kind === 0 && disc(context, x, y, 12),
  },
  ellipses: {
    options: { scale: [1.5, 0.5], rotation: "angle", anchor: [0, 0.5] },
    model: turned((context, { radius }) => disc(context, context.scale(1.5, 0.5) ?? radius, 0, radius)),
  },
  rectangles: {
    options: { shape: "rect", size: ["radius", 7] },
    model: (context, { x, y, radius }) => context.fillRect(x, y, radius, 7),
  },
  "turned and tinted rectangles": {
    options: {
      shape: "rect",
      size: [24, "radius"],
      anchor: [0.5, 0.5],
      rotation: "angle",
      color: "white",
      tint: 0xff8000,
    },
    model: turned((context, { radius }) =>
      Object.assign(context, { fillStyle: "#ff8000" }).fillRect(-12, -radius / 2, 24, radius),
    ),
  },
  "a whole image": {
    options: { atlas: image, color: "red", size: [96, 24] },
    model: (context, { x, y }) => context.drawImage(image, x - 48, y - 12, 96, 24),
  },
  "a bitmap that is not premultiplied": {
    options: { atlas: bitmap, x: ({ x }) => Math.round(x), y: ({ y }) => Math.round(y) },
    model: (context, { x, y }) => context.drawImage(bitmap, Math.round(x) - 64, Math.round(y) - 16),
  },
  "plain, trimmed and rotated frames": {
    options: { atlas: image, frames: Object.values(json.frames), rotation: "angle", scale: 1.5 },
    model: turned((context, { kind }) => {
      context.scale(1.5, 1.5);
      if (kind === 1) context.drawImage(image, 34, 2, 24, 16, -6, -13, 24, 16);
      else context.drawImage(...FLAG, -12, -8, 24, 16);
    }),
  },
  "an animation, unsmoothed": {
    options: {
      atlas: image,
      frames: { 0: [json.frames.plain, { frame: json.frames.trimmed.frame }] },
      animation: { column: "kind" },
      anchor: [0, 0],
      scale: 3,
    },
    setUp: (context) => Object.assign(context, { imageSmoothingEnabled: false }),
    model: (context, { x, y, kind }) => context.drawImage(image, kind % 2 ? 34 : 2, 2, 24, 16, x, y, 72, 48),
  },
  "a tinted frame": {
    options: { atlas: image, frames: { 0: json.frames.plain }, tint: 0xff8000 },
    model: (context, { x, y }) => context.drawImage(orangeFlag(), x - 12, y - 8),
  },
  additive: {
    ...FADING,
    options: { ...FADING.options, blend: "add" },
    model: (context, spark) => FADING.model(Object.assign(context, { globalCompositeOperation: "lighter" }), spark),
  },
  lighter: under((context) => Object.assign(context, { globalCompositeOperation: "lighter" })),
  "a transform": under((context) => context.setTransform(1.4, 0.3, -0.5, 0.9, 30, -10)),
  "a mirror, at twice the pixels": under((context) => context.setTransform(-2, 0, 0, 2, 300, 0)),
  "a clip": under((context) => context.clip(new Path2D("M20 20 H150 V120 H20"))),
  globalAlpha: under((context) => Object.assign(context, { globalAlpha: 0.6 })),
  "a shadow": under((context) => Object.assign(context, { shadowColor: "white", shadowBlur: 6 }), false),
  "a filter": under((context) => Object.assign(context, { filter: "invert(1)" }), false),
  xor: under((context) => Object.assign(context, { globalCompositeOperation: "xor" }), false),
  "a gradient": {
    model: circle,
    usesGl: false,
    setUp: (context) => Object.assign(context, { fillStyle: gradientOf(context) }),
  },
  "an image that WebGL may not read": {
    options: { atlas: foreign },
    usesGl: false,
    model: (context, { x, y }) => context.drawImage(image, x - 64, y - 16),
  },
});

const STATE = ["fillStyle", "globalAlpha", "globalCompositeOperation", "imageSmoothingEnabled", "filter"];
const stateOf = (context) => `${STATE.map((name) => context[name])} ${context.getTransform()}`;

/** Something is drawn before and after. */
function picture(draw, setUp, context = new OffscreenCanvas(SIZE, SIZE).getContext("2d")) {
  context.reset();
  Object.assign(context, { fillStyle: "#234" }).fillRect(0, 0, 160, SIZE);
  context.fillStyle = "#8c4";
  setUp?.(context);
  const before = stateOf(context);
  draw(context);
  if (stateOf(context) !== before) throw new Error("The context's state has changed");
  context.fillRect(90, 0, 8, SIZE);
  return context.getImageData(0, 0, context.canvas.width, context.canvas.height);
}

const loopOver = (pool, model) => (context) => {
  for (const spark of pool) {
    context.save();
    model(context, spark);
    context.restore();
  }
};

/** The pixels that differ from the model's. An antialiased edge may be anything between its neighbours there. */
function countWrong({ data, width }, model) {
  const near = [-1, 0, 1].flatMap((down) => [-1, 0, 1].map((across) => 4 * (down * width + across)));
  const valueAt = (pixels, at) => (at % 4 === 3 ? pixels[at] : (pixels[at] * pixels[at | 3]) / 255);
  let count = 0;
  for (let at = 4 * width + 4; at < data.length - 4 * width - 4; at++) {
    const [ours, theirs] = [valueAt(data, at), valueAt(model.data, at)];
    if (Math.abs(ours - theirs) <= 6) continue;
    const around = near.map((step) => valueAt(model.data, at + step));
    const contrast = Math.max(...around) - Math.min(...around);
    count += Math.abs(ours - theirs) > 6 + 0.6 * contrast;
  }
  return count;
}

let glDraws = 0;
const contexts = new Set();
const { prototype } = WebGL2RenderingContext;
const { drawArraysInstanced, texImage2D } = prototype;
prototype.drawArraysInstanced = function (...values) {
  glDraws++;
  contexts.add(this);
  drawArraysInstanced.apply(this, values);
};
// A picture from another origin could not be read back either, so this one is refused as that would be.
prototype.texImage2D = function (...values) {
  if (values.at(-1).isForeign) throw new DOMException("Tainted", "SecurityError");
  texImage2D.apply(this, values);
};

export async function compareAll() {
  const foreign = Object.assign(new OffscreenCanvas(128, 32), { isForeign: true });
  foreign.getContext("2d").drawImage(image, 0, 0);
  const faint = Object.assign(new OffscreenCanvas(128, 32).getContext("2d"), { globalAlpha: 0.5 });
  faint.drawImage(image, 0, 0);
  const cases = casesWith(await createImageBitmap(faint.canvas, { premultiplyAlpha: "none" }), foreign);
  return Object.entries(cases).map(([name, { pool = sparksOf(), options, setUp, model, usesGl = true }]) => {
    const expected = picture(loopOver(pool, model), setUp);
    const before = glDraws;
    const wrong = [true, false].map((webgl) => {
      const sprites = new BulletSprites(pool, { ...options, webgl });
      return countWrong(
        picture((context) => sprites.draw(context), setUp),
        expected,
      );
    });
    const isSeen =
      countWrong(
        picture(() => {}, setUp),
        expected,
      ) > 1000;
    return { name, wrong: Math.max(...wrong) > 12 && wrong, isSeen, isRightWay: glDraws - before === +usesGl };
  });
}

/** How many pixels are wrong after each thing that can happen to a game. */
export async function endure() {
  const sparks = sparksOf(["update"]);
  const all = Array.from({ length: 100 }, () => new BulletSprites(sparks, { ...FADING.options, webgl: true }));
  const context = document.createElement("canvas").getContext("2d");
  const wrongWith = (sprites, pool = sparks, { model } = FADING) =>
    countWrong(
      picture((each) => sprites.draw(each), undefined, context),
      picture(loopOver(pool, model), undefined, context),
    );
  const wrong = { many: Math.max(...all.map((each, i) => (i % 20 ? (each.draw(context) ?? 0) : wrongWith(each)))) };
  for (const side of [400, 120]) {
    Object.assign(context.canvas, { width: side, height: side + 30 });
    wrong[`resized to ${side}`] = wrongWith(all[0]);
  }
  for (const spark of [...sparks].slice(3, 9)) sparks.release(spark);
  for (let i = 0; i < 70; i++) sparks.acquire(i % 24);
  sparks.at(0).color = "white";
  wrong.changed = wrongWith(all[0]);

  const [gl] = contexts;
  const loss = gl.getExtension("WEBGL_lose_context");
  const event = (name) =>
    new Promise((resolve) => gl.canvas.addEventListener(name, () => setTimeout(resolve), { once: true }));
  loss.loseContext();
  wrong.lost = wrongWith(all[0]);
  await event("webglcontextlost");
  loss.restoreContext();
  await event("webglcontextrestored");
  const before = glDraws;
  wrong.restored = wrongWith(all[0]);
  const isBackOnGl = glDraws > before;

  const objects = new ObjectPool({ create: () => new Spark(objects.size) });
  const bullets = new BulletPool({ capacity: 9 });
  for (let i = 0; i < 9; i++) bullets.spawn(objects.acquire().x, objects.at(i).y, 0, 0);
  const radius = (index) => objects.at(index).radius;
  all.push(new BulletSprites(objects, { webgl: true }), new BulletSprites(bullets, { webgl: true, radius }));
  wrong.otherPools = Math.max(...all.slice(-2).map((each) => wrongWith(each, objects, { model: circle })));
  for (const each of all) each.destroy();
  return {
    wrong: Object.entries(wrong).filter(([, count]) => count > 12),
    isBackOnGl,
    contexts: contexts.size,
    isFreed: gl.isContextLost(),
  };
}

export async function misuse() {
  const sparks = sparksOf();
  const context = new OffscreenCanvas(SIZE, SIZE).getContext("2d");
  const errors = [
    () => new BulletSprites(sparks).draw(context.canvas),
    () => new BulletSprites(sparks).draw(new OffscreenCanvas(1, 1).getContext("webgl")),
    ...[{ radius: "size" }, { color: "colour" }, { x: "pos.z" }].map(
      (options) => () => new BulletSprites(sparks, options),
    ),
    () => new BulletSprites(sparks.pool, { color: "nothing" }),
    () => new BulletSprites(sparks, { atlas: image, frames: { 0: { frame: { x: 120, y: 0, w: 9, h: 9 } } } }),
    () => new BulletSprites(sparks, { shape: "rect" }),
  ].map(errorOf);
  let isBroken = false;
  const throwing = new BulletSprites(sparks, { blend: "add", color: () => (isBroken ? JSON.parse("{") : "red") });
  isBroken = true;
  const blank = picture(() => {});
  const afterThrow = countWrong(
    picture((each) => errorOf(() => throwing.draw(each))),
    blank,
  );

  const late = Object.assign(new Image(), { width: 5 });
  const sprites = new BulletSprites(sparks, { atlas: late, webgl: true });
  const loading = countWrong(
    picture((each) => sprites.draw(each)),
    blank,
  );
  late.src = image.toDataURL();
  await late.decode();
  const model = picture(loopOver(sparks, (each, { x, y }) => each.drawImage(image, x - 64, y - 16)));
  return {
    errors,
    afterThrow,
    loading,
    isLoaded:
      countWrong(
        picture((each) => sprites.draw(each)),
        model,
      ) <= 12,
  };
}

/** The share of its later frames that the default way gives to WebGL, if a draw there seems to take `glMs`. */
export function choose(count, glMs) {
  const context = new OffscreenCanvas(20, 20).getContext("2d");
  const sprites = new BulletSprites(sparksOf([], count));
  let fills = 0;
  context.fill = () => fills++;
  performance.now = () => fills * 0.001 + glDraws * glMs;
  for (let frame = 0; frame < 20; frame++) sprites.draw(context);
  const before = glDraws;
  for (let frame = 0; frame < 10; frame++) sprites.draw(context);
  return (glDraws - before) / 10;
}

export function inWorker() {
  const worker = new Worker(new URL("./canvas-worker.js", import.meta.url), { type: "module" });
  return new Promise((resolve) => Object.assign(worker, { onmessage: ({ data }) => resolve(data), onerror: resolve }));
}
