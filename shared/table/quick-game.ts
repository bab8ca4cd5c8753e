// The table that "Play now" opens, which is played with no GM.
import type { PolicyName } from '../bots/names.ts';
import { must } from '../core/collections.ts';
import { TICKS_PER_SECOND } from '../core/time.ts';
import type { TableContents } from '../files/pieces.ts';
import { newContents } from '../files/table-file.ts';
import { apply, step } from '../game/game.ts';
import { sampleWorld } from '../game/presets.ts';
import { spawnBot } from '../game/spawn-bot.ts';
import type { Reply } from '../protocol/messages.ts';
import { runGameCommand } from './game-commands.ts';
import type { LiveTable } from './live-table.ts';
import { change, DONE, isGmPresent } from './state.ts';

/** Under any other name it is an ordinary table, which "Play now" leaves alone. */
export const QUICK_GAME = 'Quick game';

/** None of them does any harm. */
const COMPANY: PolicyName[] = ['builder', 'builder', 'traveller'];
const SETTLING_SECONDS = 22;
/** An Anarch, who can claim and build from the first second. */
const FIRST_CHARACTER = 'Zeth';

/** The haven with some company, and the id of the character that its player starts as. */
export function newQuickGame(secret: string): { contents: TableContents; character: string } {
  const world = sampleWorld(secret);
  const log = COMPANY.flatMap((bot) => {
    const names = Object.values(world.creatures).map(({ sheet }) => sheet.name);
    const applied = apply(world, { role: 'gm' }, spawnBot(bot, names));
    return applied.ok ? applied.log : [];
  });
  // Builders that had yet to settle would ask a player who claims the haven for room, again and again.
  log.push(...step(world, SETTLING_SECONDS * TICKS_PER_SECOND));
  const character = Object.values(world.creatures).find(({ sheet }) => sheet.name === FIRST_CHARACTER);
  return { contents: { ...newContents(QUICK_GAME, world), log }, character: must(character, FIRST_CHARACTER).id };
}

/** Starts a clock that has stopped, unless a GM is there to decide that. */
export const resumeWithoutGm = (table: LiveTable): Promise<Reply> =>
  table.perform(async (state) => {
    if (!state.paused || isGmPresent(state)) return DONE;
    if (state.world.turns) await runGameCommand(state, { role: 'gm', creature: null }, { do: 'endTurns' });
    return change(state, { paused: false, speed: 1, summary: null });
  });
