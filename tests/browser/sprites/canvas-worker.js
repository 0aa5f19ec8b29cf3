import { BulletPool } from "wasm-bullet-pool";
import { BulletSprites } from "wasm-bullet-pool/sprites/canvas";

const bullets = new BulletPool({ capacity: 1 });
bullets.spawn(5, 5, 0, 0);
const context = new OffscreenCanvas(10, 10).getContext("2d");
context.fill = () => postMessage("It used the context's own calls");
new BulletSprites(bullets, { radius: 4, color: "hsl(120 100% 50%)", webgl: true }).draw(context);
postMessage([...context.getImageData(5, 5, 1, 1).data]);
