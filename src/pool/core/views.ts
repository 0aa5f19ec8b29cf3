import type { Core } from "./core";
import { addressOf } from "./place";

export type Views = Readonly<Record<string, { [index: number]: number }>>;

function createViews(core: Core): object {
  const views = [...core.schema.byName].map(([name, column]) => [
    name,
    new column.array(core.arena.buffer, addressOf(core, column), core.capacity),
  ]);
  core.pinned = true;
  core.views = Object.freeze(Object.fromEntries(views));
  return core.views as object;
}

/** A typed array for each column. */
export function viewsOf(core: Core): Views {
  return (core.views ?? createViews(core)) as Views;
}
