// Phaser's tints, flips and rounding, round the shared placement.
import { type Batch, VARYINGS } from "./batch";
import type { Shaders } from "./raw-gl";

const vertexShader = (batch: Batch): string => `precision highp float;
  attribute vec2 aCorner;
  uniform mat3 uToPixels;
  uniform vec2 uSize, uMirror, uRound, uSmoothSize;
  varying highp vec4 vTexels;
  uniform vec4 uColours[4], uSecondTints[4];
  varying mediump vec4 vSecondTint;
  ${batch.shader}
  /** How many texels a pixel spans, along each of the texture's axes. */
  vec2 texelsInPixel() {
    vec2 start = offsetOf(vec2(0.0), uMirror), first = vSpriteUv;
    vec2 across = mat2(uToPixels) * (offsetOf(vec2(1.0, 0.0), uMirror) - start), acrossUv = vSpriteUv - first;
    vec2 down = mat2(uToPixels) * (offsetOf(vec2(0.0, 1.0), uMirror) - start), downUv = vSpriteUv - first;
    vec2 byX = acrossUv * down.y - downUv * across.y, byY = downUv * across.x - acrossUv * down.x;
    return uSmoothSize * sqrt(byX * byX + byY * byY) / abs(across.x * down.y - across.y * down.x);
  }
  void main() {
    vTexels = uSmoothSize.x > 0.0 ? vec4(uSmoothSize, texelsInPixel()) : vec4(0.0);
    vec2 pixel = (uToPixels * vec3(aCentre + offsetOf(aCorner, uMirror), 1.0)).xy;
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
  varying highp vec4 vTexels;
  /** With smoothPixelArt, two texels are blended only within a pixel of their border. */
  highp vec2 sharpened(highp vec2 uv) {
    highp vec2 border = floor(uv * vTexels.xy + 0.5);
    return (border + clamp((uv * vTexels.xy - border) / vTexels.zw, -0.5, 0.5)) / vTexels.xy;
  }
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
    vec4 texel = texture2D(uTexture, vTexels.x > 0.0 ? sharpened(vSpriteUv) : vSpriteUv);
    vec3 colour = tinted(texel.rgb / max(texel.a, 0.001), vSpriteColour.rgb, int(vSecondTint.a + 0.5));
    gl_FragColor = vec4(colour, 1.0) * texel.a * vSpriteColour.a;
  }`;

/** Colours are by corner, and not premultiplied. `uRound` is for a turned sprite, and an upright one. */
export function phaserShaders(batch: Batch) {
  const values = {
    uToPixels: new Float32Array(9),
    uSize: new Float32Array(2),
    uMirror: new Float32Array(2),
    uRound: new Float32Array(2),
    uSmoothSize: new Float32Array(2),
    uColours: new Float32Array(16),
    uSecondTints: new Float32Array(16),
  };
  return { vertex: vertexShader(batch), fragment: FRAGMENT_SHADER, values } satisfies Shaders;
}
