// For scenes whose contenders have no shape in common: each exports a function that sets itself up.
export function prepare(contender, options) {
  return contender[options.entry](options);
}
