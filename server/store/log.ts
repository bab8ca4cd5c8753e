// A table's log. Positions count from 1, with no gaps.
import { readSaved } from '../../shared/core/failure.ts';
import type { LogEntry, LogLine } from '../../shared/core/log.ts';
import { LOG_PIECE } from '../../shared/files/pieces.ts';
import { inSlices } from '../../shared/table/slices.ts';
import { RECENT_LINES, type Readers } from '../../shared/table/store.ts';
import { clock } from '../clock.ts';
import { batches, type Database } from './database.ts';

export async function logLengthOf(database: Database, table: string): Promise<number> {
  const { last } = await database
    .selectFrom('log')
    .select(({ fn }) => fn.max<number | null>('position').as('last'))
    .where('table_id', '=', table)
    .executeTakeFirstOrThrow();
  return last ?? 0;
}

export async function appendLog(database: Database, table: string, entries: LogEntry[]): Promise<void> {
  if (entries.length === 0) return;
  let position = await logLengthOf(database, table);
  const giveWay = inSlices(clock);
  for (const batch of batches(entries)) {
    const rows = batch.map(({ gm, players }) => ({
      table_id: table,
      position: ++position,
      gm: JSON.stringify(gm),
      players: players && JSON.stringify(players),
    }));
    await database.insertInto('log').values(rows).execute();
    await giveWay();
  }
}

const readLine = (json: string): LogLine => readSaved('a log', () => JSON.parse(json) as LogLine);

export async function loadLog(database: Database, table: string, from: number): Promise<LogEntry[]> {
  const rows = await database
    .selectFrom('log')
    .select(['gm', 'players'])
    .where('table_id', '=', table)
    .where('position', '>', from)
    .orderBy('position')
    .limit(LOG_PIECE)
    .execute();
  return rows.map(({ gm, players }) => ({ gm: readLine(gm), players: players === null ? null : readLine(players) }));
}

export async function recentLog(database: Database, table: string, audience: Readers): Promise<LogLine[]> {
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
