// Those who close on the same creature, or follow it, stand side by side.
import { add, distance, ORIGIN, subtract, toward, type Point } from '../../space/vector.ts';
import type { RuleQueries } from '../context.ts';
import { is, type Creature } from '../creature.ts';
import { creaturesOf, inFrameNow, positionOf } from '../world.ts';

/** A creature takes up about a hex. */
const APART_YD = 1;
const CROWDING_YD = 0.9;
/** Once the ring at the wanted distance is full, they wait in so many more. */
const OUTER_RINGS = 2;

/** The spots on a ring round the origin, a hex apart, starting with `first` and going both ways. */
function ringFrom(first: Point): Point[] {
  const radiusYd = distance(first, ORIGIN);
  const cos = 1 - (APART_YD * APART_YD) / (2 * radiusYd * radiusYd);
  const sin = Math.sqrt(1 - cos * cos);
  const turned = ({ x, y }: Point, way: number): Point => ({ x: x * cos - way * y * sin, y: way * x * sin + y * cos });
  const spots = [first];
  for (let left = first, right = first; spots.length < 6 * radiusYd; spots.push(left, right)) {
    left = turned(left, 1);
    right = turned(right, -1);
  }
  return spots;
}

/** The free spot that many yards from another creature which is nearest a walker's own side of it. */
export function spotBeside(queries: RuleQueries, walker: Creature, other: Creature, gapYd: number): Point {
  const { world } = queries;
  const from = positionOf(world, walker);
  const there = positionOf(world, other);
  const straight = toward(there, from, gapYd);
  const taken: Point[] = [];
  for (const each of creaturesOf(world)) {
    // Stepping round a hidden creature would give it away.
    if (each === walker || each === other || each.hidden || is(each, 'dead') || queries.isNative(each)) continue;
    const at = each.goal ? inFrameNow(world, each.goal, null) : positionOf(world, each);
    if (distance(at, there) < gapYd + OUTER_RINGS + APART_YD) taken.push(at);
  }
  const isFree = (spot: Point): boolean => taken.every((at) => distance(at, spot) >= CROWDING_YD);
  if (isFree(straight)) return straight;
  for (let ring = 0; ring <= OUTER_RINGS; ring++) {
    const spot = ringFrom(subtract(toward(there, from, gapYd + ring * APART_YD), there))
      .map((each) => add(there, each))
      .find((each) => isFree(each) && queries.isClear(there, each) && queries.isSafeAt(walker, each));
    if (spot) return spot;
  }
  return straight;
}
