// A BulletPool's own columns. The wrapper imports this table, and the build makes `ColumnAddresses` from it.
// A new feature is a row here, and a kernel that `move` calls.

/**
 * - `needs`: the features, or the option, any of which adds the column.
 * - `limits`: what a kind or a pattern may give it. Infinity is also allowed where it is the default.
 * - `since`: a snapshot of an earlier format may lack it.
 * - `reset`: a change of kind takes it from the new kind even if that does not name it, so no motion is inherited.
 */
export const BULLET_COLUMNS = {
  x: { type: "f32", initial: 0, limits: "finite" },
  y: { type: "f32", initial: 0, limits: "finite" },
  vx: { type: "f32", initial: 0, limits: "finite" },
  vy: { type: "f32", initial: 0, limits: "finite" },
  ax: { type: "f32", initial: 0, limits: "finite", reset: true },
  ay: { type: "f32", initial: 0, limits: "finite", reset: true },
  life: { type: "f32", initial: Infinity, limits: "finite" },
  radius: { type: "f32", initial: 0, limits: "nonNegative" },
  kind: { type: "u16", initial: 0, limits: "readOnly", reset: true },
  // NaN stands for "has not moved yet", so a position written after acquire() is not drawn flying in from 0.
  prevX: { type: "f32", initial: NaN, limits: "finite", needs: ["trackPrevious"] },
  prevY: { type: "f32", initial: NaN, limits: "finite", needs: ["trackPrevious"] },
  turn: { type: "f32", initial: 0, limits: "finite", needs: ["turn"], reset: true },
  drag: { type: "f32", initial: 0, limits: "nonNegative", needs: ["drag"], reset: true },
  accel: { type: "f32", initial: 0, limits: "finite", needs: ["accel"], reset: true },
  // Both features can start a bullet that is at rest.
  headingX: { type: "f32", initial: 1, limits: "finite", needs: ["accel", "timer"], since: 3 },
  headingY: { type: "f32", initial: 0, limits: "finite", needs: ["accel", "timer"], since: 3 },
  minSpeed: { type: "f32", initial: 0, limits: "nonNegative", needs: ["speedLimit"], reset: true },
  maxSpeed: { type: "f32", initial: Infinity, limits: "nonNegative", needs: ["speedLimit"], reset: true },
  edge: { type: "u8", initial: 0, limits: "edge", needs: ["edge"], reset: true },
  timer: { type: "f32", initial: Infinity, limits: "nonNegative", needs: ["timer"], reset: true },
  grazed: { type: "u8", initial: 0, limits: "any", needs: ["graze"] },
} as const;
