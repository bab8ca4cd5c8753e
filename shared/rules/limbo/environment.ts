import type { Environment } from '../../gurps/context.ts';
import { covers } from '../../space/disc.ts';
import { isDrifting, placeById } from './places/places.ts';
import { conjure } from './raw/pockets.ts';
import { holdOf, isNative, visitorOf, type LimboWorld } from './state.ts';
import { isSafeAt, paceIn } from './survival/exposure.ts';
import { topPlaceAt } from './terrain/land.ts';
import { openAirAlong } from './terrain/open-air.ts';
import { isClearOver, routeOver } from './terrain/routes.ts';
import { holdsShownTo, isKnownToPlayers, murkBetween, perceives } from './terrain/sight.ts';
import { landOf } from './terrain/terrain.ts';

/** Limbo, as the base rules meet it. */
export const environmentOf = (world: LimboWorld): Environment => ({
  isKnown: (creature) => isKnownToPlayers(world, creature),
  sees: (viewer, other) => perceives(world, viewer, other),
  murkBetween: (viewer, other) => murkBetween(world, viewer, other),
  isNative: (creature) => isNative(world, creature),
  isSafeAt: (creature, point) => isSafeAt(world, creature, point),
  isOpen: (from, to) => openAirAlong(landOf(world), from, to) !== undefined,
  paceFor(creature, move, at) {
    const slowed = world.tick < visitorOf(world, creature).slowedUntilTick;
    return paceIn(world, creature, slowed ? Math.max(0, move - 1) : move, at);
  },
  isClear: (from, to) => isClearOver(landOf(world), from, to),
  route: (from, to, effort) => routeOver(landOf(world), from, to, effort),
  showsFrame(creature, frame) {
    const land = landOf(world);
    if (world.limbo.landmarks.some(({ id, hidden }) => id === frame && !(hidden && creature.player))) return true;
    const aboard = land.holds.filter(({ hold }) => hold.island === frame);
    return aboard.some((placed) => holdsShownTo(world, creature, land, [placed]).length > 0);
  },
  frameFor(walker, point) {
    const land = landOf(world);
    const there = land.holds.filter(({ disc }) => covers(disc, point));
    const under = topPlaceAt(land, point)?.place;
    if (under && !holdOf(world, walker) && (under.stability === 'stable' || there.length === 0))
      return isDrifting(placeById(world, under.id)) ? under.id : null;
    // A holder's goal is always on his own island.
    return (holdOf(world, walker) ?? holdsShownTo(world, walker, land, there)[0]?.hold)?.island ?? null;
  },
  conjure: (element, disc, seconds) => conjure(world, element, disc, seconds),
});
