// L18: what features do to walking and to sight. The page reads this too, to warn of the way that a walker will take.
import { startOfSecond } from '../../../core/time.ts';
import { findRoute } from '../../../space/route.ts';
import { pointsAlong, shiftStroke, strokeBlocks } from '../../../space/stroke.ts';
import type { Point } from '../../../space/vector.ts';
import type { Shape } from '../state.ts';
import { FEATURES } from './features.ts';
import { hasReached, islandsOf, type Land, type Obstacle } from './land.ts';

/** The stretches of a feature's middle line, or its middle point, that the front has come to. */
function builtParts(shape: Shape, tick: number): Point[][] {
  const path = shape.stroke?.path ?? [shape.disc];
  if (shape.bars.length === 0 && path.every((point) => hasReached(shape, point, tick))) return [path];
  const parts: Point[][] = [];
  let start: Point | undefined;
  for (const point of pointsAlong(path, 1)) {
    if (!hasReached(shape, point, tick)) start = undefined;
    else if (start) parts[parts.length - 1] = [start, point];
    else parts.push([(start = point)]);
  }
  return parts;
}

/** The solid features on the plane. They go up on whole seconds, which is when walkers think again. */
export function obstaclesOf(land: Land): Obstacle[] {
  const tick = startOfSecond(land.tick);
  return (land.obstacles ??= [...islandsOf(land)].flatMap(([island, offset]) =>
    land.shapesOn(island).flatMap((shape) => {
      const { feature, disc, stroke } = shape;
      const solid = feature && FEATURES[feature].solid;
      if (!feature || !solid) return [];
      const halfYd = stroke?.halfYd ?? disc.radiusYd * solid;
      return builtParts(shape, tick).map((path) => ({ feature, ...shiftStroke({ path, halfYd }, offset) }));
    }),
  ));
}

export const isBlocked = (land: Land, from: Point, to = from): boolean =>
  obstaclesOf(land).some((each) => strokeBlocks(each, from, to));

export const routeOver = (land: Land, from: Point, to: Point): Point[] | null => findRoute(obstaclesOf(land), from, to);
