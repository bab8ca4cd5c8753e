import type { Steps } from '../../../core/steps.ts';
import { finishDeferred } from '../../../gurps/context.ts';
import { defineSuccessRoll, rollSuccess } from '../../../gurps/dice/deferred-rolls.ts';
import type { SuccessRoll, Test } from '../../../gurps/dice/roll.ts';
import { cue, line, markImportant, record } from '../../../gurps/record.ts';
import { covers, touches } from '../../../space/disc.ts';
import { isBareGround } from '../places/outline.ts';
import { holderOf, holdOf, LAYERS, type Hold, type LimboContext, type LimboWorld } from '../state.ts';
import { topPlaceAt } from '../terrain/land.ts';
import { holdDisc, landOf } from '../terrain/terrain.ts';
import { controlTest, givesWay } from './claim-case.ts';
import { challengerWins } from './claim.ts';
import { committed, usualFp } from './duels.ts';
import { prepareToChange } from './groundwork.ts';
import { raiseHold } from './holds.ts';
import { endIfCovered } from './taking.ts';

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

function isAtPlace(world: LimboWorld, hold: Hold): boolean {
  const under = topPlaceAt(landOf(world), holdDisc(world, hold));
  return under !== undefined && !isBareGround(under.place);
}

/** L11. However it goes the islands become one, which is why the two meet only once. */
function collide(context: LimboContext, higher: Hold, lower: Hold): void {
  const { world } = context;
  const challenger = holderOf(world, higher);
  const holder = holderOf(world, lower);
  // G7: to come to a place is not to attack whoever keeps it.
  const keeper = [lower, higher].find(({ frozen }) => frozen) ?? [lower, higher].find((hold) => isAtPlace(world, hold));
  if (
    keeper ||
    givesWay(world, lower, challenger) ||
    (givesWay(world, higher, holder) && lower.consents[challenger.id] !== false)
  ) {
    record(context, 'L11', line`The islands of ${challenger} and ${holder} meet and become one.`);
    return keeper === lower ? raiseHold(context, lower, higher) : raiseHold(context, higher, lower);
  }
  const tests = [challenger, holder].map((each) => committed(context, controlTest(each, true), usualFp(world, each)));
  rollSuccess(context, COLLISION, null, tests as [Test, Test], true);
  // While the loser thinks about Luck the islands are one already, and the holds stay in their order.
  if (higher.island !== lower.island && [higher, lower].every((hold) => world.limbo.holds.includes(hold)))
    raiseHold(context, higher, lower);
}

export const COLLISION = defineSuccessRoll<LimboWorld>({
  id: 'collision',
  label: 'a collision',
  vital: true,
  resolve(context, _, attack, defence: SuccessRoll) {
    const challenger = attack.by;
    const holder = defence.by;
    const [victor, beaten] = challengerWins(context.world, attack, defence)
      ? [challenger, holder]
      : [holder, challenger];
    record(context, 'L11', line.feat`The islands of ${challenger} and ${holder} collide, and ${victor} prevails.`, [
      attack,
      defence,
    ]);
    markImportant(context, challenger, holder);
    cue(context, 'clash', { winner: victor });
    const winner = holdOf(context.world, victor);
    const loser = holdOf(context.world, beaten);
    if (!winner || !loser || !touches(holdDisc(context.world, winner), holdDisc(context.world, loser))) return;
    raiseHold(context, winner, loser);
    endIfCovered(context, winner, loser);
  },
});

export function* resolveCollisions(context: LimboContext): Steps<void> {
  for (let pair = findCollision(context.world); pair; pair = findCollision(context.world)) {
    yield* prepareToChange(context, pair, LAYERS);
    collide(context, ...pair);
    yield* finishDeferred(context);
    yield;
  }
}
