// What all the shaders of the terrain's picture share. They work in CSS pixels, with y down.
import { SUBSTANCES } from '../../../shared/rules/limbo/substances.ts';
import { LOOKS } from '../art/substances.ts';
import { GRASS, RAMP_PX, TILE_PX } from '../art/tiles.ts';
import { CELL_GLSL, codeOf, FRAME_SLOTS } from '../layers/cells.ts';

export const MOST_SIGHTS = 48;

/** Each uniform, and how many numbers it has. One with a second number is a list. */
export const UNIFORMS = {
  uSize: [2],
  uPxPerYd: [1],
  uDevicePxPerPx: [1],
  uCellPx: [1],
  uSeconds: [1],
  /** How wide a pattern's tile is, and how far that has come toward being halved. */
  uTilePx: [1],
  uOctave: [1],
  /** Where each frame's patterns start. */
  uOffsets: [2, FRAME_SLOTS],
  /** How far colours bleed, how far light reaches, and how far a cliff hangs. */
  uBleedPx: [1],
  uGlowPx: [1],
  uCliffPx: [1],
  uEye: [2],
  uHazePx: [1],
  uSights: [3, MOST_SIGHTS],
  uSightCount: [1],
  uFadePx: [1],
  /** The disc that areas have been sent for. */
  uSent: [3],
  uGrid: [2],
  /** 1 while the GM is preparing, and has to see what is where on a fragile place that nobody holds. */
  uPreparing: [1],
  /** By a substance's code: its flows; and its second layer's share, how fluid it is, and its usual value. */
  uFlows: [4, SUBSTANCES.length + 1],
  uTraits: [3, SUBSTANCES.length + 1],
} satisfies Record<string, [number, number?]>;

const LOOKS_BY_CODE = [LOOKS.air, ...SUBSTANCES.map((name) => LOOKS[name])];
export const FLOWS = LOOKS_BY_CODE.flatMap(({ flows }) => flows);
export const TRAITS = LOOKS_BY_CODE.flatMap(({ second, fluid, usual }) => [second, fluid, usual]);

const UNIFORMS_GLSL = Object.entries<number[]>(UNIFORMS)
  .map(([name, [size, count]]) => `uniform ${size === 1 ? 'float' : `vec${size}`} ${name}${count ? `[${count}]` : ''};`)
  .join('\n');

/** A quad over the whole of its target. */
export const WHOLE_SCREEN = /* glsl */ `#version 300 es
in vec2 aPosition;
out vec2 vPixel;
uniform vec2 uSize;
void main() {
  vPixel = aPosition * uSize;
  gl_Position = vec4(aPosition * 2.0 - 1.0, 0.0, 1.0);
}`;

/** How each fragment shader begins. */
export const PREAMBLE = /* glsl */ `#version 300 es
precision highp float;
precision highp int;
precision highp sampler2D;
in vec2 vPixel;
out vec4 colour;
uniform sampler2D uCells;
uniform sampler2D uPatterns;
uniform sampler2D uRamps;
uniform sampler2D uClouds;
uniform sampler2D uPlates;
uniform sampler2D uMaps;
${UNIFORMS_GLSL}
${SUBSTANCES.map((name) => `const int ${name.toUpperCase()} = ${codeOf(name)};`).join('\n')}
const vec3 GRASS = vec3(${GRASS.join()}) / 255.0;
const vec3 LUMA = vec3(0.3, 0.55, 0.15);
${CELL_GLSL}

vec4 texelAt(vec2 pixel) {
  return textureLod(uCells, pixel / uCellPx / vec2(textureSize(uCells, 0)), 0.0);
}

// Its red byte holds both substances, so that byte alone says whether there is ground.
float landAt(vec2 pixel) {
  return step(15.5 / 255.0, texelAt(pixel).r);
}

vec4 cloudsAt(vec2 tiles) {
  return textureLod(uClouds, tiles, 0.0);
}

vec4 platesAt(vec2 tiles) {
  return textureLod(uPlates, tiles, 0.0);
}

// The pictures of places, which are clear wherever there is none.
vec4 mapAt(vec2 pixel) {
  return textureLod(uMaps, pixel / uSize, 0.0);
}

float patternOf(int substance, vec2 tiles) {
  vec2 texel = 0.5 + fract(tiles) * ${TILE_PX - 1}.0 + vec2(0, (substance - 1) * ${TILE_PX});
  return textureLod(uPatterns, texel / vec2(${TILE_PX}, ${TILE_PX * SUBSTANCES.length}), 0.0).r;
}

vec3 rampOf(int substance, bool shaped, float value) {
  float row = float(substance + (shaped ? ${SUBSTANCES.length} : 0)) - 0.5;
  vec2 texel = vec2(0.5 + clamp(value, 0.0, 1.0) * ${RAMP_PX - 1}.0, row);
  return textureLod(uRamps, texel / vec2(${RAMP_PX}, ${2 * SUBSTANCES.length}), 0.0).rgb;
}`;

/** A statement for each of some points that are spread evenly over the unit disc. */
export const overDisc = (count: number, statement: (point: string) => string): string =>
  Array.from({ length: count }, (_, index) => {
    const reach = Math.sqrt((index + 0.5) / count);
    return statement(`vec2(${[Math.cos, Math.sin].map((of) => (of(index * 2.4) * reach).toFixed(3)).join()})`);
  }).join('\n');
