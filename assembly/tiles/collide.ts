// Bullets against a tile map.
import { Bullets } from "../abi/bullets";
import { INBOX } from "../abi/memory";
import { openScratch, push } from "../memory/scratch";
import { pushBodyColumns } from "../spatial/body-columns";
import { isBent, pushPath } from "../spatial/path";
import { Contact, Travel } from "./contact";
import { Scale, TileMap } from "./map";
import { Responder } from "./respond";
import { pushWallTest } from "./wall-test";

function pushTravel(origin: f64, size: f64, cells: i32): Travel {
  const travel = push<Travel>();
  travel.scale = push<Scale>();
  travel.scale.origin = origin;
  travel.scale.size = size;
  travel.scale.cellsPerUnit = 1.0 / size;
  travel.scale.cells = cells;
  travel.scale.end = cells;
  return travel;
}

/** The inbox holds the `Bullets`, as the workspace has them. Returns how many met a wall. */
export function collideTiles(
  bitmap: usize,
  slots: i32,
  records: usize,
  tiles: usize,
  columns: i32,
  rows: i32,
  size: f64,
  left: f64,
  top: f64,
  response: i32,
  notifies: bool,
): i32 {
  openScratch();
  const bullets = changetype<Bullets>(INBOX);
  const contact = push<Contact>();
  contact.x = pushTravel(left, size, columns);
  contact.y = pushTravel(top, size, rows);
  contact.map = push<TileMap>();
  contact.map.tiles = tiles;
  contact.map.x = contact.x.scale;
  contact.map.y = contact.y.scale;
  contact.map.slack = max(contact.x.scale.rounding, contact.y.scale.rounding);
  contact.namesTile = notifies;
  const responder = push<Responder>();
  responder.records = records;
  responder.bullets = bullets;
  responder.source = pushBodyColumns(bullets);
  responder.path = pushPath();
  responder.contact = contact;
  responder.response = response;
  const wallTest = pushWallTest(contact.map);

  let met = 0;
  for (let first = 0; first < slots; first += 64) {
    const word = load<u64>(bitmap + (first >> 3));
    let suspects = wallTest.nearWalls(bullets, first, word);
    for (let bent = load<u64>(bullets.bent + (first >> 3)); bent; bent &= bent - 1) {
      suspects |= u64(isBent(responder.source, first + i32(ctz(bent)))) << ctz(bent);
    }
    for (suspects &= word; suspects; suspects &= suspects - 1) {
      met += i32(responder.respond(first + i32(ctz(suspects))));
    }
  }
  return met;
}
