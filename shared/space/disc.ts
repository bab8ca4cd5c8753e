import { distance, type Point } from './vector.ts';

export interface Disc extends Point {
  radiusYd: number;
}

/** Edges are inside. This keeps them so after a change of frame has rounded the coordinates. */
export const EDGE_YD = 1e-6;

export const discAt = ({ x, y }: Point, radiusYd: number): Disc => ({ x, y, radiusYd });
export const shiftDisc = (disc: Disc, by: Point): Disc => discAt({ x: disc.x + by.x, y: disc.y + by.y }, disc.radiusYd);

export const covers = (disc: Disc, point: Point): boolean => distance(disc, point) <= disc.radiusYd + EDGE_YD;
export const touches = (a: Disc, b: Disc): boolean => distance(a, b) <= a.radiusYd + b.radiusYd + EDGE_YD;

export const encloses = (outer: Disc, inner: Disc): boolean =>
  distance(outer, inner) + inner.radiusYd <= outer.radiusYd + EDGE_YD;

export const sameDisc = (a: Disc, b: Disc): boolean => encloses(a, b) && encloses(b, a);

/** Where the line from `from` to `to` crosses the disc's edge, as shares of its length between 0 and 1. */
export function crossings(disc: Disc, from: Point, to: Point): number[] {
  const [dx, dy, ox, oy] = [to.x - from.x, to.y - from.y, disc.x - from.x, disc.y - from.y];
  const lengthSquared = dx * dx + dy * dy;
  const nearest = (ox * dx + oy * dy) / lengthSquared;
  const halfSquared = nearest * nearest - (ox * ox + oy * oy - disc.radiusYd * disc.radiusYd) / lengthSquared;
  if (!(halfSquared > 0)) return [];
  const half = Math.sqrt(halfSquared);
  return [nearest - half, nearest + half].filter((share) => share > 0 && share < 1);
}
