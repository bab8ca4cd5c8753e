import { discAt } from '../space/disc.ts';
import { distance, toward } from '../space/vector.ts';
import { GROUND, holdsIn, isDue, lingers, strollIn, whereIs } from './bearings.ts';
import type { Policy } from './policy.ts';

const HOLD_YD = 8;

/** Stalks the nearest hold of a player's but the haven, contests it with fire, and moves on once the fire has spread. */
export const raider: Policy = (senses) => {
  if (!isDue(3, senses)) return null;
  const self = senses.outlook();
  const random = senses.random();
  const radius = Math.min(HOLD_YD, self.control.radiusYd);
  if (self.hold) return random() < 0.2 ? { do: 'release' } : null;
  const idles = lingers(self, random, 0.7);
  if (idles && !senses.sees('players who hold')) return null;
  const view = senses.view(GROUND, 'players who hold');
  const at = whereIs(self.id, view, senses.tick);
  const holds = holdsIn(view, senses.tick);
  const [prey] = holds
    .filter(
      ({ holder, haven, frozen, fill }) =>
        !haven && !frozen && fill.medium !== 'fire' && view.creatures[holder ?? '']?.player,
    )
    .toSorted((a, b) => distance(a.disc, at) - distance(b.disc, at));
  if (!prey) return idles ? null : strollIn(holds[0]?.disc ?? discAt(at, 30), random, 0.5, 1.3);
  if (distance(prey.disc, at) > radius) return { do: 'move', to: toward(prey.disc, at, radius / 2) };
  // It lurks for a while first, which gives a player time to see it coming.
  return random() < 0.25 ? { do: 'claim', radius, against: prey.id, medium: 'fire' } : null;
};
