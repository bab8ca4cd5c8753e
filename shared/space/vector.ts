import { z } from 'zod';
import { object, yards } from '../core/saved.ts';

/** Yards, x east and y north. */
export const pointSchema = object({ x: yards, y: yards });
export type Point = z.infer<typeof pointSchema>;

export const ORIGIN: Readonly<Point> = Object.freeze({ x: 0, y: 0 });

export const add = (a: Point, b: Point): Point => ({ x: a.x + b.x, y: a.y + b.y });
export const subtract = (a: Point, b: Point): Point => ({ x: a.x - b.x, y: a.y - b.y });
export const scale = (a: Point, factor: number): Point => ({ x: a.x * factor, y: a.y * factor });

export const between = (a: Point, b: Point, share: number): Point => ({
  x: a.x + (b.x - a.x) * share,
  y: a.y + (b.y - a.y) * share,
});

// Engines agree on sqrt to the last bit, but not on hypot.
export function distance(a: Point, b: Point): number {
  const dx = a.x - b.x;
  const dy = a.y - b.y;
  return Math.sqrt(dx * dx + dy * dy);
}

export const roundTo = (value: number, stepsPerUnit: number): number =>
  Math.round(value * stepsPerUnit) / stepsPerUnit + 0;

export const roundPoint = (a: Point, stepsPerYd: number): Point => ({
  x: roundTo(a.x, stepsPerYd),
  y: roundTo(a.y, stepsPerYd),
});

/** A point anywhere within one yard of the origin, all equally likely. */
export function randomInDisc(random: () => number): Point {
  for (;;) {
    const point = { x: random() * 2 - 1, y: random() * 2 - 1 };
    const length = distance(point, ORIGIN);
    if (length <= 1 && length > 0) return point;
  }
}

export function randomDirection(random: () => number): Point {
  const point = randomInDisc(random);
  return scale(point, 1 / distance(point, ORIGIN));
}

/** The unit vector for degrees clockwise from north. */
export function headingVector(degrees: number): Point {
  const radians = (degrees * Math.PI) / 180;
  // oxlint-disable-next-line no-restricted-properties -- rounding removes the last bit, where engines differ
  return roundPoint({ x: Math.sin(radians), y: Math.cos(radians) }, 1e9);
}

/** The other way about. */
export function headingOf({ x, y }: Point): number {
  // oxlint-disable-next-line no-restricted-properties -- as above
  return ((Math.round((Math.atan2(x, y) * 180e6) / Math.PI) + 360e6) % 360e6) / 1e6;
}

/** The nearest of the eight compass points. */
export function compass({ x, y }: Point): string {
  const TAN_22_5 = Math.SQRT2 - 1;
  const northSouth = Math.abs(y) > Math.abs(x) * TAN_22_5 ? (y > 0 ? 'north' : 'south') : '';
  const eastWest = Math.abs(x) > Math.abs(y) * TAN_22_5 ? (x > 0 ? 'east' : 'west') : '';
  return [northSouth, eastWest].filter(Boolean).join('-');
}

/** The point that many yards from `from` on the line to `to`, or behind it if negative. East, if the two are one. */
export const toward = (from: Point, to: Point, yards: number): Point =>
  distance(from, to) === 0 ? add(from, { x: yards, y: 0 }) : between(from, to, yards / distance(from, to));
