import type { CommandDescription } from '../../shared/protocol/commands.ts';
import type { AnyCommand } from '../../shared/table/commands.ts';

// vite.config.ts fills this in, so that the page knows the commands without loading the game.
declare const COMMAND_DESCRIPTIONS: Record<string, Pick<CommandDescription, 'label'> & Partial<CommandDescription>>;

/** Every command, by its verb. Only the GM's commands of the game are described in full, for their forms. */
export const COMMANDS = COMMAND_DESCRIPTIONS;

/** What a notice calls a command, in quotation marks. */
export function commandName(command: AnyCommand): string {
  const contest = command.do === 'claim' && command.meant?.kind === 'contest';
  return `“${contest ? 'Contest' : COMMANDS[command.do]?.label}”`;
}
