// Runs in the page. A frame moves the bullets, wraps them round the field, turns them to their headings and draws them.
import { BulletPool } from "wasm-bullet-pool";
import { image, json } from "../../examples/atlas.js";
import { seededRandom } from "../random.js";

const COUNT = 20_000;
const FIELD = 2048;
const DT = 1 / 60;
/** The field is drawn small, so that software WebGL has few pixels to fill. */
const CANVAS = 128;
const ZOOM = CANVAS / FIELD;

const random = seededRandom(9);
const starts = Array.from({ length: COUNT }, () => ({
  x: random(0, FIELD),
  y: random(0, FIELD),
  vx: random(-99, 99),
  vy: random(-99, 99),
})).map((start) => ({ ...start, rotation: Math.atan2(start.vy, start.vx) }));

function createBullets() {
  const bounds = { left: 0, top: 0, right: FIELD, bottom: FIELD };
  const bullets = new BulletPool({ capacity: COUNT, bounds, features: ["edge"] });
  const kind = bullets.defineKind({ edge: "wrap" });
  for (const { x, y, vx, vy } of starts) bullets.spawn(x, y, vx, vy, kind);
  return { bullets, optionsWith: (frame) => ({ frames: { [kind]: frame }, rotation: "heading", order: "index" }) };
}

const wrap = (value) => (value < 0 ? value + FIELD : value > FIELD ? value - FIELD : value);

export async function pixi(isOurs) {
  const { Application, Particle, ParticleContainer, Spritesheet, Texture } = await import("pixi.js");
  const app = new Application();
  await app.init({ width: CANVAS, height: CANVAS, preference: "webgl", autoStart: false });
  const { rice: texture } = await new Spritesheet(Texture.from(image), json).parse();
  app.stage.scale = ZOOM;
  let step;
  if (isOurs) {
    const { BulletSprites } = await import("wasm-bullet-pool/sprites/pixi");
    const { bullets, optionsWith } = createBullets();
    app.stage.addChild(new BulletSprites(bullets, optionsWith(texture)));
    step = () => bullets.step(DT);
  } else {
    const particles = starts.map(
      ({ x, y, rotation }) => new Particle({ texture, x, y, rotation, anchorX: 0.5, anchorY: 0.5 }),
    );
    const dynamicProperties = { position: true, rotation: true };
    app.stage.addChild(new ParticleContainer({ texture, particles, dynamicProperties })).update();
    const velocities = Float64Array.from(starts.flatMap(({ vx, vy }) => [vx, vy]));
    step = () => {
      for (let i = 0; i < COUNT; i++) {
        particles[i].x = wrap(particles[i].x + velocities[2 * i] * DT);
        particles[i].y = wrap(particles[i].y + velocities[2 * i + 1] * DT);
      }
    };
  }
  return { gl: app.renderer.gl, step, render: () => app.render() };
}

export async function three(isOurs) {
  const THREE = await import("three");
  const renderer = new THREE.WebGLRenderer();
  renderer.setSize(CANVAS, CANVAS);
  const map = new THREE.CanvasTexture(image);
  const camera = new THREE.OrthographicCamera(0, FIELD, FIELD, 0, -1, 1);
  const scene = new THREE.Scene();
  let step;
  if (isOurs) {
    const { BulletSprites } = await import("wasm-bullet-pool/sprites/three");
    const { bullets, optionsWith } = createBullets();
    scene.add(new BulletSprites(bullets, { map, ...optionsWith(json.frames.rice) }));
    step = () => bullets.step(DT);
  } else {
    const mesh = new THREE.InstancedMesh(
      new THREE.PlaneGeometry(24, 12),
      new THREE.MeshBasicMaterial({ map, transparent: true }),
      COUNT,
    );
    mesh.instanceMatrix.setUsage(THREE.DynamicDrawUsage);
    scene.add(Object.assign(mesh, { frustumCulled: false }));
    const records = Float64Array.from(starts.flatMap(({ x, y, vx, vy }) => [x, y, vx, vy]));
    const matrix = new THREE.Matrix4();
    const { elements } = matrix;
    step = () => {
      for (let i = 0, at = 0; i < COUNT; i++, at += 4) {
        const [vx, vy] = [records[at + 2], records[at + 3]];
        const perSpeed = 1 / Math.sqrt(vx * vx + vy * vy);
        elements[0] = elements[5] = vx * perSpeed;
        elements[1] = vy * perSpeed;
        elements[4] = -vy * perSpeed;
        elements[12] = records[at] = wrap(records[at] + vx * DT);
        elements[13] = records[at + 1] = wrap(records[at + 1] + vy * DT);
        mesh.setMatrixAt(i, matrix);
      }
      mesh.instanceMatrix.needsUpdate = true;
    };
  }
  return { gl: renderer.getContext(), step, render: () => renderer.render(scene, camera) };
}

export async function phaser(isOurs) {
  const Phaser = await import("phaser");
  const scene = await new Promise((resolve) => {
    function create() {
      resolve(this);
    }
    const physics = { default: "arcade", arcade: { width: FIELD, height: FIELD, useTree: false, fixedStep: false } };
    new Phaser.Game({
      type: Phaser.WEBGL,
      width: CANVAS,
      height: CANVAS,
      audio: { noAudio: true },
      physics,
      scene: { create },
    });
  });
  const { game } = scene;
  game.loop.sleep();
  scene.textures.addAtlas("atlas", image, json);
  scene.cameras.main.setZoom(ZOOM).centerOn(FIELD / 2, FIELD / 2);
  let step;
  if (isOurs) {
    const { BulletSprites } = await import("wasm-bullet-pool/sprites/phaser");
    const { bullets, optionsWith } = createBullets();
    scene.add.existing(new BulletSprites(scene, bullets, { texture: "atlas", ...optionsWith("rice") }));
    step = () => bullets.step(DT);
  } else {
    const group = scene.physics.add.group({ classType: Phaser.Physics.Arcade.Image });
    const members = starts.map(({ x, y, vx, vy, rotation }) =>
      group.create(x, y, "atlas", "rice").setVelocity(vx, vy).setRotation(rotation),
    );
    step = () => {
      for (const member of members) member.setPosition(wrap(member.x), wrap(member.y));
    };
  }
  return { gl: game.renderer.gl, step, render: () => game.step(performance.now(), 1000 * DT) };
}

/** Milliseconds of JavaScript for each frame, taking turns. The GPU's work is waited for outside the timing. */
export async function race(engine, frames) {
  const rows = [await engine(true), await engine(false)];
  const times = rows.map(() => []);
  const pixel = new Uint8Array(4);
  for (let frame = 0; frame < frames; frame++) {
    for (const [i, { gl, step, render }] of rows.entries()) {
      const start = performance.now();
      step();
      render();
      times[i].push(performance.now() - start);
      gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel);
    }
    await new Promise((resolve) => setTimeout(resolve));
  }
  return times.map((each) => each.slice(frames / 2));
}
