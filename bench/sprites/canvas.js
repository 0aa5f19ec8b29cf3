// Runs in the page: a whole frame of particles on a 2D canvas, by the usual loop and by the sprites.
import { ClassPool } from "wasm-bullet-pool";
import { BulletSprites } from "wasm-bullet-pool/sprites/canvas";
import { exerciseOtherClasses } from "../contenders/other-classes.js";
import { seededRandom } from "../random.js";

const [WIDTH, HEIGHT, LIFE] = [800, 600, 50];
const random = seededRandom(3);
const image = new OffscreenCanvas(6, 6);
Object.assign(image.getContext("2d"), { fillStyle: "orange" }).fillRect(1, 0, 4, 6);
const atlas = image.transferToImageBitmap();

/** The README's example. */
class Particle {
  constructor(life = 50) {
    this.x = random(0, 800);
    this.y = random(0, 600);
    this.vx = random(-1, 1);
    this.vy = random(-1, 1);
    this.radius = random(1, 3);
    this.life = life;
    this.alpha = 1;
    this.color = `hsl(${random(0, 360).toFixed(1)}, 100%, ${Math.round(random(40, 80))}%)`;
  }

  update() {
    this.vy += 0.02;
    this.x += this.vx;
    this.y += this.vy;
    this.life--;
    this.alpha = this.life / 50;
  }
}

const SHAPES = {
  circles: {
    options: { color: "color" },
    draw(context, { x, y, radius, color }) {
      context.fillStyle = color;
      context.beginPath();
      context.arc(x, y, radius, 0, 2 * Math.PI);
      context.fill();
    },
  },
  rectangles: {
    options: { color: "color", shape: "rect", size: [4, 4] },
    draw(context, { x, y, color }) {
      context.fillStyle = color;
      context.fillRect(x, y, 4, 4);
    },
  },
  images: { options: { atlas }, draw: (context, { x, y }) => context.drawImage(atlas, x - 3, y - 3) },
};

/** One pass updates, drops the dead and draws, with no `save` or `restore`. */
function loop({ draw }) {
  const live = [];
  return {
    add: (life) => live.push(new Particle(life)),
    step(context) {
      let kept = 0;
      for (let i = 0; i < live.length; i++) {
        const particle = live[i];
        particle.update();
        if (particle.life <= 0) continue;
        live[kept++] = particle;
        context.globalAlpha = particle.alpha;
        draw(context, particle);
      }
      live.length = kept;
      context.globalAlpha = 1;
    },
  };
}

function pooled({ options }, methods) {
  const columns = methods.length > 0 ? { radius: "radius" } : {};
  const pool = new ClassPool(Particle, { methods, columns, releaseIf: (particle) => particle.life <= 0 });
  const sprites = new BulletSprites(pool, { ...options, alpha: "alpha" });
  return {
    add: (life) => pool.acquire(life),
    step(context) {
      pool.run("update");
      sprites.draw(context);
    },
  };
}

/** Reading a copy waits for the drawing. Reading the canvas itself would move it to the CPU. */
const reader = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
function finishDrawing({ canvas }) {
  reader.drawImage(canvas, 0, 0, 1, 1, 0, 0, 1, 1);
  reader.getImageData(0, 0, 1, 1);
}

/** For the loop, a compiled class and a plain one: each frame's milliseconds on the main thread, and until its pixels exist. */
export async function race(shape, count, isOnCpu, warmUp, frames) {
  const rows = [loop(SHAPES[shape]), pooled(SHAPES[shape], ["update"]), pooled(SHAPES[shape], [])].map((row) => {
    const canvas = Object.assign(document.createElement("canvas"), { width: WIDTH, height: HEIGHT });
    for (let i = 0; i < count; i++) row.add(1 + Math.floor((i * LIFE) / count));
    return { ...row, context: canvas.getContext("2d", { willReadFrequently: false }), main: [], shown: [] };
  });
  const others = exerciseOtherClasses();
  for (let frame = 0; frame < warmUp + frames; frame++) {
    const newcomers = Math.floor(((frame + 1) * count) / LIFE) - Math.floor((frame * count) / LIFE);
    for (const { add, step, context, main, shown } of rows) {
      await new Promise((resolve) => setTimeout(resolve));
      const start = performance.now();
      context.clearRect(0, 0, WIDTH, HEIGHT);
      for (let i = 0; i < newcomers; i++) add();
      step(context);
      const submitted = performance.now();
      finishDrawing(context);
      shown.push(performance.now() - start);
      // A canvas on the CPU is painted by the main thread too.
      main.push(isOnCpu ? shown.at(-1) : submitted - start);
    }
  }
  return others && rows.map(({ main, shown }) => ({ main: main.slice(warmUp), shown: shown.slice(warmUp) }));
}

export function describeGpu() {
  const gl = new OffscreenCanvas(1, 1).getContext("webgl2");
  return gl.getParameter(gl.getExtension("WEBGL_debug_renderer_info").UNMASKED_RENDERER_WEBGL);
}
