import { covers, discAt } from '../space/disc.ts';
import { onPlane } from '../space/leg.ts';
import { distance } from '../space/vector.ts';
import { bearingsEvery, strollIn } from './bearings.ts';
import type { Policy } from './policy.ts';

const HOLD_YD = 12;
const HOME_YD = 35;
const ROAM_YD = 70;
/** Each outing into the raw plane costs the log several lines. */
const OUTING_ODDS = 0.05;

/** Roams around the haven on a patch of mud, and contests any player's ground that it comes upon. It does no harm. */
export const prowler: Policy = (senses) => {
  const bearings = bearingsEvery(5, senses);
  if (!bearings) return null;
  const { view, self, at, holds } = bearings;
  const random = senses.random();
  const radius = Math.min(HOLD_YD, self.control.radiusYd);
  const rank = view.holds[self.hold?.id ?? '']?.rank ?? Infinity;
  const [prey] = holds
    .filter((hold) => hold.rank < rank && view.creatures[hold.holder ?? '']?.player)
    .toSorted((a, b) => distance(a.disc, at) - distance(b.disc, at));

  // It leaves a hold alone that it would swallow whole.
  if (prey && prey.disc.radiusYd > radius && covers(prey.disc, at) && random() < 0.06)
    return { do: 'claim', radius, against: prey.id };
  if (self.claim.kind === 'claim' && self.medium !== 'air') return { do: 'claim', radius, ground: 'mud' };
  if (self.hold && (self.heldBy !== self.hold.id || random() < 0.02)) return { do: 'release' };
  if (self.goal || random() < 0.75) return null;

  const home = view.plane.haven ? onPlane(view.frames, view.plane.haven, senses.tick) : at;
  return strollIn(
    prey && random() < 0.6
      ? discAt(prey.disc, Math.min(prey.disc.radiusYd, 30))
      : discAt(home, random() < OUTING_ODDS ? ROAM_YD : HOME_YD),
    random,
    0.5,
    1,
  );
};
