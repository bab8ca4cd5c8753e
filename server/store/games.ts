import { Failure } from '../../shared/core/failure.ts';
import { LIMITS } from '../../shared/core/limits.ts';
import type { CrossingTerms, StartedGame } from '../../shared/protocol/crossing.ts';
import { gamesToErase, isErasable, newGame } from '../../shared/table/games.ts';
import { stepByStep } from '../../shared/table/slices.ts';
import { clock } from '../clock.ts';
import type { Database } from './database.ts';
import { createTable, listTables } from './directory.ts';
import { newId, newKey } from './keys.ts';
import { eraseTable } from './new-tables.ts';
import { atomically } from './schema.ts';
import { lockHostKey } from './settings.ts';

/** Old games go first. */
export async function startGame(
  database: Database,
  terms: CrossingTerms,
  isOpen: (table: string) => Promise<boolean>,
): Promise<StartedGame> {
  const { contents, character } = await stepByStep(clock, newGame(terms));
  const games = (await listTables(database)).filter(isErasable);
  const open = await Promise.all(games.map(({ id }) => isOpen(id)));
  for (const { id } of gamesToErase(games, (each) => open[games.indexOf(each)] === true))
    await eraseTable(database, id);
  return atomically(database, async (transaction) => {
    await lockHostKey(transaction);
    if ((await listTables(transaction)).filter(isErasable).length >= LIMITS.games)
      throw new Failure(`This server has ${LIMITS.games} games under way. Try again when one has ended.`);
    const { id: table, invitation } = await createTable(transaction, contents, false);
    const key = newKey();
    await transaction.updateTable('tables').set({ game: 'on' }).where('id', '=', table).execute();
    await transaction
      .insertInto('seats')
      .values({ id: newId(), table_id: table, key, creature: character, created_at: Date.now() })
      .execute();
    return { table, key, invitation };
  });
}
