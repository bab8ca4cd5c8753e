// A game is a table that "Play now" has made: a Crossing, played with no GM.
import { z } from 'zod';
import { must } from '../core/collections.ts';
import { LIMITS } from '../core/limits.ts';
import type { Steps } from '../core/steps.ts';
import type { TableContents } from '../files/pieces.ts';
import { newContents } from '../files/table-file.ts';
import { startingCrossing } from '../game/crossing/generate.ts';
import { apply, type GameCommand } from '../game/game.ts';
import { refuse, type Refusal } from '../gurps/refusal.ts';
import { crossingTitle, type CrossingTerms } from '../protocol/crossing.ts';
import type { TableListing } from '../protocol/messages.ts';
import { partyOf } from '../rules/limbo/survival/shelter.ts';
import { verbOf } from './game-commands.ts';
import { change, isGmPresent, log, presentSeats, type TableState } from './state.ts';

/** With the id of the character that whoever starts it plays. */
export function* newGame({ code, level }: CrossingTerms): Steps<{ contents: TableContents; character: string }> {
  const world = yield* startingCrossing(code, level);
  return { contents: newContents(crossingTitle(code), world), character: must(partyOf(world)[0], 'a holder').id };
}

/** None of this is a step to undo, since it follows from who is here. */
function doUnasked(state: TableState, command: GameCommand): void {
  const actor = { role: 'gm', creature: null } as const;
  const applied = apply(state.world, actor, command);
  if (applied.ok) log(state, applied.log);
  state.journal.at(-1)?.commands.push({ tick: state.world.tick, actor, command });
  change(state, { eventful: true });
}

export function relieveCrewBot(state: TableState, who: string): void {
  if (state.world.creatures[who]?.policy === 'crew') doUnasked(state, { do: 'autopilot', who, policy: null });
}

/** Does what a GM would: has bots play whoever nobody here is playing, and leaves a clock that players can run. */
export function actAsAbsentGm(state: TableState): void {
  const { world, seats, connections, game } = state;
  if (!game || connections.size === 0) return;
  const played = new Set([
    ...Array.from(presentSeats(state), (seat) => seats.get(seat)?.creature),
    ...Array.from(connections, ({ playing }) => playing),
  ]);
  for (const { id: who, policy } of partyOf(world)) {
    if (played.has(who)) relieveCrewBot(state, who);
    else if (policy === null) doUnasked(state, { do: 'autopilot', who, policy: 'crew' });
  }
  if (isGmPresent(state)) return;
  if (world.turns) doUnasked(state, { do: 'endTurns' });
  if (state.speed !== 1) change(state, { speed: 1, eventful: true });
}

export function noteWhetherOver(state: TableState): void {
  const game = state.world.adventure.ending ? 'over' : 'on';
  if (isErasable(state) && state.game !== game) change(state, { game });
}

export const isErasable = ({ game }: Pick<TableListing, 'game'>): boolean => game === 'on' || game === 'over';

export function keepGame(state: TableState): void {
  if (isErasable(state)) change(state, { game: 'kept' });
}

/** A GM who changes a game with any other command has made it their own. */
const WATCHING_VERBS = new Set(['say', 'finish', 'run', 'pause']);

export function noteGmCommand(state: TableState, verb: string): void {
  if (!WATCHING_VERBS.has(verb)) keepGame(state);
}

const bonus = z.number().positive();
const boosted = z.union([z.object({ modifier: bonus }), z.object({ extraDamage: bonus })]);

/** What a game's players may not do, though others may. */
export function checkInGame(state: TableState, command: unknown): Refusal | undefined {
  if (!state.game) return undefined;
  if (['create', 'update'].includes(verbOf(command))) return refuse('A game is played with its own four characters.');
  return !isGmPresent(state) && boosted.safeParse(command).success
    ? refuse('A game has no GM to allow a free bonus.')
    : undefined;
}

/** Of those that nobody has open, the ones that go to make room for another. All are listed oldest first. */
export function gamesToErase<Table extends Pick<TableListing, 'game' | 'deleted'>>(
  tables: Table[],
  isOpen: (table: Table) => boolean,
): Table[] {
  const games = tables.filter(isErasable);
  const closed = games.filter((each) => !isOpen(each));
  const finished = closed.filter(({ game, deleted }) => game === 'over' || deleted);
  const stale = finished.slice(0, -LIMITS.finishedGames);
  const others = [...finished.slice(stale.length), ...closed.filter((each) => !finished.includes(each))];
  return [...stale, ...others.slice(0, Math.max(0, games.length - stale.length + 1 - LIMITS.games))];
}
