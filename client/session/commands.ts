import type { CommandDescription } from '../../shared/protocol/commands.ts';

// vite.config.ts fills this in, so that the page knows the commands without loading the game.
declare const COMMAND_DESCRIPTIONS: Record<string, CommandDescription>;

/** Every command, by its verb. */
export const COMMANDS = COMMAND_DESCRIPTIONS;
