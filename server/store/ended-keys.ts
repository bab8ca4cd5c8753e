// A key that stops working is remembered for a while, so that whoever comes back with it can be told why.
import type { EndedKey } from '../../shared/protocol/messages.ts';
import type { Ending } from '../../shared/table/store.ts';
import type { Database } from './database.ts';

const KEPT_FOR_EACH_TABLE = 1000;

export async function endKeys(database: Database, table: string, endings: Ending[]): Promise<void> {
  if (endings.length === 0) return;
  await database
    .insertInto('ended_keys')
    .values(endings.map((each) => ({ ...each, table_id: table, ended_at: Date.now() })))
    .onConflict((conflict) => conflict.doNothing())
    .execute();
  const newest = database
    .selectFrom('ended_keys')
    .select('key')
    .where('table_id', '=', table)
    .orderBy('ended_at', 'desc')
    .limit(KEPT_FOR_EACH_TABLE);
  await database.deleteFrom('ended_keys').where('table_id', '=', table).where('key', 'not in', newest).execute();
}

/** Why a key that opens nothing stopped working, if it ever worked. */
export async function endOf(database: Database, key: string): Promise<EndedKey | undefined> {
  const ended = await database
    .selectFrom('ended_keys')
    .select(['table_id as table', 'cause'])
    .where('key', '=', key)
    .executeTakeFirst();
  if (ended) return ended;
  const seats = database.selectFrom('seats').select('table_id').where('key', '=', key);
  const deleted = await database
    .selectFrom('tables')
    .select('id')
    .where((where) =>
      where.or([
        where('gm_key', '=', key),
        where('invitation', '=', key),
        where('watch_key', '=', key),
        where('id', 'in', seats),
      ]),
    )
    .where('deleted', '=', 1)
    .executeTakeFirst();
  return deleted && { table: deleted.id, cause: 'tableDeleted' };
}
