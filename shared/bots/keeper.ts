import { viewAtTick, spotAt } from '../protocol/view-at-tick.ts';
import { homeOf, latticePointsWithin } from '../space/lattice.ts';
import { add, ORIGIN } from '../space/vector.ts';
import { isDue } from './bearings.ts';
import type { Policy } from './policy.ts';

const HAVEN_YD = 40;
const ROUNDS_SECONDS = 60;
const PACE_YD = 3;

/** Keeps a haven fit to arrive on: holds it, takes it back from whoever floods it, and clears up after them. */
export const keeper: Policy = (senses) => {
  const { hold, control, medium, heldBy } = senses.outlook();
  const radius = hold?.radiusYd ?? Math.min(HAVEN_YD, control.radiusYd);
  // A new island is earth anyway, and new ground on an old one would wipe out what is built there.
  if (!hold) return { do: 'claim', radius, medium: 'air' };
  if (medium !== 'air' || senses.next().some(({ tone }) => tone === 'danger')) {
    return heldBy === hold.id ? { do: 'shape', medium: 'air' } : { do: 'claim', radius, medium: 'air' };
  }
  if (!isDue(ROUNDS_SECONDS, senses)) return null;

  const view = senses.view(['shapes', 'tiles'], 'nobody');
  const isClean =
    Object.values(view.shapes).every((shape) => shape.feature !== undefined || (shape.medium ?? 'air') === 'air') &&
    Object.values(view.tiles).every(
      ({ layer, regions }) => layer === 'ground' || regions.every(({ substance }) => substance === 'air'),
    );
  if (isClean) return null;
  const now = viewAtTick({ ...senses.view(undefined, 'nobody'), areas: {}, areasWithin: null }, senses.tick);
  const own = now.land.holds.find((placed) => placed.hold.id === hold.id);
  const fouled = latticePointsWithin(ORIGIN, Math.min(radius, HAVEN_YD), PACE_YD).some((site) => {
    const spot = own && spotAt(now, add(own.disc, homeOf(site, PACE_YD)));
    return (
      spot &&
      spot.hold === own.hold &&
      spot.shaped &&
      spot.medium !== 'air' &&
      spot.mediumFrom?.by !== 'gm' &&
      !(spot.mediumFrom && 'feature' in spot.mediumFrom)
    );
  });
  return fouled ? { do: 'shape', medium: 'air' } : null;
};
