// Draws features from their atlas and lights them, each only on the cells that the rules give it.
import { MARGIN_PX } from '../art/features.ts';
import { LIGHT_STRENGTH } from '../art/pen.ts';
import { PREAMBLE } from './common.ts';

/** How a piece is cut to the ground. */
export const ROLES = {
  /** Where the rules have a feature of its kind. */
  flat: 0,
  /** The same, and over any other feature, since it stands on that. */
  solid: 1,
  /** Everywhere, since it blocks everywhere. */
  foundation: 2,
  /** Where the plan of it lies. */
  draft: 3,
  /** Everywhere, whatever lies there. */
  ornament: 4,
} as const;

/** How many numbers each corner has of each attribute. */
export const ATTRIBUTES = { aPosition: 2, aLocal: 4, aWeave: 4, aArt: 4, aKind: 3, aFinish: 4, aFront: 3 } as const;

export const VERTEX = /* glsl */ `#version 300 es
// Yards from the anchor.
in vec2 aPosition;
// Along and across its middle line, the length of that, and half its width, all in yards.
in vec4 aLocal;
// Where it is in its drawing, and which way the light lies there.
in vec4 aWeave;
// The drawing's middle in the atlas, its width there, and how many of those pixels make a yard.
in vec4 aArt;
// Its role, the medium that it is at home in, and its kind of feature.
in vec3 aKind;
// How far in it frays, how far it falls if it is a shadow, how much warmer it is than its drawing, and whether it is a ruin.
in vec4 aFinish;
// Where its front spreads from, and how far that had come when the mesh was made.
in vec3 aFront;
uniform vec2 uSize;
uniform vec2 uAnchor;
uniform float uPxPerYd;
uniform float uGrownYd;
uniform float uDevicePxPerPx;
out vec2 vPixel;
out vec4 vPlace;
out vec2 vFromOrigin;
flat out vec3 vMeasures;
flat out vec4 vArt;
flat out vec4 vFinish;
flat out vec2 vLight;
flat out ivec3 vKind;
void main() {
  vPixel = uAnchor + vec2(aPosition.x, -aPosition.y) * uPxPerYd;
  vPlace = vec4(aLocal.xy, aWeave.xy);
  vFromOrigin = (aPosition - aFront.xy) * uPxPerYd;
  vMeasures = vec3(aLocal.zw, (aFront.z + uGrownYd) * uPxPerYd);
  float level = log2(aArt.w / uPxPerYd / uDevicePxPerPx) - 0.4;
  vArt = vec4(aArt.xyz, min(aFinish.y > 0.0 ? max(level, 2.5) : level, ${Math.log2(MARGIN_PX)}.0));
  vFinish = aFinish;
  vLight = aWeave.zw;
  vKind = ivec3(aKind + 0.5);
  // A shadow is cut like the thing that casts it.
  gl_Position = vec4((vPixel + aFinish.y * uPxPerYd) / uSize * 2.0 - 1.0, 0.0, 1.0);
}`;

export const FRAGMENT = /* glsl */ `${PREAMBLE}
in vec4 vPlace;
in vec2 vFromOrigin;
flat in vec3 vMeasures;
flat in vec4 vArt;
flat in vec4 vFinish;
flat in vec2 vLight;
flat in ivec3 vKind;
uniform sampler2D uColours;
uniform sampler2D uRelief;
uniform float uAlpha;
uniform vec2 uAnchor;

Cell cellAt(vec2 place) {
  return cellOf(texelFetch(uCells, clamp(ivec2(place), ivec2(0), textureSize(uCells, 0) - 1), 0));
}

// Whether the piece is in a cell; whether it shows in full there; and whether something is planned there.
vec3 judge(Cell cell) {
  int role = vKind.x;
  // One that is thinner than a cell may have none of its own.
  bool thin = vMeasures.y * uPxPerYd < 0.75 * uCellPx;
  bool present = thin || role == ${ROLES.foundation} || cell.feature == vKind.z || (role == ${ROLES.solid} && cell.feature > 0);
  bool inTheOpen = cell.medium == vKind.y || (role == ${ROLES.foundation} && cell.ground == 0);
  return vec3(present, present && inTheOpen, thin || cell.planned);
}

void main() {
  int role = vKind.x;
  bool isShadow = vFinish.y > 0.0;
  float insideYd = vMeasures.y - length(vec2(max(0.0, max(-vPlace.x, vPlace.x - vMeasures.x)), vPlace.y));
  if (insideYd * uPxPerYd < -0.5) discard;
  vec2 inAtlas = (vArt.xy + (fract(vPlace.zw) - 0.5) * vArt.z) / vec2(textureSize(uColours, 0));
  colour = textureLod(uColours, inAtlas, vArt.w);
  vec3 relief = textureLod(uRelief, inAtlas, vArt.w).rgb;
  float lit = dot(relief.rg * 2.0 - 1.0, vLight) * ${LIGHT_STRENGTH};
  colour.rgb *= 1.0 + lit * vec3(1.0, 1.0, 0.88) + vFinish.z * vec3(0.12, 0.04, -0.06);
  // A ruin is grey and mossy, and has fallen in on its own rubble.
  if (vFinish.w > 0.0) {
    vec2 yards = (vPixel - uAnchor) / uPxPerYd;
    vec4 stone = platesAt(yards * 0.3), rot = cloudsAt(yards * 0.11);
    float fallen = rot.r + (stone.g - 0.5) * 0.16;
    vec3 kept = mix(colour.rgb, vec3(dot(colour.rgb, LUMA)), 0.3) * (0.95 - 0.6 * smoothstep(0.44, 0.5, fallen));
    vec3 rubble = vec3(0.66, 0.62, 0.55) * (0.45 + 0.7 * stone.a) * (0.35 + 0.65 * smoothstep(0.0, 0.2, stone.r));
    colour.rgb = mix(mix(kept, rubble * colour.a, step(0.5, fallen)), GRASS * 0.8 * colour.a, 0.7 * smoothstep(0.55, 0.62, rot.b + stone.a * 0.1 - 0.05));
  }

  // Its low parts are the first to go toward a ragged edge.
  if (insideYd < vFinish.x) {
    float height = mix(smoothstep(0.3, 0.7, cloudsAt(vPlace.zw).r), relief.b, min(1.0, vFinish.x * vFinish.x * 0.4));
    insideYd -= vFinish.x * (1.0 - height);
  }
  float insidePx = insideYd * uPxPerYd;
  // Whatever blocks has a dark edge. Foundations are all drawn first, so theirs runs round walls that meet.
  float edge = 1.0 - clamp(insidePx - clamp(0.09 * uPxPerYd, 0.5, 3.0) + 0.5, 0.0, 1.0);
  if (role == ${ROLES.foundation}) colour.rgb *= 1.0 - 0.55 * edge;
  else if (role == ${ROLES.solid} && vMeasures.x > 0.0) colour *= 1.0 - edge;
  if (isShadow) colour = vec4(0.01, 0.02, 0.03, 0.36) * colour.a * min(1.0, insideYd * 6.0 + 0.3);
  float softPx = vFinish.x < 1.0 ? max(1.0, vFinish.x * 0.4 * uPxPerYd) : 1.0;
  colour *= uAlpha * clamp(insidePx / softPx + 0.5, 0.0, 1.0);
  if (role == ${ROLES.ornament}) return;

  vec2 place = vPixel / uCellPx;
  Cell nearest = cellAt(place);
  vec3 found = judge(nearest);
  float built = clamp(vMeasures.z - length(vFromOrigin) + 0.5, 0.0, 1.0);
  if (role == ${ROLES.draft}) {
    colour *= found.z;
    return;
  }
  // Under another medium only a trace shows, and the outline of whatever blocks. In fire, that is charred.
  float trace = isShadow ? 0.0 : role == ${ROLES.foundation} ? mix(0.1, 0.95, edge) : role == ${ROLES.solid} ? 0.28 : 0.18;
  float grey = dot(colour.rgb, LUMA);
  vec4 sketch = vec4(vec3(1.0, 1.0, 0.75) * (grey * 0.6 + colour.a * 0.4), colour.a) * (isShadow ? 0.0 : 0.4);
  if (found.y == 0.0 && (nearest.medium == FIRE || nearest.medium == MAGMA)) colour.rgb = vec3(1.0, 0.4, 0.2) * grey * grey * 2.0;
  if (nearest.planned && nearest.medium == AIR) colour.rgb = mix(colour.rgb, vec3(colour.a), isShadow ? 0.0 : 0.3);
  // What was built on a fragile place lingers faintly where nobody holds it.
  if (nearest.fragile && nearest.ground == 0 && role != ${ROLES.foundation}) {
    float wisp = smoothstep(0.3, 0.7, cloudsAt((vPixel - uAnchor) / uPxPerYd * 0.03 + uSeconds * 0.01).r);
    colour = vec4(vec3(0.72, 0.66, 1.0) * (grey + 0.2 * colour.a), colour.a) * (isShadow ? 0.0 : mix(0.14 + 0.3 * wisp, 0.75, uPreparing));
    return;
  }
  colour = mix(sketch * found.z, colour * max(found.y, trace * found.x), built);
}`;
