// The shortest way round obstacles: a search over the corners of just those that turn out to be in the way.
import { nearestOn, segmentsOf, strokeBlocks, strokeCovers, type Stroke } from './stroke.ts';
import { add, between, distance, scale, subtract, type Point } from './vector.ts';

const CLEARANCE_YD = 0.3;
/** Past these the way is too intricate to look for, so that no tap can hold up the server. */
const MOST_OBSTACLES = 40;
const MOST_PAIRS = 600_000;

// An octagon whose sides just clear a circle of radius 1.
const TAN_22_5 = Math.SQRT2 - 1;
const OCTAGON = [1, -1].flatMap((a) =>
  [TAN_22_5, -TAN_22_5].flatMap((b) => [
    { x: a, y: b },
    { x: b, y: a },
  ]),
);

const SIN_22_5_SQUARED = (2 - Math.SQRT2) / 4;

interface Corner {
  at: Point;
  /** From the middle of its octagon. The ends of the walk have none. */
  outward?: Point;
}

function cornersOf(obstacles: Stroke[]): Corner[] {
  const corners = new Map<string, Corner>();
  for (const { path, halfYd } of obstacles) {
    for (const point of path) {
      for (const outward of OCTAGON) {
        const at = add(point, scale(outward, halfYd + CLEARANCE_YD));
        if (!obstacles.some((each) => strokeBlocks(each, at, at))) corners.set(`${at.x} ${at.y}`, { at, outward });
      }
    }
  }
  return [...corners.values()];
}

/** A shortest way only ever glances off a corner, so any other line between two of them need not be tried. */
function glances(a: Corner, b: Corner): boolean {
  if (!a.outward || !b.outward) return true;
  const dx = b.at.x - a.at.x;
  const dy = b.at.y - a.at.y;
  const most = 1.01 * SIN_22_5_SQUARED * (1 + TAN_22_5 * TAN_22_5) * (dx * dx + dy * dy);
  const intoA = dx * a.outward.x + dy * a.outward.y;
  const intoB = dx * b.outward.x + dy * b.outward.y;
  return intoA * intoA <= most && intoB * intoB <= most;
}

function search(obstacles: Stroke[], from: Point, to: Point, budget: { pairs: number }): Point[] | null {
  const waiting = [{ at: from }, { at: to }, ...cornersOf(obstacles)].map(({ at, outward }: Corner, index) => ({
    at,
    outward,
    yards: index === 0 ? 0 : Infinity,
    way: [] as Point[],
    left: distance(at, to),
  }));
  while (budget.pairs > 0) {
    const best = waiting.reduce((a, b) => (b.yards + b.left < a.yards + a.left ? b : a));
    if (best.yards === Infinity) return null;
    if (best.at === to) return best.way;
    waiting.splice(waiting.indexOf(best), 1);
    budget.pairs -= waiting.length;
    for (const next of waiting) {
      if (!glances(best, next)) continue;
      const yards = best.yards + distance(best.at, next.at);
      if (yards >= next.yards || obstacles.some((each) => strokeBlocks(each, best.at, next.at))) continue;
      Object.assign(next, { yards, way: [...best.way, next.at] });
    }
  }
  return null;
}

/** The nearest spot outside an obstacle, on the walker's side if it is dead on the middle. */
function beside(obstacle: Stroke, point: Point, walker: Point): Point {
  const core = segmentsOf(obstacle.path)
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
  let to = over ? beside(over, wanted, from) : { ...wanted };
  // Beside one obstacle may be inside the next.
  while (obstacles.some((each) => strokeCovers(each, to)))
    to = distance(to, from) > CLEARANCE_YD ? between(to, from, CLEARANCE_YD / distance(to, from)) : { ...from };
  const budget = { pairs: MOST_PAIRS };
  const inTheWay: Stroke[] = [];
  while (inTheWay.length <= MOST_OBSTACLES) {
    const way = search(inTheWay, from, to, budget);
    if (!way) return null;
    const met = way.flatMap(
      (point, index) => obstacles.find((each) => strokeBlocks(each, way[index - 1] ?? from, point)) ?? [],
    );
    if (met.length === 0) return way.filter((point, index) => index === way.length - 1 || distance(point, from) > 1e-6);
    inTheWay.push(...new Set(met));
  }
  return null;
}
