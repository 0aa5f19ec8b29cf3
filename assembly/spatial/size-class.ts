// Classes of size, which keep the runs that a query reads short.
import { get } from "../abi/bullets";
import { push } from "../memory/scratch";
import { Bodies, pushExtent } from "./bodies";
import { typical } from "./sample";

/** Bodies of about one size. A giant would make every query reach far, so the much larger ones wait for a grid of their own. */
@unmanaged
export class SizeClass extends Bodies {
  largest: f32;
}

/** Moves the next class out of `source`. Queries typically have `queryRadius`. */
export function takeSizeClass(source: Bodies, taken: SizeClass, queryRadius: f32): void {
  const limit = typical(source.radius, source.count) * 3 + queryRadius;
  taken.largest = pushExtent(source.radius, source.count).high;
  if (taken.largest <= limit) {
    memory.copy(changetype<usize>(taken), changetype<usize>(source), offsetof<Bodies>());
    source.count = 0;
    return;
  }
  let kept = 0;
  let count = 0;
  let largest: f32 = 0;
  for (let i = 0; i < source.count; i++) {
    const radius = get(source.radius, i);
    if (radius > limit) {
      source.copy(kept++, source, i);
    } else {
      taken.copy(count++, source, i);
      largest = select<f32>(radius, largest, radius > largest);
    }
  }
  source.count = kept;
  taken.count = count;
  taken.largest = largest;
}

export function pushSizeClass(room: i32): SizeClass {
  const taken = push<SizeClass>();
  taken.pushArrays(room);
  return taken;
}
