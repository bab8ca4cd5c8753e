// Ways round obstacles. Each is a stroke of one or two points. Neither they nor their list may change once they are given.
import { effortOf } from './effort.ts';
import { CLEARANCE_YD, smooth } from './routing/smooth.ts';
import type { Capsule } from './routing/capsule.ts';
import { fieldOf } from './routing/field.ts';
import { search } from './routing/search.ts';
import { nearestOn, type Stroke } from './stroke.ts';
import { distance, toward, type Point } from './vector.ts';

/** Whether a walker can go straight from one spot to another. An obstacle that he is in does not keep him in. */
export const isClear = (obstacles: readonly Stroke[], from: Point, to: Point): boolean =>
  obstacles.length === 0 || !fieldOf(obstacles).blockerOn(from, to);

/** The nearest spot outside an obstacle, on the walker's side if it is dead on the middle. */
function beside({ a, b, halfYd }: Capsule, point: Point, walker: Point): Point {
  const core = nearestOn(a, b, point);
  return toward(core, distance(core, point) > 0.01 ? point : walker, halfYd + CLEARANCE_YD);
}

/**
 * The turning points from one spot to another, ending there, or beside the obstacle that it lies in. Null if there is
 * no way, or if the effort that is allowed runs out. Any gap of an eighth of a yard is found.
 */
export function findRoute(
  obstacles: readonly Stroke[],
  from: Point,
  wanted: Point,
  effort = effortOf(),
): Point[] | null {
  if (isClear(obstacles, from, wanted)) return [{ ...wanted }];
  const field = fieldOf(obstacles).openAt(from);
  const over = field.over(wanted);
  let to = over ? beside(over, wanted, from) : wanted;
  // Beside one obstacle may be inside the next.
  while (field.over(to)) to = distance(to, from) > CLEARANCE_YD ? toward(to, from, CLEARANCE_YD) : { ...from };
  if (!field.blockerOn(from, to)) return [to];
  const way = search(field, from, to, effort);
  return way && smooth(field, way).slice(1);
}
