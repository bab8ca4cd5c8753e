import { add, distance, toward } from '../space/vector.ts';
import { GROUND, holdsIn, isDue, ownStatus, whereIs } from './bearings.ts';
import type { Policy } from './policy.ts';

/** The patch that it runs on, and what it takes when it wins. */
const PATCH_YD = 4;
const FLOOD_YD = 8;
/** Anything smaller is another hunter's patch. */
const PREY_YD = 10;
const CONTESTS_SECONDS = 4;
/** It gives up after this many contests lost. */
const PATIENCE = 3;
const FLIGHT_YD = 200;

/**
 * Runs at the party on a patch of mud. One that has Chaos Shaping then contests their ground and floods it with fire,
 * and any other fights by its standing orders. Either makes off when it is badly hurt.
 */
export const hunter: Policy = (senses) => {
  const { tick } = senses;
  if (!isDue(2, senses)) return null;
  const self = senses.outlook();
  const view = senses.view(GROUND, 'players who hold');
  const at = whereIs(self.id, view, tick);
  const [prey] = holdsIn(view, tick)
    .filter(({ id, radiusYd, haven }) => id !== self.hold?.id && radiusYd >= PREY_YD && !haven)
    .toSorted((a, b) => distance(a.disc, at) - distance(b.disc, at));
  if (!self.hold && self.heldBy === null) return prey ? { do: 'claim', radius: PATCH_YD, ground: 'mud' } : null;
  if (!prey) return self.hold && !self.goal ? { do: 'release' } : null;

  const { hp, sheet, claim, orders } = ownStatus(senses);
  const awayYd = distance(prey.disc, at);
  if (hp <= sheet.hp / 3 || claim.target <= self.control.score - PATIENCE) {
    if (orders.fights !== 'never') return { do: 'orders', fights: 'never' };
    return self.goal && awayYd > FLOOD_YD
      ? null
      : { do: 'move', to: toward(prey.disc, add(at, { x: 0.1, y: 0 }), FLIGHT_YD) };
  }
  const isShaper = self.control.label === 'Chaos Shaping';
  if (!isShaper && self.hold && awayYd < prey.radiusYd - 2 * PATCH_YD) return { do: 'release' };
  if (awayYd > (isShaper ? FLOOD_YD - 1 : 12))
    return { do: 'move', to: toward(prey.disc, at, isShaper ? FLOOD_YD - 3 : 6) };
  if (!isShaper) return null;
  const flood = { do: 'claim', radius: FLOOD_YD, medium: 'fire' } as const;
  if (self.hold && self.heldBy === self.hold.id) return self.hold.fill.medium === 'fire' ? null : flood;
  return isDue(CONTESTS_SECONDS, senses) ? { ...flood, against: prey.id } : null;
};
