// A small canvas game, with nothing of this library in it. Missiles keep their target, and so need it to stay dead.
const GRAVITY = 0.05;
export const [WIDTH, HEIGHT] = [160, 120];

export class Rock {
  constructor(x, hue) {
    this.x = x;
    this.y = -8;
    this.speed = 0.5;
    this.colour = `hsl(${hue} 60% 50%)`;
    this.dead = false;
  }
  update() {
    this.y += this.speed;
    if (this.y > 128) this.dead = true;
  }
  draw(context) {
    context.fillStyle = this.colour;
    context.fillRect(this.x - 5, this.y - 5, 10, 10);
  }
}

export class Missile {
  constructor(game, target) {
    this.game = game;
    this.target = target;
    this.pos = { x: WIDTH / 2, y: HEIGHT };
    this.trail = [];
  }
  update() {
    const { pos, target } = this;
    const angle = target.dead ? -Math.PI / 2 : Math.atan2(target.y - pos.y, target.x - pos.x);
    this.trail = [{ ...pos }, ...this.trail.slice(0, 4)];
    pos.x += 2 * Math.cos(angle);
    pos.y += 2 * Math.sin(angle);
    if (!target.dead && Math.hypot(target.x - pos.x, target.y - pos.y) < 5) this.game.explode(target);
    this.dead = pos.y < 0;
  }
  draw(context) {
    context.fillStyle = "white";
    for (const { x, y } of this.trail) context.fillRect(x, y, 2, 2);
  }
}

export class Spark {
  constructor(x, y, angle) {
    Object.assign(this, { x, y, vx: Math.cos(angle), vy: Math.sin(angle), life: 30 });
  }
  get dead() {
    return this.life <= 0;
  }
  update() {
    this.x += this.vx;
    this.y += this.vy += GRAVITY;
    this.life--;
  }
  draw(context) {
    context.fillStyle = `rgb(255 200 0 / ${this.life / 30})`;
    context.fillRect(this.x, this.y, 2, 2);
  }
}

/** `listOf(Class)` gives something with `add(...arguments)`, `update()` and `all()`. */
export class Game {
  frame = 0;
  score = 0;

  constructor(listOf) {
    [this.rocks, this.missiles, this.sparks] = [Rock, Missile, Spark].map(listOf);
  }

  explode(rock) {
    rock.dead = true;
    this.score++;
    for (let i = 0; i < 12; i++) this.sparks.add(rock.x, rock.y, i / 2);
  }

  step(context) {
    if (this.frame++ % 12 === 0) this.rocks.add((this.frame * 37) % WIDTH, this.frame);
    const [oldest] = this.rocks.all();
    if (oldest && this.frame % 9 === 0) this.missiles.add(this, oldest);
    context.clearRect(0, 0, WIDTH, HEIGHT);
    for (const list of [this.rocks, this.missiles, this.sparks]) {
      list.update();
      for (const each of list.all()) each.draw(context);
    }
  }
}
