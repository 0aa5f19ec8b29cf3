import { Application, Spritesheet, Texture } from "pixi.js";
import { BulletSprites } from "wasm-bullet-pool/sprites/pixi";
import { image, json } from "../atlas.js";
import { advance, bullets, dart, HEIGHT, orb, rice, WIDTH } from "../spiral.js";

const app = new Application();
await app.init({ width: WIDTH, height: HEIGHT, preference: "webgl" });
document.querySelector("main").append(app.canvas);

const textures = await new Spritesheet(Texture.from(image), json).parse();
const frames = { [orb]: textures.orb, [rice]: textures.rice, [dart]: textures.dart };
app.stage.addChild(new BulletSprites(bullets, { frames, rotation: "heading" }));
app.ticker.add(({ deltaMS }) => advance(deltaMS / 1000));
