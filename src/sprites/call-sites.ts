// The loops that read a user's objects. The build repeats this file, and each input takes a copy, so that an engine can
// treat it as it would the user's own loop.
type Fields = Record<string, unknown>;

export default {
  /** Returns the rank of an object that has no such field, or -1. */
  packField(objects: readonly unknown[], name: string, data: Float32Array, offset: number, stride: number): number {
    for (let i = 0, at = offset; i < objects.length; i++, at += stride) {
      const value = (objects[i] as Fields)[name];
      if (value === undefined && !(name in (objects[i] as Fields))) return i;
      data[at] = value as number;
    }
    return -1;
  },

  packResults(
    elements: readonly unknown[],
    read: (element: never) => unknown,
    data: Float32Array,
    offset: number,
    stride: number,
  ): void {
    for (let i = 0, at = offset; i < elements.length; i++, at += stride)
      data[at] = read(elements[i] as never) as number;
  },

  listField(objects: readonly unknown[], name: string, out: unknown[]): number {
    for (let i = 0; i < objects.length; i++) {
      out[i] = (objects[i] as Fields)[name];
      if (out[i] === undefined && !(name in (objects[i] as Fields))) return i;
    }
    return -1;
  },

  listResults(elements: readonly unknown[], read: (element: never) => unknown, out: unknown[]): void {
    for (let i = 0; i < elements.length; i++) out[i] = read(elements[i] as never);
  },
};
