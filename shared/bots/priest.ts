import { bearingsEvery } from './bearings.ts';
import type { Policy } from './policy.ts';

/** Keeps with the party, turns the undead that come near, and takes his mace to those that still come on. */
export const priest: Policy = (senses) => {
  const bearings = bearingsEvery(2, senses);
  if (!bearings) return null;
  const { view, self, others } = bearings;
  const { turning, turningYd } = view.plane.rulings;
  const near = others.filter(({ undead, awayYd }) => undead && awayYd <= turningYd);
  if (turning && view.fight?.mayTurn) return { do: 'turn', anyway: true };
  const foe = near.find(({ statuses }) => statuses.every((each) => each === 'reluctant'));
  if (foe) return self.orders.foe ? null : { do: 'orders', foe: foe.id, follow: null };
  const friend = others.find(({ player }) => player);
  return friend && !self.orders.follow && !self.hold ? { do: 'orders', follow: friend.id } : null;
};
