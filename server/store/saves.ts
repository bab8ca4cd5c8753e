import type { Entry, LogLine } from '../../shared/core/log.ts';
import type { Speed } from '../../shared/protocol/messages.ts';
import type { Database } from './database.ts';
import type { Snapshot } from './snapshot.ts';

/** How much of the log someone who joins is sent. */
export const RECENT_LINES = 200;

// SQLite and PostgreSQL both cap the parameters of one statement.
const ROWS_PER_STATEMENT = 500;

/** All of a table that changes in play. */
export interface Save extends Snapshot {
  paused: boolean;
  speed: Speed;
  /** Seats to the characters that they play. */
  sitting: Map<string, string>;
}

export interface StoredTable {
  id: string;
  name: string;
  invitation: string;
  save: Save;
  recent: Record<keyof Entry, LogLine[]>;
}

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

async function appendLog(database: Database, table: string, entries: Entry[]): Promise<void> {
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

/** Writes the difference between two saves, with the log between them, all or nothing. */
export const commit = (database: Database, table: string, before: Save, after: Save, entries: Entry[]): Promise<void> =>
  database.transaction().execute(async (transaction) => {
    const { tick, world, paused, speed } = after;
    await transaction
      .updateTable('tables')
      .set({ tick, world, paused: paused ? 1 : 0, speed, played: 1 })
      .where('id', '=', table)
      .execute();
    await writeEdits(transaction, table, before.edits, after.edits);
    await appendLog(transaction, table, entries);
    for (const seat of changedKeys(before.sitting, after.sitting)) {
      await transaction
        .updateTable('seats')
        .set({ creature: after.sitting.get(seat) ?? null })
        .where('id', '=', seat)
        .execute();
    }
  });

async function recentLog(database: Database, table: string, audience: keyof Entry): Promise<LogLine[]> {
  const rows = await database
    .selectFrom('log')
    .select(audience)
    .where('table_id', '=', table)
    .where(audience, 'is not', null)
    .orderBy('position', 'desc')
    .limit(RECENT_LINES)
    .execute();
  return rows.map((row) => JSON.parse(row[audience] ?? '') as LogLine).toReversed();
}

export async function loadTable(database: Database, id: string): Promise<StoredTable> {
  const { name, invitation, tick, world, paused, speed } = await database
    .selectFrom('tables')
    .selectAll()
    .where('id', '=', id)
    .executeTakeFirstOrThrow();
  const edits = await database.selectFrom('edits').select(['id', 'edit']).where('table_id', '=', id).execute();
  const seats = await database.selectFrom('seats').select(['id', 'creature']).where('table_id', '=', id).execute();
  return {
    id,
    name,
    invitation,
    save: {
      tick,
      world,
      edits: new Map(edits.map((row) => [row.id, row.edit])),
      paused: paused === 1,
      speed: speed as Speed,
      sitting: new Map(seats.flatMap((seat) => (seat.creature === null ? [] : [[seat.id, seat.creature]]))),
    },
    recent: { gm: await recentLog(database, id, 'gm'), players: await recentLog(database, id, 'players') },
  };
}
