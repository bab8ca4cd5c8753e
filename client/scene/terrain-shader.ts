import { SUBSTANCES, type Substance } from '../../shared/rules/limbo/substances.ts';
import { ATLAS_COLUMNS, CHAOS_TILE, SOIL_TILE, TILE_PX } from './looks.ts';
import { FRAME_SLOTS } from './raster.ts';

/** How each look moves: tiles a second east and south, and how far it sways. */
const MOTION: Record<Substance, [number, number, number]> = {
  air: [0.008, 0, 0],
  earth: [0, 0, 0],
  fire: [0, -0.13, 0.012],
  water: [0.015, 0, 0.006],
  dust: [0.05, -0.01, 0.004],
  magma: [0, 0.003, 0.002],
  mud: [0, 0, 0.005],
  ice: [0, 0, 0],
  smoke: [0.012, -0.02, 0.01],
  soup: [0.004, 0.004, 0.018],
};

const motions = SUBSTANCES.map((name) => `vec3(${MOTION[name].map((part) => part.toFixed(3)).join(', ')})`);
const code = (substance: Substance): number => SUBSTANCES.indexOf(substance) + 1;

export const VERTEX = /* glsl */ `#version 300 es
in vec2 aPosition;
out vec2 vPixel;
uniform vec2 uSize;
void main() {
  vPixel = aPosition * uSize;
  gl_Position = vec4(aPosition.x * 2.0 - 1.0, 1.0 - aPosition.y * 2.0, 0.0, 1.0);
}`;

export const FRAGMENT = /* glsl */ `#version 300 es
precision highp float;
in vec2 vPixel;
out vec4 colour;
uniform sampler2D uCells;
uniform sampler2D uAtlas;
uniform float uCellPx;
uniform float uTilePx;
uniform float uSeconds;
uniform vec3 uSight;
uniform vec3 uGrid;
uniform vec2 uOffsets[${FRAME_SLOTS}];

const vec3 MOTION[${motions.length}] = vec3[](${motions.join(', ')});

vec3 tile(int index, vec2 at) {
  vec2 corner = vec2(index % ${ATLAS_COLUMNS}, index / ${ATLAS_COLUMNS}) * ${TILE_PX}.0;
  return textureLod(uAtlas, (corner + 0.5 + fract(at) * ${TILE_PX - 1}.0) / ${TILE_PX * ATLAS_COLUMNS}.0, 0.0).rgb;
}

vec4 cellAt(ivec2 at) {
  return texelFetch(uCells, clamp(at, ivec2(0), textureSize(uCells, 0) - 1), 0);
}

void main() {
  // The four nearest cells vote, which rounds off the steps. A close vote is an edge.
  vec2 grid = vPixel / uCellPx - 0.5;
  ivec2 first = ivec2(floor(grid));
  vec2 f = fract(grid);
  vec4 a = cellAt(first), b = cellAt(first + ivec2(1, 0)), c = cellAt(first + ivec2(0, 1)), d = cellAt(first + 1);
  vec4 weights = vec4((1.0 - f.x) * (1.0 - f.y), f.x * (1.0 - f.y), (1.0 - f.x) * f.y, f.x * f.y);
  vec4 nearest = f.y < 0.5 ? (f.x < 0.5 ? a : b) : (f.x < 0.5 ? c : d);
  float agreed = dot(weights, vec4(a == nearest, b == nearest, c == nearest, d == nearest));
  vec4 wider = vec4(cellAt(first + ivec2(-1, 0)) == nearest, cellAt(first + ivec2(1, -1)) == nearest,
    cellAt(first + ivec2(2, 1)) == nearest, cellAt(first + ivec2(0, 2)) == nearest);
  agreed = agreed * 0.4 + dot(wider, weights.xywz * 0.3 + 0.075);
  ivec4 cell = ivec4(nearest * 255.0 + 0.5);
  int medium = cell.r, ground = cell.g, area = cell.b;
  bool raw = area > 0;

  vec2 at = (vPixel - uOffsets[cell.a]) / uTilePx + float(area % 128) * vec2(0.37, 0.61);
  vec2 sway = sin(at.yx * 18.85 + uSeconds * 1.7);
  vec3 motion = MOTION[max(medium - 1, 0)];
  float churn = float(area >= 128);
  vec3 look = tile(max(medium - 1, 0), at - motion.xy * uSeconds + sway * (motion.z + churn * 0.05));

  if (ground > 0) {
    vec3 under = tile(ground == ${code('earth')} ? ${SOIL_TILE} : ground - 1, at);
    // Ground is dulled, so that walking on magma does not look like swimming in it.
    if (ground != ${code('earth')}) under = mix(under, vec3(0.66, 0.58, 0.44), 0.22);
    look = medium == ${code('air')} ? under : mix(under, look, 0.85);
  }
  look = mix(look, vec3(1.0), churn * 0.5 * smoothstep(0.2, 1.0, sin((at.x + at.y) * 50.0 + sway.x * 2.0 - uSeconds * 7.0)));
  look *= raw ? 0.9 : 1.0;
  look = mix(look * (raw ? 0.25 : 0.7), look, smoothstep(0.5, 1.05, agreed));

  float seen = medium == 0 ? 0.0 : 1.0;
  if (raw && area != 127) seen = 1.0 - smoothstep(0.88, 1.0, distance(vPixel, uSight.xy) / uSight.z);
  if (seen < 1.0) look = mix(tile(${CHAOS_TILE}, vPixel / 700.0 + sin(vPixel.yx / 160.0 + uSeconds * 0.3) * 0.02), look, seen);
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
