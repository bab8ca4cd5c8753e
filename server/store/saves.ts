import { readSaved } from '../../shared/core/failure.ts';
import type { LogEntry, LogLine } from '../../shared/core/log.ts';
import type { TableContents } from '../../shared/files/table-file.ts';
import type { CheckpointInfo } from '../../shared/protocol/messages.ts';
import type { Snapshot } from '../../shared/table/snapshot.ts';
import {
  contentsOf,
  RECENT_LINES,
  type Changes,
  type Readers,
  type Save,
  type StoredTable,
  type TableStore,
  type Timeline,
} from '../../shared/table/store.ts';
import { locksRows, type Database } from './database.ts';
import { endKeys } from './ended-keys.ts';
import { LeaseLost, type Lease } from './leases.ts';
import { atomically } from './schema.ts';
import { endEmptySeats, loadSeats, writeSeats } from './seats.ts';
import { zlib } from './zlib.ts';

// SQLite and PostgreSQL both cap the parameters of one statement.
const ROWS_PER_STATEMENT = 500;

function* batches<T>(rows: T[]): Generator<T[]> {
  for (let start = 0; start < rows.length; start += ROWS_PER_STATEMENT)
    yield rows.slice(start, start + ROWS_PER_STATEMENT);
}

const changedKeys = (before: Map<string, string>, after: Map<string, string>): string[] =>
  [...new Set([...before.keys(), ...after.keys()])].filter((key) => before.get(key) !== after.get(key));

export async function writeEdits(
  database: Database,
  table: string,
  before: Snapshot['edits'],
  after: Snapshot['edits'],
): Promise<void> {
  for (const ids of batches(changedKeys(before, after))) {
    await database.deleteFrom('edits').where('table_id', '=', table).where('id', 'in', ids).execute();
    const rows = ids.flatMap((id) => {
      const edit = after.get(id);
      return edit === undefined ? [] : [{ table_id: table, id, edit }];
    });
    if (rows.length > 0) await database.insertInto('edits').values(rows).execute();
  }
}

export async function appendLog(database: Database, table: string, entries: LogEntry[]): Promise<void> {
  if (entries.length === 0) return;
  const { last } = await database
    .selectFrom('log')
    .select(({ fn }) => fn.max<number | null>('position').as('last'))
    .where('table_id', '=', table)
    .executeTakeFirstOrThrow();
  const rows = entries.map(({ gm, players }, index) => ({
    table_id: table,
    position: (last ?? 0) + 1 + index,
    gm: JSON.stringify(gm),
    players: players && JSON.stringify(players),
  }));
  for (const batch of batches(rows)) await database.insertInto('log').values(batch).execute();
}

export async function writeTimeline(
  database: Database,
  table: string,
  before: CheckpointInfo[],
  after: Timeline,
  worlds: Changes['checkpointWorlds'],
): Promise<void> {
  const { checkpoints, ...stacks } = after;
  await database
    .updateTable('tables')
    .set({ timeline: JSON.stringify(stacks) })
    .where('id', '=', table)
    .execute();
  const kept = new Set(checkpoints);
  for (const ids of batches(before.filter((each) => !kept.has(each)).map(({ id }) => id))) {
    await database.deleteFrom('checkpoints').where('table_id', '=', table).where('id', 'in', ids).execute();
  }
  for (const checkpoint of checkpoints) {
    const world = worlds.get(checkpoint.id);
    if (world)
      await database
        .insertInto('checkpoints')
        .values({ table_id: table, ...checkpoint, world })
        .execute();
  }
}

/** The part of a save that lies in its table's own row. */
export const columnsOf = ({ tick, world, paused, speed, invitation, watchKey, receipts }: Save) =>
  ({ tick, world, paused: paused ? 1 : 0, speed, invitation, watch_key: watchKey, receipts }) as const;

/** Writes the difference between two saves, with what happened between them, all or nothing. */
export const commit = (
  database: Database,
  { table, fence }: Lease,
  before: Save,
  after: Save,
  changes: Changes,
): Promise<void> =>
  atomically(database, async (transaction) => {
    const { invitation, timeline } = after;
    const { numUpdatedRows } = await transaction
      .updateTable('tables')
      .set({ ...columnsOf(after), played: 1 })
      .where('id', '=', table)
      .where('fence', '=', fence)
      .executeTakeFirstOrThrow();
    if (numUpdatedRows === 0n) throw new LeaseLost('Another process has taken this table over.');
    await writeEdits(transaction, table, before.edits, after.edits);
    await appendLog(transaction, table, changes.entries);
    if (timeline !== before.timeline)
      await writeTimeline(transaction, table, before.timeline.checkpoints, timeline, changes.checkpointWorlds);
    await writeSeats(transaction, before.seats, after.seats);
    await endKeys(transaction, table, changes.endedKeys);
    if (invitation !== before.invitation) await endEmptySeats(transaction, table, 'seatEmpty');
  });

export async function loadCheckpoint(database: Database, table: string, id: number): Promise<string> {
  const query = database.selectFrom('checkpoints').select('world').where('table_id', '=', table).where('id', '=', id);
  return (await query.executeTakeFirstOrThrow()).world;
}

const readLine = (json: string): LogLine => readSaved('a log', () => JSON.parse(json) as LogLine);

export async function wholeLog(database: Database, table: string): Promise<LogEntry[]> {
  const rows = await database
    .selectFrom('log')
    .select(['gm', 'players'])
    .where('table_id', '=', table)
    .orderBy('position')
    .execute();
  return rows.map(({ gm, players }) => ({
    gm: readLine(gm),
    players: players === null ? null : readLine(players),
  }));
}

async function recentLog(database: Database, table: string, audience: Readers): Promise<LogLine[]> {
  const rows = await database
    .selectFrom('log')
    .select(audience)
    .where('table_id', '=', table)
    .where(audience, 'is not', null)
    .orderBy('position', 'desc')
    .limit(RECENT_LINES)
    .execute();
  return rows.map((row) => readLine(row[audience] ?? '')).toReversed();
}

/** Reads that agree with each other while the table plays on: its next save waits for them. */
export const readSteadily = <T>(
  database: Database,
  table: string,
  read: (transaction: Database) => Promise<T>,
): Promise<T> =>
  atomically(database, async (transaction) => {
    // SQLite has one writer, and no such lock.
    if (locksRows(transaction))
      await transaction.selectFrom('tables').select('id').where('id', '=', table).forShare().execute();
    return read(transaction);
  });

export async function loadTable(database: Database, id: string): Promise<StoredTable> {
  const { name, timeline, paused, ...plain } = await database
    .selectFrom('tables')
    .select(['name', 'timeline', 'paused', 'receipts', 'invitation', 'watch_key as watchKey', 'tick', 'world', 'speed'])
    .where('id', '=', id)
    .executeTakeFirstOrThrow();
  const edits = await database.selectFrom('edits').select(['id', 'edit']).where('table_id', '=', id).execute();
  const checkpoints = await database
    .selectFrom('checkpoints')
    .select(['id', 'tick', 'label', 'kind'])
    .where('table_id', '=', id)
    .orderBy('id')
    .execute();
  return {
    id,
    name,
    save: {
      ...plain,
      timeline: {
        ...readSaved('a timeline', () => JSON.parse(timeline) as Omit<Timeline, 'checkpoints'>),
        checkpoints,
      },
      edits: new Map(edits.map((row) => [row.id, row.edit])),
      paused: paused === 1,
      seats: await loadSeats(database, id),
    },
    recent: { gm: await recentLog(database, id, 'gm'), players: await recentLog(database, id, 'players') },
  };
}

/** The reading half of a table's store. */
export const readerOf = (database: Database, id: string): Omit<TableStore, 'commit'> => ({
  load: () => loadTable(database, id),
  loadLog: () => wholeLog(database, id),
  loadCheckpoint: (checkpoint) => loadCheckpoint(database, id, checkpoint),
  loadSeats: () => loadSeats(database, id),
});

export const readContents = (database: Database, id: string): Promise<TableContents> =>
  readSteadily(database, id, (transaction) => contentsOf(readerOf(transaction, id), zlib));
