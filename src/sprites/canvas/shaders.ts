// A 2D context's shapes and images, round the shared placement. Each quad is a pixel larger all round, for its soft edge.
import { type Batch, VARYINGS } from "../batch";
import type { Shaders } from "../raw-gl";
import type { Figure } from "./figure";

const SHARED = `precision highp float;
  varying vec2 vPlace, vPixels;
  varying vec4 vFrame;`;

const vertexShader = (batch: Batch): string => `${SHARED}
  attribute vec2 aCorner;
  uniform mat3 uToPixels;
  uniform vec2 uSize;
  uniform vec4 uFill;
  ${batch.shader}
  void main() {
    vec2 size = vec2(aSizeX, aSizeY);
    vec2 start = offsetOf(vec2(0.0), size);
    vFrame.xy = vSpriteUv;
    vec2 across = mat2(uToPixels) * (offsetOf(vec2(1.0, 0.0), size) - start);
    vec2 down = mat2(uToPixels) * (offsetOf(vec2(0.0, 1.0), size) - start);
    offsetOf(vec2(1.0), size);
    vFrame = vec4(min(vFrame.xy, vSpriteUv), max(vFrame.xy, vSpriteUv));
    vPixels = abs(across.x * down.y - across.y * down.x) / vec2(length(down), length(across));
    vPlace = aCorner + (aCorner - 0.5) * 1.5 / vPixels;
    vec2 pixel = (uToPixels * vec3(aCentre + offsetOf(vPlace, size), 1.0)).xy;
    bool isSeen = size.x > 0.0 && size.y > 0.0 && aAlpha > 0.0 && vPixels.x > 0.0 && vPixels.y > 0.0;
    gl_Position = isSeen ? vec4((pixel / uSize * 2.0 - 1.0) * vec2(1.0, -1.0), 0.0, 1.0) : vec4(2.0, 2.0, 2.0, 1.0);
    vSpriteColour *= uFill * vec4(mod(floor(aFill / vec3(65536.0, 256.0, 1.0)), 256.0) / 255.0, aFillAlpha);
    vSpriteColour.rgb *= vSpriteColour.a;
  }`;

const BOX = `vec2 at = vPlace * vPixels;
  vec2 covered = max(min(at + 0.5, vPixels) - max(at - 0.5, 0.0), 0.0);
  gl_FragColor = vSpriteColour * covered.x * covered.y;`;

const FRAGMENTS = {
  rect: BOX,
  image: `${BOX}
    gl_FragColor *= texture2D(uTexture, clamp(vSpriteUv, vFrame.xy + uHalfTexel, vFrame.zw - uHalfTexel));`,
  // The last factor keeps a circle that is smaller than a pixel from looking larger.
  circle: `vec2 way = 2.0 * vPlace - 1.0 + 1e-6;
    float reach = length(way);
    float inside = (1.0 - reach) * reach / length(2.0 * way / vPixels);
    gl_FragColor = vSpriteColour * clamp(inside + 0.5, 0.0, 1.0) * min(0.75 * min(vPixels.x, vPixels.y), 1.0);`,
};

export function canvasShaders(batch: Batch, { kind }: Figure) {
  const fragment = `${SHARED}
    uniform sampler2D uTexture;
    uniform vec2 uHalfTexel;
    ${VARYINGS}
    void main() {
      ${FRAGMENTS[kind]}
    }`;
  const values = {
    uToPixels: new Float32Array(9),
    uSize: new Float32Array(2),
    uFill: new Float32Array(4),
    uHalfTexel: new Float32Array(2),
  };
  return { vertex: vertexShader(batch), fragment, values } satisfies Shaders;
}
