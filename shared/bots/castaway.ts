import { GROUND, isDue, othersIn } from './bearings.ts';
import type { Policy } from './policy.ts';

const BOARDING_YD = 26;

/** Stays where it is until a player's ground comes by, and then keeps with that ground's holder. */
export const castaway: Policy = (senses) => {
  if (!isDue(2, senses) || !senses.sees('players who hold')) return null;
  const { id, following } = senses.outlook();
  const view = senses.view(GROUND, 'players who hold');
  const [holder] = othersIn(view, id, senses.tick).filter((each) =>
    Object.values(view.holds).some(
      (hold) => hold.holder === each.id && each.player && each.awayYd <= Math.min(BOARDING_YD, hold.radiusYd),
    ),
  );
  return holder && holder.id !== following ? { do: 'orders', follow: holder.id } : null;
};
