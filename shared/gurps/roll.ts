import { judge } from './success.ts';
import type { Modifier } from '../core/log.ts';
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
  const { world } = play;
  const purpose = `dice/${by.id}`;
  const key = `${purpose}#${world.draws[purpose] ?? 0}`;
  // A throw is drawn however it is settled, so that the ones after it stay the same.
  const random = draw(world, purpose);
  // Another override may have changed what this throw is for, and then its own no longer applies.
  const decree = world.overrides[key];
  const [typed, decreed] = [play.typedDice.shift(), decree?.label === label ? decree.total : undefined];
  const total = decreed ?? typed;
  if (total === undefined) {
    const faces = Array.from({ length: count }, () => d6(random));
    return { by, label, count, faces, total: faces.reduce((sum, face) => sum + face), how: 'rolled', key };
  }
  if (total < count || total > count * 6) throw new ImpossibleDice(`${count}d cannot show ${total} (${label}).`);

  return { by, label, count, faces: [], total, how: decreed === undefined ? 'typed' : 'overridden', key };
}

export function judged(roll: Roll, test: Test): SuccessRoll {
  const target = targetOf(test);
  const modifiers = test.modifiers.filter(({ amount }) => amount !== 0);
  const result = judge(roll.total, target);
  return { ...roll, test: { base: test.base, modifiers, target, margin: target - roll.total, result } };
}

export const rollTest = (play: Play, test: Test): SuccessRoll => judged(rollDice(play, test.by, 3, test.label), test);

export const attributeTest = (by: Creature, label: 'HT' | 'Will', ...modifiers: Modifier[]): Test => ({
  by,
  label,
  base: label === 'HT' ? by.sheet.ht : by.sheet.will,
  modifiers,
});

export const rollAttribute = (play: Play, ...test: Parameters<typeof attributeTest>): SuccessRoll =>
  rollTest(play, attributeTest(...test));

export const succeeded = ({ test }: SuccessRoll): boolean => test.result.endsWith('success');
