export type Context = CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D;

/** A canvas that is on no page. Safari before 17 has WebGL only on the page's kind, and a worker has only the other. */
export function createCanvas(width: number, height: number): OffscreenCanvas {
  if (typeof document === "undefined") return new OffscreenCanvas(width, height);
  return Object.assign(document.createElement("canvas"), { width, height }) as unknown as OffscreenCanvas;
}

export const createContext = (width: number, height: number, willReadFrequently = false): Context =>
  createCanvas(width, height).getContext("2d", { willReadFrequently }) as Context;
