// Drawing a batch with WebGL itself, for an engine that hands over its context. WebGL 1 needs instancing and vertex
// arrays under their WebGL 2 names, where Phaser puts them.
import { fail } from "../common/errors";
import { type Batch, CORNERS, PREMULTIPLIED_FRAGMENT, refuseRenderer } from "./batch";
import { TABLE_WIDTH } from "./table";

type Gl = WebGL2RenderingContext;

const vertexShader = (batch: Batch): string => `precision highp float;
  attribute vec2 aCorner;
  uniform mat3 uToClip;
  uniform vec4 uColour;
  ${batch.shader}
  void main() {
    gl_Position = vec4((uToClip * vec3(place(aCorner, 1.0), 1.0)).xy, 0.0, 1.0);
    vSpriteColour *= uColour;
    vSpriteColour.rgb *= vSpriteColour.a;
  }`;

function link(gl: Gl, batch: Batch): WebGLProgram {
  const program = gl.createProgram();
  for (const [type, source] of [
    [gl.VERTEX_SHADER, vertexShader(batch)],
    [gl.FRAGMENT_SHADER, PREMULTIPLIED_FRAGMENT],
  ] as const) {
    const shader = gl.createShader(type) as WebGLShader;
    gl.shaderSource(shader, source);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
    gl.deleteShader(shader);
  }
  for (const [i, { name }] of [{ name: "aCorner" }, ...batch.attributes].entries())
    gl.bindAttribLocation(program, i, name);
  gl.linkProgram(program);
  if (!gl.getProgramParameter(program, gl.LINK_STATUS) && !gl.isContextLost())
    fail("WEBGL_UNAVAILABLE", `The sprites' shader did not link: ${gl.getProgramInfoLog(program)}`);
  return program;
}

function uploadTable(gl: Gl, { table }: Batch): WebGLTexture {
  if (!gl.RGBA32F && !gl.getExtension("OES_texture_float")) refuseRenderer("a browser that has OES_texture_float");
  const texture = gl.createTexture();
  gl.bindTexture(gl.TEXTURE_2D, texture);
  gl.pixelStorei(gl.UNPACK_FLIP_Y_WEBGL, false);
  gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, false);
  gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA32F ?? gl.RGBA, TABLE_WIDTH, table.rows, 0, gl.RGBA, gl.FLOAT, table.data);
  for (const name of [gl.TEXTURE_MIN_FILTER, gl.TEXTURE_MAG_FILTER]) gl.texParameteri(gl.TEXTURE_2D, name, gl.NEAREST);
  for (const name of [gl.TEXTURE_WRAP_S, gl.TEXTURE_WRAP_T]) gl.texParameteri(gl.TEXTURE_2D, name, gl.CLAMP_TO_EDGE);
  return texture;
}

export class RawSprites {
  /** From the pool's coordinates to clip space, by columns. */
  readonly toClip = Float32Array.of(1, 0, 0, 0, 1, 0, 0, 0, 1);
  /** Multiplies every sprite. It is not premultiplied. */
  readonly colour = new Float32Array(4);
  private readonly program: WebGLProgram;
  private readonly frames: WebGLTexture;
  private readonly vertices: WebGLVertexArrayObject;
  private readonly corners: WebGLBuffer;
  private readonly records: WebGLBuffer;
  private readonly uniforms: (WebGLUniformLocation | null)[];
  private room = 0;

  constructor(
    private readonly gl: Gl,
    private readonly batch: Batch,
  ) {
    this.frames = uploadTable(gl, batch);
    this.program = link(gl, batch);
    this.uniforms = ["uToClip", "uColour"].map((name) => gl.getUniformLocation(this.program, name));
    gl.useProgram(this.program);
    gl.uniform1i(gl.getUniformLocation(this.program, "uFrames"), 1);
    this.vertices = gl.createVertexArray();
    this.corners = gl.createBuffer();
    this.records = gl.createBuffer();
    gl.bindVertexArray(this.vertices);
    gl.bindBuffer(gl.ARRAY_BUFFER, this.corners);
    gl.bufferData(gl.ARRAY_BUFFER, Float32Array.from(CORNERS), gl.STATIC_DRAW);
    gl.enableVertexAttribArray(0);
    gl.vertexAttribPointer(0, 2, gl.FLOAT, false, 0, 0);
    gl.bindBuffer(gl.ARRAY_BUFFER, this.records);
    for (const [i, { size, offset }] of batch.attributes.entries()) {
      gl.enableVertexAttribArray(i + 1);
      gl.vertexAttribPointer(i + 1, size, gl.FLOAT, false, batch.packer.stride * 4, offset * 4);
      gl.vertexAttribDivisor(i + 1, 1);
    }
  }

  draw(atlas: WebGLTexture | null, count: number): void {
    const { gl } = this;
    const { data, stride } = this.batch.packer;
    gl.useProgram(this.program);
    gl.uniformMatrix3fv(this.uniforms[0], false, this.toClip);
    gl.uniform4fv(this.uniforms[1], this.colour);
    gl.activeTexture(gl.TEXTURE1);
    gl.bindTexture(gl.TEXTURE_2D, this.frames);
    gl.activeTexture(gl.TEXTURE0);
    gl.bindTexture(gl.TEXTURE_2D, atlas);
    gl.bindVertexArray(this.vertices);
    gl.bindBuffer(gl.ARRAY_BUFFER, this.records);
    if (this.room !== data.byteLength) gl.bufferData(gl.ARRAY_BUFFER, data.byteLength, gl.DYNAMIC_DRAW);
    this.room = data.byteLength;
    // WebGL 1 takes no length, so this needs a view. The records are not copied.
    gl.bufferSubData(gl.ARRAY_BUFFER, 0, data.subarray(0, count * stride));
    gl.drawArraysInstanced(gl.TRIANGLE_STRIP, 0, 4, count);
    gl.bindVertexArray(null);
  }

  destroy(): void {
    const { gl } = this;
    gl.deleteProgram(this.program);
    gl.deleteTexture(this.frames);
    gl.deleteVertexArray(this.vertices);
    gl.deleteBuffer(this.corners);
    gl.deleteBuffer(this.records);
  }
}
