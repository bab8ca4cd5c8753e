// Draws features from their atlas, each only on the cells that the rules give it.
import { ATLAS_PX, ART_PX, TILE_LENGTH } from '../art/features.ts';
import { CELL_GLSL, codeOf } from './cells.ts';

/** How a piece is cut to the ground. */
export const ROLES = {
  /** Where the rules have it. */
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
export const ATTRIBUTES = { aPosition: 2, aLocal: 4, aArt: 4, aKind: 2, aFront: 3 } as const;

export const VERTEX = /* glsl */ `#version 300 es
// Yards from the anchor.
in vec2 aPosition;
// Along and across its middle line and the length of that, all in half widths; and a half width in yards.
in vec4 aLocal;
// Its corner of the atlas; how far into its tile a line starts, or -1 for a disc; and its place among the shapes.
in vec4 aArt;
// Its role, and the medium that it is at home in.
in vec2 aKind;
// Where its front spreads from, and how far that had come when the mesh was made.
in vec3 aFront;
uniform vec2 uSize;
uniform vec2 uAnchor;
uniform float uPxPerYd;
uniform float uGrownYd;
uniform float uFirstPlace;
uniform float uDevicePxPerPx;
out vec2 vPixel;
out vec2 vLocal;
out vec2 vFromOrigin;
flat out vec4 vMeasures;
flat out vec3 vArt;
flat out ivec3 vKind;
${CELL_GLSL}
void main() {
  float halfPx = aLocal.w * uPxPerYd;
  vPixel = uAnchor + vec2(aPosition.x, -aPosition.y) * uPxPerYd;
  vLocal = aLocal.xy;
  vFromOrigin = (aPosition - aFront.xy) * uPxPerYd;
  vMeasures = vec4(aLocal.z, halfPx, (aFront.z + uGrownYd) * uPxPerYd, log2(${ART_PX / 2}.0 / halfPx / uDevicePxPerPx) - 0.3);
  vArt = aArt.xyz;
  vKind = ivec3(aKind + 0.5, serialOf(uFirstPlace + aArt.w));
  gl_Position = vec4(vPixel.x / uSize.x * 2.0 - 1.0, 1.0 - vPixel.y / uSize.y * 2.0, 0.0, 1.0);
}`;

export const FRAGMENT = /* glsl */ `#version 300 es
precision highp float;
in vec2 vPixel;
in vec2 vLocal;
in vec2 vFromOrigin;
flat in vec4 vMeasures;
flat in vec3 vArt;
flat in ivec3 vKind;
out vec4 colour;
uniform sampler2D uCells;
uniform sampler2D uAtlas;
uniform float uCellPx;
uniform float uAlpha;
${CELL_GLSL}

Cell cellAt(vec2 place) {
  return cellOf(texelFetch(uCells, clamp(ivec2(place), ivec2(0), textureSize(uCells, 0) - 1), 0));
}

// Whether the piece is in a cell; whether it shows in full there; and whether something is planned there.
vec3 judge(Cell cell) {
  int role = vKind.x;
  // One that is thinner than a cell may have none of its own.
  bool thin = vMeasures.y < 0.75 * uCellPx;
  bool present = thin || role == ${ROLES.foundation} || cell.feature == vKind.z || (role == ${ROLES.solid} && cell.feature > 0);
  bool inTheOpen = cell.medium == vKind.y || (role == ${ROLES.foundation} && cell.ground == 0);
  return vec3(present, present && inTheOpen, thin || cell.planned);
}

void main() {
  int role = vKind.x;
  float halfPx = vMeasures.y;
  float beyond = max(0.0, max(-vLocal.x, vLocal.x - vMeasures.x));
  float outward = length(vec2(beyond, vLocal.y));
  if (outward > 1.0 + 0.5 / halfPx) discard;
  vec2 share = vec2(vArt.z < 0.0 ? 0.5 + vLocal.x * 0.5 : fract(vArt.z + vLocal.x / ${2 * TILE_LENGTH}.0), 0.5 + vLocal.y * 0.5);
  colour = textureLod(uAtlas, (vArt.xy + share * ${ART_PX}.0) / ${ATLAS_PX}.0, vMeasures.w);
  float insidePx = (1.0 - outward) * halfPx;
  // A dark edge runs round the ends of a wall, as it does along its sides.
  float edge = smoothstep(0.0, 1.0, clamp(halfPx * 0.2, 1.0, 2.5) + 0.5 - insidePx);
  if (role == ${ROLES.foundation}) colour.rgb *= 1.0 - 0.6 * edge;
  else if (role == ${ROLES.solid} && vArt.z >= 0.0) colour.rgb *= 1.0 - 0.55 * edge * min(1.0, 2.0 * beyond);
  colour *= uAlpha * min(1.0, insidePx + 0.5);
  if (role == ${ROLES.ornament}) return;

  vec2 place = vPixel / uCellPx;
  Cell nearest = cellAt(place);
  vec3 found = judge(nearest);
  float built = role == ${ROLES.draft} ? 0.0 : clamp(vMeasures.z - length(vFromOrigin) + 0.5, 0.0, 1.0);
  if (found.y * built < 1.0) {
    // Near an edge the four cells around are blended, so that a coarse grid does not bite into an outline.
    vec2 first = floor(place - 0.5), toward = place - 0.5 - first;
    found = smoothstep(0.0, 0.25, mix(
      mix(judge(cellAt(first)), judge(cellAt(first + vec2(1.0, 0.0))), toward.x),
      mix(judge(cellAt(first + vec2(0.0, 1.0))), judge(cellAt(first + 1.0)), toward.x),
      toward.y));
  }
  if (role == ${ROLES.draft}) {
    colour *= found.z;
    return;
  }
  // Under another medium only a trace shows, and the outline of whatever blocks.
  float trace = role == ${ROLES.foundation} ? mix(0.2, 0.95, edge) : 0.2;
  vec4 sketch = vec4(vec3(dot(colour.rgb, vec3(0.3, 0.4, 0.3)) * 0.6 + colour.a * 0.4), colour.a) * 0.35;
  if (nearest.planned && nearest.medium == ${codeOf('air')}) colour.rgb = mix(colour.rgb, vec3(colour.a), 0.3);
  colour = mix(sketch * found.z, colour * max(found.y, trace * found.x), built);
}`;
