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

export const sameDisc = (a: Disc, b: Disc): boolean => encloses(a, b) && encloses(b, a);

/** Where the line from `from` to `to` crosses the disc's edge, as shares of its length between 0 and 1. */
export function crossings(disc: Disc, from: Point, to: Point): number[] {
  const dx = to.x - from.x;
  const dy = to.y - from.y;
  const ox = disc.x - from.x;
  const oy = disc.y - from.y;
  const lengthSquared = dx * dx + dy * dy;
  const nearest = (ox * dx + oy * dy) / lengthSquared;
  const halfSquared = nearest * nearest - (ox * ox + oy * oy - disc.radiusYd * disc.radiusYd) / lengthSquared;
  if (!(halfSquared > 0)) return [];
  const half = Math.sqrt(halfSquared);
  return [nearest - half, nearest + half].filter((share) => share > 0 && share < 1);
}

const PROBE_YD = 1e-3;

/** A point in every region that the circles cut the plane into: one each side of each circle, and four round each crossing. */
export function probePoints(circles: Disc[]): Point[] {
  return circles.flatMap((a, index) => [
    ...[-PROBE_YD, PROBE_YD].map((nudge) => ({ x: a.x + a.radiusYd + nudge, y: a.y })),
    ...circles.slice(index + 1).flatMap((b) => {
      const apart = distance(a, b);
      if (apart >= a.radiusYd + b.radiusYd || apart <= Math.abs(a.radiusYd - b.radiusYd)) return [];
      // Just inside or outside both circles is where circles a little smaller or larger cross.
      return [-PROBE_YD, PROBE_YD].flatMap((nudgeA) =>
        [-PROBE_YD, PROBE_YD].flatMap((nudgeB) =>
          meetingPoints(discAt(a, a.radiusYd + nudgeA), discAt(b, b.radiusYd + nudgeB), apart),
        ),
      );
    }),
  ]);
}

function meetingPoints(a: Disc, b: Disc, apart: number): Point[] {
  const along = (a.radiusYd * a.radiusYd - b.radiusYd * b.radiusYd + apart * apart) / (2 * apart);
  const across = Math.sqrt(Math.max(0, a.radiusYd * a.radiusYd - along * along));
  const dx = (b.x - a.x) / apart;
  const dy = (b.y - a.y) / apart;
  return [across, -across].map((side) => ({ x: a.x + dx * along - dy * side, y: a.y + dy * along + dx * side }));
}
