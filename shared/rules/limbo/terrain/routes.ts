// L18: ways round the obstacles of islands. Each is searched in its own frame, where its drift changes nothing.
import { covers, discAt } from '../../../space/disc.ts';
import { effortOf, isSpent } from '../../../space/effort.ts';
import { findRoute, isClear } from '../../../space/route.ts';
import { nearestOn, shiftStroke } from '../../../space/stroke.ts';
import { add, distance, subtract, type Point } from '../../../space/vector.ts';
import { framesNear, type Land } from './land.ts';
import { obstaclesOn, OVERHANG_YD } from './obstacles.ts';

/** Going round one island can lead back into another. It does so only a few times, unless their obstacles interlock. */
const SEARCHES_PER_ISLAND = 4;

/** An island with something in the way of a line on the plane, and where its frame lies. */
function islandInTheWay(land: Land, from: Point, to: Point, except?: string): [string, Point] | undefined {
  const near = framesNear(land, (disc) => covers(discAt(disc, disc.radiusYd + OVERHANG_YD), nearestOn(from, to, disc)));
  return [...near].find(
    ([island, offset]) =>
      island !== except && !isClear(obstaclesOn(land, island), subtract(from, offset), subtract(to, offset)),
  );
}

/** Whether a walker can go straight between two points of the plane. */
export const isClearOver = (land: Land, from: Point, to: Point): boolean => !islandInTheWay(land, from, to);

/** As `findRoute`, between two points of the plane. */
export function routeOver(land: Land, from: Point, to: Point, effort = effortOf()): Point[] | null {
  const way: Point[] = [];
  /** The stops still to be made, the last first, each with the island whose search led to it. */
  const ahead: { stop: Point; by?: string }[] = [{ stop: { ...to } }];
  const searches = new Map<string, number>();
  for (let next = ahead.pop(); next; next = ahead.pop()) {
    const at = way.at(-1) ?? from;
    const { stop, by } = next;
    const [island, offset] = islandInTheWay(land, at, stop, by) ?? [];
    if (!island || !offset) {
      way.push(stop);
      continue;
    }
    const wanted = subtract(stop, offset);
    const turns = findRoute(obstaclesOn(land, island), subtract(at, offset), wanted, effort);
    const isLast = ahead.length === 0;
    if (!turns && (isLast || isSpent(effort))) return null;
    const isWanted = (turn: Point): boolean => distance(turn, wanted) === 0;
    const count = (searches.get(island) ?? 0) + 1;
    if (!turns || !(isLast || turns.some(isWanted)) || count > SEARCHES_PER_ISLAND) {
      const all = [...framesNear(land, () => true)].flatMap(([each, at]) =>
        obstaclesOn(land, each).map((one) => shiftStroke(one, at)),
      );
      return findRoute(all, from, to, effort);
    }
    searches.set(island, count);
    for (const turn of turns.toReversed()) ahead.push({ stop: isWanted(turn) ? stop : add(turn, offset), by: island });
  }
  return way;
}
