// What most policies want to know first.
import { must } from '../core/collections.ts';
import type { Random } from '../core/random.ts';
import { secondOf } from '../core/time.ts';
import { discOfHold } from '../protocol/view-at-tick.ts';
import type { CreatureView, HoldView } from '../protocol/view.ts';
import type { Outlook, Status } from '../rules/limbo/status.ts';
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

/** The sections of a view that say where creatures are, and those that say where holds are too. */
export const BODIES = ['frames', 'creatures'] as const;
export const GROUND = [...BODIES, 'holds'] as const;
type Bodies = Pick<BotView, (typeof BODIES)[number]>;
type Ground = Pick<BotView, (typeof GROUND)[number]>;

/** Where a creature that is in view stands on the plane. */
export const whereIs = (id: string, { frames, creatures }: Bodies, tick: number): Point =>
  onPlane(frames, must(creatures[id], 'a bot').leg, tick);

/** The living in view besides that one, animals apart, nearest first. */
export function othersIn(view: Bodies, own: string, tick: number): Bearings['others'] {
  const here = whereIs(own, view, tick);
  return Object.entries(view.creatures)
    .filter(([id, each]) => id !== own && !each.native && !each.conditions.includes('dead'))
    .map(([id, each]) => {
      const at = whereIs(id, view, tick);
      return { ...each, id, at, awayYd: distance(here, at) };
    })
    .toSorted((a, b) => a.awayYd - b.awayYd);
}

/** Highest first. */
export const holdsIn = (view: Ground, tick: number): Bearings['holds'] =>
  Object.entries(view.holds)
    .map(([id, hold]) => ({ ...hold, id, disc: discOfHold(view, hold, tick) }))
    .toSorted((a, b) => a.rank - b.rank);

/** Null but for once in that many seconds, so that a bot does not look around more than it needs to. */
export function bearingsEvery(seconds: number, senses: Senses): Bearings | null {
  const { tick } = senses;
  const view = isDue(seconds, senses) ? senses.view() : null;
  if (!view?.self || !view.creatures[view.self.id]) return null;
  const { self } = view;
  return {
    view,
    self,
    at: whereIs(self.id, view, tick),
    others: othersIn(view, self.id, tick),
    holds: holdsIn(view, tick),
  };
}

/** Claims earth and air where nobody objects, and otherwise asks first. It asks each holder once. */
export function claimPolitely({ self }: Pick<Bearings, 'self'>, radiusYd: number): RuleCommand | null {
  if (self.claim.kind === 'contest') return self.claim.asked || self.turnedDown ? null : { do: 'ask' };
  const fill = self.source === 'shaped' && self.medium === 'air' ? {} : ({ ground: 'earth', medium: 'air' } as const);
  return { do: 'claim', radius: Math.min(radiusYd, self.control.radiusYd), ...fill };
}

/** All of the bot's own status, where its outlook is not enough. */
export const ownStatus = (senses: Senses): Status => must(senses.view(['self'], 'nobody').self, 'a bot');

/** Whether an idle bot stays where it is, as it does with those odds unless it has strolled into a pond or worse. */
export const lingers = ({ goal, medium }: Outlook, random: Random, odds: number): boolean =>
  goal !== null || (medium === 'air' && random() < odds);

/** A walk to a random spot in a disc, between those shares of its radius from the middle. */
export const strollIn = (disc: Disc, random: Random, from = 0, to = 0.8): RuleCommand => ({
  do: 'move',
  to: add(disc, scale(randomDirection(random), disc.radiusYd * (from + (to - from) * random()))),
});
