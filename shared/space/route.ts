// The shortest way round obstacles: a search over the corners of just those that turn out to be in the way.
import { nearestOn, segmentsOf, strokeBlocks, strokeCovers, type Stroke } from './stroke.ts';
import { add, distance, scale, subtract, type Point } from './vector.ts';

const CLEARANCE_YD = 0.3;
const MOST_OBSTACLES = 40;

// An octagon whose sides just clear a circle of radius 1.
const TAN_22_5 = Math.SQRT2 - 1;
const OCTAGON = [1, -1].flatMap((a) =>
  [TAN_22_5, -TAN_22_5].flatMap((b) => [
    { x: a, y: b },
    { x: b, y: a },
  ]),
);

const cornersOf = ({ path, halfYd }: Stroke): Point[] =>
  path.flatMap((point) => OCTAGON.map((corner) => add(point, scale(corner, halfYd + CLEARANCE_YD))));

function search(obstacles: Stroke[], from: Point, to: Point): Point[] | null {
  const corners = obstacles
    .flatMap(cornersOf)
    .filter((corner) => !obstacles.some((each) => strokeCovers(each, corner)));
  const waiting = [from, to, ...corners].map((at, index) => ({
    at,
    yards: index === 0 ? 0 : Infinity,
    way: [] as Point[],
    left: distance(at, to),
  }));
  for (;;) {
    const best = waiting.reduce((a, b) => (b.yards + b.left < a.yards + a.left ? b : a));
    if (best.yards === Infinity) return null;
    if (best.at === to) return best.way;
    waiting.splice(waiting.indexOf(best), 1);
    for (const next of waiting) {
      const yards = best.yards + distance(best.at, next.at);
      if (yards >= next.yards || obstacles.some((each) => strokeBlocks(each, best.at, next.at))) continue;
      Object.assign(next, { yards, way: [...best.way, next.at] });
    }
  }
}

/** The nearest spot outside an obstacle, on the walker's side if it is dead on the middle. */
function beside(obstacle: Stroke, point: Point, walker: Point): Point {
  const core = segmentsOf(obstacle)
    .map(([a, b]) => nearestOn(a, b, point))
    .reduce((a, b) => (distance(b, point) < distance(a, point) ? b : a));
  const toward = distance(core, point) > 0.01 ? point : walker;
  return add(core, scale(subtract(toward, core), (obstacle.halfYd + CLEARANCE_YD) / distance(toward, core)));
}

/**
 * The turning points from one spot to another, ending there, or beside the obstacle that it lies in. Null if there is
 * no way. An obstacle that has been built over the walker does not keep him in.
 */
export function findRoute(all: Stroke[], from: Point, wanted: Point): Point[] | null {
  const obstacles = all.filter((each) => !strokeCovers(each, from));
  const over = obstacles.find((each) => strokeCovers(each, wanted));
  const to = over ? beside(over, wanted, from) : { ...wanted };
  const inTheWay: Stroke[] = [];
  while (inTheWay.length <= MOST_OBSTACLES) {
    const way = search(inTheWay, from, to);
    if (!way) return null;
    const met = way.flatMap(
      (point, index) => obstacles.find((each) => strokeBlocks(each, way[index - 1] ?? from, point)) ?? [],
    );
    if (met.length === 0) return way.filter((point, index) => index === way.length - 1 || distance(point, from) > 1e-6);
    inTheWay.push(...new Set(met));
  }
  return null;
}
