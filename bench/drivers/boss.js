// A frame of the boss fight, with a player that wanders and bombs now and then. A contender has a `BossFight`.
import { autoX, autoY, USUAL_LOAD } from "../../examples/boss/script.js";

export function prepare({ BossFight }, { size, onePool }) {
  const fight = new BossFight({ density: size / USUAL_LOAD, onePool });
  const drawn = new Float64Array(3);
  const draw = (_records, _first, count, layer) => {
    drawn[layer] += count;
  };
  const load = { frames: 0, bullets: 0.5 };
  function tick() {
    fight.step(autoX(fight.frame), autoY(fight.frame), fight.frame % 300 === 299);
    fight.pack(draw);
    load.frames++;
    load.bullets += fight.size;
  }
  for (let i = 0; i < 900; i++) tick();
  const work = { hits: fight.hits, collected: fight.collected, solid: drawn[0], glowing: drawn[1], light: drawn[2] };
  Object.assign(load, { frames: 0, bullets: 0.5 });
  return { tick, units: 1, work, census: () => [load.bullets / load.frames, size] };
}
