import { counts, describeTarget, type Modifier } from '../../core/log.ts';
import { draw, throwDie, type Random } from '../../core/random.ts';
import type { RuleContext } from '../context.ts';
import type { Creature } from '../creature.ts';
import type { Roll } from '../record.ts';
import type { Forecast, Refusal } from '../refusal.ts';
import { diceName } from './notation.ts';
import { isSuccess, judge, judgeNatural, successOdds } from './success.ts';

/** What a creature rolls against. */
export interface Test {
  by: Creature;
  label: string;
  base: number;
  modifiers: Modifier[];
  /** T5: only a 3 or an 18 is critical. */
  natural?: true;
}

export type SuccessRoll = Roll & Required<Pick<Roll, 'test'>>;

/** B1: nothing but a defence may be tried below this. */
export const LOWEST_TARGET = 3;

export const targetOf = ({ base, modifiers }: Pick<Test, 'base' | 'modifiers'>): number =>
  modifiers.reduce((sum, { amount }) => sum + amount, base);

/** A test as plain data, to be kept in the world. */
export const withoutRoller = ({ by: _by, ...test }: Test): Omit<Test, 'by'> => test;

/** The test as it would be rolled now, with the modifiers that wait for its creature's next roll. */
export const asRolled = (test: Test): Test => ({ ...test, modifiers: [...test.modifiers, ...test.by.nextRoll] });

/** The same, for a test that is about to be rolled, and so uses them up. */
export function takeUp(test: Test): Test {
  if (test.by.nextRoll.length === 0) return test;
  const whole = asRolled(test);
  test.by.nextRoll = [];
  return whole;
}

/** Thrown when a typed total is one that the dice being rolled cannot show. */
export class ImpossibleDice extends Error {}

/** Throws dice, unless their total has been `typed`. */
export function throwDice(
  random: Random,
  label: string,
  count: number,
  sides: number,
  typed?: number,
): Omit<Roll, 'by'> {
  const dice = { label, count, ...(sides !== 6 && { sides }) };
  if (typed === undefined) {
    const faces = Array.from({ length: count }, () => throwDie(random, sides));
    return { ...dice, faces, total: faces.reduce((sum, face) => sum + face), how: 'rolled' };
  }
  if (typed < count || typed > count * sides)
    throw new ImpossibleDice(`${diceName(count, sides)} cannot show ${typed} (${label}).`);
  return { ...dice, faces: [], total: typed, how: 'typed' };
}

export function rollDice(
  context: RuleContext,
  by: Creature,
  count: number,
  label: string,
  sides = 6,
  purpose = `dice/${by.id}`,
): Roll {
  const { world } = context;
  const key = `${purpose}#${world.draws[purpose] ?? 0}`;
  // A throw is drawn however it is settled, so that the ones after it stay the same.
  const random = draw(world, purpose);
  // Another override may have changed what this throw is for, and then its own no longer applies.
  const decree = world.overrides[key];
  const typed = context.typedDice.shift();
  return decree?.label === label
    ? { by, key, ...throwDice(random, label, count, sides, decree.total), how: 'overridden' }
    : { by, key, ...throwDice(random, label, count, sides, typed) };
}

/** How a total does against a test. */
export function resultAgainst(test: Omit<Test, 'by'>, total: number): SuccessRoll['test'] {
  const target = targetOf(test);
  const result = (test.natural ? judgeNatural : judge)(total, target);
  return { base: test.base, modifiers: test.modifiers.filter(counts), target, margin: target - total, result };
}

export const judged = (roll: Roll, test: Test): SuccessRoll => ({ ...roll, test: resultAgainst(test, roll.total) });

/** It leaves the creature's waiting modifiers alone, since their going would give it away. */
export const rollUnnoticed = (context: RuleContext, test: Test): SuccessRoll =>
  judged(rollDice(context, test.by, 3, test.label), test);

export const rollTest = (context: RuleContext, test: Test): SuccessRoll => rollUnnoticed(context, takeUp(test));

export const attributeTest = (by: Creature, label: 'HT' | 'Will', ...modifiers: Modifier[]): Test => ({
  by,
  label,
  base: label === 'HT' ? by.sheet.ht : by.sheet.will,
  modifiers,
});

export const succeeded = ({ test }: SuccessRoll): boolean => isSuccess(test.result);

export function checkTarget(test: Test): Refusal | undefined {
  const target = targetOf(asRolled(test));
  return target < LOWEST_TARGET
    ? { reason: `${test.by.sheet.name} would roll against ${target}, and nothing below ${LOWEST_TARGET} may be tried.` }
    : undefined;
}

export function forecastOf(planned: Test, ...notes: string[]): Forecast {
  const test = asRolled(planned);
  const target = targetOf(test);
  const modifiers = test.modifiers.filter(counts);
  return {
    target,
    odds: successOdds(target),
    notes: [describeTarget(test.label, { base: test.base, modifiers, target }), ...notes],
  };
}
