import * as Phaser from "phaser";
import { Sprite, Texture } from "pixi.js";
import { Mesh, Vector3 } from "three";
import { ClassPool } from "wasm-bullet-pool";

const classesFor = (scene) => [
  class extends Sprite {
    constructor(speed) {
      super(Texture.WHITE);
      this.speed = speed;
    }
    update(dt) {
      this.x += this.speed * dt;
      this.alpha *= 0.9;
    }
    report = () => [this.position.x, this.alpha, this.getBounds().x];
  },
  class {
    sprite = new Sprite(Texture.WHITE);
    constructor(speed) {
      this.speed = speed;
    }
    update(dt) {
      this.sprite.y += this.speed * dt;
    }
    report = () => [this.sprite.getBounds().y];
  },
  class extends Mesh {
    constructor(speed) {
      super();
      this.velocity = new Vector3(speed, 1, 0);
    }
    update(dt) {
      this.position.addScaledVector(this.velocity, dt);
      this.rotation.z += dt;
    }
    report = () => [...this.position, ...this.quaternion];
  },
  class extends Mesh {
    age = 0;
    constructor(speed) {
      super();
      this.age = -speed / 4;
    }
    update(dt) {
      this.age += dt;
      this.visible = this.age < 1;
    }
    report = () => [this.age, this.visible];
  },
  class extends Phaser.GameObjects.Image {
    constructor(speed) {
      super(scene, 0, 0, "__WHITE");
      this.speed = speed;
    }
    update(dt) {
      this.x += this.speed * dt;
    }
    report = () => [this.getBounds().x];
  },
  class extends Phaser.GameObjects.Sprite {
    constructor(speed) {
      super(scene, speed, 0, "__WHITE");
      scene.add.existing(this);
    }
    update(dt) {
      this.setPosition(this.x + dt, this.y - dt).angle += 10;
    }
    report = () => [this.x, this.y, this.rotation, scene.children.exists(this)];
  },
];

export async function compareAll() {
  const scene = await new Promise((resolve) => {
    function create() {
      resolve(this);
    }
    new Phaser.Game({ type: Phaser.HEADLESS, banner: false, scene: { create } });
  });
  return classesFor(scene).map((Class) => {
    const pool = new ClassPool(Class, { methods: ["update"] });
    const models = [];
    for (let speed = 1; speed < 6; speed++) {
      pool.acquire(speed);
      models.push(new Class(speed));
      pool.run("update", 0.25);
      for (const model of models) model.update(0.25);
    }
    return { pooled: [...pool].map((each) => each.report()), plain: models.map((each) => each.report()) };
  });
}
