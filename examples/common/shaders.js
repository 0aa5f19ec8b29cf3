// All of the art: each shape is a distance function, lit as neon.
import { HEIGHT, SHAPE, WIDTH } from "./field.js";

export const VERTEX = `#version 300 es
layout(location = 0) in vec4 record; // radius, look, x, y
layout(location = 1) in float heading;
uniform vec2 corner;
out vec2 local;
flat out int shape;
flat out int digit;
flat out vec3 tint;
flat out float radius;

void main() {
  radius = record.x;
  shape = int(record.y);
  digit = int(fract(record.y) * 10.0);
  float angle = shape == ${SHAPE.digit} ? 0.0 : heading;
  tint = clamp(abs(fract(record.y + vec3(0, 2, 1) / 3.0) * 6.0 - 3.0) - 1.0, 0.0, 1.0) * 0.8 + 0.2;
  float room = shape == ${SHAPE.glow} || shape == ${SHAPE.wave} || shape >= ${SHAPE.wall} ? 1.15 : 3.2;
  local = (vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0) * room;
  vec2 position = record.zw - corner + mat2(cos(angle), sin(angle), -sin(angle), cos(angle)) * local * radius;
  gl_Position = vec4(position / vec2(${WIDTH / 2}, ${-HEIGHT / 2}) + vec2(-1, 1), 0, 1);
}`;

export const FRAGMENT = `#version 300 es
precision highp float;
in vec2 local; // in radii, with +x ahead
flat in int shape;
flat in int digit;
flat in vec3 tint;
flat in float radius;
out vec4 colour;

// Five rows of three dots, an octal digit for each row.
const int DIGITS[10] = int[](075557, 026227, 071747, 071717, 055711, 074717, 074757, 071111, 075757, 075717);

float side(vec2 p, vec2 from, vec2 to) {
  return dot(p - from, normalize(vec2(to.y - from.y, from.x - to.x)));
}

// A hull that is the same left and right: nose, wing tip, notch of the tail.
float dart(vec2 p, float nose, vec2 tip, float notch) {
  p.y = abs(p.y);
  return max(side(p, vec2(nose, 0), tip), side(p, tip, vec2(notch, 0)));
}

float outline(vec2 p) {
  if (shape == ${SHAPE.oval}) return length(p / vec2(1, 1.0 / 2.1)) - 1.0;
  if (shape == ${SHAPE.rice}) return (length(p / vec2(2.1, 1)) - 1.0) * 1.2;
  if (shape == ${SHAPE.gem}) return (abs(p.x) * 0.7 + abs(p.y) - 1.0) * 0.8;
  if (shape == ${SHAPE.ship}) return min(dart(p, 1.3, vec2(-0.7, 0.42), -0.5), dart(p, 0.45, vec2(-0.85, 1.0), -0.3));
  if (shape == ${SHAPE.enemy}) return min(dart(-p, 0.75, vec2(-0.75, 1.25), -0.05), (abs(p.x) * 0.55 + abs(p.y) - 0.55) * 0.85);
  return length(p) - 1.1;
}

// The colour is premultiplied, so light with no alpha adds up.
void main() {
  float away = length(local);
  if (shape == ${SHAPE.glow}) {
    float light = smoothstep(1.15, 0.0, away);
    colour = vec4(tint * light + 0.25 * light * light * light, 0.45 * light);
    return;
  }
  if (shape == ${SHAPE.wave}) {
    colour = vec4(tint * pow(min(away, 1.0), 9.0) * smoothstep(1.03, 1.0, away) * 0.8, 0);
    return;
  }
  if (shape == ${SHAPE.wall}) {
    float edge = max(abs(local.x), abs(local.y));
    colour = vec4(tint * (edge > 0.88 ? 0.55 : 0.18), 1) * step(edge, 1.0);
    return;
  }
  if (shape == ${SHAPE.digit}) {
    ivec2 cell = ivec2(floor(local * 2.5 + vec2(1.5, 2.5)));
    bool isInside = cell.x >= 0 && cell.x < 3 && cell.y >= 0 && cell.y < 5;
    colour = vec4(isInside ? float((DIGITS[digit] >> (14 - cell.y * 3 - cell.x)) & 1) : 0.0);
    return;
  }
  float pixels = outline(local) * radius;
  float body = smoothstep(0.5, -0.5, pixels);
  vec3 halo = tint * 0.5 * exp(-max(pixels, 0.0) / (1.5 + radius * 0.25)) * smoothstep(3.2, 2.2, away);
  vec3 fill = mix(tint, vec3(1), smoothstep(-0.7, -2.6, pixels));
  if (shape == ${SHAPE.ship} || shape == ${SHAPE.enemy}) {
    fill = mix(tint * 0.2, mix(tint, vec3(1), 0.45), smoothstep(-2.0, -0.8, pixels));
    fill += smoothstep(0.24, 0.16, away) * (shape == ${SHAPE.ship} ? vec3(1) : tint + 0.3);
  }
  colour = vec4(mix(halo, fill, body), body);
}`;
