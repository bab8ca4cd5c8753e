import { BOTS } from '../../shared/bots/index.ts';
import type { PolicyName } from '../../shared/bots/names.ts';
import type { GameCommand } from '../../shared/game/game.ts';

/** The bots that a player can bring in. */
export const OFFERED_BOTS: PolicyName[] = ['builder', 'traveller', 'priest', 'raider'];

/** Those that a first visit finds on the haven. None of them does any harm. */
export const FIRST_BOTS: PolicyName[] = ['builder', 'builder', 'traveller'];

/** A friendly bot joins the party, since only the party may settle on a haven. No two of them may share a name. */
export function spawnBot(policy: PolicyName, takenNames: string[]): GameCommand {
  const { sheet } = BOTS[policy];
  if (policy === 'raider') return { do: 'spawn', sheet, policy };
  let number = 1;
  while (takenNames.includes(`${sheet.name} bot ${number}`)) number++;
  return { do: 'spawn', sheet: { ...sheet, name: `${sheet.name} bot ${number}` }, policy, player: true };
}
