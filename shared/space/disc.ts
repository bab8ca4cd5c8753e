import { z } from 'zod';
import { yards } from '../core/saved.ts';
import { distance, pointSchema, type Point } from './vector.ts';

export const discSchema = pointSchema.extend({ radiusYd: yards.min(0) });
export interface Disc extends z.infer<typeof discSchema> {}

/** Edges are inside. This keeps them so after a change of frame has rounded the coordinates. */
export const EDGE_YD = 1e-6;

export const discAt = ({ x, y }: Point, radiusYd: number): Disc => ({ x, y, radiusYd });
export const shiftDisc = (disc: Disc, by: Point): Disc => discAt({ x: disc.x + by.x, y: disc.y + by.y }, disc.radiusYd);

export function covers(disc: Disc, point: Point): boolean {
  const dx = disc.x - point.x;
  const dy = disc.y - point.y;
  const reach = disc.radiusYd + EDGE_YD;
  return dx * dx + dy * dy <= reach * reach;
}

export const anyCovers = (discs: Disc[], point: Point): boolean => discs.some((disc) => covers(disc, point));

/** Of discs that were laid one over another. */
export function lastOver<T extends { disc: Disc }>(
  items: readonly T[],
  point: Point,
  counts?: (item: T) => unknown,
): T | undefined {
  for (let index = items.length - 1; index >= 0; index--) {
    const item = items[index];
    if (item && covers(item.disc, point) && (!counts || counts(item))) return item;
  }
  return undefined;
}

export const touches = (a: Disc, b: Disc): boolean => distance(a, b) <= a.radiusYd + b.radiusYd + EDGE_YD;

export const encloses = (outer: Disc, inner: Disc): boolean =>
  distance(outer, inner) + inner.radiusYd <= outer.radiusYd + EDGE_YD;

export const anyEncloses = (discs: readonly Disc[], inner: Disc): boolean =>
  discs.some((disc) => encloses(disc, inner));

export const sameDisc = (a: Disc, b: Disc): boolean => encloses(a, b) && encloses(b, a);
