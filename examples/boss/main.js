import { Arcade, withControls } from "../common/arcade.js";
import { HEIGHT, HUE, SHAPE, WIDTH } from "../common/field.js";
import { eachFrame, setText, withWebGl } from "../common/page.js";
import { Pilot } from "../common/pilot.js";
import { BossFight } from "./fight.js";
import { bossX, bossY } from "./script.js";

const RULES =
  "Stay under the boss, and your beam wears it down. Bullets slow down near you, and only your white dot can be hit.";
/** In frames of the beam. */
const HEALTH = 1500;
const BEAM_REACH = 40;
const BEAM_DOTS = 24;
const within = (value, most) => Math.min(Math.max(value, 8), most - 8);

class Game extends Pilot {
  fight = new BossFight();
  boss = { data: Float32Array.of(28, SHAPE.enemy + HUE.red, 0, 0, -Math.PI / 2), stride: 5 };
  beam = { data: new Float32Array(4 * BEAM_DOTS), stride: 4 };
  health = HEALTH;
  x = WIDTH / 2;
  y = HEIGHT - 60;

  get score() {
    return 5 * (HEALTH - this.health) + 10 * this.fight.collected + (this.isWon ? 5000 * this.lives : 0);
  }

  get isWon() {
    return this.health <= 0;
  }

  get isUnderBoss() {
    const { frame } = this.fight;
    return Math.abs(this.x - bossX(frame)) < BEAM_REACH && this.y > bossY(frame);
  }

  get bullets() {
    return this.fight.size;
  }

  step(command) {
    const { hits } = this.fight;
    this.obey(command);
    this.x = within(this.x + this.dx, WIDTH);
    this.y = within(this.y + this.dy, HEIGHT);
    this.fight.step(this.x, this.y, this.isBombing);
    if (this.fight.hits > hits) this.hit();
    if (this.isUnderBoss) this.health--;
  }

  pack(_alpha, draw) {
    this.fight.pack((packer, _first, count) => draw(packer, count));
    this.boss.data.set([bossX(this.fight.frame), bossY(this.fight.frame)], 2);
    draw(this.boss, 1);
    const top = this.isUnderBoss ? bossY(this.fight.frame) : 0;
    for (let i = 0; i < BEAM_DOTS; i++) {
      const share = (i + ((this.fight.frame / 4) % 1)) / BEAM_DOTS;
      this.beam.data.set(
        [this.isUnderBoss ? 5 : 2, SHAPE.glow + HUE.blue, this.x, this.y + (top - this.y) * share],
        4 * i,
      );
    }
    draw(this.beam, BEAM_DOTS);
    setText("health", `${Math.ceil((100 * this.health) / HEALTH)}%`);
    this.draw(draw, this.x, this.y);
  }
}

export const arcade = withWebGl(
  () => new Arcade("boss", withControls(RULES, "turns the bullets near you into gems"), () => new Game()),
);
if (arcade) eachFrame((now) => arcade.frame(now));
