import { SUBSTANCES, type Substance } from '../../../shared/rules/limbo/substances.ts';
import { ATLAS_COLUMNS, CHAOS_TILE, SOIL_TILE, TILE_PX } from '../art/tiles.ts';
import { CELL_GLSL, codeOf, FRAME_SLOTS } from './cells.ts';

export const MOST_SHORES = 8;
export const MOST_SIGHTS = 48;

/** Each pattern is its tile twice over. The layers flow east and south in tiles a second, sway, and mix by a share. */
const MOTION: Record<Substance, { first: [number, number]; second: [number, number]; sway: number; mix: number }> = {
  air: { first: [0.006, 0], second: [0.016, 0.003], sway: 0, mix: 0.4 },
  earth: { first: [0, 0], second: [0, 0], sway: 0, mix: 0 },
  fire: { first: [0, -0.11], second: [0.01, -0.24], sway: 0.012, mix: 0.4 },
  water: { first: [0.015, 0.004], second: [-0.02, 0.008], sway: 0.006, mix: 0.25 },
  dust: { first: [0.04, -0.008], second: [0.09, 0.012], sway: 0.004, mix: 0.4 },
  magma: { first: [0, 0.002], second: [0.02, 0.02], sway: 0.0015, mix: 0 },
  mud: { first: [0.003, 0], second: [-0.006, 0.005], sway: 0.009, mix: 0.25 },
  ice: { first: [0, 0], second: [0, 0], sway: 0, mix: 0 },
  smoke: { first: [0.01, -0.016], second: [-0.014, -0.034], sway: 0.012, mix: 0.45 },
  soup: { first: [0.004, 0.004], second: [-0.008, 0.005], sway: 0.018, mix: 0 },
};

const vectors = (size: number, of: (motion: (typeof MOTION)[Substance]) => number[]): string =>
  `vec${size}[](${SUBSTANCES.map(
    (name) =>
      `vec${size}(${of(MOTION[name])
        .map((part) => part.toFixed(4))
        .join(', ')})`,
  ).join(', ')})`;

export const VERTEX = /* glsl */ `#version 300 es
in vec2 aPosition;
out vec2 vPixel;
uniform vec2 uSize;
void main() {
  vPixel = aPosition * uSize;
  gl_Position = vec4(aPosition * 2.0 - 1.0, 0.0, 1.0);
}`;

/** Copies the finished terrain to the canvas, whose rows run the other way. */
export const STRETCH = {
  vertex: /* glsl */ `#version 300 es
in vec2 aPosition;
out vec2 vShare;
void main() {
  vShare = aPosition;
  gl_Position = vec4(aPosition.x * 2.0 - 1.0, 1.0 - aPosition.y * 2.0, 0.0, 1.0);
}`,
  fragment: /* glsl */ `#version 300 es
precision highp float;
in vec2 vShare;
out vec4 colour;
uniform sampler2D uPicture;
void main() {
  colour = textureLod(uPicture, vShare, 0.0);
}`,
};

export const FRAGMENT = /* glsl */ `#version 300 es
precision highp float;
in vec2 vPixel;
out vec4 colour;
uniform sampler2D uCells;
uniform sampler2D uAtlas;
uniform sampler2D uHaze;
uniform float uCellPx;
uniform float uTilePx;
uniform float uRimPx;
uniform float uHazePx;
uniform float uSeconds;
uniform float uShoreCount;
uniform vec3 uShores[${MOST_SHORES}];
uniform vec2 uEye;
uniform vec3 uSights[${MOST_SIGHTS}];
uniform float uSightCount;
uniform vec3 uSent;
uniform float uFadePx;
uniform vec3 uGrid;
uniform vec4 uGhost;
uniform vec2 uOffsets[${FRAME_SLOTS}];

const vec4 FLOWS[10] = ${vectors(4, ({ first, second }) => [...first, ...second])};
const vec2 BLENDS[10] = ${vectors(2, ({ sway, mix }) => [sway, mix])};

vec3 tile(int index, vec2 at) {
  vec2 corner = vec2(index % ${ATLAS_COLUMNS}, index / ${ATLAS_COLUMNS}) * ${TILE_PX}.0;
  return textureLod(uAtlas, (corner + 0.5 + fract(at) * ${TILE_PX - 1}.0) / ${TILE_PX * ATLAS_COLUMNS}.0, 0.0).rgb;
}

${CELL_GLSL}

vec4 texelAt(vec2 pixel) {
  return textureLod(uCells, pixel / uCellPx / vec2(textureSize(uCells, 0)), 0.0);
}

// A smooth wave from -1 to 1 with a period of 1, cheaper than a sine.
vec2 wave(vec2 turns) {
  vec2 ramp = abs(fract(turns) * 2.0 - 1.0);
  return ramp * ramp * (6.0 - 4.0 * ramp) - 1.0;
}

vec3 substance(int medium, vec2 at, float churn) {
  vec4 flow = FLOWS[medium - 1] * uSeconds;
  vec2 blend = BLENDS[medium - 1];
  vec2 sway = wave(at.yx * 3.0 + uSeconds * 0.27) * (blend.x + churn * 0.04);
  vec3 look = tile(medium - 1, at - flow.xy + sway);
  vec3 second = tile(medium - 1, at * 0.5 - flow.zw * 0.5 - sway + 0.31);
  look = mix(look, second, blend.y);
  if (medium == ${codeOf('fire')}) look += vec3(0.3, 0.3, 0.2) * smoothstep(0.62, 0.85, look.g);
  if (medium == ${codeOf('magma')}) look *= 1.0 + look.r * 0.45 * wave(vec2(second.r * 0.4 + at.x + uSeconds * 0.2)).x;
  if (medium == ${codeOf('ice')}) look += 0.2 * smoothstep(0.9, 1.0, wave(vec2((at.x + at.y) * 0.5 + look.r - uSeconds * 0.07)).x);
  if (medium == ${codeOf('soup')}) {
    float phase = second.r * 1.6 + look.r * 1.2 + uSeconds * 0.05;
    look += 0.15 * vec3(wave(phase + vec2(0.0, 0.33)), wave(vec2(phase + 0.67)).x * 0.4);
  }
  return mix(look, vec3(1.0), churn * 0.45 * smoothstep(0.3, 1.0, wave(vec2((at.x + at.y) * 8.0 + sway.x * 9.0 - uSeconds)).x));
}

void main() {
  // The edges of raw Limbo ripple, by less than half a yard once zoomed in and a few pixels from afar.
  vec2 slope = (vPixel - uOffsets[1]) / uTilePx;
  vec2 pixel = vPixel + (wave(slope.yx * 9.0 + uSeconds * 0.3) + wave(slope.yx * 4.0 - slope * 3.0 - uSeconds * 0.2)) * uRimPx * 0.095;
  vec4 here = texelAt(pixel), exact = texelAt(vPixel);
  // Shaped ground lies just where the rules have it.
  if (cellOf(here).area == 0 || cellOf(exact).area == 0) {
    pixel = vPixel;
    here = exact;
  }
  Cell cell = cellOf(here);
  int medium = cell.medium, ground = cell.ground, area = cell.area;
  bool raw = area > 0;
  vec2 at = (vPixel - uOffsets[cell.frame]) / uTilePx;

  vec3 look = vec3(0.0);
  if (medium > 0 && (ground == 0 || medium != ${codeOf('air')})) look = substance(medium, at, float(area >= 128));
  if (ground > 0) {
    vec3 under = tile(ground == ${codeOf('earth')} ? ${SOIL_TILE} : ground - 1, at);
    // Ground is dulled, so that walking on magma does not look like swimming in it.
    if (ground != ${codeOf('earth')}) under = mix(under, vec3(0.66, 0.58, 0.44), 0.2);
    look = medium == ${codeOf('air')} ? under : mix(under, look, 0.85);
  }

  // The dark line runs where the substance changes. Taps on a slant round off its steps.
  vec2 near = vec2(1.15, 0.45) * uCellPx, across = vec2(-near.y, near.x);
  float agreed = float(texelAt(pixel + near).r == here.r) + float(texelAt(pixel - near).r == here.r)
    + float(texelAt(pixel + across).r == here.r) + float(texelAt(pixel - across).r == here.r);
  look *= mix(raw ? 0.35 : 0.6, 1.0, smoothstep(1.0, 4.0, agreed));
  if (raw) {
    // Solid things cast a shadow on what lies lower, and hot things light up their neighbours.
    Cell beside = cellOf(texelAt(pixel - uRimPx * 0.35));
    bool hot = beside.medium == ${codeOf('fire')} || beside.medium == ${codeOf('magma')};
    bool solid = beside.medium == ${codeOf('earth')} || beside.medium == ${codeOf('ice')} || beside.medium == ${codeOf('mud')};
    if (beside.ground > ground || (solid && beside.medium != medium && beside.area % 128 > area % 128)) look *= 0.66;
    else if (hot && beside.medium != medium) look += vec3(0.25, 0.1, 0.0);
  }

float seen = medium == 0 ? 0.0 : 1.0;
  vec2 fromEye = vPixel - uEye;
  float away = length(fromEye);
  float within = 0.0;
  if (medium == 0 || (raw && area != 127)) {
    for (int index = 0; index < int(uSightCount); index++)
      within = max(within, uSights[index].z - length(vPixel - uSights[index].xy));
    seen *= smoothstep(0.0, uFadePx, min(within, uSent.z - length(vPixel - uSent.xy)));
  }
  if (uHazePx > 0.0) {
    float haze = textureLod(uHaze, vec2(atan(fromEye.y, fromEye.x) / 6.2831853, min(away / uHazePx, 0.98)), 0.0).r;
    look = mix(look, look * 0.5 + dot(look, vec3(0.03, 0.05, 0.03)) * vec3(0.8, 0.6, 1.3), haze);
  }
  if (seen < 1.0) {
    vec2 swirl = vPixel / 700.0 + wave(vPixel.yx / 900.0 + uSeconds * 0.04) * 0.03;
    vec3 unseen = tile(${CHAOS_TILE}, swirl);
    // In sight, but with areas too many and too small to send: a glitter of all their colours.
    vec2 glitter = wave(slope * 17.0 + wave(slope.yx * 11.0 + uSeconds * 0.1) * 0.6);
    if (uSent.z < 1e9) unseen = mix(unseen, vec3(0.5, 0.36, 0.56) + 0.22 * vec3(glitter, -glitter.x), smoothstep(0.0, uFadePx, within));
    look = mix(unseen, look, seen);
  }

  float shore = 1e9;
  vec2 outward = vec2(0.0);
  for (int index = 0; index < int(uShoreCount); index++) {
    vec2 offset = vPixel - uShores[index].xy;
    float reach = length(offset);
    if (reach - uShores[index].z < shore) {
      shore = reach - uShores[index].z;
      outward = offset / max(reach, 1.0);
    }
  }
  // The rocky rim is only for plain ground, since it would hide any other.
  if (shore < 0.0 && shore > -2.0 * uRimPx && ground == ${codeOf('earth')} && medium == ${codeOf('air')} && !raw) {
    vec3 stone = tile(${codeOf('earth') - 1}, at * 2.0);
    float depth = -shore / uRimPx - (stone.r - 0.42) * 2.6;
    vec3 rim = stone * (0.75 + 0.4 * depth - 0.22 * (outward.x + outward.y));
    look = mix(rim, look * (0.72 + 0.28 * smoothstep(0.9, 1.5, depth)), smoothstep(0.8, 0.95, depth));
  } else if (shore >= 0.0 && shore < 2.0 * uRimPx) {
    Cell inside = cellOf(texelAt(vPixel - outward * (shore + 2.0 * uCellPx)));
    float share = shore / uRimPx / 2.0;
    float sheen = 0.42 * (1.0 - share) * (1.0 - share) + 0.3 * smoothstep(0.75, 0.93, share) * (1.0 - smoothstep(0.93, 1.0, share));
    if (inside.medium > 0 && inside.area == 0) look = mix(look, vec3(0.8, 0.93, 1.0), sheen);
  }

  if (cell.planned) look = mix(look, vec3(1.0), 0.35);
  if (uGhost.w > 0.0 && (raw || medium == 0)) {
    // Ground that has just been lost crumbles away from its edge.
    vec2 offset = vPixel - uGhost.xy;
    float grain = tile(${codeOf('earth') - 1}, offset / uTilePx).r;
    float left = uGhost.w * 2.0 - length(offset) / uGhost.z * 0.8 - grain * 1.6 + 0.3;
    if (length(offset) < uGhost.z && left > 0.0) look = mix(vec3(1.0, 0.9, 0.7), tile(${SOIL_TILE}, offset / uTilePx), smoothstep(0.0, 0.15, left));
  }
  if (uGrid.z > 0.0) {
    // Hexes one yard across: the nearer centre of two interleaved rectangular grids.
    const vec2 PERIOD = vec2(1.0, 1.7320508);
    vec2 yards = (vPixel - uGrid.xy) / uGrid.z;
    vec2 even = mod(yards, PERIOD) - PERIOD * 0.5, odd = mod(yards - PERIOD * 0.5, PERIOD) - PERIOD * 0.5;
    vec2 within = abs(dot(even, even) < dot(odd, odd) ? even : odd);
    float edgePx = (0.5 - max(within.x, dot(within, PERIOD * 0.5))) * uGrid.z;
    look *= 0.65 + 0.35 * smoothstep(0.0, 1.0, edgePx);
  }
  colour = vec4(look, 1.0);
}`;
