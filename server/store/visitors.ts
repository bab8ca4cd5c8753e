// Seats, as someone who has yet to enter a table meets them.
import { must } from '../../shared/core/collections.ts';
import { Failure, readSaved } from '../../shared/core/failure.ts';
import { LIMITS } from '../../shared/core/limits.ts';
import type { Sheet } from '../../shared/gurps/sheet/sheet.ts';
import { isDelta, rootOf } from '../../shared/table/snapshot.ts';
import { locksRows, type Database } from './database.ts';
import { newId, newKey } from './keys.ts';
import { loadParts, splitKeys } from './parts.ts';
import { readSteadily } from './saves.ts';
import { endEmptySeats } from './seats.ts';

const EMPTY_SEAT_LIFE_MS = 3_600_000;

/** Returns the new seat's key. A full table first gives up the seats of visitors who never picked a character. */
export const createSeat = (database: Database, invitation: string): Promise<string> =>
  database.transaction().execute(async (transaction) => {
    const invited = transaction.selectFrom('tables').select('id').where('invitation', '=', invitation);
    // Visitors who arrive together are counted one after another, and none slips in behind a renewal.
    const table = await (locksRows(transaction) ? invited.forNoKeyUpdate() : invited).executeTakeFirst();
    if (!table) throw new Failure('The GM has just renewed this invitation. Ask for the new one.');
    const seats = await transaction.selectFrom('seats').select('id').where('table_id', '=', table.id).execute();
    const room =
      seats.length < LIMITS.seats ||
      (await endEmptySeats(transaction, table.id, 'tableFull', Date.now() - EMPTY_SEAT_LIFE_MS)) > 0;
    if (!room) throw new Failure(`All ${LIMITS.seats} seats at this table are taken.`);
    const key = newKey();
    await transaction
      .insertInto('seats')
      .values({ id: newId(), table_id: table.id, key, created_at: Date.now() })
      .execute();
    return key;
  });

/** The name of a seat's character, if it has one. */
export const characterOf = (database: Database, table: string, seat: string): Promise<string | null> =>
  readSteadily(database, table, async (transaction) => {
    const row = await transaction
      .selectFrom('seats')
      .innerJoin('tables', 'tables.id', 'table_id')
      .select(['creature', 'world', 'uses'])
      .where('seats.id', '=', seat)
      .executeTakeFirst();
    if (!row?.creature) return null;
    const base = isDelta(row) ? await loadParts(transaction, table, splitKeys(row.uses).slice(0, 1)) : [];
    const { creatures, bench } = rootOf({ world: row.world, uses: base });
    const sheet: Sheet | string | undefined = (creatures[row.creature] ?? bench[row.creature])?.sheet;
    // A character that has been removed can be brought back, so its seat is not an empty one.
    if (typeof sheet !== 'string') return sheet?.name ?? 'a removed character';
    const [part] = await loadParts(transaction, table, [sheet]);
    return readSaved('a sheet', () => (JSON.parse(must(part, 'a sheet').text) as Sheet).name);
  });
