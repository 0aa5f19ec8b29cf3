// The hidden WebGL canvas. All sprites share one, since a browser keeps only a few contexts alive.
import { createCanvas } from "./scratch";

let shared: Surface | undefined;

export class Surface {
  readonly canvas = createCanvas(1, 1);
  readonly gl = this.canvas.getContext("webgl2", { antialias: false, depth: false }) as WebGL2RenderingContext | null;
  /** How often its context has been lost, with all that was made in it. */
  losses = 0;
  private users = 0;

  static take(): Surface {
    shared ??= new Surface();
    shared.users++;
    return shared;
  }

  private constructor() {
    this.canvas.addEventListener("webglcontextlost", (event) => {
      // This asks for it to be restored.
      if (shared === this) event.preventDefault();
      this.losses++;
    });
  }

  /** Readies the bottom left of it for drawing. Returns false if it can't be used, or can't be that large. */
  begin(width: number, height: number, isAdditive: boolean): boolean {
    const { canvas, gl } = this;
    if (!gl || gl.isContextLost()) return false;
    if (canvas.width < width) canvas.width = width;
    if (canvas.height < height) canvas.height = height;
    if (gl.drawingBufferWidth < canvas.width || gl.drawingBufferHeight < canvas.height) return this.shrink();
    gl.viewport(0, 0, width, height);
    gl.clear(gl.COLOR_BUFFER_BIT);
    gl.enable(gl.BLEND);
    gl.blendFunc(gl.ONE, isAdditive ? gl.ONE : gl.ONE_MINUS_SRC_ALPHA);
    return true;
  }

  private shrink(): false {
    this.canvas.width = 1;
    this.canvas.height = 1;
    return false;
  }

  giveBack(): void {
    if (--this.users > 0) return;
    shared = undefined;
    this.gl?.getExtension("WEBGL_lose_context")?.loseContext();
  }
}
