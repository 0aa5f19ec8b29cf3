// A frame of the tower defence game. A contender has a `Towers`.
import { USUAL_LOAD } from "../../examples/towers/script.js";

export function prepare({ Towers }, { size }) {
  const game = new Towers({ scale: size / USUAL_LOAD });
  const drawn = new Float64Array(1);
  const draw = (_records, count) => {
    drawn[0] += count;
  };
  function tick() {
    game.step();
    game.pack(draw);
  }
  for (let i = 0; i < 300; i++) tick();
  const { fired, splashed, kills } = game;
  return { tick, units: 1, work: { fired, splashed, kills, drawn: drawn[0] }, census: () => [game.size, size] };
}
