// Which table and seat "Play now" opens. A server has one, which all of its host's browsers share.
import { newQuickGame, QUICK_GAME } from '../../shared/table/quick-game.ts';
import type { Database } from './database.ts';
import { createTable } from './directory.ts';
import { newId, newKey } from './keys.ts';
import { atomically } from './schema.ts';

const SETTING = 'quick game seat';

interface QuickSeat {
  table: string;
  seat: string;
  key: string;
}

/** There is none once the table is renamed or deleted, or someone else has a character there: it is a GM's own by then. */
export const findQuickSeat = (database: Database): Promise<QuickSeat | undefined> =>
  database
    .selectFrom('settings')
    .innerJoin('seats', 'seats.id', 'settings.value')
    .innerJoin('tables', 'tables.id', 'seats.table_id')
    .select(['tables.id as table', 'seats.id as seat', 'seats.key'])
    .where('settings.name', '=', SETTING)
    .where('tables.name', '=', QUICK_GAME)
    .where('tables.deleted', '=', 0)
    .where((seat) =>
      seat.not(
        seat.exists(
          seat
            .selectFrom('seats as others')
            .select('others.id')
            .whereRef('others.table_id', '=', 'tables.id')
            .whereRef('others.id', '<>', 'seats.id')
            .where('others.creature', 'is not', null),
        ),
      ),
    )
    .executeTakeFirst();

/** Makes the table and its seat if there are none. */
export const takeQuickSeat = (database: Database): Promise<QuickSeat> =>
  atomically(database, async (transaction) => {
    // Writing the row first makes those who ask together take turns.
    await transaction
      .insertInto('settings')
      .values({ name: SETTING, value: '' })
      .onConflict((conflict) => conflict.column('name').doUpdateSet({ name: SETTING }))
      .execute();
    const found = await findQuickSeat(transaction);
    if (found) return found;
    const { contents, character } = newQuickGame(newKey());
    const { id: table } = await createTable(transaction, contents, false);
    const seat = newId();
    const key = newKey();
    await transaction
      .insertInto('seats')
      .values({ id: seat, table_id: table, key, creature: character, created_at: Date.now() })
      .execute();
    await transaction.updateTable('settings').set({ value: seat }).where('name', '=', SETTING).execute();
    return { table, seat, key };
  });
