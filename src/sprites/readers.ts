// A value that JavaScript reads from each element in each frame.
import copies from "copies:./call-sites";
import { fail, show } from "../common/errors";
import type callSites from "./call-sites";

export type Read = (element: never) => unknown;

let nextCopy = 0;

function refuseField(name: string, object: unknown): never {
  const known = Object.keys(Object(object)).slice(0, 40).join(", ");
  fail(
    "UNKNOWN_COLUMN",
    `The objects have no field ${show(name)}. Give that option one of ${known || "their fields"}, a number or a function.`,
  );
}

function pathReader(path: string): Read {
  const keys = path.split(".");
  return (object: Record<string, never>) => {
    let value = object;
    for (let i = 0; i < keys.length; i++) value = keys[i] in Object(value) ? value[keys[i]] : refuseField(path, object);
    return value;
  };
}

export class Reader {
  private readonly sites = copies[nextCopy++ % copies.length] as typeof callSites;
  private readonly source: string | Read;

  /** A string is the name of a field, or a path such as `pos.x`. */
  constructor(source: string | Read) {
    this.source = typeof source === "string" && source.includes(".") ? pathReader(source) : source;
  }

  pack(elements: readonly unknown[], data: Float32Array, offset: number, stride: number): void {
    const { sites, source } = this;
    if (typeof source !== "string") sites.packResults(elements, source, data, offset, stride);
    else this.check(elements, sites.packField(elements, source, data, offset, stride));
  }

  list(elements: readonly unknown[], out: unknown[]): void {
    const { sites, source } = this;
    if (typeof source !== "string") sites.listResults(elements, source, out);
    else this.check(elements, sites.listField(elements, source, out));
  }

  private check(objects: readonly unknown[], lacking: number): void {
    if (lacking >= 0) refuseField(this.source as string, objects[lacking]);
  }
}
