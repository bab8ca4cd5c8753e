import { helpless, is, type Creature } from '../../../gurps/creature.ts';
import { line, record } from '../../../gurps/record.ts';
import { attributeTest, succeeded } from '../../../gurps/dice/roll.ts';
import { attempt, trial } from '../../../gurps/dice/deferred-rolls.ts';
import { endHold, syncShaping } from './holds.ts';
import { isAnarch } from './control.ts';
import { holdOf, type LimboPlay, type LimboWorld } from '../state.ts';

/** L14, L16: only an ordinary holder has to concentrate, and not on a hold that the GM has frozen. */
export const isConcentrating = (world: LimboWorld, creature: Creature): boolean =>
  !isAnarch(creature.sheet) && holdOf(world, creature)?.frozen === false;

export function testConcentration(play: LimboPlay, creature: Creature): void {
  if (!isConcentrating(play.world, creature)) return;
  attempt(play, CONCENTRATION, null, [attributeTest(creature, 'Will', { reason: 'distraction', amount: -3 })]);
}

const CONCENTRATION = trial<LimboWorld>({
  id: 'concentration',
  vital: true,
  resolve(play, _, roll) {
    const hold = holdOf(play.world, roll.by);
    if (!hold) return;
    if (succeeded(roll)) return record(play, 'L14', line`${roll.by} keeps concentrating.`, [roll]);
    record(play, 'L14', line`${roll.by} loses concentration, and the hold ends.`, [roll]);
    endHold(play, hold);
  },
});

export function stopConcentrating(play: LimboPlay, creature: Creature): void {
  const hold = holdOf(play.world, creature);
  if (!hold || !isConcentrating(play.world, creature)) return;
  record(play, 'L14', line`${creature} stops concentrating, and the hold ends.`);
  endHold(play, hold);
}

/** Ends or halts a hold whose holder is in no state to keep it. */
export function checkHolder(play: LimboPlay, creature: Creature): void {
  const hold = holdOf(play.world, creature);
  if (!hold) return;
  const anarch = isAnarch(creature.sheet);
  const condition = (anarch || hold.frozen) && !is(creature, 'dead') ? undefined : helpless(creature);
  if (!condition) return syncShaping(play.world, hold);
  record(play, anarch ? 'L16' : 'L14', line`${creature} is ${condition}, and the hold ends.`);
  endHold(play, hold);
}
