// The rules of Lorn, as a rule set.
import type { RuleSet } from '../../gurps/play.ts';
import { amendDefences, forbidsLunge, increasedDefense, loseBalance } from './defences.ts';
import type { LornWorld } from './state.ts';

export const lornCommands = { increasedDefense };

export const lorn = {
  onFact({ world }, { kind, creature }) {
    if (kind === 'retreated') loseBalance(world, creature);
    if (kind === 'turn ended' || kind === 'vanishing') delete world.lorn.offBalance[creature.id];
  },
  forbids: forbidsLunge,
  amendDefences,
} satisfies RuleSet<LornWorld>;
