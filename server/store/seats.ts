// A table's seats, as its live table reads and saves them.
import type { EndedKey } from '../../shared/protocol/messages.ts';
import type { Seats } from '../../shared/table/store.ts';
import type { Database } from './database.ts';
import { endKeys } from './ended-keys.ts';

export async function loadSeats(database: Database, table: string): Promise<Seats> {
  const rows = await database
    .selectFrom('seats')
    .select(['id', 'key', 'creature', 'wants', 'notice', 'made'])
    .where('table_id', '=', table)
    .orderBy('created_at')
    .orderBy('id')
    .execute();
  return new Map(rows.map(({ id, ...seat }) => [id, seat]));
}

export async function writeSeats(database: Database, before: Seats, after: Seats): Promise<void> {
  for (const id of before.keys()) if (!after.has(id)) await database.deleteFrom('seats').where('id', '=', id).execute();
  for (const [id, seat] of after)
    if (seat !== before.get(id)) await database.updateTable('seats').set(seat).where('id', '=', id).execute();
}

/** Ends the seats with no character, also any that the live table has yet to hear of. Returns how many there were. */
export async function endEmptySeats(
  database: Database,
  table: string,
  cause: EndedKey['cause'],
  madeBeforeMs = Number.MAX_SAFE_INTEGER,
): Promise<number> {
  const ended = await database
    .deleteFrom('seats')
    .where('table_id', '=', table)
    .where('creature', 'is', null)
    .where('created_at', '<', madeBeforeMs)
    .returning('key')
    .execute();
  await endKeys(
    database,
    table,
    ended.map(({ key }) => ({ key, cause })),
  );
  return ended.length;
}
