import { covers } from '../space/disc.ts';
import { distance, ORIGIN } from '../space/vector.ts';
import { BODIES, claimPolitely, GROUND, holdsIn, isDue, lingers, ownStatus, strollIn, whereIs } from './bearings.ts';
import type { Policy } from './policy.ts';

const HOLD_YD = 5;

/** Takes a patch of ground along to the nearest landmark. With none to make for, it sees the island that it is on. */
export const traveller: Policy = (senses) => {
  if (!isDue(3, senses)) return null;
  const { tick } = senses;
  const self = senses.outlook();
  const known = Object.entries(senses.view(['landmarks'], 'nobody').landmarks).filter(([, { hidden }]) => !hidden);
  const at = known.length > 0 ? whereIs(self.id, senses.view(BODIES, 'nobody'), tick) : ORIGIN;
  const [goal] = known.toSorted(([, a], [, b]) => distance(a.disc, at) - distance(b.disc, at));
  const arrived = goal !== undefined && covers(goal[1].disc, at);
  const needsGround = self.source === 'raw' || self.source === 'pocket' || (goal !== undefined && !arrived);
  if (!self.hold && needsGround && senses.view(['plane'], 'nobody').plane.rulings.limbo)
    return self.turnedDown ? null : claimPolitely({ self: ownStatus(senses) }, HOLD_YD);
  if (self.hold && self.heldBy === self.hold.id && self.hold.fill.medium !== 'air')
    return { do: 'shape', medium: 'air' };
  if (arrived) return self.mooring === 'in reach' ? { do: 'moor' } : null;
  if (goal) return self.goal?.landmark === goal[0] ? null : { do: 'travel', landmark: goal[0] };
  if (self.hold || self.goal) return null;
  const random = senses.random();
  if (lingers(self, random, 0.6)) return null;
  const under = holdsIn(senses.view(GROUND, 'nobody'), tick).find(({ id }) => id === self.heldBy);
  return under ? strollIn(under.disc, random) : null;
};
