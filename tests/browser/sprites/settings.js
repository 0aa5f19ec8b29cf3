// Runs in the page. Each case changes a setting for BulletSprites and for the engine's own sprites, and draws both.
import { BulletPool, ClassPool, ObjectPool } from "wasm-bullet-pool";
import { countDiffering, errorOf, image, json, pixelsOf, SIZE } from "./scene.js";

const PLACES = [
  [40.4, 50.6],
  [120.5, 90.3],
  [70.7, 150.5],
];
/** A frame that is trimmed and has a pivot, as each exporter writes it. */
const pivot = { x: 0.2, y: 0.9 };
const plain = new ObjectPool({ create: () => ({}) });
for (const [x, y] of PLACES) Object.assign(plain.acquire(), { x, y });
const ATLAS = { meta: { scale: 1 }, frames: { ...json.frames, anchored: { ...json.frames.trimmed, anchor: pivot } } };

function createPool() {
  const bullets = new BulletPool({ capacity: 4, fields: { long: "f32", wide: "f32", tint: "u32" } });
  const kind = bullets.defineKind({ long: 2, wide: 0.75, tint: 0x8060ff });
  for (const [x, y] of PLACES) bullets.spawn(x, y, 0, 0, kind);
  return bullets;
}

/** `play(case, isOurs)` sets a case up and returns a canvas. Gives, for each, whether it drew and how many pixels differ. */
async function compareAll(cases, play) {
  const blank = pixelsOf(await play());
  const results = {};
  for (const [name, each] of Object.entries(cases)) {
    const theirs = pixelsOf(await play(each, false));
    const ours = pixelsOf(await play(each, true));
    results[name] =
      countDiffering(theirs, blank) > 100 && countDiffering(ours, theirs) < 8
        ? "same"
        : [countDiffering(theirs, blank), countDiffering(ours, theirs)];
  }
  return results;
}

export async function pixi() {
  const Pixi = await import("pixi.js");
  const { BulletSprites } = await import("wasm-bullet-pool/sprites/pixi");
  const app = new Pixi.Application();
  await app.init({ width: SIZE, height: SIZE, preference: "webgl", autoStart: false });
  const atlas = Pixi.Texture.from(image);
  const textures = await new Pixi.Spritesheet(atlas, ATLAS).parse();
  const late = () =>
    new Pixi.Texture({ source: new Pixi.CanvasSource({ resource: new OffscreenCanvas(1, 1) }), dynamic: true });
  class Spark {
    constructor(x, y) {
      Object.assign(this, { x, y, prevX: x });
    }
    update() {
      this.prevX = this.x + this.y;
    }
  }
  const sparks = new ClassPool(Spark, { methods: ["update"], capacity: 1 });
  for (const place of PLACES) sparks.acquire(...place);
  const cases = {
    mask: {
      parent: (parent) =>
        parent.setMask({ mask: app.stage.addChild(new Pixi.Sprite({ texture: Pixi.Texture.WHITE, scale: 125 })) }),
    },
    filter: { parent: (parent) => Object.assign(parent, { filters: [new Pixi.AlphaFilter({ alpha: 0.6 })] }) },
    cacheAsTexture: { parent: (parent) => parent.cacheAsTexture(true) },
    culler: {
      each: (each) => Object.assign(each, { cullable: true }),
      parent: (parent) => Pixi.Culler.shared.cull(parent, { x: 20, y: 20, width: 180, height: 180 }, false),
    },
    roundPixels: { each: (each) => Object.assign(each, { roundPixels: true }) },
    texture: { each: (each) => Object.assign(each, { texture: textures.trimmed }) },
    "a late size": {
      texture: late,
      each({ texture: { source } }) {
        source.resize(60, 30);
        source.resource.getContext("2d").drawImage(image, 0, 0);
        source.update();
      },
    },
    anchor: { texture: () => textures.anchored },
    "an entry with a pivot": {
      texture: () => textures.anchored,
      options: { atlas, frames: { 1: { ...json.frames.trimmed, pivot } } },
    },
    stretch: { options: { scale: ["long", "wide"] }, own: { scale: { x: 2, y: 0.75 } } },
    "a ClassPool": { pool: sparks.pool, options: { frames: { 0: textures.plain } } },
    "its objects' own fields": {
      pool: plain,
      options: { frames: { 0: textures.plain }, scale: 2, alpha: () => 0.5 },
      own: { scale: 2, alpha: 0.5 },
    },
    "a later onRender": {
      parent(parent, bullets) {
        parent.addChild(new Pixi.Container()).onRender = () => {
          bullets.columns.x[0] = 90;
          if (parent.children[0] instanceof Pixi.Sprite) parent.children[0].x = 90;
        };
      },
    },
  };
  const results = await compareAll(cases, (each, isOurs) => {
    app.stage.removeChildren();
    const parent = app.stage.addChild(new Pixi.Container());
    if (each) {
      const [bullets, texture] = [each.pool ?? createPool(), each.texture?.() ?? textures.plain];
      const own = ([x, y]) => new Pixi.Sprite({ texture, anchor: texture.defaultAnchor ?? 0.5, x, y, ...each.own });
      parent.addChild(
        ...(isOurs ? [new BulletSprites(bullets, { frames: { 1: texture }, ...each.options })] : PLACES.map(own)),
      );
      for (const child of parent.children) each.each?.(child);
      each.parent?.(parent, bullets);
    }
    app.render();
    return app.canvas;
  });
  const old = await Pixi.autoDetectRenderer({ preference: "webgl", preferWebGLVersion: 1 });
  const sprites = new BulletSprites(createPool(), { frames: { 0: textures.trimmed, 1: textures.plain } });
  const errors = [() => old.render(sprites), () => Object.assign(sprites, { texture: atlas })].map(errorOf);
  return { results, errors };
}

export async function three() {
  const THREE = await import("three");
  const { BulletSprites } = await import("wasm-bullet-pool/sprites/three");
  const renderer = new THREE.WebGLRenderer();
  renderer.setSize(SIZE, SIZE);
  const camera = new THREE.OrthographicCamera(0, SIZE, SIZE, 0, -9, 9);
  const settings = { colorSpace: THREE.SRGBColorSpace, generateMipmaps: false, minFilter: THREE.LinearFilter };
  const map = Object.assign(new THREE.CanvasTexture(image), settings);
  const scaled = document.body.appendChild(
    Object.assign(new Image(), { src: image.toDataURL(), style: "width: 50px" }),
  );
  await scaled.decode();
  const bitmap = Object.assign(new THREE.CanvasTexture(await createImageBitmap(image)), settings);
  const cases = {
    anchor: { frame: ATLAS.frames.anchored },
    "an ObjectPool": {
      pool: plain,
      options: { frames: { 0: json.frames.plain }, tint: () => 0x8060ff },
      color: 0x8060ff,
    },
    "an image with a CSS width": { options: { map: Object.assign(new THREE.CanvasTexture(scaled), settings) } },
    "Aseprite's inner padding": {
      frame: json.frames.trimmed,
      options: { frames: { 1: { ...json.frames.trimmed, frame: { x: 32, y: 0, w: 28, h: 20 } } } },
    },
    bitmap: { options: { map: Object.assign(bitmap.clone(), { flipY: false }) } },
    "no colour management": { isManaged: false, options: { tint: "tint" }, color: 0x8060ff },
    "scene.clone": { scene: (scene) => scene.clone() },
    "material.clone": { each: (each) => Object.assign(each, { material: each.material.clone() }) },
    frustumCulled: { each: (each) => Object.assign(each, { frustumCulled: true }) },
    "adding after dispose": {
      each(each, scene) {
        renderer.render(scene, camera);
        each.dispose();
        scene.add(each);
      },
    },
  };
  function create(each, isOurs) {
    const entry = each.frame ?? json.frames.plain;
    if (isOurs) return [new BulletSprites(each.pool ?? createPool(), { map, frames: { 1: entry }, ...each.options })];
    const { frame, spriteSourceSize: trim = { x: 0, y: 0 }, sourceSize = frame, anchor = { x: 0.5, y: 0.5 } } = entry;
    const part = map.clone();
    part.repeat.set(frame.w / image.width, frame.h / image.height);
    part.offset.set(frame.x / image.width, 1 - (frame.y + frame.h) / image.height);
    return PLACES.map(([x, y]) => {
      const sprite = new THREE.Sprite(new THREE.SpriteMaterial({ map: part, color: each.color ?? 0xffffff }));
      sprite.center.set((sourceSize.w * anchor.x - trim.x) / frame.w, 1 - (sourceSize.h * anchor.y - trim.y) / frame.h);
      sprite.scale.set(frame.w, frame.h, 1);
      sprite.position.set(x, y, 0);
      return sprite;
    });
  }
  const results = await compareAll(cases, (each, isOurs) => {
    THREE.ColorManagement.enabled = each?.isManaged ?? true;
    const scene = new THREE.Scene();
    for (const child of each ? create(each, isOurs) : []) each.each?.(child, scene.add(child)) ?? scene.add(child);
    renderer.render(each?.scene?.(scene) ?? scene, camera);
    return renderer.domElement;
  });

  const scene = new THREE.Scene().add(...create({}, true));
  scene.children[0].scale.setScalar(50);
  scene.overrideMaterial = new THREE.MeshBasicMaterial({ side: THREE.DoubleSide });
  renderer.render(scene, camera);
  const stray = countDiffering(pixelsOf(renderer.domElement), new Uint8Array(4 * SIZE * SIZE));
  const hits = new THREE.Raycaster(new THREE.Vector3(9, 5, 1), new THREE.Vector3(0, 0, -1)).intersectObject(
    scene,
  ).length;
  const holdsBullet = new THREE.Box3().setFromObject(scene).containsPoint(new THREE.Vector3(6000, 4500, 0));
  return {
    results,
    errors: [{ map: bitmap }, { frames: { 1: { frame: { x: 120, y: 0, w: 24, h: 16 } } } }].map((options) =>
      errorOf(() => create({ options }, true)),
    ),
    stray,
    hits,
    holdsBullet,
  };
}

export async function phaser() {
  const Phaser = await import("phaser");
  const { BulletSprites } = await import("wasm-bullet-pool/sprites/phaser");
  const scene = await new Promise((resolve) => {
    function create() {
      resolve(this);
    }
    new Phaser.Game({ type: Phaser.WEBGL, width: SIZE, height: SIZE, audio: { noAudio: true }, scene: { create } });
  });
  scene.game.loop.sleep();
  scene.textures.addAtlas("atlas", image, ATLAS);
  scene.textures.addAtlas("fine", image, ATLAS).source[0].resolution = 2;
  scene.textures.addAtlas("blocky", image, ATLAS).setSmoothPixelArt(true);
  const tinted = Object.entries(Phaser.TintModes).map(([name, mode]) => [
    name,
    { each: (each) => each.setTint(0x30c070).setTint2(0x900020).setTintMode(mode) },
  ]);
  // In software WebGL, Phaser's own shader does not recognise these two, and leaves its sprites as they are.
  const cases = {
    ...Object.fromEntries(tinted.filter(([name]) => name !== "HARD_LIGHT" && name !== "MULTIPLY_TWO")),
    flipY: { frame: "trimmed", each: (each) => each.setFlipY(true) },
    "flipX, with a pivot": { frame: "anchored", each: (each) => each.setFlipX(true) },
    "corners' tints": { each: (each) => each.setTint(0xff0000, 0xffffff, 0xff0000, 0xffffff) },
    "an ObjectPool": { pool: plain },
    smoothPixelArt: { texture: "blocky", zoom: 5 },
    resolution: { texture: "fine" },
    roundPixels: { roundPixels: true },
  };
  const results = await compareAll(cases, (each, isOurs) => {
    for (const child of [...scene.children.list]) child.destroy();
    const { texture = "atlas", frame = "plain", roundPixels = false, zoom = 1 } = each ?? {};
    scene.cameras.main.setZoom(zoom).centerOn(...(zoom > 1 ? PLACES[1] : [SIZE / 2, SIZE / 2]));
    scene.cameras.main.roundPixels = roundPixels;
    if (isOurs)
      scene.add.existing(
        new BulletSprites(scene, each.pool ?? createPool(), { texture, frames: { [each.pool ? 0 : 1]: frame } }),
      );
    else for (const [x, y] of each ? PLACES : []) scene.add.image(x, y, texture, frame);
    for (const child of scene.children.list) each.each?.(child);
    scene.game.step(0, 16);
    return scene.game.canvas;
  });
  const [sprites] = scene.children.list;
  return { results, errors: ["setTexture", "setFrame", "setOrigin"].map((name) => errorOf(() => sprites[name](0))) };
}
