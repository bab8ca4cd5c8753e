// A table has one live room. Its process holds a lease, which lasts for as long as it keeps saying that it is alive.
import { sql, type RawBuilder } from 'kysely';
import { locksRows, type Database } from './database.ts';

/** The right to save a table. It is void once another has been taken, which has a higher fence. */
export interface Lease {
  table: string;
  fence: number;
}

export class LeaseLost extends Error {}

/** The database's clock in ms since 1970, moved on by so much. The processes' own clocks need not agree. */
export const databaseClock = (database: Database, aheadMs = 0): RawBuilder<number> =>
  locksRows(database)
    ? sql`cast(extract(epoch from statement_timestamp()) * 1000 as bigint) + ${aheadMs}`
    : sql`cast((julianday('now') - 2440587.5) * 86400000 + ${aheadMs} as integer)`;

const leases = (database: Database) => database.selectFrom('tables').select(['id as table', 'fence']);
const living = (database: Database) =>
  database.selectFrom('processes').where('alive_until', '>', databaseClock(database));

export async function sayAlive(database: Database, id: string, address: string, forMs: number): Promise<void> {
  const untilMs = databaseClock(database, forMs);
  await database
    .insertInto('processes')
    .values({ id, address, alive_until: untilMs })
    .onConflict((conflict) => conflict.column('id').doUpdateSet({ alive_until: untilMs }))
    .execute();
}

/** Forgets the processes that have been dead for so long. */
export async function forgetProcesses(database: Database, deadMs: number): Promise<void> {
  await database.deleteFrom('processes').where('alive_until', '<', databaseClock(database, -deadMs)).execute();
}

export async function addressOfProcess(database: Database, id: string): Promise<string | undefined> {
  return (await living(database).select('address').where('id', '=', id).executeTakeFirst())?.address;
}

/** Null if another living process has it. */
export async function takeLease(database: Database, table: string, process: string): Promise<Lease | null> {
  const others = living(database).select('id').where('id', '<>', process);
  const row = await database
    .updateTable('tables')
    .set((set) => ({ owner: process, fence: set('fence', '+', 1) }))
    .where('id', '=', table)
    .where((where) => where.or([where('owner', 'is', null), where('owner', 'not in', others)]))
    .returning('fence')
    .executeTakeFirst();
  return row ? { table, fence: row.fence } : null;
}

/** For a server that has its database to itself. It writes nothing, so a table opens even when the disk is full. */
export const soleLease = (database: Database, table: string): Promise<Lease> =>
  leases(database).where('id', '=', table).executeTakeFirstOrThrow();

export async function giveUpLease(database: Database, { table, fence }: Lease): Promise<void> {
  await database
    .updateTable('tables')
    .set({ owner: null })
    .where('id', '=', table)
    .where('fence', '=', fence)
    .execute();
}

/** Fences out the table's owner, if it has stopped saying that it is alive. */
export async function voidLapsedLease(database: Database, table: string): Promise<void> {
  await database
    .updateTable('tables')
    .set((set) => ({ owner: null, fence: set('fence', '+', 1) }))
    .where('id', '=', table)
    .where('owner', 'is not', null)
    .where('owner', 'not in', living(database).select('id'))
    .execute();
}

/** The lease that is held on a table, by whichever living process. */
export const leaseOn = (database: Database, table: string): Promise<Lease | undefined> =>
  leases(database).where('id', '=', table).where('owner', 'in', living(database).select('id')).executeTakeFirst();

export const leasesOf = (database: Database, process: string): Promise<Lease[]> =>
  leases(database).where('owner', '=', process).execute();
