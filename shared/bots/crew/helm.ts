// What the one who holds does: the duel, the wind, and whether a detour is worth its time.
import { must } from '../../core/collections.ts';
import { secondOf } from '../../core/time.ts';
import { headwayOf } from '../../protocol/sailing.ts';
import { covers } from '../../space/disc.ts';
import { distance, ORIGIN } from '../../space/vector.ts';
import { barrier, flood } from '../obstacles.ts';
import type { RuleCommand } from '../policy.ts';
import { isUp, THREAT_YD, type Situation } from './situation.ts';

/** What a holder who minds the wind can count on, in yards a second, and what a stop takes. */
export const USUAL_HEADWAY = 1.45;
export const STOP_SECONDS = 40;
/** A wind that gives less headway than this is worth changing. */
export const POOR_HEADWAY = 1.35;
/** From here the others can run to a site and back, and see what is on it. */
const ALONGSIDE_YD = 20;
/** Anything smaller is picked up in passing. */
export const SITE_YD = 5;
export const WORST_BENEATH = new Set(['fire', 'magma']);

type Site = Situation['view']['landmarks'][string] & { id: string };

function hasSomething({ piles, others }: Situation, { disc }: Site): boolean {
  return (
    piles.some(({ at }) => covers(disc, at)) ||
    others.some(({ side, player, at }) => side === 'friend' && !player && covers(disc, at))
  );
}

/** The nearest site that has something and is on the way, whether or not there is time for it. */
export function temptationOf(situation: Situation): Site | undefined {
  const { view, at, course } = situation;
  return Object.entries(view.landmarks)
    .map(([id, site]) => ({ id, ...site }))
    .filter(({ kind, disc }) => kind === 'ground' && disc.radiusYd >= SITE_YD && distance(at, disc) < 220)
    .filter((site) =>
      distance(at, site.disc) <= ALONGSIDE_YD + 6
        ? hasSomething(situation, site)
        : distance(site.disc, course.goal) < course.awayYd - 15,
    )
    .toSorted((a, b) => distance(at, a.disc) - distance(at, b.disc))[0];
}

const hasTimeFor = ({ at, course }: Situation, { disc }: Site): boolean =>
  (distance(at, disc) + distance(disc, course.goal) - ALONGSIDE_YD) / USUAL_HEADWAY +
    (distance(at, disc) > ALONGSIDE_YD + 6 ? 2 : 1) * STOP_SECONDS <
  course.secondsLeft;

/** Takes back ground that a stranger has wrested, if that lies near. */
export function retake({ self, at, rivals, deck }: Situation, fp: number): RuleCommand | null {
  // Each failure makes the next try harder.
  if (self.claim.target < self.control.score - 1 && self.medium === 'air') return null;
  const rival = rivals.find(
    ({ disc, rank, fill }) =>
      rank < (deck?.rank ?? 0) &&
      (fill.medium === 'fire' || covers(disc, at)) &&
      distance(disc, at) < disc.radiusYd + 4,
  );
  return rival
    ? { do: 'claim', against: rival.id, medium: 'air', fp: Math.max(0, Math.min(fp, (self.fp ?? 0) - 5)) }
    : null;
}

export const headFor = ({ self }: Situation, landmark: string): RuleCommand | null =>
  self.goal?.landmark === landmark ? null : { do: 'travel', landmark };

const heaveTo = ({ self }: Situation): RuleCommand | null => (self.goal ? { do: 'stop' } : null);

/** What cannot wait for the holder to think about the way. */
export function defend(situation: Situation): RuleCommand | null {
  const { self, pockets, isAshore } = situation;
  const isBad = self.medium !== 'air' || self.next.some(({ tone }) => tone === 'warning' || tone === 'danger');
  const isFouled = pockets.length > 0 && isBad && !isAshore && self.next.every(({ tone }) => tone !== 'good');
  return retake(situation, 2) ?? (isFouled ? { do: 'shape', medium: 'air' } : null);
}

/** Now and then, against the nearest foe: water under a brute or the dead, and a hedge before any other that is behind. */
function obstruct({ tick, at, course, foes: [foe], isAshore }: Situation): RuleCommand | null {
  if (!foe || isAshore || foe.awayYd < 10 || foe.awayYd > THREAT_YD || secondOf(tick) % 10 > 1) return null;
  if (distance(foe.at, course.goal) < course.awayYd - foe.awayYd / 2) return null;
  return foe.undead || foe.token.emblem === 'slaad brute' ? flood(foe.at) : barrier('hedge', at, foe.at);
}

/** A trick, for a foe that is about to strike. */
const hinder = ({ foes: [foe], isAshore }: Situation): RuleCommand | null =>
  foe && foe.awayYd < 6 && !isAshore ? { do: 'trick', target: foe.id, effect: 'hinder' } : null;

export function helm(situation: Situation, takesDetours: boolean): RuleCommand | null {
  const { view, self, at, course, friends, foes, fallen, rivals } = situation;
  // One who has had to claim ground of its own makes for the best holder, and not for the goal.
  const better = friends.find((each) => isUp(each) && situation.scoreOf(each.id) > self.control.score);
  if (better) return self.following === better.id ? null : { do: 'orders', follow: better.id };
  const obstacle = self.goal && (hinder(situation) ?? obstruct(situation));
  if (obstacle) return obstacle;
  const tempting = takesDetours ? temptationOf(situation) : undefined;
  const site = tempting && hasTimeFor(situation, tempting) ? tempting : undefined;
  const target = site?.disc ?? course.goal;
  const awayYd = distance(at, target);
  const isMoored = self.mooring === 'moored';
  if (site && awayYd <= ALONGSIDE_YD) return self.mooring === 'in reach' ? { do: 'moor' } : heaveTo(situation);

  const radiusYd = self.hold?.radiusYd ?? 0;
  const isPressed = course.awayYd / USUAL_HEADWAY + STOP_SECONDS > course.secondsLeft;
  const isAnyAshore = friends.some(
    (each) => each.awayYd < radiusYd + 5 && Object.values(view.landmarks).some(({ disc }) => covers(disc, each.at)),
  );
  const isAwaited =
    (isAnyAshore && !situation.isAshore) ||
    friends.some((each) => isUp(each) && each.awayYd > radiusYd - 8 && each.awayYd < radiusYd + 5) ||
    (foes.length === 0 && fallen.some(({ awayYd: yards }) => yards > radiusYd - 15));
  if (isAwaited && !isPressed) return self.mooring === 'in reach' && isAnyAshore ? { do: 'moor' } : heaveTo(situation);

  const isClose = awayYd < radiusYd;
  const { isAshore } = situation;
  if (isMoored && !isClose && !isAshore) return { do: 'moor', fast: false };
  if (!isMoored && headwayOf(course.wind ?? ORIGIN, at, target) < (isClose ? 0.8 : POOR_HEADWAY)) {
    // To moor and cast off again changes the wind at no risk.
    if (self.mooring === 'in reach') return { do: 'moor' };
    const isSafe =
      !WORST_BENEATH.has(view.sailing?.beneath ?? 'fire') &&
      [...foes.map((each) => each.at), ...rivals.map(({ disc }) => disc)].every((foe) => distance(foe, at) > THREAT_YD);
    if (isSafe && friends.every((each) => each.awayYd > radiusYd || (isUp(each) && each.awayYd < 5)))
      return { do: 'tack' };
  }
  return headFor(situation, site?.id ?? must(view.story.race, 'a race').goal);
}
