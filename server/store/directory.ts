// The list of a server's tables.
import { piecesOf, type TableContents } from '../../shared/files/pieces.ts';
import type { TableListing } from '../../shared/protocol/messages.ts';
import type { Database } from './database.ts';
import { endKeys } from './ended-keys.ts';
import { newId, newKey } from './keys.ts';
import { writeTable } from './new-tables.ts';
import { atomically, UNFINISHED } from './schema.ts';
import { lockHostKey } from './settings.ts';

/** Returns the host's key and the oldest table, making both on a first start. Processes that start together take turns. */
export const firstTable = (
  database: Database,
  sample: () => TableContents,
): Promise<{ hostKey: string; table: TableListing }> =>
  atomically(database, async (transaction) => {
    const hostKey = await lockHostKey(transaction);
    const oldest = (await listTables(transaction)).find(({ deleted, game }) => !deleted && !game);
    return { hostKey, table: oldest ?? (await createTable(transaction, sample(), false)) };
  });

export async function listTables(database: Database): Promise<TableListing[]> {
  const query = database
    .selectFrom('tables')
    .select(['id', 'name', 'tick', 'gm_key as gmKey', 'invitation', 'deleted', 'game'])
    .where('deleted', '<>', UNFINISHED);
  return (await query.orderBy('created_at').execute()).map((row) => ({
    ...row,
    deleted: row.deleted === 1,
    game: row.game ?? undefined,
  }));
}

export const nameOfTable = async (database: Database, id: string): Promise<string> =>
  (await database.selectFrom('tables').select('name').where('id', '=', id).executeTakeFirstOrThrow()).name;

export const createTable = (database: Database, contents: TableContents, paused: boolean): Promise<TableListing> =>
  atomically(database, (transaction) => writeTable(transaction, newId(), piecesOf(contents), paused));

export async function changeTable(
  database: Database,
  id: string,
  { name, deleted, renewGmKey }: { name?: string; deleted?: boolean; renewGmKey?: true },
): Promise<void> {
  const changes = {
    name,
    gm_key: renewGmKey && newKey(),
    deleted: deleted === undefined ? undefined : deleted ? 1 : 0,
  } as const;
  await atomically(database, async (transaction) => {
    const old = await transaction
      .selectFrom('tables')
      .select(['gm_key', 'name'])
      .where('id', '=', id)
      .executeTakeFirstOrThrow();
    await transaction.updateTable('tables').set(changes).where('id', '=', id).execute();
    if (name && name !== old.name)
      await transaction
        .updateTable('tables')
        .set({ game: 'kept' })
        .where('id', '=', id)
        .where('game', 'is not', null)
        .execute();
    if (renewGmKey) await endKeys(transaction, id, [{ key: old.gm_key, cause: 'gmRenewed' }]);
  });
}

/** After a restart, no game goes on until its GM says so. */
export async function pausePlayedTables(database: Database): Promise<void> {
  await database.updateTable('tables').set({ paused: 1 }).where('played', '=', 1).execute();
}
