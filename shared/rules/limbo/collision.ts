import { creatureById } from '../../gurps/play.ts';
import { line, record } from '../../gurps/record.ts';
import { quickContest, rollTest } from '../../gurps/roll.ts';
import { covers } from '../../space/disc.ts';
import { controlTest, endIfCovered, givesWay } from './claim.ts';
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
    givesWay(world, lower, challenger) ||
    (givesWay(world, higher, holder) && lower.consents[challenger.id] !== false)
  ) {
    record(play, 'L11', line`The islands of ${challenger} and ${holder} meet and become one.`);
    return raiseHold(play, higher, lower);
  }
  const rolls = [rollTest(play, controlTest(challenger)), rollTest(play, controlTest(holder))] as const;
  const [winner, loser] = quickContest(...rolls) === 'won' ? [higher, lower] : [lower, higher];
  const victor = creatureById(world, winner.holder);
  record(play, 'L11', line`The islands of ${challenger} and ${holder} collide, and ${victor} prevails.`, [...rolls]);
  raiseHold(play, winner, loser);
  endIfCovered(play, winner, loser);
}

export function resolveCollisions(play: LimboPlay): void {
  for (let pair = findCollision(play.world); pair; pair = findCollision(play.world)) collide(play, ...pair);
}
