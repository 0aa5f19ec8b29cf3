import { HEIGHT, WIDTH } from "./field.js";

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
/** In pixels. A finger that goes further is swiping, not tapping. */
const TAP_SLOP = 10;

/** The browser's shortcuts, and the keys that work the focused control, are not the game's. */
function belongsToPage({ ctrlKey, altKey, metaKey, code, target }) {
  if (ctrlKey || altKey || metaKey) return true;
  return code.startsWith("Arrow") ? target.matches?.("input") : code === "Enter" && target.matches?.("a, button");
}

/** Keyboard and touch. Dragging moves the ship by as much as the finger, so that the finger need not cover it. */
export class Input {
  held = new Set();
  /** The latest event of each finger that is down. The oldest steers. */
  fingers = new Map();
  dragX = 0;
  dragY = 0;
  wantsBomb = false;
  /** Where the field has been tapped, and the press that may yet be a tap. */
  taps = [];
  press = undefined;
  /** While it is not playing, nothing steers or bombs. */
  isPlaying = false;

  /** `onStart` is for Enter and for a first finger, and `onPause` for P and Escape. */
  constructor(canvas, bombButton, { onStart = () => {}, onPause = () => {} } = {}) {
    addEventListener("keydown", (event) => {
      if (belongsToPage(event)) return;
      if (this.isPlaying && event.code in DIRECTIONS) event.preventDefault();
      this.held.add(event.code);
      if (event.repeat) return;
      if (event.code === "KeyX") this.bomb();
      if (event.code === "Enter") onStart();
      if (event.code === "KeyP" || event.code === "Escape") onPause();
    });
    addEventListener("keyup", (event) => this.held.delete(event.code));
    addEventListener("blur", () => {
      this.held.clear();
      this.fingers.clear();
    });

    // The whole stage steers, so that a drag may start beside the field.
    const stage = canvas.parentElement;
    stage.addEventListener("pointerdown", (event) => {
      this.press = this.isPlaying && event.target === canvas ? event : undefined;
      if (this.fingers.size > 0) this.bomb();
      else onStart();
      stage.setPointerCapture(event.pointerId);
      this.fingers.set(event.pointerId, event);
    });
    stage.addEventListener("pointermove", (event) => {
      const last = this.fingers.get(event.pointerId);
      if (!last) return;
      this.fingers.set(event.pointerId, event);
      if (!this.isPlaying || this.fingers.keys().next().value !== event.pointerId) return;
      this.dragX += ((event.clientX - last.clientX) * WIDTH) / canvas.clientWidth;
      this.dragY += ((event.clientY - last.clientY) * WIDTH) / canvas.clientWidth;
    });
    stage.addEventListener("pointerup", ({ clientX, clientY }) => {
      const { press } = this;
      this.press = undefined;
      if (!press || Math.hypot(clientX - press.clientX, clientY - press.clientY) > TAP_SLOP) return;
      const { left, top, width, height } = canvas.getBoundingClientRect();
      this.taps.push({ x: ((press.clientX - left) * WIDTH) / width, y: ((press.clientY - top) * HEIGHT) / height });
    });
    for (const type of ["pointerup", "pointercancel"])
      stage.addEventListener(type, (event) => this.fingers.delete(event.pointerId));

    // A second finger makes no click, and the keyboard makes nothing else.
    bombButton?.addEventListener("pointerdown", () => this.bomb());
    bombButton?.addEventListener("click", (event) => event.detail === 0 && this.bomb());
  }

  bomb() {
    this.wantsBomb ||= this.isPlaying;
  }

  /** What the player asked for since the last call. */
  take() {
    const command = {
      x: 0,
      y: 0,
      dragX: this.dragX,
      dragY: this.dragY,
      bomb: this.wantsBomb,
      taps: this.taps.splice(0),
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
