// A snapshot's fields are found by their paths, whether or not they were in columns when it was saved.
import { fail } from "../common/errors";
import { isOwn, setField } from "../objects/own-fields";
import type { ClassSaving } from "../objects/saving/rules";
import { isObject } from "../objects/slot-tags";
import type { Extension, Extras, Opened } from "../pool/core/extension";
import { damaged } from "../pool/snapshot/format";
import type { ClassText } from "./class-text";
import { type Field, UNSET } from "./fields";

type Notes = Extras["notes"];

export class SavedFields implements Extension, ClassSaving {
  /** `declared` are the columns of the option `fields`. */
  constructor(
    private readonly fields: readonly Field[],
    private readonly text: ClassText,
    private readonly declared: readonly string[],
    readonly unconstructed: ClassSaving["unconstructed"],
  ) {}

  write({ notes }: Extras): void {
    notes.booleans = this.fields.flatMap(({ name, isBoolean }) => (isBoolean ? [name] : []));
    notes.paths = Object.fromEntries(this.fields.map(({ name, path }) => [name, path]));
  }

  /** The field that a snapshot's column held. One from before `paths` shows it by having no such field elsewhere. */
  private pathOf(name: string, notes: Notes): string | undefined {
    if (notes.paths !== undefined) {
      const paths = Object(notes.paths);
      const path = isOwn(paths, name) ? paths[name] : undefined;
      return path === undefined || typeof path === "string" ? path : damaged("has wrong paths");
    }
    const ours = this.fields.find((field) => field.name === name);
    const path = ours?.path ?? name.replace(/^this\./, "");
    const [[, entries] = []] = Array.isArray(notes.objects) ? notes.objects.filter(Array.isArray) : [];
    const isElsewhere = Array.isArray(entries) && entries.some((entry) => entry?.[0] === path);
    return !isElsewhere && (ours || (this.text.hasField(path) && !this.declared.includes(name))) ? path : undefined;
  }

  movesColumn(name: string, notes: Notes): boolean {
    if (this.declared.includes(name)) return false;
    return (
      notes.booleans !== undefined &&
      (notes.paths === undefined ||
        this.pathOf(name, notes) !== undefined ||
        this.fields.some((field) => field.name === name))
    );
  }

  planMoves({ notes, schema, bitsOf, adapt }: Opened, slots: readonly number[]): (objects: readonly object[]) => void {
    const booleans = Array.isArray(notes.booleans) ? notes.booleans : [];
    const saved = schema.columns.flatMap(({ name, type }) => {
      const path = type === "f32" && slots.length > 0 ? this.pathOf(name, notes) : undefined;
      const column = path === undefined ? undefined : bitsOf(name);
      return column ? [{ name, path: path as string, bits: Int32Array.from(slots, (slot) => column[slot]) }] : [];
    });
    return (objects) => {
      const typed = saved.map(({ name, path, bits }) => {
        const field = this.fields.find((each) => each.path === path);
        const isBoolean = bits.some((each) => each !== UNSET) ? booleans.includes(name) : undefined;
        const hasChanged = isBoolean !== undefined && field?.isBoolean === !isBoolean;
        if (hasChanged && !adapt)
          fail(
            "SNAPSHOT_MISMATCH",
            `The snapshot's ${path} is a ${isBoolean ? "boolean" : "number"}, and the class's is not. Pass { adapt: true } to convert it.`,
          );
        return { field, isBoolean };
      });
      for (const [i, { field, isBoolean }] of typed.entries()) {
        field?.learn(isBoolean);
        if (field?.name !== saved[i].name)
          assignAll(objects, saved[i].path, saved[i].bits, field?.isBoolean ?? isBoolean);
      }
    };
  }
}

function assignAll(objects: readonly object[], path: string, bits: Int32Array, isBoolean: boolean | undefined): void {
  const numbers = new Float32Array(bits.buffer);
  const keys = path.split(".");
  const last = keys.pop() as string;
  const step = (each: unknown, key: string): unknown =>
    isObject(each) && isOwn(each, key) ? Reflect.get(each, key) : undefined;
  for (const [rank, object] of objects.entries()) {
    const holder = keys.reduce(step, object);
    if (isObject(holder))
      setField(holder, last, bits[rank] === UNSET ? undefined : isBoolean ? numbers[rank] !== 0 : numbers[rank]);
  }
}
