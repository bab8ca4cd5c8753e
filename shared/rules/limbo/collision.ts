import { creatureById } from '../../gurps/play.ts';
import { flag, line, record } from '../../gurps/record.ts';
import { rollTest } from '../../gurps/roll.ts';
import { covers } from '../../space/disc.ts';
import { challengerWins, controlTest, endIfCovered, givesWay } from './claim.ts';
import { raiseHold } from './holds.ts';
import type { Hold, LimboPlay, LimboWorld } from './state.ts';
import { landOf } from './terrain.ts';

function findCollision(world: LimboWorld): [higher: Hold, lower: Hold] | undefined {
  const { holds } = landOf(world);
  for (const [rank, lower] of holds.entries()) {
    const higher = holds.find(
      ({ hold, disc }, above) => above < rank && hold.island !== lower.hold.island && covers(disc, lower.disc),
    );
    if (higher) return [higher.hold, lower.hold];
  }
  return undefined;
}

/** L11. However it goes the islands become one, which is why the two meet only once. */
function collide(play: LimboPlay, higher: Hold, lower: Hold): void {
  const { world } = play;
  const [challenger, holder] = [creatureById(world, higher.holder), creatureById(world, lower.holder)];
  if (
    higher.frozen ||
    lower.frozen ||
    givesWay(world, lower, challenger) ||
    (givesWay(world, higher, holder) && lower.consents[challenger.id] !== false)
  ) {
    record(play, 'L11', line`The islands of ${challenger} and ${holder} meet and become one.`);
    return lower.frozen ? raiseHold(play, lower, higher) : raiseHold(play, higher, lower);
  }
  const rolls = [rollTest(play, controlTest(challenger)), rollTest(play, controlTest(holder))] as const;
  const [winner, loser] = challengerWins(world, ...rolls) ? [higher, lower] : [lower, higher];
  const victor = creatureById(world, winner.holder);
  record(play, 'L11', line`The islands of ${challenger} and ${holder} collide, and ${victor} prevails.`, [...rolls]);
  flag(play, challenger, holder);
  raiseHold(play, winner, loser);
  endIfCovered(play, winner, loser);
}

export function resolveCollisions(play: LimboPlay): void {
  for (let pair = findCollision(play.world); pair; pair = findCollision(play.world)) collide(play, ...pair);
}
