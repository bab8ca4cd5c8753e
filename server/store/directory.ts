// Tables, seats and the keys that open them. None of this is part of a world.
import { must } from '../../shared/core/collections.ts';
import { Failure, readSaved } from '../../shared/core/failure.ts';
import { LIMITS } from '../../shared/core/limits.ts';
import { piecesOf, type TableContents } from '../../shared/files/pieces.ts';
import type { Sheet } from '../../shared/gurps/sheet/sheet.ts';
import type { TableListing } from '../../shared/protocol/messages.ts';
import type { Credential } from '../../shared/table/host.ts';
import { isDelta, rootOf } from '../../shared/table/snapshot.ts';
import { locksRows, type Database } from './database.ts';
import { endKeys } from './ended-keys.ts';
import { newId, newKey } from './keys.ts';
import { writeTable } from './new-tables.ts';
import { loadParts, splitKeys } from './parts.ts';
import { readSteadily } from './saves.ts';
import { atomically, UNFINISHED } from './schema.ts';
import { endEmptySeats } from './seats.ts';
import { STARTER_KEY } from './settings.ts';

const EMPTY_SEAT_LIFE_MS = 3_600_000;

export type Grant =
  | Credential
  | { kind: 'host' }
  | { kind: 'starter' }
  | { kind: 'invitation'; table: string; key: string };

/** Returns the host's key and the oldest table, making both on a first start. Processes that start together take turns. */
export const firstTable = (
  database: Database,
  sample: () => TableContents,
): Promise<{ hostKey: string; table: TableListing }> =>
  atomically(database, async (transaction) => {
    const { value: hostKey } = await transaction
      .insertInto('settings')
      .values({ name: 'host key', value: newKey() })
      .onConflict((conflict) => conflict.column('name').doUpdateSet({ name: 'host key' }))
      .returning('value')
      .executeTakeFirstOrThrow();
    const oldest = (await listTables(transaction)).find(({ deleted, game }) => !deleted && !game);
    return { hostKey, table: oldest ?? (await createTable(transaction, sample(), false)) };
  });

/** Returns the host's new key. The old one opens nothing from now on. */
export async function renewHostKey(database: Database): Promise<string> {
  const key = newKey();
  const { numUpdatedRows } = await database
    .updateTable('settings')
    .set({ value: key })
    .where('name', '=', 'host key')
    .executeTakeFirstOrThrow();
  if (numUpdatedRows === 0n) throw new Failure('No server has used this database yet, so it has no host.');
  return key;
}

/** What a key opens, if anything. */
export async function grantOf(database: Database, key: string): Promise<Grant | null> {
  const live = database.selectFrom('tables').where('deleted', '=', 0);
  const seat = await live
    .innerJoin('seats', 'seats.table_id', 'tables.id')
    .select(['seats.id', 'table_id'])
    .where('key', '=', key)
    .executeTakeFirst();
  if (seat) return { kind: 'player', table: seat.table_id, seat: seat.id };
  for (const [column, kind] of [
    ['gm_key', 'gm'],
    ['invitation', 'invitation'],
    ['watch_key', 'watcher'],
  ] as const) {
    const table = await live.select('id').where(column, '=', key).executeTakeFirst();
    if (table) return kind === 'gm' ? { kind, table: table.id } : { kind, table: table.id, key };
  }
  const host = await database.selectFrom('settings').select('name').where('value', '=', key).executeTakeFirst();
  return host?.name === 'host key' ? { kind: 'host' } : host?.name === STARTER_KEY ? { kind: 'starter' } : null;
}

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
    const old = await transaction.selectFrom('tables').select('gm_key').where('id', '=', id).executeTakeFirstOrThrow();
    await transaction.updateTable('tables').set(changes).where('id', '=', id).execute();
    if (name)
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
