import type { Point } from '../vector.ts';

/** A point at which a way may turn: an obstacle's corner, a cell's exit, or an end of the way. */
export interface Waypoint extends Point {
  /** The unit vector away from the obstacle whose corner it is, or else zero. */
  outX: number;
  outY: number;
  /** The squared sine of the widest angle at which a line can pass the corner without cutting into its polygon. */
  glance: number;
  /** Where the latest search filed it, which is quicker to ask than a map. */
  slot: number;
}

export const waypointAt = (x: number, y: number, outX = 0, outY = 0, glance = 1): Waypoint => ({
  x,
  y,
  outX,
  outY,
  glance,
  slot: 0,
});

/** A shortest way only ever glances off a corner, so no other line through one need be tried. */
export function glances({ outX, outY, glance }: Waypoint, dx: number, dy: number): boolean {
  const into = dx * outX + dy * outY;
  return into * into <= glance * (dx * dx + dy * dy);
}
