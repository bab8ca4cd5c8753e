import { is, type Creature } from '../../../gurps/creature.ts';
import { creaturesOf, positionOf } from '../../../gurps/world.ts';
import { anyCovers, covers, discAt, touches, type Disc } from '../../../space/disc.ts';
import type { Point } from '../../../space/vector.ts';
import { isAnarch } from '../holds/control.ts';
import { isWithin, lastingAmong } from '../places/outline.ts';
import { groundsOf } from '../places/places.ts';
import type { Hold, LimboWorld } from '../state.ts';
import { filledYd } from '../terrain/land.ts';
import { holdDisc, landOf } from '../terrain/terrain.ts';

export const partyOf = (world: LimboWorld): Creature[] =>
  creaturesOf(world).filter((each) => each.player && !each.hidden && !is(each, 'dead'));

/** The players' creatures, Anarchs apart, that neither these discs nor stabilised ground would keep out of raw Limbo. */
export function unsheltered(world: LimboWorld, discs: Disc[], among = partyOf(world)): Creature[] {
  const lasting = lastingAmong(groundsOf(world));
  const isSheltered = (at: Point): boolean => anyCovers(discs, at) || lasting.some((each) => isWithin(each, at));
  return among.filter((each) => !isAnarch(each.sheet) && !isSheltered(positionOf(world, each)));
}

export type PartyPositions = { creature: Creature; at: Point }[];

export const partyPositionsOf = (world: LimboWorld): PartyPositions =>
  partyOf(world).map((creature) => ({ creature, at: positionOf(world, creature) }));

/** Those who have only this hold, of the ones known, between them and raw Limbo. */
export function dependentsOf(
  world: LimboWorld,
  hold: Hold,
  isKnown: (hold: Hold) => boolean,
  party: PartyPositions,
): Creature[] {
  const disc = holdDisc(world, hold);
  // Its own island's holds would keep its terrain. Another island's shelter only as far as they have been filled.
  const others = landOf(world)
    .holds.filter((each) => each.hold !== hold && touches(each.disc, disc) && isKnown(each.hold))
    .map((each) =>
      each.hold.island === hold.island ? each.disc : discAt(each.disc, filledYd(each.hold, 'medium', world.tick)),
    );
  return unsheltered(
    world,
    others,
    party.filter(({ at }) => covers(disc, at)).map(({ creature }) => creature),
  );
}
