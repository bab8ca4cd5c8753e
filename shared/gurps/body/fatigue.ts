// B6, B7: losing FP, and what it takes to go on at 0 HP or 0 FP.
import type { PromptDefinition, RuleContext } from '../context.ts';
import { feltHp, helpless, isOutCold, isOutOfFp, senseless, type Creature } from '../creature.ts';
import { defineSuccessRoll, rollRoutinely, rollSuccess } from '../dice/deferred-rolls.ts';
import { luckOffers } from '../dice/luck.ts';
import { attributeTest, succeeded, type SuccessRoll, type Test } from '../dice/roll.ts';
import { line, markImportant, record, recordFor } from '../record.ts';
import type { BaseWorld } from '../world.ts';
import { clearCondition, setCondition } from './conditions.ts';
import { die, injure } from './injury.ts';
import { settleMarks } from './pools.ts';

function keepUp(context: RuleContext, rule: string, roll: SuccessRoll, success: string, failure: string): void {
  if (senseless(roll.by)) return;
  record(context, rule, succeeded(roll) ? line`${roll.by} ${success}.` : line.danger`${roll.by} ${failure}.`, [roll]);
  if (succeeded(roll)) return;
  markImportant(context, roll.by);
  setCondition(context, roll.by, 'unconscious');
}

export const STAYING_CONSCIOUS = defineSuccessRoll({
  id: 'stayingConscious',
  label: 'staying conscious',
  vital: true,
  resolve: (context, rule: string, roll) => keepUp(context, rule, roll, 'stays conscious', 'passes out'),
});

const KEEPING_GOING = defineSuccessRoll({
  id: 'keepingGoing',
  label: 'keeping going',
  vital: true,
  resolve: (context, _: null, roll) => keepUp(context, 'B7', roll, 'keeps going', 'collapses from exhaustion'),
});

export const isFailing = (creature: Creature): boolean => feltHp(creature) <= 0 || isOutOfFp(creature);

export const owesConsciousnessRoll = (creature: Creature): boolean =>
  feltHp(creature) <= 0 && !creature.spent.includes('stay conscious');

/** Takes up this turn's roll to stay conscious, if one is due. */
export function takeConsciousnessTest(creature: Creature): Test | undefined {
  if (!owesConsciousnessRoll(creature)) return undefined;
  creature.spent.push('stay conscious');
  return attributeTest(creature, 'HT', {
    reason: 'wounds',
    amount: -Math.floor(-feltHp(creature) / creature.sheet.hp),
  });
}

/** The rolls that a maneuver or a walk calls for, each once a turn. False if they knocked it out, or may yet. */
export function exert(context: RuleContext, creature: Creature): boolean {
  const offers = luckOffers(context.world, creature).length;
  const goesOn = (): boolean => !helpless(creature) && luckOffers(context.world, creature).length <= offers;
  const test = takeConsciousnessTest(creature);
  if (test) rollSuccess(context, STAYING_CONSCIOUS, 'B6', [test], true);
  if (goesOn() && isOutOfFp(creature) && !creature.spent.includes('keep going')) {
    creature.spent.push('keep going');
    rollSuccess(context, KEEPING_GOING, null, [attributeTest(creature, 'Will')], true);
  }
  return goesOn();
}

export const exertionPrompts: PromptDefinition[] = [STAYING_CONSCIOUS, KEEPING_GOING];

export const SUFFOCATION_SECONDS = 240;

/** How many more seconds it can go without air at no cost. */
export const breathLeft = (world: BaseWorld, creature: Creature): number =>
  Math.max(0, creature.sheet.ht * world.rulings.breathSecondsPerHt - creature.seconds.airless);

/** For what a creature chooses to do. What that costs one of the GM's would tell its skill. */
export const spendFp = (context: RuleContext, creature: Creature, cause: string, amount: number): void =>
  tire(context, creature, cause, amount, recordFor(creature));

/** B7: whatever is lost below 0 FP comes off HP too, and below minus the sheet's FP off HP alone. */
export function tire(context: RuleContext, creature: Creature, cause: string, amount = 1, tell = record): void {
  if (creature.fp === null || amount === 0) return;
  const floor = 0 - (creature.sheet.fp ?? 0);
  const injury = amount - Math.max(0, creature.fp);
  const lost = Math.min(amount, creature.fp - floor);
  if (lost > 0) {
    settleMarks(creature);
    creature.fp -= lost;
    tell(context, 'B7', line`${creature} loses ${lost} FP to ${cause}.`);
    markImportant(context, creature);
  }
  if (injury > 0) injure(context, creature, injury, 'exhaustion');
  dropIfDrained(context, creature);
}

/** B7: at minus its full FP, a creature is out. */
export function dropIfDrained(context: RuleContext, creature: Creature): void {
  const { fp, sheet } = creature;
  if (fp === null || fp > -(sheet.fp ?? 0) || isOutCold(creature)) return;
  record(context, 'B7', line.danger`${creature} has no strength left, and passes out.`);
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
