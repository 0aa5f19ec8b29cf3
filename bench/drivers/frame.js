// A frame is a step, one circle query, and a spawn for each bullet that died.
//
// A contender's World has `spawn(x, y, vx, vy, kind)`, `advance(dt, playerX, playerY)`, which returns the deaths
// and adds to `hits`, and `pack()`, which returns how many records of x, y and radius are in `data`.
import { createKinds, DT, FILLER, Gun, SIDE } from "../field.js";
import { seededRandom } from "../random.js";

/** With the bullets that leave the field, this makes about 0.7% die in a frame. */
const MEAN_LIFE = 180;

let gun;

function fill(world, size, live) {
  if (live === size) return gun.fire(world, size);
  const random = seededRandom(2);
  for (let slot = 0, left = live; slot < size; slot++) {
    if (random() * (size - slot) >= left) world.spawn(1, 1, 0, 0, FILLER);
    else gun.fire(world, Math.sign(left--));
  }
  world.finishSpawning?.();
  world.advance(DT, 0, 0);
}

const sum = (values = []) => values.reduce((total, value) => total + value, 0);

/** The fifth float of each record is a heading, which contenders work out to different last bits. */
function sumLayers(world) {
  const sums = world.layers().flatMap((records, layer) => [
    [`layer ${layer}`, sum(records.filter((_, i) => i % 5 < 4))],
    [`headings ${layer}`, Math.round((20 * sum(records.filter((_, i) => i % 5 === 4).map(Math.abs))) / records.length)],
  ]);
  return Object.fromEntries(sums);
}

export function prepare({ World }, { size, live = size, meanLife = MEAN_LIFE, ...features }) {
  gun = new Gun();
  const world = new World(size, createKinds(meanLife), features);
  const { packs, motion } = features;
  let [frames, deaths, packed] = [0, 0, 0];

  function play(dt) {
    const died = world.advance(dt, (frames * 37) % SIDE, (frames * 91) % SIDE);
    gun.fire(world, died);
    if (packs) packed = world.pack();
    deaths += died;
    frames++;
  }

  fill(world, size, live);
  // Long steps shuffle the lists in a fraction of the frames. A motion contender may count on a fixed step.
  for (let i = 0; i < (motion ? 300 : 50); i++) play(motion || meanLife < 50 ? DT : DT * 8);
  const deathsBefore = deaths;
  for (let i = 0; i < 16; i++) play(DT);

  return {
    tick: () => play(DT),
    units: live || 1,
    census: () => [world.size, live],
    work: {
      deaths,
      hits: world.hits,
      ...(packs === "layers" ? sumLayers(world) : { drawn: sum(world.data?.subarray(0, packed * 3)) }),
    },
    churn: (deaths - deathsBefore) / 16 / (live || 1),
    world,
  };
}
