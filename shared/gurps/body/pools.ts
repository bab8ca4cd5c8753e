// How much of its HP and FP a creature lacks, and how much of that its player took off by hand.
import type { Creature } from '../creature.ts';

export const POOLS = ['hp', 'fp'] as const;
export type Pool = (typeof POOLS)[number];

export const missingOf = (creature: Creature, pool: Pool): number =>
  Math.max(0, (creature.sheet[pool] ?? 0) - (creature[pool] ?? 0));

export const markedOf = (creature: Creature, pool: Pool): number =>
  Math.min(creature.marked?.[pool] ?? 0, missingOf(creature, pool));

/** Called before each loss, so that a mark which has healed by itself cannot be set against a new wound. */
export function settleMarks(creature: Creature): void {
  if (creature.marked) creature.marked = { hp: markedOf(creature, 'hp'), fp: markedOf(creature, 'fp') };
}
