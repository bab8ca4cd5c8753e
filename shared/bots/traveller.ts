import { covers } from '../space/disc.ts';
import { distance } from '../space/vector.ts';
import { bearingsEvery, claimPolitely, strollIn } from './bearings.ts';
import type { Policy } from './policy.ts';

const HOLD_YD = 5;

/** Takes a patch of ground along to the nearest landmark. With none to make for, it sees the island that it is on. */
export const traveller: Policy = (senses) => {
  const bearings = bearingsEvery(3, senses);
  if (!bearings) return null;
  const { view, self, at, holds } = bearings;
  const [goal] = Object.entries(view.landmarks)
    .filter(([, { hidden }]) => !hidden)
    .toSorted(([, a], [, b]) => distance(a.disc, at) - distance(b.disc, at));
  const under = holds.find(({ id }) => id === self.heldBy);
  const arrived = goal !== undefined && covers(goal[1].disc, at);
  const needsGround = self.source === 'raw' || self.source === 'pocket' || (goal !== undefined && !arrived);
  if (!self.hold && needsGround && view.plane.rulings.limbo) return claimPolitely(bearings, HOLD_YD);
  if (self.hold && self.heldBy === self.hold.id && self.hold.fill.medium !== 'air')
    return { do: 'shape', medium: 'air' };
  if (arrived) return self.mooring === 'in reach' ? { do: 'moor' } : null;
  if (goal) return self.goal?.landmark === goal[0] ? null : { do: 'travel', landmark: goal[0] };
  const random = senses.random();
  return under && !self.hold && !self.goal && random() < 0.4 ? strollIn(under.disc, random) : null;
};
