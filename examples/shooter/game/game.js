import { DT, HUE } from "../../common/field.js";
import { Barrage } from "./barrage.js";
import { Effects } from "./effects.js";
import { Ship } from "./ship.js";
import { Squads } from "./squads.js";

const BOMB_RADIUS = 330;

export class Game {
  effects = new Effects();
  barrage = new Barrage();
  squads = new Squads(this.barrage);
  ship = new Ship();
  score = 0;
  grazes = 0;
  lives = 3;
  bombs = 3;

  get bullets() {
    return this.barrage.pool.size;
  }

  contacts = {
    onHit: () => {
      if (this.ship.shield > 0 || this.lives === 0) return;
      this.lives--;
      this.bombs = Math.max(this.bombs, 2);
      this.effects.burst(this.ship.x, this.ship.y, 24, HUE.cyan);
      this.blast(120, HUE.red);
    },
    onGraze: () => {
      if (this.lives === 0) return;
      this.grazes++;
      this.score += 20;
      this.effects.burst(this.ship.x, this.ship.y, 1, HUE.gold);
    },
    onGem: (count) => {
      if (this.lives > 0) this.score += count * 10;
    },
  };

  blast(radius, hue) {
    const { x, y } = this.ship;
    this.ship.shield = 120;
    this.barrage.turnToGems(x, y, radius);
    this.squads.pool.queryCircle(x, y, radius, (enemy) => this.strike(enemy, 20));
    this.effects.shockWave(x, y, radius, hue);
  }

  strike(enemy, damage) {
    const { x, y, look } = this.squads.pool.columns;
    const hue = look[enemy] % 1;
    if (!this.squads.damage(enemy, damage)) return;
    this.score += 500;
    this.effects.burst(x[enemy], y[enemy], 14, HUE.orange);
    this.effects.shockWave(x[enemy], y[enemy], 46, hue);
  }

  step(command) {
    const { ship, squads } = this;
    if (this.lives > 0) ship.step(command);
    if (this.lives > 0 && command.bomb && this.bombs > 0) {
      this.bombs--;
      this.blast(BOMB_RADIUS, HUE.pink);
    }
    squads.step(ship);
    const shots = ship.shots.pool;
    shots.move(DT);
    shots.collide(squads.pool, (shot, enemy) => {
      this.effects.burst(shots.columns.x[shot], shots.columns.y[shot], 1, HUE.cyan);
      shots.releaseAt(shot);
      this.strike(enemy, 1);
    });
    shots.cull();
    squads.pool.queryCircle(ship.x, ship.y, 0, this.contacts.onHit);
    this.barrage.step(ship, this.contacts);
    this.effects.step();
  }

  /** Packs each layer, back to front, and hands it to `draw(records, count)`. */
  pack(alpha, draw) {
    const layer = ({ packer }, list) => {
      packer.alpha = alpha;
      draw(packer, packer.pack(list));
    };
    layer(this.effects.stars);
    layer(this.squads.sprites, this.squads.falling);
    layer(this.ship.shots);
    layer(this.squads.sprites);
    layer(this.effects.sparks);
    if (this.lives > 0) draw(this.ship.sprite, this.ship.pack());
    layer(this.barrage.sprites);
  }
}
