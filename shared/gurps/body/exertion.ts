// B6, B7: what it takes to go on at 0 HP or 0 FP.
import type { PromptDefinition, RuleContext } from '../context.ts';
import { feltHp, helpless, isSpent, senseless, type Creature } from '../creature.ts';
import { defineSuccessRoll, rollSuccess } from '../dice/deferred-rolls.ts';
import { luckOffers } from '../dice/luck.ts';
import { attributeTest, succeeded, type SuccessRoll, type Test } from '../dice/roll.ts';
import { line, markImportant, record } from '../record.ts';
import type { BaseWorld } from '../world.ts';
import { setCondition } from './conditions.ts';

function keepUp(context: RuleContext, rule: string, roll: SuccessRoll, success: string, failure: string): void {
  if (senseless(roll.by)) return;
  record(context, rule, line`${roll.by} ${succeeded(roll) ? success : failure}.`, [roll]);
  if (succeeded(roll)) return;
  markImportant(context, roll.by);
  setCondition(context, roll.by, 'unconscious');
}

export const stayConscious = (context: RuleContext, rule: string, roll: SuccessRoll): void =>
  keepUp(context, rule, roll, 'stays conscious', 'passes out');

export const STAYING_CONSCIOUS = defineSuccessRoll({
  id: 'stayingConscious',
  label: 'staying conscious',
  vital: true,
  resolve: stayConscious,
});

const KEEPING_GOING = defineSuccessRoll({
  id: 'keepingGoing',
  label: 'keeping going',
  vital: true,
  resolve: (context, _: null, roll) => keepUp(context, 'B7', roll, 'keeps going', 'collapses from exhaustion'),
});

export const isFailing = (creature: Creature): boolean => feltHp(creature) <= 0 || isSpent(creature);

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
  if (goesOn() && isSpent(creature) && !creature.spent.includes('keep going')) {
    creature.spent.push('keep going');
    rollSuccess(context, KEEPING_GOING, null, [attributeTest(creature, 'Will')], true);
  }
  return goesOn();
}

export const exertionPrompts: PromptDefinition<BaseWorld>[] = [STAYING_CONSCIOUS, KEEPING_GOING];
