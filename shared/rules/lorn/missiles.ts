import { aimModifiers, sizeOf } from '../../gurps/combat/approach.ts';
import type { RuleQueries } from '../../gurps/context.ts';
import type { Creature } from '../../gurps/creature.ts';
import type { Test } from '../../gurps/dice/roll.ts';
import { positionOf } from '../../gurps/world.ts';

/** The roll to hit with a spell's missile, which follows the roll to cast it. */
export function missileTest(queries: RuleQueries, by: Creature, target: Creature, label: string, skill: number): Test {
  const modifiers = aimModifiers(queries, { by, target, from: positionOf(queries.world, by), ranged: true });
  return { by, label, base: skill, modifiers: [...modifiers, sizeOf(target)] };
}
