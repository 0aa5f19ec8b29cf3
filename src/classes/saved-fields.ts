// A snapshot's fields are found by their paths, whether or not they were in columns when it was saved.
import { isOwn } from "../objects/own-fields";
import { setField } from "../objects/saving/fields-copy";
import type { ColumnFields } from "../objects/saving/saver";
import { isObject } from "../objects/slot-tags";
import type { Extension, Extras, Opened } from "../pool/core/extension";
import { damaged } from "../pool/snapshot/format";
import type { ClassText } from "./class-text";
import { type Field, UNSET } from "./fields";

type Notes = Extras["notes"];

export class SavedFields implements Extension, ColumnFields {
  /** `declared` are the columns of the option `fields`. */
  constructor(
    private readonly fields: readonly Field[],
    readonly keys: ReadonlySet<string>,
    private readonly text: ClassText,
    private readonly declared: readonly string[],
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

  plan({ notes, schema, bitsOf }: Opened, slots: readonly number[]): (object: object, rank: number) => void {
    const booleans = Array.isArray(notes.booleans) ? notes.booleans : [];
    const moves = schema.columns.flatMap(({ name, type }) => {
      const path = type === "f32" ? this.pathOf(name, notes) : undefined;
      const field = this.fields.find((each) => each.path === path);
      if (path === undefined || slots.length === 0) return [];
      const column = bitsOf(name);
      const bits = Int32Array.from(slots, (slot) => column[slot]);
      const isBoolean = booleans.includes(name);
      if (field && bits.some((each) => each !== UNSET)) field.learn(isBoolean);
      return field?.name === name
        ? []
        : [{ keys: path.split("."), bits, numbers: new Float32Array(bits.buffer), isBoolean }];
    });
    return (object, rank) => {
      for (const { keys, bits, numbers, isBoolean } of moves) {
        const holder = keys
          .slice(0, -1)
          .reduce<unknown>(
            (each, key) => (isObject(each) && isOwn(each, key) ? Reflect.get(each, key) : undefined),
            object,
          );
        const value = bits[rank] === UNSET ? undefined : isBoolean ? numbers[rank] !== 0 : numbers[rank];
        if (isObject(holder)) setField(holder, keys[keys.length - 1], value);
      }
    };
  }
}
