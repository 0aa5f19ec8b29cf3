import { Duel } from "./duel.js";

/** How many frames it can go back. */
export const HISTORY = 64;

/** One player's copy of the game. It guesses that the other goes on as before, and rolls back when it hears otherwise. */
export class Peer {
  duel = new Duel();
  saved = [];
  /** By frame. The other player's are guesses from `confirmed` on. */
  inputs = [];
  checksums = [];
  confirmed = 0;
  lastHeard = 0;
  rolledBack = 0;

  constructor(player) {
    this.player = player;
  }

  get frame() {
    return this.duel.world.state.frame;
  }

  simulate() {
    const { duel, frame } = this;
    const at = frame % HISTORY;
    if (frame >= this.confirmed) this.inputs[at][1 - this.player] = this.lastHeard;
    this.saved[at] = duel.world.checkpoint(this.saved[at]);
    duel.step(this.inputs[at]);
    this.checksums[at] = duel.world.checksum();
  }

  advance(input) {
    this.inputs[this.frame % HISTORY] = [input, input];
    this.simulate();
  }

  /** Takes the other player's input for the oldest frame that is not confirmed. */
  hear(input) {
    const at = this.confirmed++ % HISTORY;
    const now = this.frame;
    this.lastHeard = input;
    if (this.inputs[at][1 - this.player] === input) return;
    this.inputs[at][1 - this.player] = input;
    this.duel.world.rewind(this.saved[at]);
    this.rolledBack += now - this.frame;
    while (this.frame < now) this.simulate();
  }
}
