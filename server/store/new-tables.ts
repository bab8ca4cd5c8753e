// Writing a new table a piece at a time, so that a long copy or import holds up nobody. Until it is whole it is unseen.
import { Failure } from '../../shared/core/failure.ts';
import { LIMITS } from '../../shared/core/limits.ts';
import { ABANDONED_MS, type Piece } from '../../shared/files/pieces.ts';
import type { CheckpointInfo, TableListing } from '../../shared/protocol/messages.ts';
import { withClipsInLots } from '../../shared/table/copying.ts';
import { inSlices } from '../../shared/table/slices.ts';
import { firstSettings } from '../../shared/table/store.ts';
import { clock } from '../clock.ts';
import { logger } from '../log.ts';
import { writeAsset } from './assets.ts';
import { locksRows, type Database } from './database.ts';
import { newId, newKey } from './keys.ts';
import { appendLog } from './log.ts';
import { writeParts } from './parts.ts';
import { writeClips } from './recording.ts';
import { columnsOf, writeCheckpoints } from './saves.ts';
import { atomically, UNFINISHED } from './schema.ts';
import { deflated } from './zlib.ts';

const PARTS_PER_COMMIT = 50;
const ROWS_PER_ERASING = 100;

async function requireRoom(database: Database): Promise<void> {
  const { count } = await database
    .selectFrom('tables')
    .select(({ fn }) => fn.countAll<number>().as('count'))
    .where('deleted', '=', 0)
    .executeTakeFirstOrThrow();
  const most = locksRows(database) ? LIMITS.clusterTables : LIMITS.tables;
  if (count >= most) throw new Failure(`A server has room for ${most} tables.`);
}

/** Given a transaction, it writes all in that. Otherwise it commits step by step, and gives way between steps. */
export async function writeTable(
  database: Database,
  id: string,
  pieces: Iterable<Piece> | AsyncIterable<Piece>,
  paused: boolean,
  nameFor = async (name: string) => name,
): Promise<TableListing> {
  await requireRoom(database);
  const gmKey = newKey();
  const blank = columnsOf({ ...firstSettings([], paused, newKey), tick: 0, world: '', uses: [] });
  await database
    .insertInto('tables')
    .values({ ...blank, id, name: '', gm_key: gmKey, created_at: Date.now(), deleted: UNFINISHED, played: 0 })
    .execute();
  const ownRow = (transaction: Database) => transaction.updateTable('tables').where('id', '=', id);
  const giveWay = inSlices(clock);
  async function write(work: (transaction: Database) => Promise<unknown>): Promise<void> {
    await giveWay();
    await atomically(database, async (transaction) => {
      const { numUpdatedRows } = await ownRow(transaction)
        .where('created_at', '>', 0)
        .set({ created_at: Date.now() })
        .executeTakeFirstOrThrow();
      if (numUpdatedRows === 0n) throw new Failure('That took too long, and was given up. Try again.');
      await work(transaction);
    });
  }

  const checkpoints: CheckpointInfo[] = [];
  for await (const piece of withClipsInLots(pieces)) {
    if ('clips' in piece) {
      await write((transaction) => writeClips(transaction, id, piece.clips));
      continue;
    }
    if ('log' in piece) {
      await write((transaction) => appendLog(transaction, id, piece.log));
      continue;
    }
    if ('asset' in piece) {
      await write((transaction) => writeAsset(transaction, id, piece.asset));
      continue;
    }
    const { parts, tick, world, uses } = piece;
    for (let start = 0; start < parts.length; start += PARTS_PER_COMMIT)
      await write((transaction) => writeParts(transaction, id, parts.slice(start, start + PARTS_PER_COMMIT)));
    if ('label' in piece) {
      const checkpoint = { id: checkpoints.length, tick, label: piece.label, kind: piece.kind };
      const worlds = new Map([[checkpoint.id, { tick, uses, world: await deflated(world) }]]);
      await write((transaction) => writeCheckpoints(transaction, id, [checkpoint], worlds));
      checkpoints.push(checkpoint);
      continue;
    }
    const name = await nameFor(piece.name);
    const columns = columnsOf({ ...firstSettings(checkpoints, paused, newKey), tick, world, uses });
    await write(async (transaction) => {
      await requireRoom(transaction);
      await ownRow(transaction)
        .set({ ...columns, name, deleted: 0 })
        .execute();
    });
    return { id, name, tick, invitation: columns.invitation, gmKey, deleted: false };
  }
  throw new Error('A table’s pieces ended before its present.');
}

/** Deletes an unfinished table, a few rows at a time, unless it has been written to since that time. */
async function erase(database: Database, id: string, writtenBeforeMs: number): Promise<void> {
  // From here on its writer, if it still has one, can add nothing.
  const { numUpdatedRows } = await database
    .updateTable('tables')
    .set({ created_at: 0 })
    .where('id', '=', id)
    .where('deleted', '=', UNFINISHED)
    .where('created_at', '<', writtenBeforeMs)
    .executeTakeFirstOrThrow();
  if (numUpdatedRows === 0n) return;
  for (const [from, key] of [
    ['log', 'position'],
    ['checkpoints', 'id'],
    ['parts', 'key'],
    ['assets', 'hash'],
    ['clips', 'id'],
  ] as const) {
    const some = database.selectFrom(from).select(key).where('table_id', '=', id).limit(ROWS_PER_ERASING);
    const deleting = database.deleteFrom(from).where('table_id', '=', id).where(key, 'in', some);
    while ((await deleting.executeTakeFirstOrThrow()).numDeletedRows > 0n) await clock.giveWay();
  }
  for (const from of ['seats', 'ended_keys', 'uploads', 'recorded_pictures'] as const)
    await database.deleteFrom(from).where('table_id', '=', id).execute();
  await database.deleteFrom('tables').where('id', '=', id).execute();
}

/** For good. Its keys open nothing from the first step on, and what a crash leaves is erased as abandoned. */
export async function eraseTable(database: Database, id: string): Promise<void> {
  await database
    .updateTable('tables')
    .set((row) => ({ deleted: UNFINISHED, created_at: 0, fence: row('fence', '+', 1) }))
    .where('id', '=', id)
    .execute();
  await erase(database, id, Number.MAX_SAFE_INTEGER);
}

/** Erases what a process that died was copying or importing. One that has the database alone need not wait to be sure. */
export async function eraseAbandoned(database: Database, writtenBeforeMs = Date.now() - ABANDONED_MS): Promise<void> {
  const unfinished = await database.selectFrom('tables').select('id').where('deleted', '=', UNFINISHED).execute();
  for (const { id } of unfinished) await erase(database, id, writtenBeforeMs);
}

/** Makes a paused table from a copy's or an import's pieces. If that fails, nothing of it is left. */
export async function addTable(
  database: Database,
  pieces: Iterable<Piece> | AsyncIterable<Piece>,
  nameFor: (name: string) => Promise<string>,
): Promise<TableListing> {
  await eraseAbandoned(database);
  const id = newId();
  try {
    return await writeTable(database, id, pieces, true, nameFor);
  } catch (error) {
    await erase(database, id, Number.MAX_SAFE_INTEGER).catch((err: unknown) =>
      logger.warn({ table: id, err }, 'An unfinished table could not be erased yet'),
    );
    throw error;
  }
}
