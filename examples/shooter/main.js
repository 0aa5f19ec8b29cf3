import { Arcade, withControls } from "../common/arcade.js";
import { eachFrame, number, setText, showMessage, withWebGl } from "../common/page.js";
import { Game } from "./game/game.js";
import { Plot } from "./plot.js";
import { StressPanel } from "./stress/panel.js";

const RULES = "Shoot the waves down. Firing is automatic. Only your white dot can be hit, and a near miss scores.";
const COLOURS = { wasm: "#5de4ff", typed: "#b6f36b", js: "#ffb454" };

export const arcade = withWebGl(
  () => new Arcade("shooter", withControls(RULES, "clears the bullets round you"), () => new Game()),
);

if (arcade) {
  const form = document.forms[0];
  const plot = new Plot(document.getElementById("plot"));
  const panel = new StressPanel(form, arcade.renderer);

  // The form is read in each frame, because a browser that restores it after Back sends no event.
  eachFrame((now) => {
    const isStress = form.mode.value === "stress";
    arcade.isAway = isStress;
    for (const part of document.querySelectorAll("[data-mode]")) part.hidden = part.dataset.mode !== form.mode.value;
    if (isStress) {
      arcade.pause();
      showMessage("");
    }
    const time = isStress ? panel.frame(arcade.clock.advance(now) > 0) : arcade.frame(now);
    if (time !== undefined) plot.add(time, COLOURS[isStress ? form.pool.value : "wasm"]);
    plot.draw();
    setText("grazes", number.format(arcade.game.grazes));
    setText("wave", `${arcade.game.squads.wave}`);
  });
}
