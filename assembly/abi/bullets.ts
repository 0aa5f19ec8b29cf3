// What a BulletPool adds, in its pool's extension:
//
//   Bullets       column addresses, the field
//   pattern row   the values for the pattern being spawned
//   kinds         the wrapper holds every kind, and puts one here before a call that needs it
//   bent, bends   1 bit and 36 B a slot, if it tracks previous positions: see spatial/path.ts
import { bitmapBytes, Pool, wholeLines } from "../pool/layout";
import { ColumnAddresses } from "./columns.generated";
import { BEND_BYTES } from "./constants";

/** A kind's definition. A row of values follows it, and then a row that flags those which a change of kind applies. */
@unmanaged
export class KindRecord {
  /** NaN keeps the bullet's own. */
  speed: f64;
  aim: i32;
  setsVelocity: i32;

  @inline get row(): usize {
    return changetype<usize>(this) + offsetof<KindRecord>();
  }
}

/** The wrapper fills in the addresses. A column's is 0 if the pool lacks its feature. A kernel that runs in a workspace gets one in the inbox. */
@unmanaged
export class Bullets extends ColumnAddresses {
  patternRow: usize;
  bent: usize;
  bends: usize;
  /** Whether `bent` may have a bit set. */
  hasBends: i32;
  /** Whether a wall may have stopped a bullet that is still to be released. */
  hasSpent: i32;
  kindBytes: usize;
  kinds: usize;
  /** A kind's place in `kinds` is its number under this mask. */
  kindMask: i32;
  /** Whether the last cull released many, so that a branch on each death would often be mispredicted. */
  manyDie: i32;
  /** Whether the wrapper wants an event for each change of kind. */
  reportsChanges: i32;

  // The bounds, then the same with the margin added. Without bounds, both are the largest finite box.
  left: f32;
  top: f32;
  right: f32;
  bottom: f32;
  outerLeft: f32;
  outerTop: f32;
  outerRight: f32;
  outerBottom: f32;
  targetX: f64;
  targetY: f64;
}

export function bulletsOf(pool: Pool): Bullets {
  return changetype<Bullets>(pool.extension);
}

/** @inline */
export function get(column: usize, slot: i32): f32 {
  return load<f32>(column + (slot << 2));
}

/** @inline */
export function put(column: usize, slot: i32, value: f32): void {
  store<f32>(column + (slot << 2), value);
}

/**
 * A negative radius counts as 0.
 * @inline
 */
export function radiusAt(column: usize, slot: i32): f32 {
  return max<f32>(get(column, slot), 0);
}

/**
 * A bullet that has not moved yet has NaN for its previous position, and counts as having been where it is.
 * @inline
 */
export function previous(prevColumn: usize, column: usize, slot: i32): f32 {
  return prevColumn && !isNaN(get(prevColumn, slot)) ? get(prevColumn, slot) : get(column, slot);
}

function kindBytes(rowBytes: usize): usize {
  return offsetof<KindRecord>() + 2 * rowBytes;
}

/** A power of two, so that they take at most 16 KiB unless a row is very wide. */
function kindPlaces(rowBytes: usize): usize {
  return 1 << (31 - clz(max(16384 / i32(kindBytes(rowBytes)), 2)));
}

export function extensionBytes(capacity: i32, rowBytes: usize, tracksPrevious: bool): usize {
  const bends = tracksPrevious ? bitmapBytes(capacity) * (1 + 8 * BEND_BYTES) : 0;
  return usize(wholeLines(offsetof<Bullets>() + rowBytes + kindPlaces(rowBytes) * kindBytes(rowBytes) + bends));
}

/** The columns must have their addresses. */
export function initBullets(pool: Pool): void {
  const bullets = bulletsOf(pool);
  bullets.patternRow = pool.extension + offsetof<Bullets>();
  bullets.kinds = bullets.patternRow + pool.rowBytes;
  bullets.kindMask = i32(kindPlaces(pool.rowBytes)) - 1;
  bullets.kindBytes = kindBytes(pool.rowBytes);
  if (!bullets.prevX) return;
  bullets.bent = bullets.kinds + bullets.kindBytes * (bullets.kindMask + 1);
  bullets.bends = bullets.bent + bitmapBytes(pool.capacity);
}
