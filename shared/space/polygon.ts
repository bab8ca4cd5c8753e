// Polygons in whole thousandths of a yard, and what can be asked of them. clipping.ts makes them.
import { z } from 'zod';
import { cachedFor } from '../core/cache.ts';
import { boxAround, boxesMeet, NOWHERE, type Box } from './box.ts';
import type { Disc } from './disc.ts';
import { spanOf, WHOLE_LINE, type Span } from './spans.ts';
import { nearestOn } from './stroke.ts';
import { distance, roundPoint, scale, type Point } from './vector.ts';

export const UNITS_PER_YD = 1000;

/** Rounding can leave a crack between two polygons that were cut along one line. None is wider than this. */
export const SEAM_YD = 0.01;

/** Rings that do not cross, each a list of x, y, x, y. An outline runs anticlockwise, and a hole clockwise. */
export const polygonSchema = z.array(
  z
    .array(z.int())
    .min(6)
    .refine((ring) => ring.length % 2 === 0, 'must list an x and a y for each corner'),
);
export type Polygon = z.infer<typeof polygonSchema>;
export type Ring = Polygon[number];

export const cornersOf = (polygon: Polygon): number => polygon.reduce((sum, ring) => sum + ring.length / 2, 0);

/** Visits each edge of a ring, in units. */
export function eachEdge(ring: Ring, visit: (ax: number, ay: number, bx: number, by: number) => void): void {
  let ax = ring.at(-2) ?? 0;
  let ay = ring.at(-1) ?? 0;
  for (let index = 0; index < ring.length; index += 2) {
    const bx = ring[index] ?? 0;
    const by = ring[index + 1] ?? 0;
    visit(ax, ay, bx, by);
    ax = bx;
    ay = by;
  }
}

/** In units. */
export function boxOfRings(rings: Polygon): Box {
  let [minX, minY, maxX, maxY] = NOWHERE;
  for (const ring of rings) {
    for (let index = 0; index < ring.length; index += 2) {
      const x = ring[index] ?? 0;
      const y = ring[index + 1] ?? 0;
      minX = Math.min(minX, x);
      minY = Math.min(minY, y);
      maxX = Math.max(maxX, x);
      maxY = Math.max(maxY, y);
    }
  }
  return [minX, minY, maxX, maxY];
}

const boxesOfRings = cachedFor((polygon: Polygon) => polygon.map((ring) => boxOfRings([ring])));

/** The same polygon within a box of units, without the rings that lie wholly elsewhere. */
export function ringsNear(polygon: Polygon, box: Box): Polygon {
  const boxes = boxesOfRings(polygon);
  const near = polygon.filter((_, index) => boxesMeet(boxes[index] ?? NOWHERE, box));
  return near.length === polygon.length ? polygon : near;
}

/** In units. */
export const boxOfDisc = (disc: Disc): Box => scaleBox(boxAround([disc], disc.radiusYd), UNITS_PER_YD);

export const scaleBox = ([minX, minY, maxX, maxY]: Box, factor: number): Box => [
  minX * factor,
  minY * factor,
  maxX * factor,
  maxY * factor,
];

/** A point is `near` if it lies outside by no more than a seam. */
export function locate(polygon: Polygon, point: Point): 'inside' | 'near' | 'outside' {
  const { x, y } = scale(point, UNITS_PER_YD);
  const seam = SEAM_YD * UNITS_PER_YD;
  let inside = false;
  let near = false;
  for (const ring of polygon) {
    eachEdge(ring, (ax, ay, bx, by) => {
      if (Math.min(ay, by) - seam > y || Math.max(ay, by) + seam < y) return;
      if (ay > y !== by > y && x < ax + ((y - ay) * (bx - ax)) / (by - ay)) inside = !inside;
      if (near || Math.min(ax, bx) - seam > x || Math.max(ax, bx) + seam < x) return;
      near = distance({ x, y }, nearestOn({ x: ax, y: ay }, { x: bx, y: by }, { x, y })) <= seam;
    });
  }
  return inside ? 'inside' : near ? 'near' : 'outside';
}

export function polygonSpans(polygon: Polygon, from: Point, to: Point): readonly Span[] {
  const { x, y } = scale(from, UNITS_PER_YD);
  const dx = to.x * UNITS_PER_YD - x;
  const dy = to.y * UNITS_PER_YD - y;
  if (dx === 0 && dy === 0) return locate(polygon, from) === 'outside' ? [] : WHOLE_LINE;
  const crossings: number[] = [];
  for (const ring of polygon) {
    eachEdge(ring, (ax, ay, bx, by) => {
      const a = (ax - x) * dy - (ay - y) * dx;
      const b = (bx - x) * dy - (by - y) * dx;
      if (a > 0 === b > 0) return;
      const share = a / (a - b);
      crossings.push(((ax + (bx - ax) * share - x) * dx + (ay + (by - ay) * share - y) * dy) / (dx * dx + dy * dy));
    });
  }
  crossings.sort((a, b) => a - b);
  return crossings.flatMap((share, index) => (index % 2 === 1 ? spanOf(crossings[index - 1] ?? 0, share) : []));
}

export function shiftPolygon(polygon: Polygon, by: Point): Polygon {
  const { x, y } = roundPoint(scale(by, UNITS_PER_YD), 1);
  return x === 0 && y === 0 ? polygon : polygon.map((ring) => ring.map((each, index) => each + (index % 2 ? y : x)));
}
