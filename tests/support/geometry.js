export function distanceToSegment(px, py, x1, y1, x2, y2) {
  const [dx, dy] = [x2 - x1, y2 - y1];
  const along = Math.max(0, Math.min(1, ((px - x1) * dx + (py - y1) * dy) / (dx * dx + dy * dy) || 0));
  return Math.hypot(x1 + dx * along - px, y1 + dy * along - py);
}

/** When a point going from (x1, y1) to (x2, y2) first comes within reach of the origin, by bisection. */
export function firstContact(x1, y1, x2, y2, reach) {
  const touchesBy = (t) => distanceToSegment(0, 0, x1, y1, x1 + (x2 - x1) * t, y1 + (y2 - y1) * t) <= reach;
  if (!touchesBy(1)) return undefined;
  if (touchesBy(0)) return 0;
  let [early, late] = [0, 1];
  for (let i = 0; i < 40; i++) {
    if (touchesBy((early + late) / 2)) late = (early + late) / 2;
    else early = (early + late) / 2;
  }
  return late;
}
