import { TICKS_PER_SECOND } from '../core/time.ts';
import { discAt, touches } from '../space/disc.ts';
import { onPlane } from '../space/leg.ts';
import { add, distance, randomDirection, scale } from '../space/vector.ts';
import type { Policy } from './policy.ts';

const HOLD_YD = 12;
const ROAM_YD = 70;
const THINK_TICKS = 5 * TICKS_PER_SECOND;

/** Roams around the haven on a patch of mud, and contests any player's ground that it comes upon. It does no harm. */
export const prowler: Policy = ({ tick, ...senses }) => {
  if (tick % THINK_TICKS !== 0) return null;
  const [view, random] = [senses.view(), senses.random()];
  const { self } = view;
  const body = self && view.creatures[self.id];
  if (!self || !body) return null;
  const at = onPlane(view.frames, body.leg, tick);
  const radius = Math.min(HOLD_YD, self.control.radiusYd);
  const rank = self.hold ? (view.holds[self.hold.id]?.rank ?? Infinity) : Infinity;
  const prey = Object.entries(view.holds)
    .filter(([, hold]) => hold.rank < rank && hold.holder !== null && view.creatures[hold.holder]?.player)
    .map(([id, hold]) => ({ id, disc: discAt(onPlane(view.frames, hold.centre, tick), hold.radiusYd) }))
    .toSorted((a, b) => distance(a.disc, at) - distance(b.disc, at))[0];

  // It leaves a hold alone that it would swallow whole.
  if (prey && prey.disc.radiusYd > radius && touches(discAt(at, 0), prey.disc) && random() < 0.06) {
    return { do: 'claim', radius, against: prey.id };
  }
  if (self.claim.kind === 'claim' && self.medium !== 'air') return { do: 'claim', radius, ground: 'mud' };
  if (self.hold && (self.heldBy !== self.hold.id || random() < 0.02)) return { do: 'release' };
  if (self.goal || random() < 0.75) return null;

  const home = view.plane.haven ? onPlane(view.frames, view.plane.haven, tick) : at;
  const [centre, withinYd] = prey && random() < 0.6 ? [prey.disc, Math.min(prey.disc.radiusYd, 30)] : [home, ROAM_YD];
  return { do: 'move', to: add(centre, scale(randomDirection(random), withinYd * (0.5 + random() / 2))) };
};
