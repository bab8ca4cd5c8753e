// What the features of an island are drawn as, and in what order.
import { cachedFor } from '../../../shared/core/cache.ts';
import type { Shape } from '../../../shared/rules/limbo/state.ts';
import { FEATURES, USUAL_HEADING, type FeatureName } from '../../../shared/rules/limbo/terrain/features.ts';
import type { Obstacle } from '../../../shared/rules/limbo/terrain/obstacles.ts';
import { endsOf, reachYd, strokesOf } from '../../../shared/rules/limbo/terrain/shapes.ts';
import { discAt, type Disc } from '../../../shared/space/disc.ts';
import type { Stroke } from '../../../shared/space/stroke.ts';
import { headingVector, ORIGIN, subtract, toward, type Point } from '../../../shared/space/vector.ts';
import { coatsOf, DRAWINGS, FOUNDATION, type Art } from '../art/features.ts';
import { hash } from '../art/noise.ts';
import type { ROLES } from '../shaders/features.ts';

type Role = keyof typeof ROLES;

/** One drawing, or its shadow, over a disc or along a straight line. */
export interface Piece extends Stroke {
  art: Art;
  role: Role;
  feature: FeatureName;
  /** Pieces of a lower level are all drawn first, which lets features of one kind join. */
  level: number;
  /** Where the middle of its drawing lies, and where a yard of that to the right and a yard down take it. */
  middle: Point;
  right: Point;
  down: Point;
  frayYd?: number;
  /** How far it falls, if it is a shadow. */
  shadowYd?: number;
  /** From -1 to 1. */
  warmth?: number;
  ruined?: true;
  /** What is built of it so far, if it is still spreading. */
  front?: Disc;
}

const FOUNDATION_LEVEL = 10;
const SOLID_LEVEL = 20;

/** From 0 to 1. Whatever varies among features of a kind follows from their ids. */
function luckOf(id: string, purpose: number): number {
  let luck = 0;
  for (let index = 0; index < id.length; index++) luck = hash(id.charCodeAt(index), Math.floor(luck * 1e6), purpose);
  return luck;
}

/** For each coat, one for a feature that is a disc, and one for each stretch that stands of a line. */
export function piecesOf(shape: Shape, role: Role): Piece[] {
  const { id, feature, disc, ruined, heading = USUAL_HEADING } = shape;
  if (!feature) return [];
  const { turns, radiusYd } = FEATURES[feature];
  const [start, end] = endsOf(shape);
  const along = subtract(toward(start, end, 1), start);
  const strokes = strokesOf(shape) ?? [{ path: [disc], halfYd: disc.radiusYd }];
  return coatsOf(feature).flatMap(({ arts, lie, frayYd, shadowYd, standsIn }, coat): Piece[] => {
    if (standsIn && role === 'flat') return [];
    const isStamp = lie === 'stamp';
    const size = isStamp ? disc.radiusYd / radiusYd : 1;
    const facing = headingVector(isStamp && !turns ? 360 * luckOf(id, 1) : heading);
    const down = lie === 'strip' ? { x: along.y, y: -along.x } : { x: facing.x * size, y: facing.y * size };
    const mirror = isStamp && luckOf(id, 2) < 0.5 ? -1 : 1;
    const level = (role === 'solid' ? SOLID_LEVEL : 0) + 2 * coat;
    const art = arts[Math.floor(luckOf(id, 3) * arts.length)] ?? arts[0];
    const look = {
      art,
      // A building does not fill its plot.
      ...(isStamp && { halfYd: (size * DRAWINGS[art].yards) / 2 }),
      role,
      feature,
      level,
      middle: lie === 'weave' ? ORIGIN : start,
      right: { x: -down.y * mirror, y: down.x * mirror },
      down,
      frayYd,
      ruined,
      warmth: isStamp ? 2 * luckOf(id, 4) - 1 : 0,
    };
    // The shadow of what lies flat falls on the rest of that.
    const own = shadowYd ? { ...look, level: level + 2 } : look;
    const looks = shadowYd ? [{ ...look, shadowYd, level: level + 1 }, own] : [own];
    return strokes.flatMap((stroke) => looks.map((each) => Object.assign({}, stroke, each)));
  });
}

const standingPiecesOf = cachedFor((shape: Shape) =>
  piecesOf(shape, shape.feature && FEATURES[shape.feature].solid ? 'solid' : 'flat'),
);

const foundationOf = (obstacle: Obstacle): Piece => ({
  ...obstacle,
  ruined: undefined,
  art: FOUNDATION.arts[0],
  role: 'foundation',
  level: FOUNDATION_LEVEL,
  middle: ORIGIN,
  right: { x: 1, y: 0 },
  down: { x: 0, y: -1 },
});

/** What lies flat, the foundations of whatever blocks, and what stands on those. */
export function piecesOfIsland(shapes: readonly Shape[], obstacles: readonly Obstacle[], tick: number): Piece[] {
  const pieces = shapes.flatMap((shape) => {
    if (shape.spread.sinceTick === null) return standingPiecesOf(shape);
    const front = discAt(shape.origin, reachYd(shape.spread, tick));
    return standingPiecesOf(shape).map((piece) => Object.assign({ front }, piece));
  });
  return [...pieces, ...obstacles.filter(({ thin }) => !thin).map(foundationOf)];
}
