// vite.config.ts fills this in.
import type { CommandDescription } from '../../shared/protocol/commands.ts';

declare const EFFECT_DESCRIPTIONS: Record<string, CommandDescription>;

/** The GM's commands of the game, in full, for their forms. */
export const DESCRIPTIONS = EFFECT_DESCRIPTIONS;
