import type { RuleContext } from '../context.ts';
import { isOutCold, senseless, type Creature } from '../creature.ts';
import { rollRoutinely } from '../dice/deferred-rolls.ts';
import { attributeTest } from '../dice/roll.ts';
import { line, markImportant, record } from '../record.ts';
import type { BaseWorld } from '../world.ts';
import { clearCondition, setCondition } from './conditions.ts';
import { STAYING_CONSCIOUS } from './exertion.ts';
import { die, injure } from './injury.ts';

export const SUFFOCATION_SECONDS = 240;

/** How many more seconds it can go without air at no cost. */
export const breathLeft = (world: BaseWorld, creature: Creature): number =>
  Math.max(0, creature.sheet.ht * world.rulings.breathSecondsPerHt - creature.seconds.airless);

/** B7: whatever is lost below 0 FP comes off HP too, and below minus the sheet's FP off HP alone. */
export function tire(context: RuleContext, creature: Creature, cause: string, amount = 1): void {
  if (creature.fp === null || amount === 0) return;
  const floor = 0 - (creature.sheet.fp ?? 0);
  const injury = amount - Math.max(0, creature.fp);
  const lost = Math.min(amount, creature.fp - floor);
  if (lost > 0) {
    creature.fp -= lost;
    record(context, 'B7', line`${creature} loses ${lost} FP to ${cause}.`);
    markImportant(context, creature);
  }
  if (injury > 0) injure(context, creature, injury, 'exhaustion');
  dropIfDrained(context, creature);
}

/** B7: at minus its full FP, a creature is out. */
export function dropIfDrained(context: RuleContext, creature: Creature): void {
  const { fp, sheet } = creature;
  if (fp === null || fp > -(sheet.fp ?? 0) || isOutCold(creature)) return;
  record(context, 'B7', line`${creature} has no strength left, and passes out.`);
  markImportant(context, creature);
  setCondition(context, creature, 'unconscious');
}

/** B7: one second without air. */
export function suffocate(context: RuleContext, creature: Creature): void {
  const hadBreath = breathLeft(context.world, creature) > 0;
  creature.seconds.airless += 1;
  if (creature.seconds.airless >= SUFFOCATION_SECONDS) return die(context, creature, 'B7', 'suffocates');
  if (hadBreath || creature.fp === null) return;
  clearCondition(context, creature, 'asleep');
  tire(context, creature, 'lack of air');
  if (creature.fp <= 0 && !senseless(creature)) {
    rollRoutinely(context, STAYING_CONSCIOUS, 'B7', attributeTest(creature, 'Will'));
  }
}
