import * as Phaser from "phaser";
import { BulletSprites } from "wasm-bullet-pool/sprites/phaser";
import { image, json } from "../atlas.js";
import { advance, bullets, dart, HEIGHT, orb, rice, WIDTH } from "../spiral.js";

new Phaser.Game({
  type: Phaser.WEBGL,
  width: WIDTH,
  height: HEIGHT,
  parent: document.querySelector("main"),
  audio: { noAudio: true },
  scene: {
    create() {
      this.textures.addAtlas("bullets", image, json);
      const frames = { [orb]: "orb", [rice]: "rice", [dart]: "dart" };
      this.add.existing(new BulletSprites(this, bullets, { texture: "bullets", frames, rotation: "heading" }));
    },
    update: (_time, delta) => advance(delta / 1000),
  },
});
