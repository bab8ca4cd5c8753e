import type { CommandDescription } from '../../shared/protocol/commands.ts';
import type { AnyCommand } from '../../shared/table/commands.ts';

// vite.config.ts fills this in, so that the page knows the commands without loading the game.
declare const COMMAND_BRIEFS: Record<
  string,
  Pick<CommandDescription, 'label' | 'by' | 'repeats' | 'sails' | 'plannable'>
>;

/** Every command, by its verb. */
export const COMMANDS = COMMAND_BRIEFS;

/** What a notice calls a command, in quotation marks. */
export function commandName(command: AnyCommand): string {
  const contest = command.do === 'claim' && command.meant?.kind === 'contest';
  return `“${contest ? 'Contest' : COMMANDS[command.do]?.label}”`;
}
