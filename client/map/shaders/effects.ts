// What is drawn over the terrain while it changes. Each is a disc, or the ring at the edge of one.
import { PLATES_ACROSS } from '../art/tiles.ts';
import { CHURNING } from '../layers/cells.ts';
import { PREAMBLE } from './common.ts';

export const RING_SIDES = 64;

/** A corner is a direction, and 0 for the inner edge or 1 for the outer. */
export const RING = /* glsl */ `#version 300 es
in vec2 aPosition;
out vec2 vPixel;
uniform vec2 uSize;
uniform vec3 uDisc;
uniform vec2 uBand;
void main() {
  float reach = aPosition.y > 0.5 ? uBand.y / cos(3.1415927 / ${RING_SIDES}.0) : uBand.x;
  vPixel = uDisc.xy + vec2(cos(aPosition.x), sin(aPosition.x)) * reach;
  gl_Position = vec4(vPixel / uSize * 2.0 - 1.0, 0.0, 1.0);
}`;

const START = /* glsl */ `${PREAMBLE}
uniform vec3 uDisc;
uniform vec2 uBand;
// How far along it is; the substance that is going; and the mark of the area.
uniform float uShare;
uniform float uSubstance;
uniform float uMark;`;

/** Bubbles of the new substance swell from the middle of an area, and burst through the old. */
const boil = /* glsl */ `${START}
void main() {
  vec2 offset = vPixel - uDisc.xy;
  float outward = length(offset) / uDisc.z;
  if (cellOf(texelAt(vPixel)).area % ${CHURNING} != int(uMark)) discard;
  vec4 plate = platesAt(offset / uDisc.z * 0.36 + uMark * 0.13);
  float skin = plate.b - (uShare * 2.1 - outward * 0.6 - plate.g * 0.5);
  vec3 old = rampOf(int(uSubstance), false, patternOf(int(uSubstance), offset / uTilePx));
  float froth = (1.0 - smoothstep(0.0, 0.13, abs(skin))) * (1.0 - uShare * uShare);
  colour = mix(vec4(old, 1.0) * step(0.0, skin), vec4(0.92, 0.86, 1.0, 1.0), froth * 0.85);
  colour *= 1.0 - smoothstep(0.75, 1.0, outward);
}`;

/** Lost ground cracks into plates, which shrink and darken as they fall, from the edge inward. */
const crumble = /* glsl */ `${START}
void main() {
  vec2 offset = vPixel - uDisc.xy;
  float fallen = clamp(uShare * 2.2 - (1.0 - length(offset) / uDisc.z) * 0.7, 0.0, 1.5);
  offset.y -= fallen * fallen * min(uCliffPx * 0.6, uDisc.z * 0.2);
  if (landAt(vPixel) > 0.0 || length(offset) > uDisc.z) discard;
  vec2 tiles = offset / clamp(uDisc.z * 2.0, 60.0, 420.0);
  vec4 plate = platesAt(tiles);
  float gone = max(0.0, fallen - plate.g * 0.45);
  float left = plate.r - gone * 0.9;
  float side = platesAt(tiles - vec2(0.0, 0.014)).r - gone * 0.9;
  int ground = int(uSubstance);
  vec3 top = ground == EARTH ? GRASS * (0.85 + 0.3 * plate.a) : rampOf(ground, true, patternOf(ground, tiles));
  vec4 map = mapAt(uDisc.xy + offset) * float(ground == EARTH);
  top = top * (1.0 - map.a) + map.rgb;
  vec3 look = mix(vec3(0.3, 0.21, 0.15), top, smoothstep(0.0, 0.04, left)) * (1.0 - 0.7 * gone);
  colour = vec4(look, 1.0) * smoothstep(-0.02, 0.0, max(left, side)) * (1.0 - smoothstep(0.85, 1.0, uShare));
}`;

/** Bright threads run ahead of a front, and close behind it as seams. It shows only where the front changes something. */
const knit = /* glsl */ `${START}
void main() {
  vec2 offset = vPixel - uDisc.xy;
  vec2 outward = normalize(offset);
  vec2 front = uDisc.xy + outward * uDisc.z;
  float halfPx = uBand.y - uDisc.z;
  float ahead = (length(offset) - uDisc.z) / halfPx;
  vec4 behind = texelAt(front - outward * 2.0 * uCellPx), before = texelAt(front + outward * 2.0 * uCellPx);
  if (abs(ahead) > 1.0 || behind.r == before.r) discard;
  vec4 plate = platesAt(offset / (halfPx * ${PLATES_ACROSS}.0 * 0.55));
  float near = max(0.0, 1.0 - abs(ahead) - plate.g * 0.25);
  float thread = 1.0 - smoothstep(0.0, 0.06 + 0.2 * near, plate.r);
  colour = vec4(1.0, 0.93, 0.66, 0.75) * min(1.0, thread * near * 1.3 + near * near * near * 0.3);
}`;

export const EFFECTS = { boil, crumble, knit };
