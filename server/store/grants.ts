import type { Credential } from '../../shared/table/host.ts';
import type { Database } from './database.ts';

export type Grant =
  | Credential
  | { kind: 'host' }
  | { kind: 'starter' }
  | { kind: 'invitation'; table: string; key: string };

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
  return host?.name === 'host key' ? { kind: 'host' } : host?.name === 'starter key' ? { kind: 'starter' } : null;
}
