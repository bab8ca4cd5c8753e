// The three parties that play a Crossing. Each sees only what a player would.
import { must } from '../../core/collections.ts';
import { distance, ORIGIN } from '../../space/vector.ts';
import { isDue } from '../bearings.ts';
import type { Policy, RuleCommand, Senses } from '../policy.ts';
import { hand, jobOf, keepUp, type Job } from './hands.ts';
import { defend, headFor, helm, retake, temptationOf } from './helm.ts';
import { COMING_YD, isBestHolder, situationOf, type Sight, type Situation } from './situation.ts';

/** While all is well, it looks round only now and then. */
function isAlert(senses: Senses): boolean {
  const { source, medium, hold, following } = senses.outlook();
  if (source === 'raw' || source === 'pocket' || medium !== 'air') return true;
  return isDue(hold || !following ? 2 : 6, senses) || (isDue(2, senses) && senses.sees('foes near'));
}

/** Claims if it has no ground and is the one to, and gives way to a better holder. */
function takeOrGiveWay(situation: Situation): RuleCommand | null {
  const { self, deck, scoreOf } = situation;
  const isBetter = scoreOf(deck?.holder ?? null) > self.control.score;
  // A refuge is too small for a party.
  if (
    self.claim.kind === 'resize' &&
    self.hold &&
    self.hold.radiusYd < self.control.radiusYd &&
    isBestHolder(situation)
  )
    return { do: 'claim', radius: self.control.radiusYd };
  if (self.hold) return isBetter && self.medium === 'air' && self.source !== 'raw' ? { do: 'release' } : null;
  const isWanted = !isBetter && isBestHolder(situation) && scoreOf(deck?.holder ?? null) < self.control.score;
  return isWanted && !self.claim.refusal ? { do: 'claim', ground: deck ? undefined : 'earth', medium: 'air' } : null;
}

/** Claims, walks at the portal, claims again when it must, and fights back by its standing orders. */
export const straight: Policy = (senses) => {
  const situation = isAlert(senses) ? situationOf(senses) : null;
  if (!situation) return null;
  const { self, view } = situation;
  const course = (): RuleCommand | null =>
    retake(situation, 0) ?? headFor(situation, must(view.story.race, 'a race').goal);
  return takeOrGiveWay(situation) ?? (self.hold ? course() : self.orders.foe ? null : keepUp(situation));
};

/** All but the steering, which is the holder's own choice. With `idles`, one who does not hold only keeps up. */
export const dutyOf = (situation: Situation, senses: Sight, idles = false): RuleCommand | null =>
  takeOrGiveWay(situation) ??
  (situation.self.id === situation.deck?.holder ? defend(situation) : hand(situation, senses, idles));

/** `without` leaves one thing undone, to measure what it is worth. */
export const crewOf =
  (without?: Job | 'detours'): Policy =>
  (senses) => {
    const situation = isAlert(senses) ? situationOf(senses) : null;
    if (!situation) return null;
    if (situation.self.hold && without === 'hold') return straight(senses);
    const duty = dutyOf(situation, senses, without === jobOf(situation));
    return duty ?? (situation.self.id === situation.deck?.holder ? helm(situation, without !== 'detours') : null);
  };

/** A place this near offers a mooring, and so a new wind at no risk. */
const MOORING_YD = 36;

/** What it has to weigh a choice over, each by an id that lasts as long as the thing does. */
export function concernsOf(situation: Situation): [id: string, kind: string][] {
  const { view, deck, course, foes, rivals, fallen, pockets, piles, at } = situation;
  const site = temptationOf(situation);
  const wind = course.wind && deck && distance(course.wind, ORIGIN) > 0 && `${course.wind.x} ${course.wind.y}`;
  const concerns: ([string, string] | false | null | undefined | '')[] = [
    wind && [wind, 'wind'],
    site && [site.id, 'site'],
    ...foes.map(({ id, undead, token }): [string, string] => [id, undead ? 'the dead' : token.emblem]),
    ...rivals.map(({ id, disc, fill }): [string, string] | false =>
      fill.medium === 'fire'
        ? [`${id} fire`, 'flood of fire']
        : distance(disc, at) < COMING_YD && [id, 'hunters coming'],
    ),
    ...fallen.map(({ id }): [string, string] => [id, 'a friend down']),
    ...pockets.map(([id]): [string, string] => [id, 'pocket']),
    ...Object.entries(view.landmarks).map(
      ([id, { disc }]): [string, string] | false => distance(disc, at) < MOORING_YD && [id, 'mooring'],
    ),
    ...piles.map(({ id }): [string, string] => [id, 'find']),
  ];
  return concerns.filter((each) => Array.isArray(each));
}
