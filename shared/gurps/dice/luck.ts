import { secondOf } from '../../core/time.ts';
import type { Prompt } from '../../core/world.ts';
import type { RuleContext } from '../context.ts';
import type { Creature } from '../creature.ts';
import { settlePrompt } from '../prompts.ts';
import { traitLevel } from '../sheet/traits.ts';
import type { BaseWorld } from '../world.ts';

const HOUR_SECONDS = 3600;

export const USE_LUCK = 'use-luck';
export const KEEP_ROLL = 'keep-the-roll';

const now = (world: BaseWorld): number => world.playedSeconds ?? secondOf(world.tick);
const recentUses = (world: BaseWorld, { luckUsed }: Creature): number[] =>
  luckUsed.filter((second) => now(world) - second < HOUR_SECONDS);

/** Null for a creature that has no Luck. */
export function luckOf(world: BaseWorld, creature: Creature): { left: number; backInMinutes: number } | null {
  const level = traitLevel(creature.sheet, 'luck');
  if (level < 1) return null;
  const uses = recentUses(world, creature);
  const [oldest = now(world) - HOUR_SECONDS] = uses;
  return {
    left: Math.max(0, level - uses.length),
    backInMinutes: Math.ceil((oldest + HOUR_SECONDS - now(world)) / 60),
  };
}

export const hasLuck = (world: BaseWorld, creature: Creature): boolean => (luckOf(world, creature)?.left ?? 0) > 0;

export function spendLuck(world: BaseWorld, creature: Creature): void {
  creature.luckUsed = [...recentUses(world, creature), now(world)];
}

export const luckOffers = (world: BaseWorld, creature: Creature): Prompt[] =>
  world.prompts.filter(({ kind, who }) => kind === 'luck' && who === creature.id);

export function declineLuck(context: RuleContext, creature: Creature): void {
  for (const offer of luckOffers(context.world, creature)) settlePrompt(context, offer);
}
