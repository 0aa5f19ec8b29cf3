import { WIDTH } from "../common/field.js";

const DIRECTIONS = {
  ArrowLeft: [-1, 0],
  KeyA: [-1, 0],
  ArrowRight: [1, 0],
  KeyD: [1, 0],
  ArrowUp: [0, -1],
  KeyW: [0, -1],
  ArrowDown: [0, 1],
  KeyS: [0, 1],
};

/** Keyboard and touch. Dragging moves the ship by as much as the finger, so that the finger need not cover it. */
export class Input {
  held = new Set();
  dragX = 0;
  dragY = 0;
  wantsBomb = false;
  enabled = true;

  constructor(canvas) {
    addEventListener("keydown", (event) => {
      if (!this.enabled) return;
      if (event.code in DIRECTIONS) event.preventDefault();
      if (event.code === "KeyX" && !event.repeat) this.wantsBomb = true;
      this.held.add(event.code);
    });
    addEventListener("keyup", (event) => this.held.delete(event.code));
    addEventListener("blur", () => this.held.clear());

    let last;
    canvas.addEventListener("pointerdown", (event) => {
      if (!event.isPrimary) {
        this.wantsBomb = true;
        return;
      }
      canvas.setPointerCapture(event.pointerId);
      last = event;
    });
    canvas.addEventListener("pointermove", (event) => {
      if (!this.enabled || !event.isPrimary || !canvas.hasPointerCapture(event.pointerId)) return;
      this.dragX += ((event.clientX - last.clientX) * WIDTH) / canvas.clientWidth;
      this.dragY += ((event.clientY - last.clientY) * WIDTH) / canvas.clientWidth;
      last = event;
    });
  }

  /** What the player asked for since the last call. */
  take() {
    const command = {
      x: 0,
      y: 0,
      dragX: this.dragX,
      dragY: this.dragY,
      bomb: this.wantsBomb,
      slow: this.held.has("ShiftLeft") || this.held.has("ShiftRight"),
    };
    for (const code of this.held) {
      command.x += DIRECTIONS[code]?.[0] ?? 0;
      command.y += DIRECTIONS[code]?.[1] ?? 0;
    }
    this.dragX = this.dragY = 0;
    this.wantsBomb = false;
    return command;
  }
}
