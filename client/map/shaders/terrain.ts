// Gives the cells their looks: raw Limbo, the ground and media that have been shaped, and the cliffs between them.
import { BLADES_YD, LITTER_ACROSS } from '../art/turf.ts';
import { CHURNING, POCKET } from '../layers/cells.ts';
import { PREAMBLE } from './common.ts';

/** An area's edge is drawn at most this far from where it is, before its colour bleeds. */
export const BILLOW_YD = 0.6;

const RAW = /* glsl */ `
// The currents run through all the areas alike, which makes one medium of them.
vec4 current, eddy;

float flowing(int medium, vec2 tiles) {
  vec4 flow = uFlows[medium] * uSeconds;
  vec3 traits = uTraits[medium];
  tiles += ((current.rg - 0.5) * 0.55 + (eddy.rg - 0.5) * 0.07) * traits.y;
  return mix(patternOf(medium, tiles - flow.xy), patternOf(medium, (tiles - flow.zw) * 0.5 + 0.31), traits.x);
}

float burning(vec3 look) {
  return smoothstep(0.2, 0.6, look.r - look.b);
}

// Fine threads that follow the currents, from 0 to 1.
float threads() {
  float line = abs(fract(eddy.r * 7.0 + current.g * 9.0 + eddy.a * 0.8) * 2.0 - 1.0);
  return line * line * line * smoothstep(0.4, 0.7, eddy.g * 0.6 + current.a * 0.4);
}

vec3 rawLook(Cell cell, float value, vec4 wash, float heat) {
  // Toward its edge an area sinks into the deep that lies under them all. Its bright parts are the last to go.
  float marble = abs(fract(eddy.r * 2.5 + current.a * 3.0) * 2.0 - 1.0);
  float inward = (wash.a - 0.5) * (0.35 + 1.1 * smoothstep(0.3, 0.7, eddy.b * 0.75 + marble * 0.25));
  float body = smoothstep(0.0, 0.38, inward * (0.55 + 2.6 * value * value));
  float hot = smoothstep(0.02, 0.2, wash.r - wash.b - wash.g);
  vec3 deep = mix(vec3(0.09, 0.065, 0.2), vec3(0.2, 0.15, 0.36), marble * marble);
  vec3 own = rampOf(cell.medium, false, value * mix(1.0, 0.42 + 0.5 * body, hot));
  vec3 look = mix(mix(deep, wash.rgb, 0.5), own, mix(body * 0.84, min(1.0, body * 2.0), hot));
  float depth = smoothstep(0.25, 0.75, current.b * 0.55 + eddy.a * 0.3 + marble * 0.15);
  look *= mix(mix(vec3(0.6, 0.57, 0.7), vec3(1.18), depth), vec3(1.0), hot * 0.8);
  float thread = threads();
  look += (look * 0.45 + vec3(0.09, 0.08, 0.15)) * thread * (1.0 - 0.65 * body);
  look += vec3(0.5, 0.15, 0.01) * min(heat, 0.4) * (0.2 + eddy.b + 1.6 * thread) * (1.0 - body * hot);
  if (cell.area >= ${CHURNING}) {
    float stripe = abs(fract((vPixel.x + vPixel.y) / 16.0 + eddy.r * 3.0 - uSeconds) - 0.5);
    look = mix(look, vec3(0.95, 0.92, 1.0), 0.45 * (1.0 - smoothstep(0.04, 0.15, stripe)) * smoothstep(0.3, 0.8, wash.a));
  }
  return look;
}

// What is out of sight, and a glitter where it is in sight but its areas are too many and too small to send.
vec3 unseenLook(vec2 tiles, float inSight) {
  vec3 look = vec3(0.04, 0.032, 0.08) + vec3(0.06, 0.04, 0.12) * (smoothstep(0.3, 0.8, current.b * 0.5 + eddy.b * 0.5) + threads() * 0.8);
  if (uSent.z < 1e9 && inSight > 0.0) {
    vec4 speck = platesAt(tiles * 4.0 + eddy.rg * 0.2);
    vec3 glitter = rampOf(1 + int(speck.g * 9.99), false, 0.95 - speck.b);
    look = mix(look, vec3(0.2, 0.12, 0.33) + glitter * 0.5, inSight);
  }
  return look;
}`;

const GROUND = /* glsl */ `
// Grass is mottled at every zoom: as one size of patch grows too large, a smaller one takes its place.
vec3 grassLook(vec2 fromOrigin, vec2 tiles) {
  vec4 mottle = cloudsAt(tiles * 0.25) * (1.0 - uOctave) + cloudsAt(tiles * 0.5) + cloudsAt(tiles) * uOctave - 1.0;
  vec4 grain = mix(cloudsAt(tiles * 2.0), cloudsAt(tiles * 4.0), uOctave) - 0.5;
  float dry = smoothstep(0.04, 0.09, mottle.b + grain.b * 0.35), lush = smoothstep(0.07, 0.12, mottle.a + grain.a * 0.35);
  vec3 look = GRASS + vec3(0.15, 0.1, 0.03) * mottle.b + vec3(0.04, 0.025, 0.005) * dry - vec3(0.035, 0.025, 0.01) * lush;
  look *= 1.0 + (grain.a - grain.b) * 0.12;
  vec2 yards = fromOrigin / uPxPerYd;
  float sharpness = log2(uPxPerYd * uDevicePxPerPx);
  look *= 0.55 + 0.9 * textureLod(uBlades, yards / ${BLADES_YD}.0, 5.5 - sharpness).r;
  // Each square of 2 yd may have one thing lying somewhere in it.
  uvec2 square = uvec2(ivec2(floor(yards * 0.5)) & 127);
  uint luck = square.x * 374761393u + square.y * 668265263u;
  luck = (luck ^ (luck >> 13)) * 1274126177u;
  vec4 dice = vec4(uvec4(luck >> 8, luck >> 14, luck >> 20, luck >> 26) & 63u) / 64.0;
  vec2 within = fract(yards * 0.5) * 2.0 - dice.xy;
  if (uPxPerYd > 4.0 && fract(dice.x * 8.0 + dice.y * 4.0) < 0.55 && within == clamp(within, 0.0, 1.0)) {
    vec2 drawing = floor(dice.zw * ${LITTER_ACROSS}.0);
    vec4 litter = textureLod(uLitter, (drawing + within) / ${LITTER_ACROSS}.0, 6.7 - sharpness) * smoothstep(4.0, 8.0, uPxPerYd);
    look = look * (1.0 - litter.a) + litter.rgb;
  }
  return look;
}

// The shares of the ground and of the medium close by that are the same as here.
vec2 likeness(Cell cell, float reachPx) {
  vec2 alike = vec2(0.0);
  vec2 toward = vec2(0.92, 0.38) * reachPx;
  for (int tap = 0; tap < 6; tap++) {
    Cell beside = cellOf(texelAt(vPixel + toward));
    alike += vec2(beside.ground == cell.ground, beside.medium == cell.medium);
    toward = mat2(0.5, 0.866, -0.866, 0.5) * toward;
  }
  return alike / 6.0;
}

// Rock takes the colour of whatever it is seen through, and the deeper the more.
vec3 rockIn(vec3 medium, float sunk) {
  vec3 tint = medium / max(medium.r, max(medium.g, medium.b));
  return mix(vec3(0.6, 0.45, 0.32), mix(vec3(0.45, 0.37, 0.39), tint * 0.42, 0.33), sunk);
}

// Broken rock juts out all round the shore, in its shade and well below it.
vec3 withLedges(vec3 look, vec3 medium, vec4 light) {
  vec2 inland = vec2(lightAt(vPixel + vec2(6.0, 0.0)).g, lightAt(vPixel + vec2(0.0, 6.0)).g) - light.g;
  int frame = cellOf(texelAt(vPixel + normalize(inland + 1e-5) * uGlowPx)).frame;
  vec4 crag = platesAt((vPixel - uOffsets[frame]) / uTilePx * 2.0);
  float juts = light.g - 0.52 + crag.g * 0.26 + min(crag.r, 0.3) * 0.4;
  float face = (0.25 + 1.0 * crag.a) * (0.4 + 0.6 * smoothstep(0.0, 0.2, crag.r)) * (1.0 - light.b * 0.8);
  return mix(look, rockIn(medium, 1.0 - 0.7 * smoothstep(0.36, 0.5, light.g)) * face, smoothstep(0.0, 0.02, juts));
}

// The cliff hangs below the southern shore.
vec3 withCliff(vec3 look, vec3 medium) {
  float above = 0.0, stride = uCliffPx / 6.0;
  for (int tap = 6; tap > 0; tap--)
    if (landAt(vPixel - vec2(0.0, stride * float(tap))) > 0.0) above = stride * float(tap);
  if (above == 0.0) return look;
  for (int tap = 0; tap < 3; tap++) {
    stride *= 0.5;
    above -= stride * landAt(vPixel - vec2(0.0, above - stride));
  }
  vec2 brink = vPixel - vec2(0.0, above);
  vec2 fromOrigin = vPixel - uOffsets[cellOf(texelAt(brink)).frame];
  vec4 crag = platesAt(fromOrigin / uTilePx * vec2(1.5, 0.4375));
  float grain = cloudsAt(fromOrigin / uTilePx * vec2(2.0, 4.0)).b;
  float bulk = smoothstep(0.3, 0.95, lightAt(brink - vec2(0.0, uGlowPx * 0.8)).g);
  float depth = above / uCliffPx;
  float hangsPx = (bulk * min(0.98, 0.3 + crag.g * 0.4 + crag.r * 0.6) - depth) * uCliffPx;
  float face = (0.3 + 0.75 * crag.a + 0.25 * crag.g) * (0.45 + 0.55 * smoothstep(0.0, 0.14, crag.r)) * (0.7 + 0.6 * grain);
  float sunk = smoothstep(0.0, 1.0, above / max(0.6 * uPxPerYd, 16.0));
  vec3 rock = face * rockIn(medium, sunk) * (1.45 - 0.6 * depth);
  return mix(look, rock, clamp(hangsPx, 0.0, 1.0) * (1.0 - sunk * (0.18 + 0.4 * depth)));
}`;

const PLACES = /* glsl */ `
// Toward the edge of what is held, a fragile map cracks into shards, which lean outward with light between them.
vec3 mapLook(vec3 bare, bool fragile, float land, vec2 fromOrigin) {
  float loose = fragile ? 1.0 - smoothstep(0.55, 1.0, land) : 0.0;
  vec4 shard = loose > 0.0 ? platesAt(fromOrigin / uGlowPx * 0.24) : vec4(1.0);
  vec4 map = mapAt(vPixel + (shard.ga - 0.5) * loose * uGlowPx * 0.4);
  vec3 look = (bare * (1.0 - map.a) + map.rgb) * (1.0 + (shard.a - 0.6) * loose * 0.7);
  float crack = smoothstep(0.0, 0.25, loose) * (1.0 - smoothstep(0.0, 0.02 + 0.16 * loose * loose, shard.r));
  return mix(look, mix(vec3(0.16, 0.08, 0.3), vec3(1.0, 0.86, 0.6), loose * shard.g * 1.4), crack);
}

// Where nobody holds it, it is a smear that the currents carry. Beside held ground, the last of its shards hang on.
vec3 withRemains(vec3 look, float land) {
  if (uPreparing > 0.0) return mix(look, mapAt(vPixel).rgb, 0.62);
  vec4 ghost = mapAt(vPixel + (eddy.rg - 0.5) * uPxPerYd * 2.6 + (current.ba - 0.5) * uPxPerYd);
  float wisp = smoothstep(0.25, 0.7, eddy.a * 0.6 + current.b * 0.4);
  look = mix(look, look * 0.5 + dot(ghost.rgb, LUMA) * vec3(0.72, 0.66, 1.0), ghost.a * (0.16 + 0.42 * wisp));
  if (land == 0.0) return look;
  vec4 shard = platesAt((vPixel - uOffsets[0]) / uGlowPx * 0.3);
  vec2 bob = vec2(sin(uSeconds * 0.9 + shard.g * 40.0), cos(uSeconds * 0.7 + shard.a * 40.0));
  vec4 map = mapAt(vPixel + (shard.ga - 0.5 + bob * 0.08) * uGlowPx * 0.7);
  float left = shard.r + land * 1.25 - 0.55 - shard.g * 0.22;
  look += vec3(1.0, 0.8, 0.5) * map.a * 0.4 * (1.0 - smoothstep(0.0, 0.07, abs(left))) * smoothstep(0.0, 0.1, land);
  return mix(look, map.rgb * (0.65 + 0.5 * shard.a), map.a * smoothstep(0.0, 0.03, min(left, shard.r - 0.05)) * smoothstep(0.0, 0.1, land));
}`;

export const TERRAIN = /* glsl */ `${PREAMBLE}
uniform sampler2D uWash;
uniform sampler2D uLight;
uniform sampler2D uHaze;
uniform sampler2D uBlades;
uniform sampler2D uLitter;

vec4 lightAt(vec2 pixel) {
  return textureLod(uLight, pixel / uSize, 0.0);
}
${RAW}
${GROUND}
${PLACES}

void main() {
  Cell cell = cellOf(texelAt(vPixel));
  vec4 light = lightAt(vPixel);
  vec2 plane = (vPixel - uOffsets[0]) / uTilePx;
  bool inOpenAir = cell.area == 0 && cell.medium == AIR && cell.ground > 0;
  current = eddy = vec4(0.5);
  if (!inOpenAir) {
    current = cloudsAt(plane * 0.125 + uSeconds * vec2(0.0011, 0.0008));
    eddy = cloudsAt(plane * 0.5 + current.gr * 1.1 - uSeconds * vec2(0.008, 0.011));
  }

  // Only raw Limbo billows. Shaped ground lies just where the rules have it.
  vec2 pixel = vPixel;
  if (cell.area > 0) {
    vec2 billow = (eddy.ba - 0.5) * 5.0;
    vec2 moved = vPixel + billow / max(1.0, length(billow)) * min(${BILLOW_YD} * uPxPerYd, 30.0);
    Cell there = cellOf(texelAt(moved));
    if (there.area > 0) {
      pixel = moved;
      cell.medium = there.medium;
      cell.area = there.area;
      cell.frame = there.frame;
    }
  }
  vec2 fromOrigin = vPixel - uOffsets[cell.frame];
  vec2 tiles = fromOrigin / uTilePx;
  bool raw = cell.area > 0;

  vec2 alike = vec2(1.0);
  if (!raw && cell.medium > 0 && (cell.medium != AIR || cell.ground > 0 && cell.ground != EARTH))
    alike = likeness(cell, max(1.5 * uCellPx, 0.2 * uPxPerYd));

  vec3 look = vec3(0.0), medium = vec3(0.3, 0.25, 0.45);
  if (cell.medium > 0 && !inOpenAir) {
    float value = flowing(cell.medium, raw && uPxPerYd > 5.5 ? tiles : tiles * 2.0);
    if (raw) {
      vec4 wash = textureLod(uWash, pixel / uSize, 0.0);
      medium = wash.rgb;
      look = rawLook(cell, value, wash, light.r);
    } else {
      // A medium is bright at its edge, where ground is dark.
      medium = look = rampOf(cell.medium, true, (cell.medium == MAGMA ? 0.42 + 0.6 * value : value) + (1.0 - alike.y) * 0.7);
    }
  }
  if (cell.medium == 0 || (raw && cell.area != ${POCKET})) {
    float sent = smoothstep(0.0, uFadePx, uSent.z - length(vPixel - uSent.xy));
    look = mix(unseenLook(plane, light.a), look, cell.medium == 0 ? 0.0 : min(light.a, sent));
  }

  vec4 grit = vec4(0.5);
  if (light.g > 0.0 && (light.g < 1.0 || cell.ground != EARTH)) grit = cloudsAt(tiles * 2.0);
  if (cell.ground > 0) {
    vec3 under;
    if (cell.ground == EARTH) {
      under = grassLook(fromOrigin, tiles);
      // The grass frays to bare earth short of the brink.
      float turf = (light.g * 0.75 + light.b * 0.25 + (grit.b - 0.45) * 0.6 * (1.0 - smoothstep(0.85, 1.0, light.g)));
      under = mix(vec3(0.6, 0.5, 0.36) * (0.55 + 0.9 * grit.a), under * (0.72 + 0.28 * smoothstep(0.68, 0.8, turf)), smoothstep(0.66, 0.69, turf));
      under *= 0.86 + 0.14 * smoothstep(0.45, 1.0, light.g);
    } else {
      // Other ground is still and dulled, so that walking on magma does not look like swimming in it.
      under = mix(rampOf(cell.ground, true, patternOf(cell.ground, tiles * 2.0)), vec3(0.66, 0.6, 0.48), 0.1 + 0.2 * grit.a);
    }
    if (cell.mapped) under = mapLook(under, cell.fragile, light.g, fromOrigin);
    under += vec3(0.4, 0.12, 0.0) * light.r * float(!raw);
    look = inOpenAir ? under : mix(under, look, 0.86);
    if (cell.ground != EARTH) look = mix(vec3(0.36, 0.31, 0.2), look, 0.15 + 0.85 * smoothstep(0.55, 1.0, alike.x));
  } else {
    vec3 bare = look;
    // An island casts a shadow into the depths, and has a rim of air.
    float shadow = lightAt(vPixel - uCliffPx * vec2(0.45, 1.35)).g;
    look *= 1.0 - 0.55 * shadow * (1.0 - 0.6 * light.r);
    look += vec3(0.42, 0.56, 0.85) * light.g * (1.0 + 0.5 * light.g);
    if (cell.fragile && mapAt(vPixel).a > 0.0) look = withRemains(look, light.g);
    else if (light.g + shadow + lightAt(vPixel - vec2(0.0, uCliffPx * 0.7)).g > 0.0) look = withCliff(look, medium);
    if (light.g > 0.1 && !(cell.fragile && mapAt(vPixel).a > 0.0)) look = withLedges(look, medium, light);
    // None of that hides what burns, or what fills a hole in the island.
    bool fills = !raw && cell.medium > 0 && cell.medium != AIR;
    look = mix(look, bare, fills ? 0.85 : 0.62 * burning(bare));
  }

  if (uHazePx > 0.0) {
    vec2 fromEye = vPixel - uEye;
    float haze = textureLod(uHaze, vec2(atan(fromEye.y, fromEye.x) / 6.2831853, min(length(fromEye) / uHazePx, 0.98)), 0.0).r;
    // What burns shines through it.
    look = mix(look, look * 0.7 + dot(look, LUMA) * vec3(0.1, 0.07, 0.18), haze * (1.0 - burning(look)));
  }
  if (cell.planned) look = mix(look, vec3(1.0), 0.35);
  colour = vec4(look, 1.0);
}`;

/** Hexes one yard across: the nearer centre of two interleaved rectangular grids. */
export const HEXES = /* glsl */ `${PREAMBLE}
void main() {
  const vec2 PERIOD = vec2(1.0, 1.7320508);
  vec2 yards = (vPixel - uGrid) / uPxPerYd;
  vec2 even = mod(yards, PERIOD) - PERIOD * 0.5, odd = mod(yards - PERIOD * 0.5, PERIOD) - PERIOD * 0.5;
  vec2 within = abs(dot(even, even) < dot(odd, odd) ? even : odd);
  float edgePx = (0.5 - max(within.x, dot(within, PERIOD * 0.5))) * uPxPerYd;
  // Dark on an island, and pale in the dark of raw Limbo.
  colour = vec4(vec3(cellOf(texelAt(vPixel)).area > 0 ? 0.7 : 0.0), 1.0) * 0.3 * (1.0 - smoothstep(0.0, 1.0, edgePx));
}`;
