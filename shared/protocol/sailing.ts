// How a race stands, as a page and a bot alike work it out from a view.
import { secondOf } from '../core/time.ts';
import type { Disc } from '../space/disc.ts';
import { onPlane } from '../space/leg.ts';
import { distance, subtract, toward, type Point } from '../space/vector.ts';
import type { View } from './view.ts';

type Seen = Pick<View, 'story' | 'landmarks' | 'frames' | 'holds' | 'creatures'>;

/** Yards a second toward a point, for a holder who walks straight at it on an island with that drift. */
export function headwayOf(wind: Point, from: Point, to: Point): number {
  const { x, y } = subtract(toward(from, to, 1), from);
  return 1 + x * wind.x + y * wind.y;
}

export interface Course {
  goal: Disc;
  awayYd: number;
  secondsLeft: number;
  /** The drift of the ground under the creature, if it is on an island. */
  wind: Point | null;
}

/** Null outside a race, and once it is over. */
export function courseOf(view: Seen, creature: string, tick: number): Course | null {
  const { race, ending } = view.story;
  const goal = view.landmarks[race?.goal ?? '']?.disc;
  const leg = view.creatures[creature]?.leg;
  if (!race || ending || !goal || !leg) return null;
  const isAfloat = Object.values(view.holds).some(({ island }) => island === leg.frame);
  return {
    goal,
    awayYd: distance(onPlane(view.frames, leg, tick), goal),
    secondsLeft: secondOf(race.untilTick) - secondOf(tick),
    wind: isAfloat ? (view.frames[leg.frame ?? '']?.velocity ?? null) : null,
  };
}

export const totalOf = (score: { points: number }[]): number =>
  Math.max(
    0,
    score.reduce((sum, { points }) => sum + points, 0),
  );
