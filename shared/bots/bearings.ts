// What most policies want to know first.
import type { Random } from '../core/random.ts';
import { secondOf } from '../core/time.ts';
import { discOfHold } from '../protocol/view-at-tick.ts';
import type { CreatureView, HoldView } from '../protocol/view.ts';
import type { Status } from '../rules/limbo/status.ts';
import type { Disc } from '../space/disc.ts';
import { onPlane } from '../space/leg.ts';
import { add, distance, randomDirection, scale, type Point } from '../space/vector.ts';
import type { BotView, RuleCommand, Senses } from './policy.ts';

export interface Bearings {
  view: BotView;
  self: Status;
  at: Point;
  /** Nearest first. */
  others: (CreatureView & { id: string; at: Point; awayYd: number })[];
  /** Highest first. */
  holds: (HoldView & { id: string; disc: Disc })[];
}

/** True once in that many seconds. */
export const isDue = (seconds: number, { tick, elapsed }: Senses): boolean => secondOf(tick) % seconds < elapsed;

/** Null but for once in that many seconds, so that a bot does not look around more than it needs to. */
export function bearingsEvery(seconds: number, senses: Senses): Bearings | null {
  const { tick } = senses;
  const view = isDue(seconds, senses) ? senses.view() : null;
  const body = view?.creatures[view.self?.id ?? ''];
  if (!view?.self || !body) return null;
  const at = onPlane(view.frames, body.leg, tick);
  const others = Object.entries(view.creatures)
    .filter(([, each]) => each !== body && !each.native && !each.conditions.includes('dead'))
    .map(([id, each]) => ({ ...each, id, at: onPlane(view.frames, each.leg, tick) }))
    .map((each) => ({ ...each, awayYd: distance(at, each.at) }))
    .toSorted((a, b) => a.awayYd - b.awayYd);
  const holds = Object.entries(view.holds)
    .map(([id, hold]) => ({ ...hold, id, disc: discOfHold(view, hold, tick) }))
    .toSorted((a, b) => a.rank - b.rank);
  return { view, self: view.self, at, others, holds };
}

/** Claims earth and air where nobody objects, and otherwise asks first. */
export function claimPolitely({ self }: Bearings, radiusYd: number): RuleCommand | null {
  if (self.claim.kind === 'contest') return self.claim.asked ? null : { do: 'ask' };
  const fill = self.source === 'shaped' && self.medium === 'air' ? {} : ({ ground: 'earth', medium: 'air' } as const);
  return { do: 'claim', radius: Math.min(radiusYd, self.control.radiusYd), ...fill };
}

/** A walk to a random spot in a disc, between those shares of its radius from the middle. */
export const strollIn = (disc: Disc, random: Random, from = 0, to = 0.8): RuleCommand => ({
  do: 'move',
  to: add(disc, scale(randomDirection(random), disc.radiusYd * (from + (to - from) * random()))),
});
