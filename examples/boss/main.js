import { Arcade } from "../common/arcade.js";
import { HEIGHT, HUE, SHAPE, WIDTH } from "../common/field.js";
import { eachFrame, withWebGl } from "../common/page.js";
import { Pilot } from "../common/pilot.js";
import { BossFight } from "./fight.js";
import { bossX, bossY } from "./script.js";

const RULES =
  "Outlast the boss. Bullets slow down near you, only your white dot can be hit, and a bomb turns them to gems.";
const within = (value, most) => Math.min(Math.max(value, 8), most - 8);

class Game extends Pilot {
  fight = new BossFight();
  boss = { data: Float32Array.of(28, SHAPE.enemy + HUE.red, 0, 0, -Math.PI / 2), stride: 5 };
  x = WIDTH / 2;
  y = HEIGHT - 60;

  get score() {
    return this.fight.frame + 10 * this.fight.collected;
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
  }

  pack(_alpha, draw) {
    this.fight.pack((packer, _first, count) => draw(packer, count));
    this.boss.data.set([bossX(this.fight.frame), bossY(this.fight.frame)], 2);
    draw(this.boss, 1);
    this.draw(draw, this.x, this.y);
  }
}

export const arcade = withWebGl(() => new Arcade("boss", RULES, () => new Game()));
if (arcade) eachFrame((now) => arcade.frame(now));
