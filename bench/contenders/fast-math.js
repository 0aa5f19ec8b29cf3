// Polynomials as accurate as the module's, which are several times faster than Math's functions.

export function fastAtan2(y, x) {
  const width = Math.abs(x);
  const height = Math.abs(y);
  // With no branch, since headings are all over the place: the arctangent of (a - b) / (a + b), from the diagonal.
  const t = (height - width) / (height + width + 1e-30);
  const s = t * t;
  const quarter = Math.PI / 4 + t * (0.999866 + s * (-0.3302995 + s * (0.180141 + s * (-0.085133 + s * 0.0208351))));
  const backward = +(x < 0);
  return (backward * Math.PI + (1 - 2 * backward) * quarter) * (1 - 2 * +(y < 0));
}

/** Adding and taking away this rounds to a whole number. */
const ROUNDER = 1.5 * 2 ** 52;

export function fastSin(angle) {
  const turns = angle * (0.5 / Math.PI);
  const x = turns - (turns + ROUNDER - ROUNDER);
  const s = x * x;
  return x * (0.25 - s) * (25.132169 + s * (-64.79274 + s * (66.238895 + s * -32.609224)));
}

export const fastCos = (angle) => fastSin(angle + Math.PI / 2);
