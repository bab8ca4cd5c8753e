import { BOTS } from '../bots/index.ts';
import type { PolicyName } from '../bots/names.ts';
import type { GameCommand } from './game.ts';

/** A friendly bot joins the party, since only the party may settle on a haven. No two of them may share a name. */
export function spawnBot(policy: PolicyName, takenNames: string[]): GameCommand {
  const { sheet } = BOTS[policy];
  if (policy === 'raider') return { do: 'spawn', sheet, policy };
  let number = 1;
  while (takenNames.includes(`${sheet.name} bot ${number}`)) number++;
  return { do: 'spawn', sheet: { ...sheet, name: `${sheet.name} bot ${number}` }, policy, player: true };
}
