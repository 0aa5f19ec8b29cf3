// PixiJS 8: a Mesh whose instanced attribute is the packer's buffer.
import { Application, Buffer, BufferUsage, Geometry, Mesh, Shader } from "pixi.js";
import { advance, HEIGHT, packer, WIDTH } from "../spiral.js";

const app = new Application();
await app.init({ width: WIDTH, height: HEIGHT, preference: "webgl" });
document.body.append(app.canvas);

// After bullets.grow(), assign the new packer.data to records.data.
const records = new Buffer({ data: packer.data, usage: BufferUsage.VERTEX | BufferUsage.COPY_DST });
const geometry = new Geometry({
  attributes: {
    aPosition: [-1, -1, 1, -1, 1, 1, -1, 1],
    aBullet: { buffer: records, format: "float32x3", stride: packer.stride * 4, instance: true },
  },
  indexBuffer: [0, 1, 2, 0, 2, 3],
});

const shader = Shader.from({
  gl: {
    vertex: `
      in vec2 aPosition;
      in vec3 aBullet;
      out vec2 vCorner;
      uniform mat3 uProjectionMatrix, uWorldTransformMatrix, uTransformMatrix;
      void main() {
        vCorner = aPosition;
        vec3 position = vec3(aBullet.xy + aPosition * aBullet.z, 1.0);
        gl_Position = vec4((uProjectionMatrix * uWorldTransformMatrix * uTransformMatrix * position).xy, 0.0, 1.0);
      }`,
    fragment: `
      in vec2 vCorner;
      void main() {
        gl_FragColor = vec4(1.0, 0.4, 0.7, 1.0) * smoothstep(1.0, 0.7, length(vCorner));
      }`,
  },
});

const mesh = app.stage.addChild(new Mesh({ geometry, shader }));

app.ticker.add(({ deltaMS }) => {
  const count = advance(deltaMS / 1000);
  // To PixiJS, a size of 0 means the whole buffer.
  mesh.visible = count > 0;
  if (count > 0) records.update(count * packer.stride * 4);
  geometry.instanceCount = count;
});
