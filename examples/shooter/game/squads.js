import { Pool } from "wasm-bullet-pool";
import { DT, HUE, SHAPE, WIDTH } from "../../common/field.js";
import { createSprites } from "./sprites.js";

const HUES = [HUE.blue, HUE.pink, HUE.green, HUE.red];
const HALT_AT = 70;
const RETREAT_AT = 840;

/** Enemies, in squads under commanders that are never drawn. docs/lifetimes.md explains both ideas. */
export class Squads {
  sprites = createSprites({ capacity: 64, margin: 120, features: ["drag"], fields: { hp: "f32" } });
  pool = this.sprites.pool;
  falling = this.pool.createList({ counted: true });
  squadOf = [];
  commanders = new Pool({
    capacity: 3,
    fields: { attack: "u8", clock: "u32" },
    onRelease: (index) => this.squadOf[index].dispose(),
  });
  wave = 0;
  sinceLastWave = 0;

  constructor(barrage) {
    this.barrage = barrage;
  }

  launch() {
    const { commanders, pool } = this;
    const commander = commanders.acquire();
    if (!commander) return;
    const attack = this.wave++ % HUES.length;
    const squad = pool.createList({ onEmpty: () => commanders.release(commander) });
    commanders.columns.attack[commanders.indexOf(commander)] = attack;
    this.squadOf[commanders.indexOf(commander)] = squad;
    this.sinceLastWave = 0;
    const x = WIDTH / 2 + [-70, 0, 70][this.wave % 3];
    for (const rank of [0, -1, 1, -2, 2]) {
      const set = { radius: rank ? 13 : 19, hp: (rank ? 14 : 60) + this.wave * 2, look: SHAPE.enemy + HUES[attack] };
      const y = -30 - Math.abs(rank) * 26 - (this.wave % 2) * 30;
      pool.spawnRing({ x: x + rank * 62, y, count: 1, speed: 130 + attack * 10, angle: Math.PI / 2, set, list: squad });
    }
  }

  command(commander, ship) {
    const { x, y, vy, ay, drag } = this.pool.columns;
    const squad = this.squadOf[commander];
    const clock = this.commanders.columns.clock[commander]++;
    const { every, soloist, fire } = this.barrage.attacks[this.commanders.columns.attack[commander]];
    let rank = 0;
    squad.forEach((member) => {
      if (clock === HALT_AT) drag[member] = 2;
      if (clock === RETREAT_AT) [drag[member], vy[member], ay[member]] = [0, 0, -160];
      const hasTurn = soloist ? rank === 0 && clock % every === 0 : (clock + rank * every) % (every * 3) === 0;
      if (clock > HALT_AT && hasTurn) fire(x[member], y[member], clock, ship);
      rank++;
    });
    if (clock === RETREAT_AT) this.commanders.releaseAt(commander);
  }

  /** Returns whether that shot it down. It then leaves play at once, and the counted list keeps it while it falls. */
  damage(index, amount) {
    const { hp, vx, vy, ay, drag, life, look } = this.pool.columns;
    hp[index] -= amount;
    if (hp[index] > 0) return false;
    [vx[index], vy[index], ay[index], drag[index], life[index]] = [Math.random() * 160 - 80, -70, 520, 0, 1];
    look[index] = SHAPE.enemy + HUE.orange;
    this.falling.push(this.pool.handleAt(index));
    return this.pool.releaseAt(index);
  }

  step(ship) {
    const { pool, falling, commanders } = this;
    if (commanders.size === 0 || ++this.sinceLastWave > Math.max(150, 300 - this.wave * 10)) this.launch();
    commanders.forEach((commander) => {
      this.command(commander, ship);
    });
    pool.step(DT);
    pool.move(DT, falling);
    falling.forEach((index) => {
      pool.columns.radius[index] *= 0.985;
      if (pool.columns.life[index] <= 0) falling.remove(pool.handleAt(index));
    });
  }
}
