// Two small, soft pictures of the cells, which spare the terrain's shader from looking all round each pixel.
import { overDisc, PREAMBLE } from './common.ts';

const WASH_TAPS = 8;
const LIGHT_TAPS = 18;

/** The usual colours of the raw substances very near, mixed; and the share of all that is near which is like this spot. */
export const WASH = /* glsl */ `${PREAMBLE}
vec4 usualColour(Cell cell) {
  return vec4(rampOf(cell.medium, false, uTraits[cell.medium].z), 1.0) * float(cell.area > 0);
}

float isLike(Cell cell, int medium) {
  return float(cell.medium == medium || cell.area == 0);
}

void main() {
  int own = cellOf(texelAt(vPixel)).medium;
  vec4 sum = vec4(0.001, 0.001, 0.002, 0.01);
  ${overDisc(WASH_TAPS, (point) => `sum += usualColour(cellOf(texelAt(vPixel + ${point} * uBleedPx)));`)}
  float alike = 0.0;
  ${overDisc(LIGHT_TAPS, (point) => `alike += isLike(cellOf(texelAt(vPixel + ${point} * uGlowPx * 0.8)), own);`)}
  colour = vec4(sum.rgb / sum.a, alike / ${LIGHT_TAPS}.0);
}`;

/** How much heat is near, how much land is near, how much land is very near, and how well the spot is in sight. */
export const LIGHT = /* glsl */ `${PREAMBLE}
vec2 heatAndLand(Cell cell) {
  return vec2(cell.area > 0 && (cell.medium == FIRE || cell.medium == MAGMA), cell.ground > 0);
}

void main() {
  vec2 near = vec2(0.0);
  ${overDisc(LIGHT_TAPS, (point) => `near += heatAndLand(cellOf(texelAt(vPixel + ${point} * uGlowPx)));`)}
  float close = 0.0;
  ${overDisc(WASH_TAPS, (point) => `close += landAt(vPixel + ${point} * uBleedPx * 1.4);`)}
  float within = 0.0;
  for (int index = 0; index < int(uSightCount); index++)
    within = max(within, uSights[index].z - length(vPixel - uSights[index].xy));
  colour = vec4(near / ${LIGHT_TAPS}.0, close / ${WASH_TAPS}.0, smoothstep(0.0, uFadePx, within));
}`;
