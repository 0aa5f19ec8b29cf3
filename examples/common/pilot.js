import { HUE, SHAPE } from "./field.js";

const SHIELD_FRAMES = 120;
const BOMB_EVERY = 600;

/** The player of the boss fight and of the survivors game: moving, ships, bombs, and the record that draws it. */
export class Pilot {
  lives = 3;
  bombs = 3;
  shield = SHIELD_FRAMES;
  frames = 0;
  dx = 0;
  dy = 0;
  /** Whether this frame's command set off a bomb. */
  isBombing = false;
  records = { data: Float32Array.of(11, SHAPE.ship + HUE.cyan, 0, 0, -Math.PI / 2), stride: 5 };

  obey({ x, y, dragX, dragY, slow, bomb }) {
    const speed = (slow ? 1.4 : 3.4) / (Math.hypot(x, y) || 1);
    this.dx = x * speed + dragX;
    this.dy = y * speed + dragY;
    this.shield--;
    if (++this.frames % BOMB_EVERY === 0) this.bombs = Math.min(this.bombs + 1, 3);
    this.isBombing = bomb && this.bombs > 0;
    if (this.isBombing) this.bombs--;
  }

  hit() {
    if (this.shield > 0) return;
    this.lives--;
    this.shield = SHIELD_FRAMES;
  }

  /** It blinks while it is shielded. */
  draw(draw, x, y) {
    this.records.data.set([x, y], 2);
    if (this.shield <= 0 || this.shield % 8 < 5) draw(this.records, 1);
  }
}
