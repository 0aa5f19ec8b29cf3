// Phaser 4: an Extern game object that draws the packer's buffer as WebGL points.
import * as Phaser from "phaser";
import { advance, HEIGHT, packer, WIDTH } from "../spiral.js";

const VERTEX = `
  attribute vec3 bullet;
  void main() {
    gl_Position = vec4(bullet.xy / vec2(${WIDTH / 2}, ${-HEIGHT / 2}) + vec2(-1, 1), 0, 1);
    gl_PointSize = bullet.z * 2.0;
  }`;
const FRAGMENT = `
  precision mediump float;
  void main() {
    if (length(gl_PointCoord - 0.5) > 0.5) discard;
    gl_FragColor = vec4(1.0, 0.8, 0.3, 1.0);
  }`;

class Bullets extends Phaser.GameObjects.Extern {
  count = 0;

  prepare(gl) {
    this.program = gl.createProgram();
    for (const [type, source] of [
      [gl.VERTEX_SHADER, VERTEX],
      [gl.FRAGMENT_SHADER, FRAGMENT],
    ]) {
      const shader = gl.createShader(type);
      gl.shaderSource(shader, source);
      gl.compileShader(shader);
      gl.attachShader(this.program, shader);
    }
    gl.bindAttribLocation(this.program, 0, "bullet");
    gl.linkProgram(this.program);
    this.buffer = gl.createBuffer();
    gl.bindBuffer(gl.ARRAY_BUFFER, this.buffer);
    gl.bufferData(gl.ARRAY_BUFFER, packer.data.byteLength, gl.DYNAMIC_DRAW);
  }

  preUpdate(_time, delta) {
    this.count = advance(delta / 1000);
  }

  // Phaser hands over the context for this call, and restores its own state afterwards.
  render({ gl }) {
    if (!this.program) this.prepare(gl);
    gl.useProgram(this.program);
    gl.bindBuffer(gl.ARRAY_BUFFER, this.buffer);
    // WebGL 1 takes no length, so this needs a view. The records are not copied.
    gl.bufferSubData(gl.ARRAY_BUFFER, 0, packer.data.subarray(0, this.count * packer.stride));
    gl.enableVertexAttribArray(0);
    gl.vertexAttribPointer(0, 3, gl.FLOAT, false, packer.stride * 4, 0);
    gl.drawArrays(gl.POINTS, 0, this.count);
  }
}

new Phaser.Game({
  type: Phaser.WEBGL,
  width: WIDTH,
  height: HEIGHT,
  audio: { noAudio: true },
  scene: {
    create() {
      this.add.existing(new Bullets(this));
    },
  },
});
