// Rolls against what is on a sheet.
import type { RuleQueries } from '../../gurps/context.ts';
import { attributeModifiers, type Creature } from '../../gurps/creature.ts';
import { checkTarget, type Test } from '../../gurps/dice/roll.ts';
import type { Refusal } from '../../gurps/refusal.ts';
import type { Rollable } from './skills.ts';

/** The roll with all that hinders the creature now, or why it may not be tried. */
export function rollableTest(
  queries: RuleQueries,
  by: Creature,
  { label, level, attribute, skill }: Rollable,
  modifier: number,
): Test | Refusal {
  const modifiers = [
    ...(attribute === 'DX' || attribute === 'IQ' ? attributeModifiers(by, attribute) : []),
    ...(skill ? queries.skillModifiers(by) : []),
    { reason: 'modifier', amount: modifier },
  ];
  const test = { by, label, base: level, modifiers };
  return checkTarget(test) ?? test;
}
