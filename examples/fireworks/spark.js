const GRAVITY = 0.03;
export const LIFE = 80;

export class Spark {
  constructor(x, y, hue) {
    const angle = Math.random() * 2 * Math.PI;
    const speed = Math.sqrt(Math.random()) * 3.5;
    this.x = x;
    this.y = y;
    this.vx = Math.cos(angle) * speed;
    this.vy = Math.sin(angle) * speed;
    this.radius = 1 + Math.random();
    this.color = `hsl(${Math.round(hue + Math.random() * 40)}, 100%, 60%)`;
    this.alpha = 1;
  }

  update() {
    this.vx *= 0.98;
    this.vy = this.vy * 0.98 + GRAVITY;
    this.x += this.vx;
    this.y += this.vy;
    this.alpha -= 1 / LIFE;
  }

  draw(context) {
    context.globalAlpha = this.alpha;
    context.fillStyle = this.color;
    context.beginPath();
    context.arc(this.x, this.y, this.radius, 0, 2 * Math.PI);
    context.fill();
  }
}
