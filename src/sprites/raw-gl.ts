// Drawing a batch with WebGL itself, for an engine that hands over its context. WebGL 1 needs instancing and vertex
// arrays under their WebGL 2 names, where Phaser puts them.
import { fail } from "../common/errors";
import { type Batch, CORNERS, refuseRenderer, VARYINGS } from "./batch";
import { TABLE_WIDTH } from "./table";

type Gl = WebGL2RenderingContext;

const vertexShader = (batch: Batch): string => `precision highp float;
  attribute vec2 aCorner;
  uniform mat3 uToPixels;
  uniform vec2 uSize, uMirror, uRound;
  uniform vec4 uColours[4], uSecondTints[4];
  varying mediump vec4 vSecondTint;
  ${batch.shader}
  void main() {
    vec2 pixel = (uToPixels * vec3(place(aCorner, uMirror), 1.0)).xy;
    bool isUpright = aRotation == 0.0 && aScale == 1.0 && aWidth == 1.0;
    if ((isUpright ? uRound.y : uRound.x) == 1.0) pixel = floor(pixel + 0.5);
    gl_Position = vec4((pixel / uSize * 2.0 - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
    int corner = int(aCorner.x + 2.0 * aCorner.y);
    vSpriteColour *= uColours[corner];
    vSecondTint = uSecondTints[corner];
  }`;

/** The second tint's alpha is one of Phaser's TintModes. */
const FRAGMENT_SHADER = `precision mediump float;
  uniform sampler2D uTexture;
  ${VARYINGS}
  varying mediump vec4 vSecondTint;
  vec3 tinted(vec3 own, vec3 tint, int mode) {
    if (mode == 0) return own * tint;
    if (mode == 1) return tint;
    if (mode == 2) return own + tint;
    vec3 screened = own + tint - own * tint;
    if (mode == 4) return screened;
    if (mode < 7) return mix(2.0 * own * tint, 2.0 * screened - 1.0, step(0.5, mode == 5 ? own : tint));
    return mode == 7 ? mix(vSecondTint.rgb, tint, own) : own * tint + vSecondTint.rgb;
  }
  void main() {
    vec4 texel = texture2D(uTexture, vSpriteUv);
    vec3 colour = tinted(texel.rgb / max(texel.a, 0.001), vSpriteColour.rgb, int(vSecondTint.a + 0.5));
    gl_FragColor = vec4(colour, 1.0) * texel.a * vSpriteColour.a;
  }`;

function link(gl: Gl, batch: Batch): WebGLProgram {
  const program = gl.createProgram();
  for (const [type, source] of [
    [gl.VERTEX_SHADER, vertexShader(batch)],
    [gl.FRAGMENT_SHADER, FRAGMENT_SHADER],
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
  /** The shader's uniforms. Colours are by corner, and not premultiplied. `uRound` is for a turned sprite, and an upright one. */
  readonly values = {
    uToPixels: new Float32Array(9),
    uSize: new Float32Array(2),
    uMirror: new Float32Array(2),
    uRound: new Float32Array(2),
    uColours: new Float32Array(16),
    uSecondTints: new Float32Array(16),
  };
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
  ) {
    this.frames = uploadTable(gl, batch);
    this.program = link(gl, batch);
    this.uniforms = Object.entries(this.values).map(([name, value]) => ({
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
      gl.vertexAttribPointer(i + 1, size, gl.FLOAT, false, batch.packer.stride * 4, offset * 4);
      gl.vertexAttribDivisor(i + 1, 1);
    }
  }

  draw(atlas: WebGLTexture | null, count: number): void {
    const { gl } = this;
    const { data, stride } = this.batch.packer;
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
