import { creatureById } from '../../../gurps/context.ts';
import { cue, flag, line, record } from '../../../gurps/record.ts';
import type { SuccessRoll } from '../../../gurps/dice/roll.ts';
import { attempt, trial } from '../../../gurps/dice/deferred-rolls.ts';
import { covers, touches } from '../../../space/disc.ts';
import { challengerWins, controlTest, endIfCovered, givesWay } from './claim.ts';
import { raiseHold } from './holds.ts';
import { holdOf, type Hold, type LimboPlay, type LimboWorld } from '../state.ts';
import { holdDisc, landOf } from '../terrain/terrain.ts';

function findCollision(world: LimboWorld): [higher: Hold, lower: Hold] | undefined {
  const { holds } = landOf(world);
  for (const lower of holds) {
    for (const higher of holds) {
      if (higher === lower) break;
      if (covers(higher.disc, lower.disc) && higher.hold.island !== lower.hold.island) return [higher.hold, lower.hold];
    }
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
  attempt(play, COLLISION, null, [controlTest(challenger, true), controlTest(holder, true)], true);
  // While the loser thinks about Luck the islands are one already, and the holds stay in their order.
  if (higher.island !== lower.island && [higher, lower].every((hold) => world.limbo.holds.includes(hold)))
    raiseHold(play, higher, lower);
}

const COLLISION = trial<LimboWorld>({
  id: 'a collision',
  vital: true,
  resolve(play, _, attack, defence: SuccessRoll) {
    const [challenger, holder] = [attack.by, defence.by];
    const [victor, beaten] = challengerWins(play.world, attack, defence) ? [challenger, holder] : [holder, challenger];
    record(play, 'L11', line`The islands of ${challenger} and ${holder} collide, and ${victor} prevails.`, [
      attack,
      defence,
    ]);
    flag(play, challenger, holder);
    cue(play, 'clash');
    const [winner, loser] = [holdOf(play.world, victor), holdOf(play.world, beaten)];
    if (!winner || !loser || !touches(holdDisc(play.world, winner), holdDisc(play.world, loser))) return;
    raiseHold(play, winner, loser);
    endIfCovered(play, winner, loser);
  },
});

export function resolveCollisions(play: LimboPlay): void {
  for (let pair = findCollision(play.world); pair; pair = findCollision(play.world)) collide(play, ...pair);
}
