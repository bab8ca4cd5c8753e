// L18: what features do to walking and to sight. The page reads this too, to warn of the way that a walker will take.
import { findRoute } from '../../space/route.ts';
import { shiftStroke, type Stroke } from '../../space/stroke.ts';
import type { Point } from '../../space/vector.ts';
import { FEATURES, type FeatureName } from './features.ts';
import { hasReached, type Land } from './land.ts';

export interface Obstacle extends Stroke {
  feature: FeatureName;
}

const known = new WeakMap<Land, Obstacle[]>();

/** The solid features on the plane. One stands once the front has come to its middle. */
export function obstaclesOf(land: Land): Obstacle[] {
  const obstacles =
    known.get(land) ??
    [...new Map(land.holds.map(({ hold, offset }) => [hold.island, offset]))].flatMap(([island, offset]) =>
      land.shapesOn(island).flatMap((shape) => {
        const { feature, disc, stroke } = shape;
        const solid = feature && FEATURES[feature].solid;
        if (!feature || !solid || !hasReached(shape, disc, land.tick)) return [];
        return [{ feature, ...shiftStroke(stroke ?? { path: [disc], halfYd: disc.radiusYd * solid }, offset) }];
      }),
    );
  known.set(land, obstacles);
  return obstacles;
}

export const routeOver = (land: Land, from: Point, to: Point): Point[] | null => findRoute(obstaclesOf(land), from, to);
