// What the games share: the start screen, the pause, the score and the end.
import { Clock } from "./clock.js";
import { Input } from "./input.js";
import { attempt, Meter, number, playFrame, setText, showMessage } from "./page.js";
import { Renderer } from "./renderer.js";

const PROMPT = "Press Enter or tap";
/** So that a player who is still tapping reads the score. */
const OVER_MS = 1500;

/** The rules of a game with a ship. `bombing` says what a bomb does. */
export const withControls = (rules, bombing) =>
  `${rules}\n\nArrows, WASD or a drag move you, and Shift slows. P pauses. X, Bomb or a second finger sets off a bomb, which ${bombing}.`;

const hudOfShip = ({ lives, bombs, bullets }) => ({ lives: "▲".repeat(lives), bombs: "●".repeat(bombs), bullets });

/**
 * A game has `step(command)`, `pack(alpha, draw)`, `score` and `lives`. It has either a `hud` of texts by id, or `bombs` and
 * `bullets`. It may have a `view`, a `notice` and `isWon`.
 */
export class Arcade {
  /** "ready", "playing", "paused" or "over". */
  state = "ready";
  /** Whether the page is showing something else. */
  isAway = false;
  clock = new Clock();
  meter = new Meter();
  endedAt = 0;

  constructor(name, rules, createGame) {
    const canvas = document.getElementById("field");
    Object.assign(this, { rules, createGame, key: `wasm-bullet-pool best ${name}` });
    this.renderer = new Renderer(canvas);
    this.game = createGame();
    this.best = this.storedBest;
    const onPause = () => (this.state === "paused" ? this.start() : this.pause());
    document.getElementById("pause").addEventListener("click", onPause);
    this.input = new Input(canvas, document.getElementById("bomb"), {
      onStart: () => this.start(),
      onPause,
    });
    // Or Enter would work the button that was last clicked. A click from the keyboard has no detail.
    for (const button of document.querySelectorAll(".hud button"))
      button.addEventListener("click", ({ detail }) => detail && button.blur());
    addEventListener("submit", (event) => event.preventDefault());
    addEventListener("blur", () => this.pause());
    document.addEventListener("visibilitychange", () => this.pause());
  }

  get storedBest() {
    return Number(attempt(() => localStorage.getItem(this.key))) || 0;
  }

  enter(state) {
    this.state = state;
    this.input.isPlaying = state === "playing";
    setText("pause", state === "paused" ? "Resume" : "Pause");
  }

  start() {
    if (this.isAway || (this.state === "over" && performance.now() - this.endedAt < OVER_MS)) return;
    if (this.state === "over") this.game = this.createGame();
    // Or the arrows would go on working the control that was last used.
    document.activeElement?.blur();
    this.enter("playing");
  }

  pause() {
    if (this.state === "playing") this.enter("paused");
  }

  step() {
    if (this.state !== "playing") return;
    this.game.step(this.input.take());
    if (this.game.lives > 0 && !this.game.isWon) return;
    document.activeElement?.blur();
    this.enter("over");
    this.endedAt = performance.now();
    // Another tab may have done better since.
    this.best = Math.max(this.best, this.storedBest, this.game.score);
    attempt(() => localStorage.setItem(this.key, this.best));
  }

  message() {
    const { state, game, best } = this;
    if (state === "ready") return `${this.rules}\n\n${PROMPT} to start.`;
    if (state === "paused") return `Paused.\n${PROMPT} to go on.`;
    if (state === "playing") return game.notice ?? "";
    const again = performance.now() - this.endedAt < OVER_MS ? "" : `\n${PROMPT} to play again.`;
    return `${game.isWon ? "You win!" : "Game over."}\nScore ${number.format(game.score)}. Best ${number.format(best)}.${again}`;
  }

  /** Returns the time of a step with its packing, if there was one. */
  frame(now) {
    const { game, clock, meter } = this;
    const due = clock.advance(now);
    const steps = this.state === "playing" ? due : 0;
    const time = playFrame(this.renderer, game, steps, () => this.step(), this.state === "playing" ? clock.owed : 1);
    if (steps > 0) meter.add(time / steps);
    for (const [id, value] of Object.entries({ score: game.score, ...(game.hud ?? hudOfShip(game)) }))
      setText(id, typeof value === "number" ? number.format(value) : value);
    setText("time", meter.mean.toFixed(2));
    showMessage(this.message());
    return steps > 0 ? time / steps : undefined;
  }
}
