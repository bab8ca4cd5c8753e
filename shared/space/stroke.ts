import { z } from 'zod';
import { LIMITS } from '../core/limits.ts';
import { list, object, yards } from '../core/saved.ts';
import { discAt, EDGE_YD, type Disc } from './disc.ts';
import { add, between, distance, pointSchema, scale, subtract, type Point } from './vector.ts';

/** Everything within `halfYd` of a path. A path of one point makes a disc. */
export const strokeSchema = object({ path: list(pointSchema, LIMITS.strokePoints).min(1), halfYd: yards.min(0) });
export type Stroke = z.infer<typeof strokeSchema>;

export const segmentsOf = (path: Point[]): [Point, Point][] =>
  path.flatMap((point, index): [Point, Point][] =>
    index > 0 || path.length === 1 ? [[path[index - 1] ?? point, point]] : [],
  );

const cross = (a: Point, b: Point): number => a.x * b.y - a.y * b.x;

export function nearestOn(from: Point, to: Point, point: Point): Point {
  const dx = to.x - from.x;
  const dy = to.y - from.y;
  const share = ((point.x - from.x) * dx + (point.y - from.y) * dy) / (dx * dx + dy * dy || 1);
  return between(from, to, Math.min(1, Math.max(0, share)));
}

export const strokeCovers = ({ path, halfYd }: Stroke, point: Point): boolean =>
  path.some((to, index) => distance(nearestOn(path[index - 1] ?? to, to, point), point) <= halfYd + EDGE_YD);

/** Where the line from `from` to `to` crosses the one from `a` to `b`, as a share of its length. */
function meeting(from: Point, to: Point, a: Point, b: Point): number[] {
  const line = subtract(to, from);
  const side = subtract(b, a);
  const gap = subtract(a, from);
  const share = cross(gap, side) / cross(line, side);
  const along = cross(gap, line) / cross(line, side);
  return share > 0 && share < 1 && along >= 0 && along <= 1 ? [share] : [];
}

const clearOf = (from: number, to: number, a: number, b: number, gap: number): boolean =>
  Math.min(from, to) > Math.max(a, b) + gap || Math.max(from, to) < Math.min(a, b) - gap;

/** Whether a line passes inside the stroke, rather than only grazing it. */
export const strokeBlocks = ({ path, halfYd }: Stroke, from: Point, to: Point): boolean =>
  path.some((b, index) => {
    const a = path[index - 1] ?? b;
    if (index === 0 && path.length > 1) return false;
    if (clearOf(from.x, to.x, a.x, b.x, halfYd) || clearOf(from.y, to.y, a.y, b.y, halfYd)) return false;
    const near = (point: Point, start: Point, end: Point): boolean =>
      distance(point, nearestOn(start, end, point)) < halfYd - EDGE_YD;
    return (
      near(a, from, to) ||
      (a !== b && (near(b, from, to) || near(from, a, b) || near(to, a, b) || meeting(from, to, a, b).length > 0))
    );
  });

export function boundOf({ path, halfYd }: Stroke): Disc {
  const centre = scale(path.reduce(add), 1 / path.length);
  return discAt(centre, halfYd + Math.max(...path.map((point) => distance(point, centre))));
}

export const shiftStroke = ({ path, halfYd }: Stroke, by: Point): Stroke => ({
  path: path.map((point) => add(point, by)),
  halfYd,
});

/** Points along the path, at most `stepYd` apart. */
export function pointsAlong(path: Point[], stepYd: number): Point[] {
  const points: Point[] = [];
  path.forEach((to, index) => {
    if (index === 0 && path.length > 1) return;
    const from = path[index - 1] ?? to;
    const steps = Math.max(1, Math.ceil(distance(from, to) / stepYd));
    for (let step = 0; step <= steps; step++) points.push(between(from, to, step / steps));
  });
  return points;
}
