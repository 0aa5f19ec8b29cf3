// Nearly all bullets are far from any wall, which a look at two tiles by two shows, in f32 and for a group at a time.
import {
  add,
  addInts,
  atMost,
  below,
  bitsOf,
  both,
  gatherBytePairs,
  greater,
  groupsIn,
  isZeroInt,
  Lanes,
  lesser,
  maskInts,
  mul,
  mulInts,
  read,
  splat,
  sub,
  zeroUnless,
} from "lanes";
import { Bullets } from "../abi/bullets";
import { push } from "../memory/scratch";
import { ALL_LANES } from "../simd/sweep";
import { notNegative, ROUNDER, splatInt } from "../simd/vectors";
import { Scale, TileMap } from "./map";

/** A `Scale` whose cells are integers in a float's low bits. */
@unmanaged
class LaneScale {
  cellsPerUnit: Lanes;
  /** These take away the origin, make rounding to the nearest a rounding down, and widen a move by more than any error. */
  lowOffset: Lanes;
  highOffset: Lanes;
  lastCell: Lanes;

  // A previous position of NaN is no move, and `lesser` and `greater` pass over it.
  @inline low(current: Lanes, previous: Lanes, radius: Lanes, rounder: Lanes): Lanes {
    return add(add(mul(sub(lesser(current, previous), radius), this.cellsPerUnit), this.lowOffset), rounder);
  }

  @inline high(current: Lanes, previous: Lanes, radius: Lanes, rounder: Lanes): Lanes {
    return add(add(mul(add(greater(current, previous), radius), this.cellsPerUnit), this.highOffset), rounder);
  }

  @inline onMap(cell: Lanes, rounder: Lanes): Lanes {
    return lesser(this.lastCell, greater(rounder, cell));
  }
}

function pushLaneScale(scale: Scale): LaneScale {
  const lanes = push<LaneScale>();
  const offset = -scale.origin / scale.size - 0.5;
  const slack = (abs(offset) + scale.cells + 4.0) * 1.0e-6;
  lanes.cellsPerUnit = splat(f32(scale.cellsPerUnit));
  lanes.lowOffset = splat(f32(offset - slack));
  lanes.highOffset = splat(f32(offset + slack));
  // On a longer map, the slack makes every bullet a suspect.
  lanes.lastCell = splat(ROUNDER + f32(min(scale.cells - 1, 1 << 21)));
  return lanes;
}

@unmanaged
export class WallTest {
  /** The addresses of each lane's upper and lower tiles. */
  upper: Lanes;
  lower: Lanes;
  rounder: Lanes;
  one: Lanes;
  // Integers.
  columns: Lanes;
  /** Where the tiles are, less what the rounder adds to a row and a column. */
  tiles: Lanes;
  leftBytes: Lanes;
  rightBytes: Lanes;
  x: LaneScale;
  y: LaneScale;

  /** Which of the 64 slots from `first` may have met a wall. It looks only at the groups that have a bit in `word`. */
  nearWalls(bullets: Bullets, first: i32, word: u64): u64 {
    const across = this.x;
    const down = this.y;
    const rounder = this.rounder;
    let near: u64 = 0;
    for (let groups = groupsIn(word); groups; groups &= groups - 1) {
      const at = usize(first + i32(ctz(groups))) << 2;
      const radius = notNegative(read(bullets.radius + at));
      const left = across.low(read(bullets.x + at), read(bullets.prevX + at), radius, rounder);
      const right = across.high(read(bullets.x + at), read(bullets.prevX + at), radius, rounder);
      const top = down.low(read(bullets.y + at), read(bullets.prevY + at), radius, rounder);
      const bottom = down.high(read(bullets.y + at), read(bullets.prevY + at), radius, rounder);
      const isNarrow = both(atMost(sub(right, left), this.one), atMost(sub(bottom, top), this.one));
      const column = addInts(across.onMap(left, rounder), this.tiles);
      const upper = addInts(mulInts(down.onMap(top, rounder), this.columns), column);
      this.lower = addInts(mulInts(down.onMap(bottom, rounder), this.columns), column);
      this.upper = upper;
      const touched = addInts(this.leftBytes, zeroUnless(below(left, right), this.rightBytes));
      const isClear = isZeroInt(maskInts(gatherBytePairs(changetype<usize>(this)), touched));
      near |= u64(bitsOf(both(isNarrow, isClear)) ^ ALL_LANES) << ctz(groups);
    }
    return near;
  }
}

/** It reads up to three bytes past the map's end. */
export function pushWallTest(map: TileMap): WallTest {
  const wallTest = push<WallTest>();
  wallTest.rounder = splat(ROUNDER);
  wallTest.one = splat(1);
  wallTest.columns = splatInt(map.x.cells);
  wallTest.tiles = splatInt(i32(map.tiles) - reinterpret<i32>(ROUNDER) * (map.x.cells + 1));
  wallTest.leftBytes = splatInt(0x00ff00ff);
  wallTest.rightBytes = splatInt(0xff00ff00);
  wallTest.x = pushLaneScale(map.x);
  wallTest.y = pushLaneScale(map.y);
  return wallTest;
}
