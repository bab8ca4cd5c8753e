import type { Outlook } from '../rules/limbo/status.ts';
import { discAt, type Disc } from '../space/disc.ts';
import { onPlane } from '../space/leg.ts';
import { distance } from '../space/vector.ts';
import { BODIES, GROUND, holdsIn, isDue, lingers, strollIn, whereIs } from './bearings.ts';
import type { Policy, Senses } from './policy.ts';

const HOLD_YD = 12;
const HOME_YD = 35;
const ROAM_YD = 70;
/** Each outing into the raw plane costs the log several lines. */
const OUTING_ODDS = 0.05;

/** The nearest hold of a player's that lies over its own. */
function preyOf({ id, hold: own }: Outlook, senses: Senses): { id: string; disc: Disc; awayYd: number } | undefined {
  if (!senses.sees('players who hold')) return undefined;
  const view = senses.view(GROUND, 'players who hold');
  const at = whereIs(id, view, senses.tick);
  const rank = view.holds[own?.id ?? '']?.rank ?? Infinity;
  return holdsIn(view, senses.tick)
    .filter((hold) => hold.rank < rank && view.creatures[hold.holder ?? '']?.player)
    .map((hold) => ({ id: hold.id, disc: hold.disc, awayYd: distance(hold.disc, at) }))
    .toSorted((a, b) => a.awayYd - b.awayYd)[0];
}

/** Roams around the haven on a patch of mud, and contests any player's ground that it comes upon. It does no harm. */
export const prowler: Policy = (senses) => {
  if (!isDue(5, senses)) return null;
  const self = senses.outlook();
  const random = senses.random();
  const radius = Math.min(HOLD_YD, self.control.radiusYd);
  if (random() < 0.06) {
    const prey = preyOf(self, senses);
    // It leaves a hold alone that it would swallow whole.
    if (prey && prey.disc.radiusYd > radius && prey.awayYd <= prey.disc.radiusYd)
      return { do: 'claim', radius, against: prey.id };
  }
  if (self.heldBy === null && self.medium !== 'air') return { do: 'claim', radius, ground: 'mud' };
  if (self.hold && (self.heldBy !== self.hold.id || random() < 0.02)) return { do: 'release' };
  if (lingers(self, random, 0.75)) return null;

  const prey = preyOf(self, senses);
  if (prey && random() < 0.6) return strollIn(discAt(prey.disc, Math.min(prey.disc.radiusYd, 30)), random, 0.5, 1);
  const { plane, frames } = senses.view(['plane', 'frames'], 'nobody');
  const home = plane.haven
    ? onPlane(frames, plane.haven, senses.tick)
    : whereIs(self.id, senses.view(BODIES, 'nobody'), senses.tick);
  return strollIn(discAt(home, random() < OUTING_ODDS ? ROAM_YD : HOME_YD), random, 0.5, 1);
};
