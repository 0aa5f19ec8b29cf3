import { Clock } from "../common/clock.js";
import { WIDTH } from "../common/field.js";
import { Input } from "../common/input.js";
import { eachFrame, number, setText } from "../common/page.js";
import { COLOURS, DOWN, LEFT, MAP, RIGHT, SIDE, UP } from "./duel.js";
import { HISTORY, Peer } from "./peer.js";

export const peers = [new Peer(0), new Peer(1)];
const pens = Array.from(document.querySelectorAll("canvas"), (canvas) => canvas.getContext("2d"));
const { latency } = document.forms[0];
const clock = new Clock();
/** Both players' inputs, for the frames that have yet to arrive. */
const wire = [];
const robots = [0, 0];
const input = Object.assign(new Input(pens[0].canvas), { isPlaying: true });
/** How far a drag has yet to take the ship, which moves 2 in a frame. */
const owed = { x: 0, y: 0 };
/** A robot flies the blue ship until the user first steers. */
let isSteered = false;
let disagreements = 0;

// Or the arrows would go on working the slider.
latency.addEventListener("pointerup", () => latency.blur());

function directionOf(axis, key, drag) {
  owed[axis] = input.fingers.size > 0 ? owed[axis] + (drag * SIDE) / WIDTH : 0;
  const dragged = Math.abs(owed[axis]) >= 2 ? Math.sign(owed[axis]) : 0;
  owed[axis] -= 2 * dragged;
  return Math.sign(key) || dragged;
}

function userInput() {
  const { x, y, dragX, dragY } = input.take();
  const bits = [LEFT, 0, RIGHT][1 + directionOf("x", x, dragX)] | [UP, 0, DOWN][1 + directionOf("y", y, dragY)];
  isSteered ||= bits !== 0;
  return isSteered ? bits : robots[0];
}

function step() {
  for (const player of [0, 1]) if (Math.random() < 0.06) robots[player] = Math.floor(Math.random() * 16);
  const inputs = [userInput(), robots[1]];
  for (const peer of peers) peer.advance(inputs[peer.player]);
  wire.push(inputs);
  while (wire.length > latency.valueAsNumber) {
    const arrived = wire.shift();
    for (const peer of peers) peer.hear(arrived[1 - peer.player]);
    const frame = peers[0].confirmed - 1;
    const sums = peers.map(({ checksums }) => checksums[frame % HISTORY]);
    disagreements += sums[0] !== sums[1];
    for (const [i, sum] of sums.entries()) setText(`checksum-${i}`, sum.toString(16).padStart(8, "0"));
    setText(
      "verdict",
      `The checksums have agreed in ${number.format(frame + 1 - disagreements)} of ${number.format(frame + 1)} confirmed frames.`,
    );
  }
}

function draw(pen, { ships, shots, sparks, players }) {
  const square = (colour, x, y, half) => {
    pen.fillStyle = colour;
    pen.fillRect(x - half, y - half, 2 * half, 2 * half);
  };
  pen.clearRect(0, 0, SIDE, SIDE);
  for (const [i, tile] of MAP.tiles.entries())
    if (tile)
      square(
        "#262c52",
        ((i % MAP.columns) + 0.5) * MAP.size,
        (Math.floor(i / MAP.columns) + 0.5) * MAP.size,
        MAP.size / 2,
      );
  for (const [player, ship] of ships.toArray().entries()) {
    square(COLOURS[player], ship.x, ship.y, ship.radius);
    pen.fillText(ship.score, 30 + 240 * player, 14);
    shots.forEach((i) => void square(COLOURS[player], shots.columns.x[i], shots.columns.y[i], 2), players[player].shot);
  }
  for (const { colour, x, y } of sparks.toArray()) square(colour, x, y, 0.7);
}

eachFrame((now) => {
  for (let due = clock.advance(now); due > 0; due--) step();
  for (const [i, { duel, rolledBack }] of peers.entries()) {
    draw(pens[i], duel);
    setText(`replayed-${i}`, number.format(rolledBack));
  }
  setText("delay", `${Math.round((latency.valueAsNumber * 1000) / 60)} ms`);
});
