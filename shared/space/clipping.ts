// Making polygons, and cutting one with another. What changes nothing returns the polygon that it was given.
import { booleanOp, ClipType, FillRule, type Path64 } from 'clipper2-ts';
import { cachedFor } from '../core/cache.ts';
import { boxesMeet, boxOfBoth, EVERYWHERE, NOWHERE, type Box } from './box.ts';
import { encloses, type Disc } from './disc.ts';
import {
  boxOfDisc,
  boxOfRings,
  cornersOf,
  eachEdge,
  ringsNear,
  UNITS_PER_YD,
  type Polygon,
  type Ring,
} from './polygon.ts';
import { segmentsOf, type Stroke } from './stroke.ts';
import { distance, roundTo, scale, type Point } from './vector.ts';

/** How far the corners of a disc's polygon may stick out. With so many corners, that holds up to a radius of 12 miles. */
const BULGE_YD = 0.025;
const MOST_SIDES = 2048;
/** Keeps a disc's edge inside its polygon once the corners have been rounded. */
const MARGIN_YD = 0.002;
/** In units: a corner that makes a triangle this flat is dropped, and so is a ring that is this thin on average. */
const FLAT = 1.5;
const THIN = 5;

/** The unit vector at an angle of at most 60°, by its series, since engines differ in the last bit of a sine. */
function turn(radians: number): Point {
  const sum = { x: 0, y: 0 };
  for (let power = 0, term = 1; power < 20; term *= radians / ++power)
    sum[power % 2 ? 'y' : 'x'] += power % 4 < 2 ? term : -term;
  return sum;
}

/** The corners of a polygon that just encloses a circle about the origin, anticlockwise from a direction. */
function cornersRound(radiusYd: number, start: Point): Point[] {
  const sides = Math.min(MOST_SIDES, 4 * Math.max(3, Math.ceil((Math.PI / 4) * Math.sqrt(radiusYd / 2 / BULGE_YD))));
  const half = turn(Math.PI / sides);
  const rotate = ({ x, y }: Point): Point => ({ x: x * half.x - y * half.y, y: x * half.y + y * half.x });
  const corners = [rotate(scale(start, (radiusYd + MARGIN_YD) / half.x))];
  for (let corner = corners[0]; corner && corners.length < sides;) corners.push((corner = rotate(rotate(corner))));
  return corners;
}

/** Everything within `halfYd` of a segment. */
function capsule(from: Point, to: Point, halfYd: number): Ring {
  const length = distance(from, to);
  const right = length === 0 ? { x: 1, y: 0 } : { x: (to.y - from.y) / length, y: (from.x - to.x) / length };
  const corners = cornersRound(halfYd, right);
  const ring: Ring = [];
  corners.forEach(({ x, y }, index) => {
    const end = index < corners.length / 2 ? to : from;
    ring.push(roundTo((end.x + x) * UNITS_PER_YD, 1), roundTo((end.y + y) * UNITS_PER_YD, 1));
  });
  return ring;
}

export const discPolygon = (disc: Disc): Polygon => (disc.radiusYd > 0 ? [capsule(disc, disc, disc.radiusYd)] : []);

export const strokePolygon = cachedFor(({ path, halfYd }: Stroke): Polygon => {
  const capsules = segmentsOf(path).map((ends) => capsule(...ends, halfYd));
  return capsules.length === 1 ? capsules : clip(ClipType.Union, pathsNear(capsules, EVERYWHERE), []);
});

/** Of a ring, in square units. A hole's is negative. */
function ringArea(ring: Ring): number {
  const [x = 0, y = 0] = ring;
  let twice = 0;
  eachEdge(ring, (ax, ay, bx, by) => void (twice += (ax - x) * (by - y) - (bx - x) * (ay - y)));
  return twice / 2;
}

export const areaOf = (polygon: Polygon): number => polygon.reduce((sum, ring) => sum + ringArea(ring), 0);

function isFlat(a: Point | undefined, b: Point | undefined, c: Point | undefined): boolean {
  if (!a || !b || !c) return false;
  const twice = Math.abs((b.x - a.x) * (c.y - a.y) - (c.x - a.x) * (b.y - a.y));
  return twice <= FLAT * Math.max(distance(a, b), distance(b, c), distance(a, c));
}

/** Without the spikes and slivers that rounding leaves wherever one line is cut along twice. */
function tidy(path: Path64): Ring[] {
  const kept: Point[] = [];
  for (const corner of path) {
    while (isFlat(kept.at(-2), kept.at(-1), corner)) kept.pop();
    kept.push(corner);
  }
  while (kept.length > 2) {
    if (isFlat(kept.at(-2), kept.at(-1), kept[0])) kept.pop();
    else if (isFlat(kept.at(-1), kept[0], kept[1])) kept.shift();
    else break;
  }
  const ring: Ring = [];
  let perimeter = 0;
  kept.forEach((corner, index) => {
    ring.push(corner.x + 0, corner.y + 0);
    perimeter += distance(corner, kept.at(index - 1) ?? corner);
  });
  return 2 * Math.abs(ringArea(ring)) > THIN * perimeter ? [ring] : [];
}

/** The same within a box. Far from it, a run of corners is cut short, since clipping costs by the corner. */
function pathsNear(polygon: Polygon, [minX, minY, maxX, maxY]: Box): Path64[] {
  const sidesPassed = ({ x, y }: Point): number =>
    (x < minX ? 1 : x > maxX ? 2 : 0) | (y < minY ? 4 : y > maxY ? 8 : 0);
  const paths: Path64[] = [];
  for (const ring of polygon) {
    const path: Path64 = [];
    let passedByAll = -1;
    let before = 0;
    let last = 0;
    eachEdge(ring, (_ax, _ay, x, y) => {
      const corner = { x, y };
      const passed = sidesPassed(corner);
      if (before & last & passed) path.pop();
      else before = last;
      path.push(corner);
      last = passed;
      passedByAll &= passed;
    });
    if (passedByAll === 0) paths.push(path);
  }
  return paths;
}

const clip = (type: ClipType, subject: Path64[], other: Path64[]): Polygon =>
  booleanOp(type, subject, other, FillRule.NonZero).flatMap(tidy);

/** The rings that come near another polygon, and the rest. */
function partByNearness(polygon: Polygon, other: Polygon): [near: Polygon, far: Polygon] {
  const box = boxOfRings(other);
  const near = polygon.filter((ring) => boxesMeet(boxOfRings([ring]), box));
  return [near, polygon.filter((ring) => !near.includes(ring))];
}

/** Rounding alone changes an area by less than a sliver along its edge would. */
const differsOnlyByRounding = (a: Polygon, b: Polygon): boolean =>
  a.length === b.length && cornersOf(a) === cornersOf(b) && Math.abs(areaOf(a) - areaOf(b)) <= THIN * UNITS_PER_YD;

/** `cut` may be several polygons in one list, and they may overlap. */
export function polygonWithout(polygon: Polygon, cut: Polygon): Polygon {
  const [near, far] = partByNearness(polygon, cut);
  const cutting = pathsNear(cut, boxOfRings(near));
  if (near.length === 0 || cutting.length === 0) return polygon;
  const left = clip(ClipType.Difference, pathsNear(near, EVERYWHERE), cutting);
  return differsOnlyByRounding(near, left) ? polygon : [...far, ...left];
}

export function commonPolygon(a: Polygon, b: Polygon): Polygon {
  const first = pathsNear(a, boxOfRings(b));
  const second = pathsNear(b, boxOfRings(a));
  if (first.length === 0 || second.length === 0) return [];
  const common = clip(ClipType.Intersection, first, second);
  return differsOnlyByRounding(a, common) ? a : common;
}

export function polygonWith(polygon: Polygon, added: Polygon): Polygon {
  if (added.length === 0) return polygon;
  const [near, far] = partByNearness(polygon, added);
  if (near.length === 0) return [...far, ...added];
  const joined = clip(ClipType.Union, pathsNear(near, EVERYWHERE), pathsNear(added, EVERYWHERE));
  return differsOnlyByRounding(near, joined) ? polygon : [...far, ...joined];
}

/** By halves, since many that overlap cross each other far more often than their outlines do. */
export function unionOf(polygons: readonly Polygon[]): Polygon {
  if (polygons.length <= 1) return polygons[0] ?? [];
  const half = polygons.length >> 1;
  return polygonWith(unionOf(polygons.slice(0, half)), unionOf(polygons.slice(half)));
}

export function outlineOfDiscs(discs: readonly Disc[]): Polygon {
  const outer: Disc[] = [];
  for (const disc of discs.toSorted((a, b) => b.radiusYd - a.radiusYd))
    if (!outer.some((wider) => encloses(wider, disc))) outer.push(disc);
  // Neighbours are joined first, so that what lies inside their outline is dropped early.
  return unionOf(outer.sort((a, b) => a.x - b.x).map(discPolygon));
}

/** What other discs leave of one. Those that cover most of it come first, since they may leave the rest nothing to cut. */
export function discWithout(disc: Disc, others: readonly Disc[]): Polygon {
  const gapYd = (other: Disc): number => distance(disc, other) - other.radiusYd;
  let left = discPolygon(disc);
  for (const other of others.toSorted((a, b) => gapYd(a) - gapYd(b))) {
    if (left.every((ring) => liesIn(ring, other))) return [];
    left = polygonWithout(left, discPolygon(other));
  }
  return left;
}

/** Whether a ring lies in a disc, or sticks out no further than the disc's own polygon may. */
function liesIn(ring: Ring, { x, y, radiusYd }: Disc): boolean {
  const reach = (radiusYd + BULGE_YD + 2 * MARGIN_YD) * UNITS_PER_YD;
  for (let index = 0; index < ring.length; index += 2) {
    const dx = (ring[index] ?? 0) - x * UNITS_PER_YD;
    const dy = (ring[index + 1] ?? 0) - y * UNITS_PER_YD;
    if (dx * dx + dy * dy > reach * reach) return false;
  }
  return true;
}

/** Whether each ring of a polygon lies in one of some discs. */
export const liesInDiscs = (polygon: Polygon, discs: readonly Disc[]): boolean =>
  polygon.every((ring) => discs.some((disc) => liesIn(ring, disc)));

/** Makes a function that keeps what lies in some discs. It clips only a polygon that crosses the edge of one. */
export function keepingWithin(discs: readonly Disc[]): (polygon: Polygon) => Polygon {
  const box = discs.map(boxOfDisc).reduce(boxOfBoth, NOWHERE);
  let outline: Polygon | undefined;
  return (polygon) => {
    const near = ringsNear(polygon, box);
    return liesInDiscs(near, discs) ? near : commonPolygon(near, (outline ??= outlineOfDiscs(discs)));
  };
}

/** The part that lies in a box of units, whose sides may be endless. */
export function polygonIn(polygon: Polygon, box: Box): Polygon {
  const own = boxOfRings(polygon);
  const minX = Math.max(own[0] - 1, box[0]);
  const minY = Math.max(own[1] - 1, box[1]);
  const maxX = Math.min(own[2] + 1, box[2]);
  const maxY = Math.min(own[3] + 1, box[3]);
  if (minX >= maxX || minY >= maxY) return [];
  if (minX <= own[0] && minY <= own[1] && maxX >= own[2] && maxY >= own[3]) return polygon;
  return commonPolygon(polygon, [[minX, minY, maxX, minY, maxX, maxY, minX, maxY]]);
}
