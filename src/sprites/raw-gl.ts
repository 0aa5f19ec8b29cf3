// Drawing a batch with WebGL itself, on a context of our own, or one that an engine hands over. WebGL 1 needs instancing and vertex
// arrays under their WebGL 2 names, where Phaser puts them.
import { fail } from "../common/errors";
import { type Batch, CORNERS, refuseRenderer } from "./batch";
import { TABLE_WIDTH } from "./table";

type Gl = WebGL2RenderingContext;

export interface Shaders {
  /** It has the attribute `aCorner`, and the batch's. */
  readonly vertex: string;
  readonly fragment: string;
  /** The uniforms, which are read at each draw: a `mat3`, `vec2`s, and `vec4`s or arrays of them. */
  readonly values: Readonly<Record<string, Float32Array>>;
}

function link(gl: Gl, batch: Batch, { vertex, fragment }: Shaders): WebGLProgram {
  const program = gl.createProgram();
  for (const [type, source] of [
    [gl.VERTEX_SHADER, vertex],
    [gl.FRAGMENT_SHADER, fragment],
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
  if (!gl.RGBA32F && !gl.getExtension("OES_texture_float") && !gl.isContextLost())
    refuseRenderer("a browser that has OES_texture_float");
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
  private readonly program: WebGLProgram;
  private readonly frames: WebGLTexture;
  private readonly vertices: WebGLVertexArrayObject;
  private readonly corners: WebGLBuffer;
  private readonly records: WebGLBuffer;
  private readonly uniforms: { readonly location: WebGLUniformLocation | null; readonly value: Float32Array }[];
  private room = 0;

  constructor(
    private readonly gl: Gl,
    private readonly batch: Batch,
    shaders: Shaders,
  ) {
    this.frames = uploadTable(gl, batch);
    this.program = link(gl, batch, shaders);
    this.uniforms = Object.entries(shaders.values).map(([name, value]) => ({
      location: gl.getUniformLocation(this.program, name),
      value,
    }));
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
      gl.vertexAttribPointer(i + 1, size, gl.FLOAT, false, batch.records.stride * 4, offset * 4);
      gl.vertexAttribDivisor(i + 1, 1);
    }
  }

  draw(atlas: WebGLTexture | null, count: number): void {
    const { gl } = this;
    const { data, stride } = this.batch.records;
    gl.useProgram(this.program);
    for (const { location, value } of this.uniforms) {
      if (value.length === 9) gl.uniformMatrix3fv(location, false, value);
      else if (value.length === 2) gl.uniform2fv(location, value);
      else gl.uniform4fv(location, value);
    }
    gl.activeTexture(gl.TEXTURE1);
    gl.bindTexture(gl.TEXTURE_2D, this.frames);
    gl.activeTexture(gl.TEXTURE0);
    gl.bindTexture(gl.TEXTURE_2D, atlas);
    gl.bindVertexArray(this.vertices);
    gl.bindBuffer(gl.ARRAY_BUFFER, this.records);
    if (this.room !== data.byteLength) gl.bufferData(gl.ARRAY_BUFFER, data.byteLength, gl.DYNAMIC_DRAW);
    this.room = data.byteLength;
    // WebGL 1 takes no length, and so needs a view.
    if (gl.RGBA32F) gl.bufferSubData(gl.ARRAY_BUFFER, 0, data, 0, count * stride);
    else gl.bufferSubData(gl.ARRAY_BUFFER, 0, data.subarray(0, count * stride));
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
