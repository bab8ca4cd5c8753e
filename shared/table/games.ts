// A game is a table that "Play now" has made: a Crossing, played with no GM.
import { must } from '../core/collections.ts';
import { LIMITS } from '../core/limits.ts';
import type { Steps } from '../core/steps.ts';
import type { TableContents } from '../files/pieces.ts';
import { newContents } from '../files/table-file.ts';
import { startingCrossing } from '../game/crossing/generate.ts';
import { apply } from '../game/game.ts';
import { crossingTitle, type CrossingTerms } from '../protocol/crossing.ts';
import type { TableListing } from '../protocol/messages.ts';
import { partyOf } from '../rules/limbo/survival/shelter.ts';
import { change, presentSeats, type TableState } from './state.ts';

/** With the id of the character that whoever starts it plays. */
export function* newGame({ code, level }: CrossingTerms): Steps<{ contents: TableContents; character: string }> {
  const world = yield* startingCrossing(code, level);
  return { contents: newContents(crossingTitle(code), world), character: must(partyOf(world)[0], 'a holder').id };
}

/** In a Crossing, a bot plays whoever nobody here is playing. That follows from who is here, so it is no step to undo. */
export function fillEmptyPlaces(state: TableState): void {
  const { world, seats, connections } = state;
  if (!world.adventure.race?.code || connections.size === 0) return;
  const played = new Set([
    ...Array.from(presentSeats(state), (seat) => seats.get(seat)?.creature),
    ...Array.from(connections, ({ playing }) => playing),
  ]);
  for (const { id, policy } of partyOf(world)) {
    if (policy !== (played.has(id) ? 'crew' : null)) continue;
    const actor = { role: 'gm', creature: null } as const;
    const command = { do: 'autopilot', who: id, policy: played.has(id) ? null : 'crew' };
    apply(world, actor, command);
    state.journal.at(-1)?.commands.push({ tick: world.tick, actor, command });
    change(state, { eventful: true });
  }
}

export function noteWhetherOver(state: TableState): void {
  const game = state.world.adventure.ending ? 'over' : 'on';
  if (state.game && state.game !== game) change(state, { game });
}

/** Of those that nobody has open, the ones that go to make room for another. All are listed oldest first. */
export function gamesToErase<Table extends Pick<TableListing, 'game' | 'deleted'>>(
  tables: Table[],
  isOpen: (table: Table) => boolean,
): Table[] {
  const games = tables.filter(({ game }) => game);
  const closed = games.filter((each) => !isOpen(each));
  const finished = closed.filter(({ game, deleted }) => game === 'over' || deleted);
  const stale = finished.slice(0, -LIMITS.finishedGames);
  const others = [...finished.slice(stale.length), ...closed.filter((each) => !finished.includes(each))];
  return [...stale, ...others.slice(0, Math.max(0, games.length - stale.length + 1 - LIMITS.games))];
}
