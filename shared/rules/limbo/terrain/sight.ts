import { isVeiled, senseless, type Creature } from '../../../gurps/creature.ts';
import { creaturesOf, positionOf } from '../../../gurps/world.ts';
import { covers, encloses, touches, type Disc } from '../../../space/disc.ts';
import { between, distance, type Point } from '../../../space/vector.ts';
import { areFriends } from '../holds/claim-case.ts';
import { lastingAmong } from '../places/outline.ts';
import { sightOver } from '../shore-sight.ts';
import { holderOf, type LimboWorld } from '../state.ts';
import { visionPenalty } from './sight-lines.ts';
import type { WorldLand } from './terrain.ts';

const isAlwaysKnown = (viewer: Creature, other: Creature): boolean =>
  viewer === other || (!other.hidden && areFriends(viewer, other));

/** L4, G3: whether a creature's player is told of another creature. */
export function perceives(world: LimboWorld, viewer: Creature, other: Creature, land?: WorldLand): boolean {
  if (isAlwaysKnown(viewer, other)) return true;
  if (other.hidden) return false;
  return (
    !senseless(viewer) &&
    !isVeiled(other, viewer) &&
    murkBetween(world, viewer, other, land) > -world.rulings.blindPenalty
  );
}

/** The Vision penalty as magic eases it. Adding up stops where the viewer is blind. */
export function murkBetween(
  world: LimboWorld,
  viewer: Creature,
  other: Creature,
  land?: WorldLand,
  from = positionOf(world, viewer),
): number {
  const easing = (viewer.statModifiers.sight ?? 0) + (other.statModifiers.light ?? 0);
  return Math.min(
    0,
    easing + visionPenalty(world, from, positionOf(world, other), -world.rulings.blindPenalty - easing, land),
  );
}

/** G3: whether any of a disc lies within the near view of a point, or at the end of a line that can be seen along. */
export function inSight(world: LimboWorld, eye: Point, disc: Disc, land?: WorldLand): boolean {
  const gapYd = distance(eye, disc) - disc.radiusYd;
  if (gapYd <= world.rulings.sightYd) return true;
  return (
    visionPenalty(world, eye, between(eye, disc, gapYd / distance(eye, disc)), -world.rulings.blindPenalty, land) >
    -world.rulings.blindPenalty
  );
}

/** L4: says whether a hold has a shore, or a part of one, where an eye sees raw Limbo. */
function shoresSeenFrom(world: LimboWorld, eye: Point, land: WorldLand): (disc: Disc) => boolean {
  const ground = [...land.holds, ...lastingAmong(land.places)].map(({ disc }) => disc);
  const sight = sightOver(ground, world.rulings.sightYd)(eye);
  return (disc) =>
    sight.some((each) => touches(each, disc)) &&
    !ground.some((wider) => wider.radiusYd > disc.radiusYd && encloses(wider, disc));
}

/** The holds that a creature's player is shown: those in sight, and those of the creatures that it knows of. */
export function holdsShownTo(
  world: LimboWorld,
  viewer: Creature,
  land: WorldLand,
  among = land.holds,
): WorldLand['holds'] {
  const eye = positionOf(world, viewer);
  let showsShore: ((disc: Disc) => boolean) | undefined;
  return among.filter(
    ({ hold, disc }) =>
      isAlwaysKnown(viewer, holderOf(world, hold)) ||
      covers(disc, eye) ||
      (showsShore ??= shoresSeenFrom(world, eye, land))(disc) ||
      inSight(world, eye, disc, land) ||
      perceives(world, viewer, holderOf(world, hold), land),
  );
}

export function isKnownToPlayers(world: LimboWorld, creature: Creature): boolean {
  if (creature.hidden || creature.player) return !creature.hidden;
  // Those who stand on the same ground are the likeliest to see it, and each line of sight is dear.
  const isAboard = ({ leg }: Creature): boolean => leg.frame === creature.leg.frame;
  return [true, false].some((aboard) =>
    creaturesOf(world).some((each) => each.player && isAboard(each) === aboard && perceives(world, each, creature)),
  );
}
