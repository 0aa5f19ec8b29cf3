// Runs in the page. Each engine has a moved camera, a turned and faded parent, and a sprite of its own on top.
import { CAMERA, image, json, PARENT, SIZE } from "./scene.js";

const showing = (groups) => (which) => {
  for (const [name, group] of Object.entries(groups)) group.visible = name === which;
};

export async function pixi({ bullets, wanted }, blendMode) {
  const { Application, Container, Sprite, Spritesheet, Texture } = await import("pixi.js");
  const { BulletSprites } = await import("wasm-bullet-pool/sprites/pixi");
  const app = new Application();
  await app.init({ width: SIZE, height: SIZE, preference: "webgl", autoStart: false, background: "#223" });
  const textures = await new Spritesheet(Texture.from(image), json).parse();
  const camera = app.stage.addChild(new Container({ x: -CAMERA.x, y: -CAMERA.y, scale: CAMERA.zoom }));
  const [ours, theirs] = [0, 1].map(() => camera.addChild(new Container(PARENT)));
  camera.addChild(new Sprite({ texture: textures.plain, x: 70, y: 70 }));
  for (const { name, x, y, angle, size, tint, alpha } of wanted)
    theirs.addChild(
      new Sprite({ texture: textures[name], anchor: 0.5, x, y, rotation: angle, scale: size, tint, alpha, blendMode }),
    );
  return {
    canvas: app.canvas,
    gl: app.renderer.gl,
    show: showing({ ours, theirs }),
    make: (options) =>
      ours.addChild(
        new BulletSprites(
          bullets,
          options((name) => textures[name]),
        ),
      ),
    render: () => app.render(),
  };
}

export async function three({ bullets, wanted }, blend) {
  const THREE = await import("three");
  const { BulletSprites } = await import("wasm-bullet-pool/sprites/three");
  const renderer = new THREE.WebGLRenderer();
  renderer.setSize(SIZE, SIZE);
  const map = Object.assign(new THREE.CanvasTexture(image), {
    colorSpace: THREE.SRGBColorSpace,
    generateMipmaps: false,
    minFilter: THREE.LinearFilter,
  });
  const camera = new THREE.OrthographicCamera(-SIZE / 2, SIZE / 2, SIZE / 2, -SIZE / 2, -9, 9);
  camera.position.set(SIZE / 2 + CAMERA.x, SIZE / 2 + CAMERA.y, 1);
  camera.zoom = CAMERA.zoom;
  camera.updateProjectionMatrix();
  const [ours, theirs] = [0, 1].map(() => new THREE.Group().translateX(PARENT.x).rotateZ(PARENT.rotation));
  const scene = new THREE.Scene().add(ours, theirs);
  const blending = blend === "add" ? THREE.AdditiveBlending : THREE.NormalBlending;
  for (const [i, { name, x, y, angle, size, tint, alpha }] of wanted.entries()) {
    const { frame, spriteSourceSize: trim = { x: 0, y: 0 }, sourceSize = frame } = json.frames[name];
    const part = map.clone();
    part.repeat.set(frame.w / image.width, frame.h / image.height);
    part.offset.set(frame.x / image.width, 1 - (frame.y + frame.h) / image.height);
    const rotation = angle + PARENT.rotation;
    const sprite = new THREE.Sprite(
      new THREE.SpriteMaterial({ map: part, color: tint, opacity: alpha * PARENT.alpha, rotation, blending }),
    );
    sprite.center.set((sourceSize.w / 2 - trim.x) / frame.w, 1 - (sourceSize.h / 2 - trim.y) / frame.h);
    sprite.scale.set(frame.w * size, frame.h * size, 1);
    sprite.position.set(x, y, 0);
    theirs.add(Object.assign(sprite, { renderOrder: i }));
  }
  return {
    canvas: renderer.domElement,
    gl: renderer.getContext(),
    show: showing({ ours, theirs }),
    make(options) {
      const sprites = new BulletSprites(bullets, { map, ...options((name) => json.frames[name]) });
      sprites.material.opacity = PARENT.alpha;
      ours.add(sprites);
      return sprites;
    },
    render: () => renderer.render(scene, camera),
  };
}

export async function phaser({ bullets, wanted }, blend) {
  const Phaser = await import("phaser");
  const { BulletSprites } = await import("wasm-bullet-pool/sprites/phaser");
  const scene = await new Promise((resolve) => {
    function create() {
      resolve(this);
    }
    new Phaser.Game({
      type: Phaser.WEBGL,
      width: SIZE,
      height: SIZE,
      backgroundColor: "#223",
      audio: { noAudio: true },
      scene: { create },
    });
  });
  const { game } = scene;
  game.loop.sleep();
  scene.textures.addAtlas("atlas", image, json);
  scene.cameras.main.setViewport(10, 20, 170, 160).setScroll(CAMERA.x, CAMERA.y).setZoom(CAMERA.zoom);
  const [ours, theirs] = [0, 1].map(() =>
    scene.add.container(PARENT.x, PARENT.y).setRotation(PARENT.rotation).setAlpha(PARENT.alpha),
  );
  const offscreen = scene.make.renderTexture({ width: 8, height: 8 }, false);
  scene.add.image(70, 70, "atlas", "plain");
  for (const { name, x, y, angle, size, tint, alpha } of wanted) {
    const sprite = scene.add.image(x, y, "atlas", name).setRotation(angle).setScale(size).setTint(tint).setAlpha(alpha);
    theirs.add(sprite.setBlendMode(blend.toUpperCase()));
  }
  return {
    canvas: game.canvas,
    gl: game.renderer.gl,
    show: showing({ ours, theirs }),
    make(options) {
      const sprites = new BulletSprites(scene, bullets, { texture: "atlas", ...options((name) => name) });
      ours.add(sprites);
      return sprites;
    },
    render() {
      game.step(0, 16);
      // Unlike the game, this draws while the context is lost.
      offscreen.draw(ours).render();
    },
  };
}

/** The codes that a renderer without WebGL gives. */
export async function withoutWebGl({ bullets, optionsWith }) {
  const Phaser = await import("phaser");
  const { Texture, RendererType } = await import("pixi.js");
  const [forPhaser, forPixi] = await Promise.all([
    import("wasm-bullet-pool/sprites/phaser"),
    import("wasm-bullet-pool/sprites/pixi"),
  ]);
  const { PoolError } = await import("wasm-bullet-pool");
  const game = await new Promise(
    (postBoot) =>
      new Phaser.Game({ type: Phaser.CANVAS, audio: { noAudio: true }, scene: {}, callbacks: { postBoot } }),
  );
  return [
    () => new forPhaser.BulletSprites(game.scene.scenes[0], bullets, {}),
    () =>
      Object.assign(
        new forPixi.BulletSprites(
          bullets,
          optionsWith(() => Texture.WHITE),
        ),
        { onRender() {} },
      )._onRender({ type: RendererType.CANVAS }),
    () =>
      new forPixi.BulletSprites(
        bullets,
        optionsWith(() => Texture.WHITE),
      ).onRender({ type: RendererType.WEBGPU }),
  ].map((action) => {
    try {
      return action();
    } catch (error) {
      return error instanceof PoolError && error.code;
    }
  });
}
