// A table has one live room. Its process holds a lease, which lasts for as long as it keeps saying that it is alive.
import type { Database } from './database.ts';

/** The right to save a table. It is void once another has been taken, which has a higher fence. */
export interface Lease {
  table: string;
  fence: number;
}

export class LeaseLost extends Error {}

export async function sayAlive(database: Database, id: string, address: string, untilMs: number): Promise<void> {
  await database
    .insertInto('processes')
    .values({ id, address, alive_until: untilMs })
    .onConflict((conflict) => conflict.column('id').doUpdateSet({ alive_until: untilMs }))
    .execute();
}

/** Ends the leases of the processes that were to be alive until before then. */
export async function forgetProcesses(database: Database, beforeMs: number): Promise<void> {
  await database.deleteFrom('processes').where('alive_until', '<', beforeMs).execute();
}

export async function addressOfProcess(database: Database, id: string): Promise<string | undefined> {
  const query = database
    .selectFrom('processes')
    .select('address')
    .where('id', '=', id)
    .where('alive_until', '>', Date.now());
  return (await query.executeTakeFirst())?.address;
}

/** Null if another living process has it. */
export async function takeLease(database: Database, table: string, process: string): Promise<Lease | null> {
  const others = database
    .selectFrom('processes')
    .select('id')
    .where('id', '<>', process)
    .where('alive_until', '>', Date.now());
  const row = await database
    .updateTable('tables')
    .set((set) => ({ owner: process, fence: set('fence', '+', 1) }))
    .where('id', '=', table)
    .where((where) => where.or([where('owner', 'is', null), where('owner', 'not in', others)]))
    .returning('fence')
    .executeTakeFirst();
  return row ? { table, fence: row.fence } : null;
}

export async function giveUpLease(database: Database, { table, fence }: Lease): Promise<void> {
  await database
    .updateTable('tables')
    .set({ owner: null })
    .where('id', '=', table)
    .where('fence', '=', fence)
    .execute();
}

/** The lease that is held on a table, by whichever process. */
export const leaseOn = (database: Database, table: string): Promise<Lease | undefined> =>
  database
    .selectFrom('tables')
    .select(['id as table', 'fence'])
    .where('id', '=', table)
    .where('owner', 'is not', null)
    .executeTakeFirst();

export const leasesOf = (database: Database, process: string): Promise<Lease[]> =>
  database.selectFrom('tables').select(['id as table', 'fence']).where('owner', '=', process).execute();
