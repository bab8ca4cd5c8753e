import type { Modifier, RollResult } from '../core/log.ts';
import { d6, draw } from '../core/random.ts';
import type { Creature } from './creature.ts';
import type { Play } from './play.ts';
import type { Roll } from './record.ts';

/** What a creature rolls against. */
export interface Test {
  by: Creature;
  label: string;
  base: number;
  modifiers: Modifier[];
}

export type SuccessRoll = Roll & Required<Pick<Roll, 'test'>>;

/** B1: nothing but a defence may be tried below this. */
export const LOWEST_TARGET = 3;

export const targetOf = ({ base, modifiers }: Test): number =>
  modifiers.reduce((sum, { amount }) => sum + amount, base);

/** Thrown when a typed total is one that the dice being rolled cannot show. */
export class ImpossibleDice extends Error {}

export function rollDice(play: Play, by: Creature, count: number, label: string): Roll {
  const typed = play.typedDice.shift();
  if (typed !== undefined) {
    if (typed < count || typed > count * 6) throw new ImpossibleDice(`${count}d cannot show ${typed} (${label}).`);
    return { by, label, faces: [], total: typed };
  }
  const random = draw(play.world, `dice/${by.id}`);
  const faces = Array.from({ length: count }, () => d6(random));
  return { by, label, faces, total: faces.reduce((sum, face) => sum + face) };
}

/** B1. */
export function judge(total: number, target: number): RollResult {
  if (total <= 4 || (total <= 6 && target >= total + 10)) return 'critical success';
  if (total === 18 || (total === 17 && target <= 15) || total >= target + 10) return 'critical failure';
  return total <= target && total < 17 ? 'success' : 'failure';
}

export function rollTest(play: Play, test: Test): SuccessRoll {
  const roll = rollDice(play, test.by, 3, test.label);
  const target = targetOf(test);
  const modifiers = test.modifiers.filter(({ amount }) => amount !== 0);
  const result = judge(roll.total, target);
  return { ...roll, test: { base: test.base, modifiers, target, margin: target - roll.total, result } };
}

export const rollAttribute = (play: Play, by: Creature, label: 'HT' | 'Will', ...modifiers: Modifier[]): SuccessRoll =>
  rollTest(play, { by, label, base: label === 'HT' ? by.sheet.ht : by.sheet.will, modifiers });

export const succeeded = ({ test }: SuccessRoll): boolean => test.result.endsWith('success');

/** B2: how a Quick Contest went for the one who rolled first. */
export function quickContest(first: SuccessRoll, second: SuccessRoll): 'won' | 'tied' | 'lost' {
  const lead = Number(succeeded(first)) - Number(succeeded(second)) || first.test.margin - second.test.margin;
  return lead > 0 ? 'won' : lead < 0 ? 'lost' : 'tied';
}
