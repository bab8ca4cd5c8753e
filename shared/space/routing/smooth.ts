// Turns what a search found, which bends at the edges of cells, into a way that someone would walk.
import { add, distance, scale, type Point } from '../vector.ts';
import type { Field } from './field.ts';
import { glances, type Waypoint } from './waypoint.ts';

/** How wide of an obstacle a walker keeps, where there is room. */
export const CLEARANCE_YD = 0.3;
const LEAST_GAIN_YD = 1e-4;
/** The rest of a longer way is left as it was found, since its walker will look again long before then. */
const MOST_SMOOTHED = 2000;
const MOST_CORNERS_IN_A_BEND = 64;

/** Positive if `point` lies to the left of the line from `from` to `to`. */
const leftOf = (from: Point, to: Point, point: Point): number =>
  (to.x - from.x) * (point.y - from.y) - (to.y - from.y) * (point.x - from.x);

/** Whether a way wraps round the obstacle that it turns at, so that it cannot be pulled any tighter there. */
function isTaut(from: Point, bend: Waypoint, to: Point): boolean {
  const inward = { x: bend.x - bend.outX, y: bend.y - bend.outY };
  const turn = leftOf(from, bend, to);
  return (
    turn * leftOf(from, bend, inward) > 0 &&
    turn * leftOf(bend, to, inward) > 0 &&
    glances(bend, bend.x - from.x, bend.y - from.y) &&
    glances(bend, to.x - bend.x, to.y - bend.y)
  );
}

/** The corners on which a string through three points would catch if the middle one were let go, if that is a gain. */
function cornersInside(field: Field, from: Point, bend: Point, to: Waypoint): Waypoint[] | undefined {
  const side = Math.sign(leftOf(from, to, bend));
  const isInside = (corner: Point): boolean =>
    side * leftOf(from, bend, corner) <= 0 && side * leftOf(bend, to, corner) <= 0;
  const corners: Waypoint[] = [];
  let spareYd = distance(from, bend) + distance(bend, to) - LEAST_GAIN_YD;
  for (let at = from; corners.length < MOST_CORNERS_IN_A_BEND;) {
    let next = to;
    for (let blocker = field.blockerOn(at, next); blocker; blocker = field.blockerOn(at, next)) {
      const blocked = next;
      for (const corner of blocker.corners)
        if (side * leftOf(at, next, corner) > LEAST_GAIN_YD && isInside(corner)) next = corner;
      if (next === blocked || distance(at, next) > spareYd) return undefined;
    }
    spareYd -= distance(at, next);
    if (next === to) return corners.length === 0 || spareYd > 0 ? corners : undefined;
    corners.push(next);
    at = next;
  }
  return undefined;
}

/** Pulls a way tight between its ends. */
function tighten(field: Field, way: Waypoint[]): Waypoint[] {
  const ahead = way.toReversed();
  const behind: Waypoint[] = [];
  for (let bend = ahead.pop(); bend; bend = ahead.pop()) {
    const from = behind.at(-1);
    const to = ahead.at(-1);
    const corners = from && to && !isTaut(from, bend, to) && cornersInside(field, from, bend, to);
    // The bend before this one may have gone slack.
    if (corners) ahead.push(...corners.reverse(), ...behind.splice(-1));
    else behind.push(bend);
  }
  return behind;
}

/** Moves each turn out from its obstacle where there is room, and leaves out those that this makes needless. */
function loosen(field: Field, way: Waypoint[]): Point[] {
  const wide = way.map((turn) => add(turn, scale({ x: turn.outX, y: turn.outY }, CLEARANCE_YD)));
  const turns: Point[] = [];
  for (const [index, turn] of way.entries()) {
    const from = turns.at(-1);
    const to = way[index + 1];
    const out = wide[index];
    const onward = wide[index + 1];
    if (!from || !to || !out || !onward) turns.push({ x: turn.x, y: turn.y });
    else if (!field.blockerOn(from, to) && !field.blockerOn(from, onward)) continue;
    else turns.push(field.blockerOn(from, out) || field.blockerOn(to, out) ? { x: turn.x, y: turn.y } : out);
  }
  return turns;
}

/** The points of a way, both ends included. */
export const smooth = (field: Field, way: Waypoint[]): Point[] => [
  ...loosen(field, tighten(field, way.slice(0, MOST_SMOOTHED))),
  ...way.slice(MOST_SMOOTHED).map(({ x, y }) => ({ x, y })),
];
