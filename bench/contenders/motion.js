/** What each kind does in the scene with turning, drag and a speed limit. */
export function motionOf(kind) {
  return { turn: (kind - 6) * 0.3, drag: (kind % 3) * 0.25, minSpeed: 20, maxSpeed: 100 + kind * 5 };
}
