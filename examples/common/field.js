export const WIDTH = 480;
export const HEIGHT = 640;
export const BOUNDS = { left: 0, top: 0, right: WIDTH, bottom: HEIGHT };
export const DT = 1 / 60;

/** A `look` is one of these plus a hue from 0 to 1. shaders.js draws them. */
export const SHAPE = { orb: 0, rice: 1, glow: 2, gem: 3, ship: 4, enemy: 5, wave: 6, oval: 7, wall: 8, digit: 9 };
export const HUE = {
  red: 0.97,
  orange: 0.07,
  gold: 0.13,
  green: 0.38,
  cyan: 0.52,
  blue: 0.61,
  violet: 0.75,
  pink: 0.88,
};
