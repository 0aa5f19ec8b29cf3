/** Kinds or lists, in the order of their making. */
export type Roll = readonly { readonly key: number; readonly name: string | undefined }[];

/**
 * Which of the pool's kinds or lists stands for each saved one that has no name. Each keeps its number, unless a named one
 * has moved. Then they go in order to those that no saved name has claimed.
 */
export function matchUnnamed(saved: Roll, ours: Roll): (key: number) => number | undefined {
  const savedKeys = new Map(saved.map(({ name, key }) => [name, key]));
  const isClaimed = ({ name }: Roll[number]): boolean => name !== undefined && savedKeys.has(name);
  if (ours.every((each) => !isClaimed(each) || savedKeys.get(each.name) === each.key)) return (key) => key;

  const unnamed = saved.filter(({ name }) => name === undefined);
  const ourUnnamed = ours.filter(({ name }) => name === undefined);
  if (unnamed.every(({ key }, rank) => ourUnnamed[rank]?.key === key)) return (key) => key;
  const unclaimed = ours.filter((each) => !isClaimed(each));
  const matches = new Map(unnamed.map(({ key }, rank) => [key, unclaimed[rank]?.key]));
  return (key) => matches.get(key);
}
