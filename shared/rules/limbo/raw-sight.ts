// L4: where each viewer is shown raw Limbo.
import { cachedFor } from '../../core/cache.ts';
import { startOfSecond } from '../../core/time.ts';
import type { Creature } from '../../gurps/creature.ts';
import { discAt, touches, type Disc } from '../../space/disc.ts';
import { alongLeg, onPlane } from '../../space/leg.ts';
import { distance, ORIGIN, roundPoint, type Point } from '../../space/vector.ts';
import { WHOLE_SIGHT_YD, type Sight } from './area-views.ts';
import { innerDisc, lastingAmong } from './places/outline.ts';
import { groundsOf } from './places/places.ts';
import { outermost, sightOver } from './shore-sight.ts';
import { holderOf, islandOf, type Hold, type LimboWorld } from './state.ts';
import { filledYd } from './terrain/land.ts';

/** The GM is shown this much around the middle of the map, and what a player who stood there would be. */
export const GM_SIGHT_YD = 110;

/** The middle of a page's map, and how far from there it shows. */
export type Focus = Point & { radiusYd?: number };

/** For a page that has not said. Its middle is rounded to this grid, so that neighbours share it. */
const USUAL_MAP_YD = 160;
const USUAL_GRID_YD = 50;
/** On a map that shows more than this, an area is a speck. */
const WIDEST_MAP_YD = 2000;

const keyOf = cachedFor((discs: Disc[]) => discs.map(({ x, y, radiusYd }) => `${x} ${y} ${radiusYd}`).join());

function canBeSentWhole(discs: Disc[]): boolean {
  const [widest = discAt(ORIGIN, 0)] = discs;
  return (
    discs.every((disc) => distance(disc, widest) + disc.radiusYd <= WHOLE_SIGHT_YD) ||
    // Each small disc has a wide fringe of areas that only touch it.
    discs.reduce((sum, { radiusYd }) => sum + (radiusYd + 15) * (radiusYd + 15), 0) <= WHOLE_SIGHT_YD * WHOLE_SIGHT_YD
  );
}

/** Finds the sights of a world at one moment. `holds` are those that the viewer is shown. */
export function sightsOf(world: LimboWorld) {
  const since = startOfSecond(world.tick);
  const placeOf = ({ leg }: Creature): Point => onPlane(world.frames, leg, since);
  const discOf = (hold: Hold): Disc => discAt(placeOf(holderOf(world, hold)), hold.radiusYd);
  const stable = lastingAmong(groundsOf(world, since));
  const sightFrom = sightOver(
    [...world.limbo.holds.map(discOf), ...stable.map(({ disc }) => disc)],
    world.rulings.sightYd,
  );

  /** A new fill starts from nothing, but the ground that it spreads over stays shaped. */
  function shapedYdOf(hold: Hold): number {
    const centre = alongLeg(holderOf(world, hold).leg, since);
    const bakedYd = islandOf(world, hold).solid.medium.map((disc) => disc.radiusYd - distance(disc, centre));
    return Math.min(hold.radiusYd, Math.max(filledYd(hold, 'medium', since), ...bakedYd));
  }

  function discsFor(eyes: Creature[] | 'gm', focus: Focus | undefined): Disc[] {
    if (eyes === 'gm') return focus ? outermost([discAt(focus, GM_SIGHT_YD), ...sightFrom(focus)]) : [];
    const [first, ...rest] = eyes.map((eye) => sightFrom(placeOf(eye)));
    return first && rest.length === 0 ? first : outermost([first ?? [], ...rest].flat());
  }

  return (eyes: Creature[] | 'gm', focus: Focus | undefined, holds: Hold[]): Sight => {
    const discs = discsFor(eyes, focus);
    if (canBeSentWhole(discs)) return { discs, key: keyOf(discs) };
    const middle = focus ?? roundPoint(eyes !== 'gm' && eyes[0] ? placeOf(eyes[0]) : ORIGIN, 1 / USUAL_GRID_YD);
    const map = discAt(middle, Math.min(WIDEST_MAP_YD, focus?.radiusYd ?? USUAL_MAP_YD));
    const ground = [
      ...stable.map((each) => ({ disc: each.disc, shapedYd: innerDisc(each).radiusYd })),
      ...holds.map((hold) => ({ disc: discOf(hold), shapedYd: shapedYdOf(hold) })),
    ].filter(({ disc }) => touches(disc, map) && discs.some((each) => touches(each, disc)));
    const part = { map, ground };
    return { discs, part, key: keyOf(discs) + JSON.stringify(part) };
  };
}
