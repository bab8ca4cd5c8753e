// How the race stands for the played creature, in figures and in words.
import { POOR_HEADWAY, STOP_SECONDS, USUAL_HEADWAY } from '../../shared/bots/crew/helm.ts';
import { situationOf, type Sight, type Situation } from '../../shared/bots/crew/situation.ts';
import { cachedFor } from '../../shared/core/cache.ts';
import { headwayOf } from '../../shared/protocol/sailing.ts';
import type { ViewAtTick } from '../../shared/protocol/view-at-tick.ts';
import type { View } from '../../shared/protocol/view.ts';
import { distance, ORIGIN, type Point } from '../../shared/space/vector.ts';

export const sensesOf = ({ view, tick }: ViewAtTick): Sight => ({ tick, view: () => view });

export const situationIn = cachedFor((viewAt: ViewAtTick) => situationOf(sensesOf(viewAt)));

/** `4:05`. */
export const minutes = (seconds: number): string =>
  `${Math.floor(Math.round(seconds) / 60)}:${String(Math.round(seconds) % 60).padStart(2, '0')}`;

export const pace = (headway: number): string => `${headway.toFixed(1)} yd/s`;

/** What the holder is making for: the race's goal, unless it has chosen another place. */
export function aimOf({ view, self, course }: Situation): { name: string; at: Point } {
  const place = view.landmarks[self.goal?.landmark ?? view.story.race?.goal ?? ''];
  return { name: place?.name ?? 'The goal', at: place?.disc ?? course.goal };
}

export const headwayIn = (situation: Situation): number =>
  headwayOf(situation.course.wind ?? ORIGIN, situation.at, aimOf(situation).at);

/** The chance that a heading at random gives more headway than this. */
export const chanceOfBetter = (headway: number): number => Math.acos(Math.max(-1, Math.min(1, headway - 1))) / Math.PI;

/** Beyond an hour, a figure says no more than this does. */
const HOPELESS_SECONDS = 3600;

/** Whether that many yards at that pace are covered in time. */
export function margin(yards: number, headway: number, secondsLeft: number): { text: string; isLate: boolean } {
  const spare = secondsLeft - yards / headway;
  if (spare < -HOPELESS_SECONDS) return { text: 'no headway', isLate: true };
  return { text: `${minutes(Math.abs(spare))} ${spare < 0 ? 'late' : 'to spare'}`, isLate: spare < 0 };
}

/** A wind that helps a little is kept for as long as it gets there in time. */
export function wantsWind(situation: Situation): boolean {
  const { awayYd, secondsLeft } = situation.course;
  const headway = headwayIn(situation);
  return headway < 1 || (headway < POOR_HEADWAY && awayYd / headway > secondsLeft);
}

/** What calling at a place would add, with half of what a stop can take. */
export const detourSeconds = ({ at, course }: Situation, place: Point): number =>
  (distance(at, place) + distance(place, course.goal) - course.awayYd) / USUAL_HEADWAY + STOP_SECONDS / 2;

export const isWalking = ({ creatures }: Pick<View, 'creatures'>, id: string | null, tick: number): boolean =>
  (creatures[id ?? '']?.leg.endTick ?? 0) > tick;
