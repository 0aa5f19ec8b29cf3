import { Arcade } from "../common/arcade.js";
import { eachFrame, withWebGl } from "../common/page.js";
import { COST, Defence, WAVES } from "./defence.js";

const RULES = `Creeps walk from the green ring to the gold gate, which falls when 100 get through. Hold it for ${WAVES.length} waves.

Tap beside the path to build a tower, for ${COST} gold. Each kill earns 1. P pauses.`;

export const arcade = withWebGl(() => new Arcade("towers", RULES, () => new Defence()));
if (arcade) {
  eachFrame((now) => {
    arcade.game.world.aimAll(document.forms[0].aim.value === "weakest");
    arcade.frame(now);
  });
}
