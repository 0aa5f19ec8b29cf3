import { DT, HEIGHT, HUE, SHAPE, WIDTH } from "../../common/field.js";
import { createSprites } from "./sprites.js";

const UP = -Math.PI / 2;
const clamp = (value, limit) => Math.min(Math.max(value, 12), limit - 12);

export class Ship {
  x = WIDTH / 2;
  y = HEIGHT - 80;
  /** Steps until it can be hit again. */
  shield = 0;
  reload = 0;
  shots = createSprites({ capacity: 256 });
  shot = this.shots.pool.defineKind({ radius: 2.6, look: SHAPE.rice + HUE.cyan });
  /** One record, laid out as a packer's. */
  sprite = { data: Float32Array.of(15, SHAPE.ship + HUE.cyan, 0, 0, UP), stride: 5 };

  step({ x, y, dragX, dragY, slow }) {
    const distance = ((slow ? 110 : 250) * DT) / (Math.hypot(x, y) || 1);
    this.x = clamp(this.x + x * distance + dragX, WIDTH);
    this.y = clamp(this.y + y * distance + dragY, HEIGHT);
    if (this.shield > 0) this.shield--;
    if (this.reload++ % 6 > 0) return;
    this.shots.pool.spawnFan({
      x: this.x,
      y: this.y,
      count: 3,
      speed: 900,
      angle: UP,
      spread: slow ? 0.04 : 0.2,
      startRadius: 14,
      kind: this.shot,
    });
  }

  /** Returns how many records to draw: it blinks while shielded. */
  pack() {
    this.sprite.data[2] = this.x;
    this.sprite.data[3] = this.y;
    return this.shield % 12 < 8 ? 1 : 0;
  }
}
