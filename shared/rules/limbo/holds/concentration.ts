import { helpless, is, type Creature } from '../../../gurps/creature.ts';
import { line, record } from '../../../gurps/record.ts';
import { attributeTest, succeeded } from '../../../gurps/dice/roll.ts';
import { rollSuccess, defineSuccessRoll } from '../../../gurps/dice/deferred-rolls.ts';
import { endHold, syncShaping } from './holds.ts';
import { isAnarch } from './control.ts';
import { holdOf, type LimboContext, type LimboWorld } from '../state.ts';

/** L14, L16: only an ordinary holder has to concentrate, and not on a hold that the GM has frozen. */
export const isConcentrating = (world: LimboWorld, creature: Creature): boolean =>
  !isAnarch(creature.sheet) && holdOf(world, creature)?.frozen === false;

export function testConcentration(context: LimboContext, creature: Creature): void {
  if (!isConcentrating(context.world, creature)) return;
  rollSuccess(context, CONCENTRATION, null, [attributeTest(creature, 'Will', { reason: 'distraction', amount: -3 })]);
}

export const CONCENTRATION = defineSuccessRoll<LimboWorld>({
  id: 'concentration',
  label: 'concentration',
  vital: true,
  resolve(context, _, roll) {
    const hold = holdOf(context.world, roll.by);
    if (!hold) return;
    if (succeeded(roll)) return record(context, 'L14', line`${roll.by} keeps concentrating.`, [roll]);
    record(context, 'L14', line.danger`${roll.by} loses concentration, and the hold ends.`, [roll]);
    endHold(context, hold);
  },
});

export function stopConcentrating(context: LimboContext, creature: Creature): void {
  const hold = holdOf(context.world, creature);
  if (!hold || !isConcentrating(context.world, creature)) return;
  record(context, 'L14', line`${creature} stops concentrating, and the hold ends.`);
  endHold(context, hold);
}

/** Ends or halts a hold whose holder is in no state to keep it. */
export function reviewHolder(context: LimboContext, creature: Creature): void {
  const hold = holdOf(context.world, creature);
  if (!hold) return;
  const anarch = isAnarch(creature.sheet);
  const condition = (anarch || hold.frozen) && !is(creature, 'dead') ? undefined : helpless(creature);
  if (!condition) return syncShaping(context.world, hold);
  record(context, anarch ? 'L16' : 'L14', line.danger`${creature} is ${condition}, and the hold ends.`);
  endHold(context, hold);
}
