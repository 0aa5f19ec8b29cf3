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
  "whole numbers, and an argument's bits": `class A { ${MOVE}
      update(dt) { this.x = (this.x * 1.5) | 0; this.y = ~~(this.y / 2) + ((dt << 3) & 15); } }
    return [A, {}]`,
  "fields that the constructor leaves unset": `class A { ${MOVE}
      update(dt, world, missing) { this.angle = (this.angle ?? 2) + (missing ?? 1); if (!this.age) this.age = 0; this.age++; } }
    return [A, {}]`,
  "the number of arguments": `class A { ${MOVE} update(dt) { if (arguments.length === 0) dt = 9; this.x += arguments.length * dt; } }
    return [A, {}]`,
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

const only = (body, before = "") => `${before} class A { ${MOVE} ${body} } return [A, { ${DIES} }]`;

/** These run as JavaScript, with no option but `methods` and `releaseIf`. */
export const UNCOMPILED = {
  "drawing inside update": only(
    "update() { this.x++; context.arc(this.x, this.y); }",
    "const context = { arc: (...all) => log.push(all) };",
  ),
  "an outer constant": only(
    "update(dt) { this.vy += GRAVITY * dt; this.life--; }",
    "let GRAVITY = 0.1; log.push(GRAVITY++);",
  ),
  "an outer name in releaseIf": `const canvas = { height: 9 }; log.push(canvas); class A { ${MOVE} update() { this.y++; } }
    return [A, { releaseIf: (a) => a.y > canvas.height }]`,
  "vector methods": `class Vec { constructor(x, y) { this.x = x; this.y = y; } add({ x, y }) { this.x += x; this.y += y; } }
    class A { constructor(x, y) { this.pos = new Vec(x, y); this.vel = new Vec(y, 1); } update() { this.pos.add(this.vel); } }
    return [A, {}]`,
  "a game that it belongs to": `const game = { speed: 1, remove(a) { a.life = 0; log.push(this.speed++); } };
    class A { game = game; ${MOVE} update() { if ((this.x += this.game.speed) > 9) this.game.remove(this); } }
    return [A, { ${DIES} }]`,
  strings: only(
    'state = "up"; update() { this.state = this.state === "up" ? "down" : "up"; this.colour = "c" + this.x++; }',
  ),
  "a trail": only(
    "trail = []; update() { this.trail.push([this.x++, this.y]); if (this.trail.length > 3) this.trail.shift(); }",
  ),
  "a loop over other objects": only(
    "update() { for (const { x } of walls) if (this.x++ > x) this.life--; }",
    "const walls = [{ x: 9 }, { x: 30 }];",
  ),
  "Date.now()": only(
    "born = Date.now() * 0 + 1.7e12 + 1; update() { this.born++; this.isOld = Date.now() > this.born; }",
  ),
  "a switch": only("phase = 0; update() { switch (this.phase++) { case 0: this.x++; break; default: this.life--; } }"),
  "private fields": only("#age = 0; update() { this.x += ++this.#age; }"),
  "a static member": only("static speed = 2; update() { this.x += A.speed++; }"),
  "a closure": `class A { constructor(x) { let age = x; this.update = () => { this.x = ++age; }; } } return [A, {}]`,
  "a bound method": `class A { constructor(x) { this.x = x; this.update = this.update.bind(this); } update() { this.x += 0.1; } }
    return [A, {}]`,
  "a sealed object": `class A { constructor(x) { this.x = x; Object.seal(this); } update() { this.x += 0.1; } } return [A, {}]`,
  "a proxy in its place": `class A { constructor(x) { this.x = x; return new Proxy(Object.preventExtensions(this), {}); } update() { this.x++; } }
    return [A, {}]`,
  "a method that replaces itself": only(
    "update() { if (this.x++ > 9) this.update = this.rest; } rest() { this.life--; }",
  ),
  "text that can't be read": `class A { ${MOVE} }
    A.prototype.update = new Proxy(function () { this.life--; }, {}); return [A, { ${DIES} }]`,
  "flags in bits": only("flags = 1; update() { this.flags = (this.flags << 5) ^ this.x; this.flags |= 1 << 25; }"),
  "a colour under a shift": only("colour = 0xff336699; update() { this.x = (this.colour >> 8) & 255; }"),
  "mixins on a class named Base": `class Base { ${MOVE} update(dt) { this.x += dt; } }
    const faster = (Base) => class extends Base { update(dt) { Base.prototype.update.call(this, dt); this.x *= 2; } };
    return [faster(faster(Base)), {}]`,
  "a method with super, copied from another class": `class Up { update() { this.y++; } } class Down { ${MOVE} update() { this.y--; } }
    class Donor extends Up { update() { super.update(); } } class A extends Down {}
    A.prototype.update = Donor.prototype.update; return [A, {}]`,
  "a function of the user's that takes a name": only(
    'update() { later(() => this.x++, "respawn"); }',
    "function later(action, name) { log.push(name); action(); } log.push(!later);",
  ),
  "a function that calls itself": only(
    "update() { const fall = (n) => 100; const go = function fall(n) { return n > 0 ? fall(n - 1) + 1 : 0; }; this.x = go(this.life) + fall(); }",
  ),
  "try and throw": only("update() { try { if (this.x++ > 5) throw 1; } catch { this.life--; } }"),
  "a generator of steps": only("steps = [1, 2, 3].values(); update() { this.x += this.steps.next().value ?? 0; }"),
};

export const RUN = [1, { width: 30, wind: { x: 0.25 }, paused: false }];
