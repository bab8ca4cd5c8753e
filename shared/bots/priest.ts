import { BODIES, isDue, othersIn, ownStatus } from './bearings.ts';
import type { Policy } from './policy.ts';

/** Keeps with the party, turns the undead that come near, and takes his mace to those that still come on. */
export const priest: Policy = (senses) => {
  if (!isDue(2, senses)) return null;
  const { tick } = senses;
  const { id, following, hold } = senses.outlook();
  if (senses.sees('undead')) {
    const undead = othersIn(senses.view(BODIES, 'undead'), id, tick).filter((each) => each.undead);
    const { plane, fight } = senses.view(['plane', 'fight'], 'nobody');
    const { turning, turningYd } = plane.rulings;
    if (turning && fight?.mayTurn) return { do: 'turn', anyway: true };
    const foe = undead.find(
      ({ awayYd, statuses }) => awayYd <= turningYd && statuses.every((each) => each === 'reluctant'),
    );
    if (foe) return ownStatus(senses).orders.foe ? null : { do: 'orders', foe: foe.id, follow: null };
  }
  if (following || hold || !senses.sees('players')) return null;
  const friend = othersIn(senses.view(BODIES, 'players'), id, tick).find(({ player }) => player);
  return friend ? { do: 'orders', follow: friend.id } : null;
};
