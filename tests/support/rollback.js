// Runs in Node and in a page.
import { findDesync } from "wasm-bullet-pool";
import { seededRandom } from "../../bench/random.js";
import { Duel } from "../../examples/rollback/duel.js";
import { HISTORY, Peer } from "../../examples/rollback/peer.js";

/** Plays a peer that hears late, at random, beside a game that never rolls back. Compares each confirmed frame, field by field. */
export function playRollback() {
  const random = seededRandom(5);
  const [peer, truth] = [new Peer(0), new Duel()];
  const wire = [];
  const differences = [];
  let inputs = [0, 0];
  for (let frame = 0; frame < 400; frame++) {
    inputs = inputs.map((input) => (random() < 0.2 ? Math.floor(random(0, 16)) : input));
    peer.advance(inputs[0]);
    wire.push(inputs);
    while (wire.length > random(1, 14)) {
      const [arrived] = wire.splice(0, 1);
      peer.hear(arrived[1]);
      truth.step(arrived);
      const { world } = peer.duel;
      const now = world.checkpoint();
      world.rewind(peer.saved[peer.confirmed % HISTORY]);
      differences.push(
        findDesync(world.snapshot(), truth.world.snapshot()) ?? (world.checksum() !== truth.world.checksum() && frame),
      );
      world.rewind(now);
    }
  }
  const hits = truth.ships.at(0).score + truth.ships.at(1).score;
  return {
    differences: differences.filter(Boolean).slice(0, 3),
    isEventful: hits > 5 && peer.rolledBack > 200,
    checksum: truth.world.checksum(),
  };
}
