// What one cell of the map's grid holds. It is four bytes, which the shaders read as a colour.
import { SUBSTANCES, type Ground } from '../../../shared/rules/limbo/substances.ts';
import { AREA_HEIGHTS } from '../../../shared/rules/limbo/state.ts';
import { FEATURE_NAMES, type FeatureName } from '../../../shared/rules/limbo/terrain/features.ts';

const field = (shift: number, bits: number): { shift: number; mask: number } => ({
  shift,
  mask: (2 ** bits - 1) << shift,
});

/** Both are an index into SUBSTANCES plus one, or 0 for none. */
export const MEDIUM = field(0, 4);
export const GROUND = field(4, 4);
/** Tells neighbouring areas apart, rises with their height, and is 0 on shaped ground. */
export const AREA = field(8, 8);
export const POCKET = 127;
/** Added to an area that is about to reroll. */
export const CHURNING = 128;
/** Which frame the cell's pattern moves with: the plane, the current, or one of the places and islands after them. */
export const FRAME = field(16, 4);
export const FRAME_SLOTS = 16;
/** Whether a stroke or a feature is on its way there, or is being previewed. */
export const PLANNED = field(20, 1);
/** Whether it shows the picture of a place. */
export const MAPPED = field(21, 1);
/** Whether it lies on a fragile place, whether or not that is there now. */
export const FRAGILE = field(22, 1);
/** The kind of feature that the rules have there, or 0. Two of a kind are one to the picture, which is how they join. */
export const FEATURE = field(24, 8);

export const featureCodeOf = (feature: FeatureName): number => FEATURE_NAMES.indexOf(feature) + 1;

export const markOf = (height: number): number => 1 + Math.floor((height / AREA_HEIGHTS) * (POCKET - 1));

/** Ground that has been shaped away, as against ground that shaping has not touched. */
export const NO_GROUND = 15;

export const codeOf = (substance: Ground): number =>
  substance === 'none' ? NO_GROUND : SUBSTANCES.indexOf(substance) + 1;

/** The same, for a shader. */
export const CELL_GLSL = /* glsl */ `
struct Cell { int medium; int ground; int area; int frame; bool planned; bool mapped; bool fragile; int feature; };

Cell cellOf(vec4 texel) {
  ivec4 bytes = ivec4(texel * 255.0 + 0.5);
  return Cell(bytes.r & 15, bytes.r >> 4, bytes.g, bytes.b & 15, (bytes.b & 16) != 0, (bytes.b & 32) != 0, (bytes.b & 64) != 0, bytes.a);
}`;
