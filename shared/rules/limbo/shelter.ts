import { is, type Creature } from '../../gurps/creature.ts';
import { positionOf } from '../../gurps/play.ts';
import { covers, discAt, type Disc } from '../../space/disc.ts';
import { filledYd } from './land.ts';
import { isAnarch } from './score.ts';
import type { Hold, LimboWorld } from './state.ts';
import { holdDisc } from './terrain.ts';

export const partyOf = (world: LimboWorld): Creature[] =>
  Object.values(world.creatures).filter((each) => each.player && !each.hidden && !is(each, 'dead'));

/** The players' creatures, Anarchs apart, that neither these discs nor stabilised ground would keep out of raw Limbo. */
export function unsheltered(world: LimboWorld, discs: Disc[]): Creature[] {
  const shelters = [...discs, ...world.limbo.landmarks.filter(({ fill }) => fill).map(({ disc }) => disc)];
  return partyOf(world).filter(
    (each) => !isAnarch(each.sheet) && !shelters.some((disc) => covers(disc, positionOf(world, each))),
  );
}

/** Those who have only this hold, of the `holds` known, between them and raw Limbo. */
export function dependentsOf(world: LimboWorld, hold: Hold, holds = world.limbo.holds): Creature[] {
  // Its own island's holds would keep its terrain. Another island's shelter only as far as they have been filled.
  const others = holds
    .filter((each) => each !== hold)
    .map((each) =>
      discAt(holdDisc(world, each), each.island === hold.island ? each.radiusYd : filledYd(each, 'medium', world.tick)),
    );
  return unsheltered(world, others).filter((each) => covers(holdDisc(world, hold), positionOf(world, each)));
}
