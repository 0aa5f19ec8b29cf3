// Random programs over the whole API, whose callbacks make calls of their own. The pool is validated after each call.
import { Player } from "./player.js";

const FIELDS = {
  hp: "f32",
  mass: "f64",
  a: "i32",
  colour: "u32",
  b: "i16",
  c: "u16",
  d: "i8",
  team: "u8",
  to: "handle",
};

function poolOptions(player, capacities) {
  const { pick, chance } = player;
  const hooks = chance(0.6) && { onRelease: player.callback("onRelease"), onFree: player.callback("onFree") };
  return {
    capacity: pick(capacities),
    id: pick(["a", 7]),
    whenFull: pick(["refuse", "evict"]),
    debug: chance(0.1),
    fields: chance(0.7) ? FIELDS : { hp: "f32", colour: "u32", team: "u8" },
    ...hooks,
  };
}

/** The calls of a `Pool`, a `List` and a `Ref`. */
function poolCalls(player, pool) {
  const { whole, pick, chance, mostly } = player;
  const [handles, lists, refs, snapshots] = [[0], [], [], []];
  const keep = (handle) => handles.push(handle) && handle;
  const index = () => mostly(whole(pool.capacity));
  const handle = () => mostly(chance(0.6) ? pool.handleAt(whole(pool.capacity)) : pick(handles.slice(-20)));
  const list = () => pick(lists.slice(-3));
  const calls = {
    acquire: () => keep(pool.acquire()),
    acquireMany() {
      const out = new Float64Array(12);
      return [pool.acquireMany(mostly(whole(13)), out), out];
    },
    release: () => pool.release(handle()),
    releaseAt: () => pool.releaseAt(index()),
    releaseMany: () => pool.releaseMany(chance(0.5) ? [handle(), handle()] : Float64Array.of(handle(), handle())),
    clear: () => chance(0.15) && pool.clear(),
    ask: (h = handle()) => [
      pool.isActive(h),
      pool.exists(h),
      pool.indexOf(h),
      pool.refCount(h),
      pool.handleAt(index()),
    ],
    forEach: () => pool.forEach(player.callback("visit")),
    handles: () => [...pool.handles()],
    addRef: () => pool.addRef(handle()),
    dropRef: () => pool.dropRef(chance(0.5) ? (pool.retained()[0]?.handle ?? 0) : handle()),
    ref: () => chance(0.3) && refs.push(pool.ref(handle())),
    useRef: () => refs[0] && [refs[0].handle, refs[0].index, chance(0.2) && refs.push(refs[0].clone())],
    disposeRef: () => refs.shift()?.dispose(),
    retained: () => pool.retained().map(({ takenAt, ...row }) => [row, takenAt?.length]),
    createList: () =>
      chance(0.5) &&
      lists.push(
        pool.createList({
          counted: chance(0.5),
          onRemove: player.callback("onRemove"),
          onEmpty: player.callback("onEmpty"),
        }),
      ),
    push: () => list()?.push(handle()),
    insertAfter: (l = list()) => l?.insertAfter(chance(0.8) ? l.first : handle(), handle()),
    remove: (l = list()) => l?.remove(chance(0.5) ? l.last : handle()),
    askList: (l = list(), h = handle()) => l && [l.size, l.counted, l.first, l.last, l.has(h), l.next(h), l.prev(h)],
    walk: () => list()?.forEach(player.callback("member")),
    endList: () => chance(0.3) && list()?.[pick(["clear", "dispose"])](),
    grow: () => chance(0.3) && pool.grow(mostly(pool.capacity + pick([0, 1, 70]))),
    write() {
      for (const name of ["hp", "colour", "team"]) pool.columns[name][whole(pool.capacity)] = player.random(-9, 300);
    },
    snapshot: () => snapshots.push(pool.snapshot()),
    restore: () => snapshots.length > 0 && pool.restore(chance(0.5) ? snapshots.at(-1) : snapshots.at(-1).slice()),
  };
  function observe() {
    pool.validate();
    const { bytes: _, ...stats } = pool.stats();
    return [stats, pool.size, pool.checksum(), pool.lists().map((each) => lists.indexOf(each))];
  }
  return { calls, observe, keep, handle, list };
}

function pools({ Pool }, player) {
  const pool = new Pool(poolOptions(player, [1, 3, 17, 70]));
  const { calls, observe } = poolCalls(player, pool);
  return player.play(calls, ["acquire", "acquireMany", "push", "push", "release"], observe);
}

const FEATURE_VALUES = {
  turn: ({ pick, random }) => ({ turn: random(-3, 3) * pick([1, 1, 9]) }),
  drag: ({ random }) => ({ drag: random(0, 2) }),
  accel: ({ random }) => ({ accel: random(-90, 90) }),
  speedLimit: ({ random }) => ({ minSpeed: random(0, 20), maxSpeed: random(20, 90) }),
  edge: ({ pick }) => ({ edge: pick(["cull", "ignore", "bounce", "wrap", 2]) }),
  timer: ({ random, pick }, kinds) => ({ timer: random(0, 0.6), becomes: pick(kinds) }),
  graze: () => ({}),
};

function bullets({ BulletPool, sin, cos, atan2 }, player) {
  const { whole, pick, chance, mostly, number, random } = player;
  const features = Object.keys(FEATURE_VALUES).filter(() => chance(0.5));
  const trackPrevious = chance(0.6);
  const pool = new BulletPool({
    ...poolOptions(player, [3, 40, 150, 300]),
    features,
    trackPrevious,
    bounds: chance(0.8) ? { left: 0, top: 0, right: 100, bottom: 100 } : undefined,
    margin: pick([0, 5]),
    onKindChange: features.includes("timer") && chance(0.5) ? player.callback("onKindChange") : undefined,
  });
  const others = new BulletPool({ capacity: pick([30, 30, 90_000]), id: "others", trackPrevious: chance(0.5) });
  const shared = poolCalls(player, pool);
  const kinds = [0];
  const kind = () => mostly(pick(kinds));
  const filter = () => pick([undefined, undefined, kind(), [pick(kinds), pick(kinds)]]);
  const visit = (label) => (chance(0.7) ? player.callback(label) : undefined);
  const point = () => [number(0, 100), number(0, 100)];
  const values = () =>
    Object.assign(
      { radius: number(0, 6), life: chance(0.5) ? random(0, 3) : undefined, ay: pick([0, 30]), team: whole(4) },
      ...features.filter(() => chance(0.7)).map((feature) => FEATURE_VALUES[feature](player, kinds)),
      chance(0.3) && { speed: random(0, 60) },
      chance(0.3) && { aim: true },
    );
  const pattern = (method, more) => {
    const out = new Float64Array(40);
    const options = {
      x: number(0, 100),
      y: number(0, 100),
      count: mostly(whole(40)),
      speed: pick([0, number(-20, 90), number(0, 90)]),
      angle: pick([undefined, number(-9, 9)]),
      aim: pick([undefined, { x: random(0, 100), y: random(0, 100) }]),
      startRadius: pick([undefined, number(0, 9)]),
      kind: kind(),
      set: pick([undefined, { hp: number(0, 9), colour: 0xffeeddcc }]),
      out,
      // Eviction runs hooks, and one of those could dispose of the list.
      list: chance(0.3) && pool.stats().free >= 40 ? shared.list() : undefined,
    };
    return [pool[method]({ ...options, ...more }), out];
  };
  const packers = [pool.createPacker(["x", "y", "radius"])];
  const attributes = ["x", "vy", "life", "kind", "team", "hp", "colour", "heading", "interpolatedX", "interpolatedY"];
  const calls = {
    ...shared.calls,
    defineKind: () => Array.from({ length: pick([1, 1, 9]) }, () => kinds.push(pool.defineKind(values()))),
    redefineKind: () => pool.redefineKind(kind(), values()),
    setKind: () => pool.setKind(shared.handle(), kind()),
    setTarget: () => pool.setTarget(...point()),
    setBounds: () =>
      pool.setBounds(
        chance(0.9) ? { left: number(-9, 9), top: 0, right: 100, bottom: number(90, 110) } : undefined,
        pick([undefined, 3]),
      ),
    spawn: () => shared.keep(pool.spawn(...point(), number(-90, 90), number(-90, 90), kind())),
    spawnRing: () => pattern("spawnRing"),
    spawnFan: () => pattern("spawnFan", { spread: number(-3, 3) }),
    step: () => pool.step(pick([0, 1 / 60, number(0, 0.3)])),
    move: () => pool.move(number(0, 0.3), chance(0.4) ? shared.list() : undefined),
    cull: () => pool.cull(),
    steerToward: () => pool.steerToward(...point(), pick([0, Infinity, number(0, 1)]), filter()),
    separate: () => pool.separate(number(0, 1), filter()),
    collideTiles: () =>
      pool.collideTiles(
        { tiles: Array.from({ length: 100 }, () => +chance(0.2)), columns: 10, size: number(5, 12) },
        pick(["stop", "slide", "bounce", "release"]),
        visit("wall"),
        filter(),
      ),
    queryCircle: () => pool.queryCircle(...point(), number(0, 30), visit("circle"), filter()),
    queryRect: () => pool.queryRect(number(0, 55), number(0, 50), number(50, 99), 70, visit("rect"), filter()),
    queryCapsule: () => pool.queryCapsule(...point(), ...point(), number(0, 9), visit("capsule"), filter()),
    querySweptCircle: () => pool.querySweptCircle(...point(), number(0, 30), visit("swept"), filter()),
    graze: () => pool.graze(...point(), number(0, 30), visit("graze"), filter()),
    clearCircle: () => pool.clearCircle(...point(), number(0, 20), visit("bomb"), filter()),
    clearKinds: () => chance(0.3) && pool.clear(filter()),
    others() {
      others.columns.radius[others.indexOf(others.spawn(...point(), number(-50, 50), 9))] = pick([0, 3, 8, 40]);
      others.move(0.1);
    },
    collide: () => pool.collide(others, visit("pair"), filter()),
    collideBack: () => others.collide(pool, visit("pair"), undefined, filter()),
    collideSelf: () => pool.size < 60 && pool.collide(pool, visit("pair"), filter(), filter()),
    createPacker: () => packers.push(pool.createPacker(Array.from({ length: 1 + whole(7) }, () => pick(attributes)))),
    pack() {
      const packer = pick(packers);
      packer.alpha = number(0, 1);
      return packer.data.slice(0, packer.pack(chance(0.3) ? shared.list() : undefined) * packer.stride);
    },
    trigonometry: () => [sin(number(-99, 99)), cos(number(-1e9, 1e10)), atan2(...point())],
  };
  return player.play(calls, ["spawn", "spawnRing", "spawnFan", "step", "move", "defineKind", "others"], shared.observe);
}

function objects({ BulletPool, ObjectPool, PooledBullet }, player) {
  const { whole, pick, chance, mostly, random } = player;
  let made = 0;
  class Shot extends PooledBullet {
    id = made++;
    damage = 5;
    constructor() {
      super();
      this.radius = 2;
      this.life = 1;
    }
  }
  const pool = chance(0.5) ? new BulletPool(poolOptions(player, [2, 30])) : undefined;
  const describe = (object) => object && [{ ...object }, object.x, object.vy, object.life, object.radius, object.kind];
  const things = new ObjectPool({
    create: () => (pool ? new Shot() : pick([Object.seal, Object, Object])({ id: made++, damage: 5 })),
    reset: chance(0.5) ? player.callback("reset", describe) : undefined,
    ...(pool ? { pool } : { capacity: pick([1, 9]), whenFull: pick(["grow", "refuse", "evict"]) }),
  });
  const seen = [{}];
  const object = () => mostly(pick(seen.slice(-12)));
  const calls = {
    acquire() {
      const taken = things.acquire();
      if (taken) seen.push(taken);
      return describe(taken);
    },
    use: (used = pick(seen)) => Object.assign(used, { damage: whole(9) }, pool && { vy: random(0, 9) }) && 0,
    release: () => things.release(object()),
    clear: () => chance(0.2) && things.clear(),
    forEach: () => things.forEach(player.callback("visit", describe)),
    addRef: () => chance(0.5) && things.addRef(object()),
    dropRef: () => things.dropRef(object()),
    ask: (asked = object()) => [things.refCount(asked), describe(things.get(things.handleOf(asked)))],
    at: () => describe(things.at(mostly(whole(things.capacity)))),
    step: () => pool?.step(random(0, 0.3)),
    spawnRing: () => pool?.spawnRing({ x: 1, y: 2, count: 3, speed: 4, set: { life: 0.5 } }),
    grow: () => chance(0.2) && pool?.grow(pool.capacity + 3),
  };
  return player.play(calls, ["acquire", "release"], () => [things.size, things.capacity, made, pool?.checksum()]);
}

function classes({ ClassPool }, player) {
  const { whole, pick, chance, mostly, number } = player;
  const hook = (name) => player.callback(name, (spark) => ({ ...spark }));
  const [burst, draw] = [hook("burst"), hook("draw")];
  class Spark {
    pos = { x: 0 };
    hits = 0;
    constructor(life = 3) {
      this.life = life;
    }
    spawn(life) {
      this.life = life;
    }
    update(dt) {
      this.pos.x += dt;
      this.life -= dt;
      if (this.life < 1) this.burst();
    }
    burst() {
      burst(this);
    }
    draw() {
      this.hits++;
      draw(this);
    }
  }
  const sparks = new ClassPool(Spark, {
    ...{ id: 1, capacity: pick([1, 9]), whenFull: pick(["grow", "refuse", "evict"]) },
    ...{ init: pick(["spawn", undefined]), methods: pick([["update"], []]), defer: ["burst"] },
    ...{ reset: chance(0.3) ? hook("reset") : undefined, destroy: chance(0.5) ? hook("destroy") : undefined },
    columns: pick([{ x: "pos.x" }, {}]),
    releaseIf: (spark) => spark.life <= 0,
  });
  const seen = [{}];
  const object = () => mostly(pick(seen.slice(-12)));
  const calls = {
    acquire: (taken = sparks.acquire(number(1, 5))) => taken && seen.push(taken),
    run: () => sparks.run(mostly(pick(["update", "draw"])), number(0, 1)),
    use: () => Object.assign(pick(seen), chance(0.5) ? { life: number(0, 4) } : { pos: { x: number(0, 9) } }) && 0,
    release: () => sparks.release(object()),
    discard: () => sparks.discard(object()),
    addRef: () => chance(0.3) && sparks.addRef(object()),
    dropRef: () => sparks.dropRef(object()),
    loop: () => [...sparks].map((spark) => ({ ...spark })),
    at: () => ({ ...sparks.at(mostly(whole(sparks.capacity))) }),
    query: () => sparks.pool.queryCircle(0, 0, number(0, 5), player.callback("visit")),
    spawn: () => chance(0.2) && sparks.pool.spawn(1, 2, 0, 0),
    prewarm: () => sparks.prewarm(mostly(whole(4))),
  };
  return player.play(calls, ["acquire", "run"], () => [sparks.pool.validate(), new Set(sparks).size, sparks.size]);
}

function worlds({ BulletPool, ObjectPool, World, findDesync }, player) {
  const { whole, pick, chance, mostly } = player;
  const hook = (name) => player.callback(name, () => 0);
  const shots = new BulletPool({ ...poolOptions(player, [2, 30]), id: "shots" });
  const saving = chance(0.3) && {
    save: (ship) => hook("save")() ?? ship.data,
    load: (ship, data) => hook("load")(Object.assign(ship, { data })),
  };
  const ships = new ObjectPool({
    id: "ships",
    capacity: 2,
    create: () => ({ data: 0 }),
    reset: hook("reset"),
    destroy: hook("destroy"),
    ...saving,
  });
  const world = new World([shots, ships], { state: { data: [] } });
  const [checkpoints, snapshots] = [[world.checkpoint()], [world.snapshot()]];
  const ship = () => mostly(pick(ships.toArray()));
  const calls = {
    acquire: () => [!!ships.acquire(), shots.spawn(1, 2, 3, 4)],
    release: () => [ships.release(ship()), shots.releaseAt(whole(shots.capacity))],
    discard: () => ships.discard(ship()),
    change: () =>
      !Object.assign(pick([world.state, ...ships]), { data: mostly(pick([[whole(9)], new Set([1]), Math.abs, "a"])) }),
    forEach: () => ships.forEach(hook("visit")),
    checkpoint: () => checkpoints.push(world.checkpoint(mostly(chance(0.5) ? pick(checkpoints) : undefined))),
    rewind: () => world.rewind(mostly(pick(checkpoints))),
    snapshot: () => snapshots.push(world.snapshot()),
    restore: () => world.restore(mostly(pick(snapshots)), { adapt: mostly(chance(0.2)) }),
    findDesync: () => findDesync(mostly(pick(snapshots)), pick(snapshots)),
    checksum: () => world.checksum(),
  };
  return player.play(calls, ["acquire"], () => [shots.validate(), new Set(ships).size, ships.size], 150);
}

function grids({ BulletPool, Grid }, player) {
  const { whole, chance, mostly, number } = player;
  const pool = new BulletPool(poolOptions(player, [3, 200]));
  const grid = new Grid(pool);
  const point = () => [number(-50, 50), number(-50, 50)];
  const saved = pool.checkpoint();
  const visit = player.callback("visit");
  const calls = {
    spawn: () => pool.spawnRing({ x: number(-9, 9), y: 0, count: whole(20), speed: 9, set: { radius: number(0, 6) } }),
    step: () => pool.step(number(0, 2)),
    release: () => pool.releaseAt(mostly(whole(pool.capacity))),
    upset: () => chance(0.2) && (chance(0.5) ? pool.rewind(saved) : pool.grow(pool.capacity + 70)),
    update: () => grid.update(),
    nearest: (out = new Int32Array(whole(5))) => [
      grid.nearest(...point(), number(0, 90)),
      grid.nearestMany(...point(), number(0, 90), out),
      out,
    ],
    queryCircle: () => grid.queryCircle(...point(), number(0, 30), mostly(visit)),
    queryRect: () => grid.queryRect(...point(), 50, 50, visit),
    separate: () => grid.separate(number(0, 1)),
    collide: () => pool.size < 20 && pool.collide(mostly(grid), visit),
    findTargets: () => pool.findTargets(grid, "to", number(0, 90)),
  };
  return player.play(calls, ["update"], () => [pool.validate(), pool.checksum()], 150);
}

/** Each family's program, and how many seeds it is played with. */
export const FAMILIES = {
  pools: [pools, 15],
  bullets: [bullets, 30],
  objects: [objects, 15],
  classes: [classes, 40],
  worlds: [worlds, 30],
  grids: [grids, 15],
};

export const play = (library, family, seed) => FAMILIES[family][0](library, new Player(seed));
