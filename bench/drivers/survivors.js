// A frame of the survivors game, with a player that circles the room. A contender has a `Survivors`.
import { autoX, autoY, USUAL_LOAD } from "../../examples/survivors/script.js";

export function prepare({ Survivors }, { size, keepsGrid, frames = Math.min(300, Math.ceil(2e6 / size)) }) {
  const game = new Survivors({ scale: size / USUAL_LOAD, keepsGrid });
  const { side } = game.arena;
  const drawn = new Float64Array(4);
  const draw = (_records, _first, count, layer) => {
    drawn[layer] += count;
  };
  function tick() {
    game.step(autoX(game.frame, side), autoY(game.frame, side));
    game.pack(draw);
  }
  for (let i = 0; i < frames; i++) tick();
  const work = { kills: game.kills, strikes: game.strikes, enemiesDrawn: drawn[1], shotsDrawn: drawn[2] };
  return { tick, units: 1, work, census: () => [game.size, size] };
}
