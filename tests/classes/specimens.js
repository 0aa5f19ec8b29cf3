// Classes in the shapes that people write. Each is text, so that it can go through the build tools.
// Each takes (x, y), and has `update`. `run` gives that method's arguments.
const MOVE = "constructor(x, y) { this.x = x; this.y = y; this.vx = x / 8; this.vy = -2; this.life = 3 + (x & 7); }";
const DIES = "releaseIf: (each) => each.life <= 0";
const VECTOR =
  "class Vec { constructor(x, y) { this.x = x; this.y = y; } get size() { return Math.hypot(this.x, this.y); } }";

export const SPECIMENS = {
  "a spark that bursts": `class A { ${MOVE}
      update(dt) { this.vy += 0.125 * dt; this.y += this.vy * dt; if ((this.life -= dt) <= 0) this.burst(8, this.y < 0); }
      burst(count, isHigh) { log.push([count, isHigh, this.x]); } }
    return [A, { defer: ["burst"], ${DIES} }]`,
  "ES5 prototypes": `function A(x, y) { this.x = x; this.y = y; this.life = 4; }
    A.prototype.gravity = 0.5;
    A.prototype.update = function (dt) { var g = this.gravity; this.y += g * dt; this.life--; };
    return [A, { ${DIES} }]`,
  "ES5 inheritance": `function Base(x, y) { this.x = x; this.y = y; }
    Base.prototype.move = function (dt) { this.x += dt; };
    function A(x, y) { Base.call(this, x, y); this.name = "n" + x; }
    A.prototype = Object.create(Base.prototype);
    A.prototype.constructor = A;
    A.prototype.update = function (dt) { this.move(dt); this.y -= this.x; };
    return [A, {}]`,
  "class fields": `class A { age = 0; colour = "red"; trail = null; x; y;
      constructor(x, y) { this.x = x; this.y = y; }
      update() { this.x += ++this.age % 3; } }
    return [A, { releaseIf: ({ age }) => age > 5 }]`,
  "TypeScript's parameter properties": `class A { x; y; speed;
      constructor(x, y, speed = 2) { this.x = x; this.y = y; this.speed = speed; }
      update(dt = 1, scale = 0.5) { this.x += this.speed * dt * scale; } }
    return [A, {}]`,
  "inheritance, with super": `class Base { ${MOVE} update(dt) { this.x += this.vx * dt; this.fade(dt); } fade(dt) { this.life -= dt; } }
    class A extends Base { update(dt) { super.update(dt * 2); this.y += this.x; } fade(dt) { super.fade(dt / 2); } }
    return [A, { ${DIES} }]`,
  vectors: `${VECTOR}
    class A { constructor(x, y) { this.pos = new Vec(x, y); this.vel = { x: 1, y: x, tag: "v" }; }
      update(dt) { const { pos, vel } = this; pos.x += vel.x * dt; this.pos.y += this.vel.y * dt; } }
    return [A, { columns: { x: "pos.x", y: "pos.y", vx: "vel.x", vy: "vel.y" }, releaseIf: (a) => a.pos.y > 60 }]`,
  "a dead flag": `class A { constructor(x, y) { this.x = x; this.y = y; this.dead = false; this.visible = true; }
      update() { this.visible = !this.visible; this.y += 9; this.dead = this.dead || this.y > 70; if (this.visible === true) this.x++; } }
    return [A, { releaseIf: (a) => a.dead }]`,
  "an arrow function": `class A { life = 5; update = (dt) => { this.life -= dt; this.x += this.y; };
      constructor(x, y) { this.x = x; this.y = y; } }
    return [A, { ${DIES} }]`,
  "getters and setters": `class A { ${MOVE}
      get speed() { return Math.abs(this.vx) + Math.abs(this.vy); }
      set speed(value) { const k = value / this.speed; this.vx *= k; this.vy *= k; }
      get isDone() { return this.life <= 0; }
      update(dt) { this.speed *= 0.5; this.life -= dt; } }
    return [A, { releaseIf: (a) => a.isDone }]`,
  "a getter with a side effect": `class A { ${MOVE} get next() { return this.vx++; } update() { this.x = this.next + this.next; } }
    return [A, {}]`,
  "helpers with early returns": `class A { ${MOVE}
      wrap(value, most) { if (value > most) return value - most; if (value < 0) return value + most; return value; }
      update() { if (this.life-- < 2) return; this.x = this.wrap(this.x + 7, 20); this.y = this.wrap(this.y - 7, 20); } }
    return [A, {}]`,
  "an object as an argument": `class A { ${MOVE}
      update(dt, { wind, paused }) { if (paused) return; this.x += wind.x * dt; this.isPaused = paused; } isPaused = true; }
    return [A, {}]`,
  bounces: `class A { ${MOVE} update(dt, world) { this.x += this.vx; if (this.x > world.width || this.x < 0) this.vx *= -1; } }
    return [A, {}]`,
  "flags in bits": `class A { ${MOVE} flags = 1; update() { this.flags = ((this.flags << 1) ^ this.x) & 255; } }
    return [A, { releaseIf: (a) => a.flags & 64 }]`,
  "a constructor that hands this out": `class A { constructor(x, y) { this.x = x; this.y = y; this.life = 3; this.read = () => this.x; }
      update() { this.x++; this.life--; this.report(); } report() { log.push(this.read()); } }
    return [A, { defer: ["report"], ${DIES} }]`,
  "a private field that only JavaScript touches": `class A { #id; constructor(x, y) { this.x = x; this.y = y; this.#id = x; }
      update() { if ((this.y += 10) > 40) this.report(); } report() { log.push(this.#id); } }
    return [A, { defer: ["report"], releaseIf: (a) => a.y > 40 }]`,
  "Object.assign": `class A { constructor(x, y) { Object.assign(this, { x, y, life: 4 }, x & 1 ? { odd: true } : {}); } update() { this.life--; } }
    return [A, { ${DIES} }]`,
  "fields named like other columns": `class A { constructor(x, y) { this.x = x; this.y = y; this.kind = x / 2; this.size = 3; this.radius = 9; }
      update() { this.kind += this.radius; } }
    return [A, { columns: { radius: "size" } }]`,
  "a deferred method that revives": `class A { ${MOVE} lives = 1;
      update() { if (--this.life > 0) return; this.sound(); this.revive(); }
      sound() { log.push("sound"); } revive() { if (this.lives-- > 0) this.life = 2; log.push(this.lives); } }
    return [A, { defer: ["sound", "revive"], ${DIES} }]`,
  "a pooled class with spawn": `class A { x; y; age = 0; spawn(x, y) { this.x = x; this.y = y; } update() { this.x += this.age++; } }
    return [A, { init: "spawn", releaseIf: (a) => a.age > 4 }]`,
};

export const RUN = [1, { width: 30, wind: { x: 0.25 }, paused: false }];
